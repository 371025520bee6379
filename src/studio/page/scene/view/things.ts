// The environment and the placements of a frame, as three.js objects.
import * as three from "three";
import { models, type Frame, type Placement } from "../frame";
import { origin } from "./place";

const cube = new three.BoxGeometry(2, 2, 2);
const markerMaterial = new three.MeshLambertMaterial({
  color: "#e8833f",
  transparent: true,
  opacity: 0.6,
});

const local = (point: number[]) => new three.Vector3().fromArray(point).sub(origin.peek());

/** Takes a cube from -1 to 1 to the placement's bounds. */
export function boundsMatrix({ bounds, rotation }: Placement): three.Matrix4 {
  const size = new three.Vector3(...bounds.half_extents).addScalar(1e-4);
  return new three.Matrix4().compose(local(bounds.center), new three.Quaternion(...rotation), size);
}

function modelMatrix({ position, rotation, scale }: Placement): three.Matrix4 {
  const size = new three.Vector3().setScalar(scale);
  return new three.Matrix4().compose(local(position), new three.Quaternion(...rotation), size);
}

/** Each has its `model` in userData. What is above `cut` is not drawn. */
export function environmentMeshes(frame: Frame, cut: three.Plane): three.Mesh[] {
  return frame.environment.flatMap(({ model }) =>
    models.surfaces(model).map(({ geometry, material }) => {
      material.clippingPlanes = [cut];
      return Object.assign(new three.Mesh(geometry, material), { userData: { model } });
    }),
  );
}

/** Each has in userData the `ids` of its instances. */
export function placementMeshes(frame: Frame): three.InstancedMesh[] {
  const byModel = new Map<string | undefined, Placement[]>();
  frame.placements.forEach((placement, index) => {
    const model = frame.models[frame.model_of[index]!];
    if (!byModel.get(model)?.push(placement)) byModel.set(model, [placement]);
  });
  return [...byModel].flatMap(([model, placements]) => {
    const matrices = placements.map(model ? modelMatrix : boundsMatrix);
    const ids = placements.map(({ id }) => id);
    const surfaces = model
      ? models.surfaces(model)
      : [{ geometry: cube, material: markerMaterial }];
    return surfaces.map(({ geometry, material }) => {
      const mesh = new three.InstancedMesh(geometry, material, placements.length);
      matrices.forEach((matrix, instance) => mesh.setMatrixAt(instance, matrix));
      return Object.assign(mesh, { userData: { ids } });
    });
  });
}
