// Drawing a new zone, exclusion or spline by clicks on the ground.
import { computed, signal } from "@preact/signals";
import { opened } from "../choices";
import { addPopulation, addZone, middleZone } from "../forms/entries";
import type { Point } from "../frame";
import type { Draft } from "../text/draft";
import { edit } from "../text/source";
import { itemsOf, membersOf, namesOf, valueAt, type Value } from "../text/values";
import { radiusOf, zoneOf } from "./outlines";
import { ring, shapes, tidy, type Shape } from "./shapes";

export const outlines = ["box", "polygon", "circle"] as const;

export const tool = signal<Shape["kind"] | undefined>(undefined);
export const outline = signal<(typeof outlines)[number]>("box");
/** The population that an exclusion or spline is for. Without one: all, or a new one. */
export const target = signal<number | undefined>(undefined);
export const clicks = signal<Point[]>([]);
export const hover = signal<Point | undefined>(undefined);
/** Those of the ground under the clicks. */
let heights: number[] = [];

/** A box or a circle is whole after two clicks. */
export const takesTwo = computed(() => tool.value !== "spline" && outline.value !== "polygon");
export const canFinish = computed(
  () => !takesTwo.value && clicks.value.length >= (tool.value === "spline" ? 2 : 3),
);

export function takeTool(kind?: Shape["kind"]): void {
  [tool.value, clicks.value, hover.value, heights] = [kind, [], undefined, []];
  const [section, index] = opened.peek().split("/");
  target.value = section === "populations" && kind === "spline" ? Number(index) : undefined;
}

/** The outline so far, up to the pointer. */
export const sketch = computed((): Point[] => {
  const points = hover.value ? [...clicks.value, hover.value] : clicks.value;
  const [a, b] = points;
  if (!takesTwo.value || !a || !b) return points;
  if (outline.value === "circle") return ring(a[0], a[1], radiusOf(a, b), a[2]);
  return [a, [b[0], a[1], a[2]], [b[0], b[1], a[2]], [a[0], b[1], a[2]]];
});

const zoneNamed = (name: Value | undefined) =>
  shapes.value.find(({ owner }) => owner === `zones/${name}`);

function addExclusion(draft: Draft, points: Point[], between: number[]): void {
  const chosen = [
    ...itemsOf(draft.at(["populations"]))
      .map(membersOf)
      .entries(),
  ].filter(([index, rules]) =>
    target.value === undefined ? !("place" in rules) : index === target.value,
  );
  // As high as the zones that it cuts into, so that nothing passes over or under it.
  const theirs = chosen.flatMap(([, rules]) => zoneNamed(rules.zone)?.heights ?? []);
  const name = addZone(draft, "clear", zoneOf(outline.value, points, [...between, ...theirs]));
  for (const [index, { exclude }] of chosen) {
    const path = ["populations", index, "exclude"];
    if (Array.isArray(exclude)) draft.append(path, name);
    else draft.set(path, [...namesOf(exclude), name]);
  }
}

function addSpline(draft: Draft, points: Point[], between: number[]): void {
  const plan = points.map(([x, y]) => [x, y]);
  if (target.value === undefined) {
    const holds = ({ kind, outline }: Shape) =>
      kind === "zone" &&
      [0, 1].every((axis) => {
        const ends = outline.map((corner) => corner[axis]!);
        return points.every(
          (at) => at[axis]! >= Math.min(...ends) && at[axis]! <= Math.max(...ends),
        );
      });
    const zone = shapes.value.find(holds)?.name ?? addZone(draft, "area", middleZone(1, between));
    const domain = { spline: { points: plan, sampling: "even" } };
    return addPopulation(draft, { zone, count: 5, domain, orientation: "spline_tangent" });
  }
  const path = ["populations", target.value, "domain"];
  if (valueAt(draft.at(path), ["spline"])) draft.set([...path, "spline", "points"], plan);
  else draft.set(path, { spline: { points: plan } });
  opened.value = `populations/${target.value}`;
}

export function finish(): void {
  const [points, between] = [
    clicks.value,
    heights.flatMap((height) =>
      [height - 1, height + 2].map((at) => tidy(Math.round(at * 10) / 10)),
    ),
  ];
  edit((draft) => {
    if (tool.value === "exclusion") addExclusion(draft, points, between);
    else if (tool.value === "spline") addSpline(draft, points, between);
    else addZone(draft, "zone", zoneOf(outline.value, points, between));
  });
  takeTool();
}

export function takeBackClick(): void {
  clicks.value = clicks.value.slice(0, -1);
}

export function addClick(point: Point, ground: number[]): void {
  const last = clicks.value.at(-1);
  if (last?.[0] === point[0] && last[1] === point[1]) return;
  clicks.value = [...clicks.value, point];
  heights.push(...ground);
  if (takesTwo.value && clicks.value.length === 2) finish();
}
