// Adding keys to a map, and changing the one that says what kind of thing it is.
import type { Draft } from "../text/draft";
import { membersOf, type Members, type Path } from "../text/values";
import { zoneOf } from "../view/outlines";
import { shapes } from "../view/shapes";
import { initial } from "./initial";
import { rivalsIn, type Schema } from "./schema";

/** Whether the schema rules out `key` beside those that are given. */
export function isRuledOut(schema: Schema, key: string, given: string[]): boolean {
  const forbids = (one: string, other: string) => {
    const { not, propertyNames } = schema.dependentSchemas?.[one] ?? {};
    const required = [not, ...(not?.anyOf ?? [])].flatMap((rule) => rule?.required ?? []);
    return [...required, ...(propertyNames?.not?.enum ?? [])].includes(other);
  };
  const lacksKind = schema.dependentRequired?.[key]?.some(
    (needed) => rivalsIn(schema).includes(needed) && !given.includes(needed),
  );
  return !!lacksKind || given.some((other) => forbids(key, other) || forbids(other, key));
}

/** With the keys that it needs. */
export function addKey(draft: Draft, schema: Schema, path: Path, key: string): void {
  for (const name of [key, ...(schema.dependentRequired?.[key] ?? [])]) {
    if (draft.at([...path, name]) !== undefined) continue;
    draft.set([...path, name], initial(schema.properties![name]!, name));
  }
}

/** A zone keeps its place and its heights. */
function sameZoneAs(path: Path, kind: string): Members {
  const shape = shapes.value.find(({ owner }) => owner === path.join("/"));
  if (path[0] !== "zones" || !shape?.heights) return {};
  const box = membersOf(zoneOf("box", shape.outline, shape.heights).box);
  const [[left, bottom], [right, top]] = [box.min, box.max] as [[number, number], [number, number]];
  const middle = [(left + right) / 2, (bottom + top) / 2];
  const stride = shape.handles.length === 1 ? 8 : 1;
  const corners = shape.outline.filter((_, index) => index % stride === 0);
  const points =
    kind === "circle" ? [middle, [right, middle[1]!]] : kind === "box" ? shape.outline : corners;
  return zoneOf(kind, points, shape.heights);
}

/** In place of its rivals, and of all that goes with them alone. */
export function changeKind(draft: Draft, schema: Schema, path: Path, kind: string): void {
  for (const [key, value] of Object.entries(sameZoneAs(path, kind)))
    draft.set([...path, key], value);
  addKey(draft, schema, path, kind);
  for (const key of Object.keys(membersOf(draft.at(path)))) {
    const isRival = rivalsIn(schema).includes(key);
    if (key !== kind && (isRival || isRuledOut(schema, key, [kind]))) draft.remove([...path, key]);
  }
}
