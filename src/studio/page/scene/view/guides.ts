// What is drawn over a frame to explain it. All of it shows through walls.
import * as three from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import { models, type Camera, type Frame, type Placement, type Point } from "../frame";
import { describe } from "../reasons";
import { origin } from "./place";
import type { Shape } from "./shapes";
import { boundsMatrix } from "./things";

export const shapeColors = { zone: "#2767ae", exclusion: "#c23a2b", spline: "#7a3fc4" };
const onTop = { depthTest: false, depthWrite: false, transparent: true };

/** Made once for each look, since a new material may mean a new shader. */
const materials = new Map<string, three.Material>();
function material<T extends three.Material>(name: string, make: () => T): T {
  if (!materials.has(name)) materials.set(name, make());
  return materials.get(name) as T;
}

const local = (points: Point[]) =>
  points.flatMap((point) => new three.Vector3(...point).sub(origin.peek()).toArray());

/** `ends` has two points for each segment. */
function segments(ends: number[], color: string, width: number, opacity = 1): three.Object3D {
  const look = { color, linewidth: width, opacity, ...onTop };
  const lines = material(JSON.stringify(look), () => new LineMaterial(look));
  return new LineSegments2(new LineSegmentsGeometry().setPositions(ends), lines);
}

function joined(points: Point[], isClosed: boolean): Point[] {
  const pairs = points.map((point, index) => [point, points[(index + 1) % points.length]!]);
  return pairs.slice(0, isClosed ? undefined : -1).flat();
}

export function outlineGuide(points: Point[], isClosed: boolean, color: string, width = 3) {
  return segments(local(joined(points, isClosed)), color, width);
}

export function shapeGuides(shape: Shape, isOpen: boolean): three.Object3D[] {
  const color = shapeColors[shape.kind];
  const guides = [outlineGuide(shape.outline, shape.isClosed, color, isOpen ? 3 : 1.5)];
  if (shape.kind !== "spline" && (isOpen || shape.kind === "exclusion")) {
    const { x, y, z } = origin.peek();
    const plan = new three.Shape(
      shape.outline.map((at) => new three.Vector2(at[0] - x, at[1] - y)),
    );
    const look = { color, opacity: 0.13, side: three.DoubleSide, ...onTop };
    const fill = material(`fill ${color}`, () => new three.MeshBasicMaterial(look));
    guides.push(
      new three.Mesh(new three.ShapeGeometry(plan), fill).translateZ(shape.outline[0]![2] - z),
    );
  }
  if (isOpen && shape.heights) {
    const at = (points: Point[], height: number) => points.map(([x, y]): Point => [x, y, height]);
    const posts = shape.handles.flatMap((handle) =>
      shape.heights!.slice(0, 2).flatMap((height) => at([handle], height)),
    );
    const top = joined(at(shape.outline, shape.heights[1]!), true);
    guides.push(segments(local([...posts, ...top]), color, 1, 0.45));
  }
  return guides;
}

export function boundsGuide(placement: Placement): three.Object3D {
  const edges = new three.EdgesGeometry(new three.BoxGeometry(2, 2, 2));
  edges.applyMatrix4(boundsMatrix(placement));
  return segments([...edges.getAttribute("position").array], "#ffb000", 2.5);
}

/** A pyramid from the camera through its image's corners, `length` deep. */
export function cameraGuide(camera: Camera, length: number): three.Object3D {
  const toWorld = new three.Matrix4().fromArray(camera.world_to_camera.flat()).transpose().invert();
  const [[fx, , cx], [, fy, cy]] = camera.intrinsics as [Point, Point];
  const [width, height] = camera.size;
  const point = (x: number, y: number, depth: number) =>
    new three.Vector3((x - cx) / fx, (y - cy) / fy, 1)
      .multiplyScalar(depth)
      .applyMatrix4(toWorld)
      .toArray();
  const corners = [
    [0, 0],
    [width, 0],
    [width, height],
    [0, height],
  ].map(([x, y]) => point(x!, y!, length));
  const rays = corners.flatMap((corner) => [point(0, 0, 0), corner]);
  return segments(local([...rays, ...joined(corners, true)]), "#3d444d", 1.2, 0.8);
}

export function failureGuide({ reason, points }: Frame["failures"][number]): three.Object3D {
  const geometry = new three.BufferGeometry();
  geometry.setAttribute("position", new three.Float32BufferAttribute(local(points), 3));
  const look = { color: describe(reason).color, size: 5, sizeAttenuation: false, ...onTop };
  return new three.Points(
    geometry,
    material(reason, () => new three.PointsMaterial(look)),
  );
}

/** Unlike the other guides, it is hidden by what stands on it. */
export function navmeshGuides(model: string): three.Object3D[] {
  const look = { color: "#12b886", opacity: 0.45, transparent: true, side: three.DoubleSide };
  const offset = { polygonOffset: true, polygonOffsetFactor: -2, polygonOffsetUnits: -2 };
  const fill = material("navmesh", () => new three.MeshBasicMaterial({ ...look, ...offset }));
  return models
    .surfaces(model)
    .map(({ geometry }) =>
      Object.assign(new three.Mesh(geometry.clone(), fill), { renderOrder: -1 }),
    );
}
