// The extent of the place that is shown.
import { computed } from "@preact/signals";
import * as three from "three";
import { frame, models } from "../frame";

export function boundsOf(model: string): three.Box3 {
  const bounds = new three.Box3();
  for (const { geometry } of models.surfaces(model)) {
    if (!geometry.boundingBox) geometry.computeBoundingBox();
    bounds.union(geometry.boundingBox!);
  }
  return bounds;
}

/** The view's coordinates are the world's less this, which keeps them small enough for floats. */
export const origin = computed(() => new three.Vector3(...(frame.value?.origin ?? [0, 0, 0])));

/** Of the environment, in the view's coordinates. */
export const placeBounds = computed(() => {
  const bounds = new three.Box3();
  for (const { model } of frame.value?.environment ?? []) bounds.union(boundsOf(model));
  return bounds.isEmpty()
    ? bounds.set(new three.Vector3(0, 0, 0), new three.Vector3(10, 10, 0))
    : bounds;
});

/** In the world: the middle and half the size in plan, and the likely height of the floor. */
export function sizeOfPlace() {
  const bounds = placeBounds.value;
  const center = bounds.getCenter(new three.Vector3()).add(origin.value);
  const size = bounds.getSize(new three.Vector3());
  const floor = frame.value?.zones[0]?.level ?? bounds.min.z + origin.value.z;
  return {
    center: [center.x, center.y],
    half: [size.x / 2, size.y / 2] as const,
    floor: Math.round(floor),
  };
}
