// The people in 3D, on a floor with a line at each metre.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import * as three from "three";
import { Viewport, viewportKeys } from "../shared/viewport";
import { shown, store, type Person } from "./preview";

const mostFloorLines = 100;
/** Always in view for one person, so that the camera stays and sizes can be compared. */
const room = new three.Box3(new three.Vector3(-0.6, -0.4, 0), new three.Vector3(0.6, 0.4, 2));

function makeFigure({ model, record }: Person): three.Object3D {
  const figure = new three.Group();
  for (const { geometry, material } of store.surfaces(model)) {
    figure.add(new three.Mesh(geometry, material));
  }
  figure.position.fromArray(record.placement?.location ?? [0, 0, 0]);
  figure.rotation.z = record.placement?.rotation_z ?? 0;
  return figure;
}

function makeFloor(bounds: three.Box3): three.GridHelper {
  const size = bounds.getSize(new three.Vector3());
  const side = 2 * Math.ceil(Math.max(size.x, size.y) / 2 + 1);
  const floor = new three.GridHelper(side, Math.min(side, mostFloorLines), "#c3c9d1", "#c3c9d1");
  floor.rotation.x = Math.PI / 2;
  bounds.getCenter(floor.position).round().setZ(0);
  return floor;
}

/** Stands for what the camera must take in. While it stays the same, so does the user's view. */
function layoutOf(people: Person[], bounds: three.Box3): string {
  const places = people.map(({ record }) => record.placement?.location);
  return JSON.stringify([places, bounds.max.z > 1.1 * room.max.z && bounds.max.z]);
}

export function View() {
  const canvas = useRef<HTMLCanvasElement>(null);
  const layout = useRef("");
  const [viewport, setViewport] = useState<Viewport | null>();
  useLayoutEffect(() => {
    try {
      setViewport(new Viewport(canvas.current!));
    } catch {
      setViewport(null);
    }
  }, []);

  const people = shown.value?.people;
  useLayoutEffect(() => {
    viewport?.draw();
    if (!people) return;
    const free = () => store.keep(people.map(({ model }) => model));
    if (!viewport || people.length === 0) return free();
    viewport.onDrawn = free; // Any sooner, and the shaders would be compiled again.
    const crowd = new three.Group().add(...people.map(makeFigure));
    const isBatch = !!people[0]!.record.placement;
    const bounds = new three.Box3().setFromObject(crowd);
    if (!isBatch) bounds.union(room);
    const floor = makeFloor(bounds);
    viewport.scene.add(crowd, floor);
    if (layout.current !== layoutOf(people, bounds)) {
      layout.current = layoutOf(people, bounds);
      viewport.fit(bounds, new three.Vector3(0.3, -1, isBatch ? 0.5 : 0.12));
    }
    return () => {
      viewport.scene.remove(crowd, floor);
      floor.dispose();
    };
  }, [viewport, people]);

  if (viewport === null) return <p class="empty">This browser cannot draw in 3D (WebGL 2).</p>;
  return <canvas ref={canvas} role="img" aria-label={`The people in 3D. ${viewportKeys}`} />;
}
