// The zones and splines of the scene's text, as things that can be dragged.
import { computed, signal } from "@preact/signals";
import { frame, type Point } from "../frame";
import { scene } from "../text/source";
import {
  itemsOf,
  membersOf,
  namesOf,
  valueAt,
  withValue,
  type Path,
  type Value,
} from "../text/values";
import { sizeOfPlace } from "./place";

export type Offset = [number, number];

export interface Shape {
  /** The entry that holds it, as `opened` names it. */
  owner: string;
  name: string;
  kind: "zone" | "exclusion" | "spline";
  /** Of the value that `moved` and `dragged` give anew. */
  path: Path;
  outline: Point[];
  handles: Point[];
  /** Where the handles are a list at `path`: the fewest that it may have. */
  fewest?: number;
  isClosed: boolean;
  /** A zone's bottom and top. */
  heights?: number[];
  moved(by: Offset): Value;
  dragged(handle: number, by: Offset): Value;
}

/** Without the stray last digits of a sum. */
export const tidy = (number: number) => Number(number.toFixed(6));

function isPoint(value: Value | undefined): value is number[] {
  return Array.isArray(value) && value.length >= 2 && value.every(Number.isFinite);
}

const shifted = (point: number[], by: Offset) =>
  point.map((at, axis) => (by[axis] ? tidy(at + by[axis]) : at));

type Geometry = Omit<Shape, "owner" | "name" | "kind">;

function pointList(path: Path, points: number[][], heightOf: (index: number) => number) {
  const handles = points.map(([x, y], index): Point => [x!, y!, heightOf(index)]);
  return {
    path,
    handles,
    outline: handles,
    moved: (by: Offset) => points.map((point) => shifted(point, by)),
    dragged: (handle: number, by: Offset) => points.with(handle, shifted(points[handle]!, by)),
  };
}

function boxGeometry(path: Path, min: number[], max: number[], level: number): Geometry {
  // Whether each corner takes its x and its y from `max`.
  const corners = [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ] as const;
  const handles = corners.map(([x, y]): Point => [[min, max][x]![0]!, [min, max][y]![1]!, level]);
  return {
    path,
    handles,
    outline: handles,
    isClosed: true,
    heights: [min[2] ?? level, max[2] ?? level],
    moved: (by) => ({ min: shifted(min, by), max: shifted(max, by) }),
    dragged(handle, by) {
      const box = { min: [...min], max: [...max] };
      for (const axis of [0, 1]) {
        const ends = [min[axis]!, max[axis]!];
        const end = corners[handle]![axis]!;
        ends[end] = tidy(ends[end]! + by[axis]!);
        [box.min[axis], box.max[axis]] = [Math.min(...ends), Math.max(...ends)];
      }
      return box;
    },
  };
}

export function ring(x: number, y: number, radius: number, level: number): Point[] {
  return Array.from({ length: 64 }, (_, step) => {
    const angle = (step * Math.PI) / 32;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle), level];
  });
}

function zoneGeometry(name: string, zone: Value, level: number): Geometry | undefined {
  const { box, polygon, circle, z } = membersOf(zone);
  const { min, max, center, radius } = membersOf(box ?? circle);
  const heights = isPoint(z) ? z : undefined;
  if (isPoint(min) && isPoint(max)) return boxGeometry(["zones", name, "box"], min, max, level);
  if (isPoint(center) && typeof radius === "number") {
    const [x, y] = center as Offset;
    return {
      path: ["zones", name, "circle"],
      handles: [[x + radius, y, level]],
      outline: ring(x, y, radius, level),
      isClosed: true,
      heights,
      moved: (by) => ({ center: shifted(center, by), radius }),
      dragged: (_, by) => ({ center, radius: tidy(Math.abs(radius + by[0])) }),
    };
  }
  if (!Array.isArray(polygon) || polygon.length < 2 || !polygon.every(isPoint)) return undefined;
  const list = pointList(["zones", name, "polygon"], polygon, () => level);
  return { ...list, fewest: 3, isClosed: true, heights };
}

/** A change that shows while it is dragged, and is not yet in the text. */
export const pending = signal<{ path: Path; value: Value } | undefined>(undefined);

/** From the text, not the frame, so that a shape that is in error can be dragged back. */
export const shapes = computed((): Shape[] => {
  const change = pending.value;
  const root = change ? withValue(scene.value, change.path, change.value) : scene.value;
  const populations = itemsOf(valueAt(root, ["populations"])).map(membersOf);
  const uses = (key: string) => new Set(populations.flatMap((rules) => namesOf(rules[key])));
  const [excluded, filled] = [uses("exclude"), uses("zone")];
  const levels = new Map(frame.value?.zones.map(({ name, level }) => [name, level]));
  const { floor } = sizeOfPlace();

  const zones = Object.entries(membersOf(valueAt(root, ["zones"]))).flatMap(
    ([name, zone]): Shape[] => {
      const geometry = zoneGeometry(name, zone, levels.get(name) ?? floor);
      const kind = excluded.has(name) && !filled.has(name) ? "exclusion" : "zone";
      return geometry ? [{ ...geometry, owner: `zones/${name}`, name, kind }] : [];
    },
  );
  const splines = populations.flatMap((rules, index): Shape[] => {
    const { points, closed } = membersOf(valueAt(rules, ["domain", "spline"]));
    if (!Array.isArray(points) || points.length < 2 || !points.every(isPoint)) return [];
    const name = String(rules.name);
    const made = frame.value?.paths.find((path) => path.population === name);
    const path = ["populations", index, "domain", "spline", "points"];
    const list = pointList(path, points, (point) => made?.points[point]?.[2] ?? floor);
    const isMade = String(made?.points) === String(list.handles);
    return [
      {
        ...list,
        owner: `populations/${index}`,
        name,
        kind: "spline",
        outline: isMade ? made!.curve : list.handles,
        isClosed: closed === true,
        fewest: closed === true ? 3 : 2,
      },
    ];
  });
  return [...zones, ...splines];
});
