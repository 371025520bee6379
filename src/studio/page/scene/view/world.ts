// Keeps a viewport showing the frame, and finds what is under the pointer.
import { computed, effect, signal } from "@preact/signals";
import * as three from "three";
import { Viewport } from "../../shared/viewport";
import { opened, picked, shownFailures, showsNavmesh } from "../choices";
import { frame, models, type Point } from "../frame";
import * as guides from "./guides";
import { boundsOf, origin, placeBounds } from "./place";
import { shapes } from "./shapes";
import { environmentMeshes, placementMeshes } from "./things";

const slanted = new three.Vector3(-0.25, -0.75, 0.8);
const fromAbove = new three.Vector3(0, -1e-4, 1);

/** The height above which the environment is cut away, once the user has set it. */
export const chosenCut = signal<number | undefined>(undefined);
/** Until then it is just above the zones and all that is placed, which takes off a roof. */
export const cutHeight = computed(() => {
  const { zones = [], placements = [] } = frame.value ?? {};
  const tops = [
    ...zones.map(({ top }) => top),
    ...placements.map(({ bounds }) => bounds.center[2] + bounds.half_extents[2]),
  ];
  const highest = tops.reduce((a, b) => Math.max(a, b), -Infinity);
  return chosenCut.value ?? (tops.length > 0 ? Math.ceil(highest * 10 + 1) / 10 : Infinity);
});

export interface Pointer {
  clientX: number;
  clientY: number;
}

export class World {
  readonly viewport: Viewport;
  /** Counts the drawings, for what follows the view. */
  readonly drawings = signal(0);
  private readonly cut = new three.Plane(new three.Vector3(0, 0, -1));
  private readonly environment: three.Group;
  private readonly placements: three.Group;
  private readonly endings: (() => void)[] = [];

  constructor(canvas: HTMLCanvasElement) {
    this.viewport = new Viewport(canvas);
    this.viewport.onDrawn = () => {
      this.drawings.value++;
      // Only now, or the shaders that the new frame shares with the old would be compiled again.
      const { models: cast = [], environment = [], navmeshes = [] } = frame.peek() ?? {};
      models.keep([...cast, ...[...environment, ...navmeshes].map(({ model }) => model)]);
    };
    this.viewport.controls.screenSpacePanning = false;
    this.environment = this.layer(
      () => (frame.value ? environmentMeshes(frame.value, this.cut) : []),
      false,
    );
    this.placements = this.layer(() => (frame.value ? placementMeshes(frame.value) : []), false);
    // Most edits move no shape, and a drawing that changes nothing would hold up the new frame's.
    const looks = computed(() => JSON.stringify(shapes.value));
    this.layer(() => {
      const open = opened.value;
      void looks.value;
      return shapes.peek().flatMap((shape) => guides.shapeGuides(shape, shape.owner === open));
    });
    this.layer(() => this.frameGuides());

    let isFitted = false;
    this.follow(() => {
      this.cut.constant = Math.min(cutHeight.value - origin.value.z, placeBounds.value.max.z + 1);
      if (!frame.value) return;
      if (!isFitted) this.showAll(false);
      isFitted = true;
    });
  }

  dispose(): void {
    for (const end of this.endings) end();
    this.viewport.controls.dispose();
    this.viewport.renderer.dispose();
  }

  /** A group that holds what `make` gives, anew whenever a signal that it reads changes. */
  layer(make: () => three.Object3D[], ownsGeometry = true): three.Group {
    const group = new three.Group();
    this.viewport.scene.add(group);
    this.follow(() => {
      const objects = make();
      for (const object of objects) group.add(object);
      group.updateMatrixWorld();
      return () => {
        group.clear();
        for (const object of objects) {
          if (object instanceof three.InstancedMesh) object.dispose();
          if (ownsGeometry) (object as three.Mesh).geometry.dispose();
        }
      };
    });
    return group;
  }

  showAll(isFromAbove: boolean): void {
    const bounds = placeBounds.peek().clone();
    // Zones that fill much of the place matter more than the land around them.
    const corners = shapes
      .peek()
      .flatMap(({ outline }) => outline.map((at) => new three.Vector3(...at)));
    const used = new three.Box3().setFromPoints(corners).translate(origin.peek().clone().negate());
    used.expandByScalar(used.getSize(new three.Vector3()).length() / 20);
    [used.min.z, used.max.z] = [-Infinity, Infinity];
    const across = (box: three.Box3) => Math.hypot(box.max.x - box.min.x, box.max.y - box.min.y);
    if (used.intersectsBox(bounds) && across(used) > across(bounds) / 3) bounds.intersect(used);
    bounds.max.z = three.MathUtils.clamp(this.cut.constant, bounds.min.z, bounds.max.z);
    this.viewport.fit(bounds, isFromAbove ? fromAbove : slanted);
  }

  /** A power of ten, in metres, that is a few pixels long in the middle of the view. */
  get step(): number {
    return 10 ** Math.max(-3, Math.floor(Math.log10(this.viewport.controls.getDistance() / 150)));
  }

  /** In pixels from the canvas's corner. Nothing for a point behind the viewer. */
  project(point: Point): [number, number] | undefined {
    const { camera, canvas } = this.viewport;
    const { x, y, z } = new three.Vector3(...point).sub(origin.peek()).project(camera);
    if (!(Math.abs(z) < 1)) return undefined;
    return [((1 + x) / 2) * canvas.clientWidth, ((1 - y) / 2) * canvas.clientHeight];
  }

  pointAtHeight(pointer: Pointer, height: number): Point | undefined {
    const plane = new three.Plane(new three.Vector3(0, 0, -1), height - origin.peek().z);
    const point = this.rayThrough(pointer).ray.intersectPlane(plane, new three.Vector3());
    return point?.add(origin.peek()).toArray();
  }

  /** With the heights of that ground: on a slope, those of its whole mesh. */
  groundAt(pointer: Pointer): { point: Point; heights: [number, number] } | undefined {
    const hit = this.environmentHits(pointer).find(({ face }) => Math.abs(face!.normal.z) > 0.5);
    if (!hit) return undefined;
    const point = hit.point.add(origin.peek()).toArray();
    const { min, max } = boundsOf(hit.object.userData.model).translate(origin.peek());
    const isLevel = Math.abs(hit.face!.normal.z) > 0.9999;
    return { point, heights: isLevel ? [point[2], point[2]] : [min.z, max.z] };
  }

  /** The id of the placement that shows there. */
  placementAt(pointer: Pointer): number | undefined {
    const [hit] = this.rayThrough(pointer).intersectObject(this.placements);
    const isHidden = hit && (this.environmentHits(pointer)[0]?.distance ?? Infinity) < hit.distance;
    return hit && !isHidden ? hit.object.userData.ids[hit.instanceId!] : undefined;
  }

  private environmentHits(pointer: Pointer): three.Intersection[] {
    const hits = this.rayThrough(pointer).intersectObject(this.environment);
    return hits.filter(({ point }) => point.z <= this.cut.constant);
  }

  private rayThrough({ clientX, clientY }: Pointer): three.Raycaster {
    const { left, top, width, height } = this.viewport.canvas.getBoundingClientRect();
    const at = new three.Vector2(
      (2 * (clientX - left)) / width - 1,
      1 - (2 * (clientY - top)) / height,
    );
    const caster = new three.Raycaster();
    caster.setFromCamera(at, this.viewport.camera);
    return caster;
  }

  private follow(work: () => void | (() => void)): void {
    this.endings.push(
      effect(() => {
        this.viewport.draw();
        return work();
      }),
    );
  }

  private frameGuides(): three.Object3D[] {
    const { navmeshes = [], failures = [], cameras = [], placements = [] } = frame.value ?? {};
    const wanted = shownFailures.value;
    const isWanted = ({ population, reason }: (typeof failures)[number]) =>
      wanted &&
      (wanted.population ?? population) === population &&
      (wanted.reason ?? reason) === reason;
    const walkable = new Set(showsNavmesh.value ? navmeshes.map(({ model }) => model) : []);
    const placement = placements[(picked.value ?? 0) - 1];
    const length = placeBounds.value.getSize(new three.Vector3()).length() / 35;
    return [
      ...[...walkable].flatMap(guides.navmeshGuides),
      ...failures.filter(isWanted).map(guides.failureGuide),
      ...cameras.map((camera) => guides.cameraGuide(camera, length)),
      ...(placement ? [guides.boundsGuide(placement)] : []),
    ];
  }
}
