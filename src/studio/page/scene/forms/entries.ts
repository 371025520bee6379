// Adding and removing whole zones, pools, populations, cameras and items of the environment.
import { ask } from "../../shared/dialogs";
import { opened } from "../choices";
import { Draft } from "../text/draft";
import { edit, mishap, scene, text } from "../text/source";
import {
  itemsOf,
  membersOf,
  namesOf,
  valueAt,
  type Members,
  type Path,
  type Value,
} from "../text/values";
import { zoneOf } from "../view/outlines";
import { sizeOfPlace } from "../view/place";
import { shapes } from "../view/shapes";
import { freshName, namesIn, referencesTo } from "./names";

export function addZone(draft: Draft, stem: string, zone: Value): string {
  const name = freshName(stem, namesIn("zones"));
  draft.set(["zones", name], zone);
  opened.value = `zones/${name}`;
  return name;
}

/** A box over the middle `share` of the place, by default as high as the first zone. */
export function middleZone(share: number, heights = shapes.value[0]?.heights): Value {
  const { center, half, floor } = sizeOfPlace();
  const corners = [Math.floor, Math.ceil].map((round, end) =>
    center.map((at, axis) => round(at + (2 * end - 1) * share * half[axis]!)),
  );
  return zoneOf("box", corners, heights ?? [floor - 1, floor + 2]);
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

/** What suits the scene's ground, and the exclusions that all its populations have. */
function sharedRules(draft: Draft): Members {
  const others = itemsOf(draft.at(["populations"]))
    .map(membersOf)
    .filter((rules) => !("place" in rules));
  const model = others.find((rules) => !("anchor" in rules)) ?? {};
  const footing = ["ground", "max_slope", "tilt", "support_tolerance", "sink"];
  const exclude = namesOf(model.exclude).filter((zone) =>
    others.every((rules) => namesOf(rules.exclude).includes(zone)),
  );
  const shared = Object.fromEntries(Object.entries(model).filter(([key]) => footing.includes(key)));
  return exclude.length > 0 ? { ...shared, exclude } : shared;
}

/** Adds a pool and a zone too, where the scene has none. */
export function addPopulation(draft: Draft, rules: Members = {}): void {
  const pool = namesIn("pools")[0] ?? addPool(draft);
  const zone = rules.zone ?? namesIn("zones")[0] ?? addZone(draft, "area", middleZone(1));
  const shared = sharedRules(draft);
  if (namesOf(shared.exclude).includes(String(zone))) delete shared.exclude;
  if (itemsOf(draft.at(["pools", pool])).some((asset) => "person" in membersOf(asset)))
    delete shared.tilt;
  addItem(draft, "populations", pool, { pool, zone, count: 10, ...rules, ...shared });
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

/** A zone goes from the lists that exclude it too. Asks first if anything else refers to it. */
export async function removeEntry(path: Path): Promise<boolean> {
  const [section, step] = path as [string, string | number];
  const name = typeof step === "string" ? step : String(valueAt(scene.value, [...path, "name"]));
  const isExclusion = (steps: Path) => steps[2] === "exclude";
  const users = referencesTo(new Draft(text.value, false), section, name)
    .filter((steps) => !isExclusion(steps))
    .map((steps) => String(valueAt(scene.value, [...steps.slice(0, 2), "name"]) ?? steps[0]));
  const warning = `It is used by ${[...new Set(users)].join(", ")}, which you would then have to change.`;
  if (users.length > 0 && !(await ask(`Delete ${name}?`, warning, ["Delete"]))) return false;
  edit((draft) => {
    // One at a time, since others may have it from the first through an anchor.
    for (let found; (found = referencesTo(draft, section, name).find(isExclusion));) {
      const list = found.slice(0, 3);
      draft.remove(itemsOf(draft.at(list)).length > 1 ? found : list);
    }
    draft.remove(path);
  });
  if (!mishap.value) opened.value = "";
  return !mishap.value;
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
