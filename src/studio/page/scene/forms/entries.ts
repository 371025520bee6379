// Adding and removing whole zones, pools, populations, cameras and items of the environment.
import { opened } from "../choices";
import type { Draft } from "../text/draft";
import { edit } from "../text/source";
import { itemsOf, membersOf, type Members, type Path, type Value } from "../text/values";
import { sizeOfPlace } from "../view/place";
import { freshName, namesIn, referencesTo } from "./names";

export function addZone(draft: Draft, stem: string, zone: Value): string {
  const name = freshName(stem, namesIn("zones"));
  draft.set(["zones", name], zone);
  opened.value = `zones/${name}`;
  return name;
}

/** A box over the middle `share` of the place. */
function middleZone(share: number): Value {
  const { center, half, floor } = sizeOfPlace();
  const corner = (sign: number) =>
    center.map((at, axis) => Math.round(at + sign * share * half[axis]!));
  const [min, max] = [corner(-1), corner(1)];
  return {
    box: {
      min: [...min, floor - 1],
      max: [...max.map((at, axis) => Math.max(at, min[axis]! + 1)), floor + 2],
    },
  };
}

function addPool(draft: Draft): string {
  const name = freshName("things", namesIn("pools"));
  draft.set(["pools", name], [{ builtin: "crate" }]);
  opened.value = `pools/${name}`;
  return name;
}

function addItem(draft: Draft, section: string, stem: string, rest: Members): void {
  draft.append([section], { name: freshName(stem, namesIn(section)), ...rest });
  opened.value = `${section}/${itemsOf(draft.at([section])).length - 1}`;
}

/** Adds a pool and a zone too, where the scene has none. */
export function addPopulation(draft: Draft, rules: Members = {}): void {
  const pool = namesIn("pools")[0] ?? addPool(draft);
  const zone = rules.zone ?? namesIn("zones")[0] ?? addZone(draft, "area", middleZone(1));
  addItem(draft, "populations", pool, { pool, zone, count: 10, ...rules });
}

export function addEntry(section: string): void {
  const { center, half, floor } = sizeOfPlace();
  const [x, y] = center.map(Math.round) as [number, number];
  edit((draft) => {
    if (section === "zones") addZone(draft, "zone", middleZone(0.4));
    else if (section === "pools") addPool(draft);
    else if (section === "populations") addPopulation(draft);
    else if (section === "cameras") {
      const position = [x, Math.round(y - 0.8 * half[1]), floor + 2];
      addItem(draft, section, "camera", { position, look_at: [x, y, floor] });
    } else {
      addItem(draft, section, "block", {
        box: { min: [x, y, floor], max: [x + 1, y + 1, floor + 1] },
      });
    }
  });
}

/** A zone that is only excluded goes from those lists too. Other uses become errors to mend. */
export function removeEntry(path: Path): void {
  edit((draft) => {
    const references = path[0] === "zones" ? referencesTo(draft, "zones", String(path[1])) : [];
    for (const reference of references.filter((steps) => steps[2] === "exclude")) {
      const list = reference.slice(0, 3);
      draft.remove(itemsOf(draft.at(list)).length > 1 ? reference : list);
    }
    draft.remove(path);
    opened.value = "";
  });
}

/** A few words on an entry, for its closed panel. */
export function summaryOf(section: string, value: Value): string {
  const entry = membersOf(value);
  const source = (item: Value) => {
    const { name, builtin, mesh, ...rest } = membersOf(item);
    const kind = ["box", "polygon", "circle", "heightmap", "person", "group"].find(
      (key) => key in rest,
    );
    return String((section === "pools" ? name : undefined) ?? builtin ?? mesh ?? kind ?? "");
  };
  if (section === "pools") return itemsOf(value).map(source).join(", ");
  if (section !== "populations") return source(value);
  const place =
    typeof entry.anchor === "string" ? `at ${entry.anchor}` : entry.zone && `in ${entry.zone}`;
  return `${entry.pool ?? ""} ${place ?? ""}`;
}
