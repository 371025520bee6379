// The names that a scene gives to things, and the keys that refer to them.
import { signal } from "@preact/signals";
import { listFiles, meshExtensions } from "../../shared/files";
import type { Draft } from "../text/draft";
import { scene } from "../text/source";
import { isMembers, itemsOf, membersOf, valueAt, type Path, type Value } from "../text/values";

const referringKeys: Record<string, string[]> = {
  zones: ["zone", "exclude", "face_target", "anywhere_in", "look_at"],
  pools: ["pool"],
  groups: ["group"],
  populations: ["anchor", "population", "look_at", "must_see"],
  environment: ["ground", "parts"],
};

const fileKinds: Record<string, string[]> = {
  mesh: meshExtensions,
  preset: ["json"],
  catalog: ["json"],
  conditions: ["yaml", "yml"],
  clip: ["bvh"],
  file: ["png"],
  image: ["png"],
};
const files = signal<string[]>([]);

export async function refreshFiles(): Promise<void> {
  files.value = await listFiles(Object.values(fileKinds).flat()).catch(() => []);
}

export function namesIn(section: string): string[] {
  const entries = valueAt(scene.value, [section]);
  if (isMembers(entries)) return Object.keys(entries);
  return itemsOf(entries).flatMap((entry) => membersOf(entry).name?.toString() ?? []);
}

/** What the scene and its folder offer for a key. */
export function suggestionsFor(key: string, sceneFile: string): string[] {
  const folder = sceneFile.replace(/[^/]*$/, "");
  const sections = Object.keys(referringKeys).filter((name) => referringKeys[name]!.includes(key));
  const kinds = Object.hasOwn(fileKinds, key) ? fileKinds[key]! : [];
  const found = files.value.filter(
    (name) =>
      name !== sceneFile &&
      name.startsWith(folder) &&
      kinds.includes(name.split(".").at(-1)!.toLowerCase()),
  );
  return [...new Set(sections.flatMap(namesIn)), ...found.map((name) => name.slice(folder.length))];
}

export function freshName(stem: string, taken: string[]): string {
  let name = stem;
  for (let number = 2; taken.includes(name); number++) name = `${stem}${number}`;
  return name;
}

/** The places that refer to an entry of a section, in the order of the text. */
export function referencesTo(draft: Draft, section: string, name: string): Path[] {
  const keys = [...(referringKeys[section] ?? [])];
  if (section === "populations") {
    // A population's name is its class too, unless it states one.
    const populations = itemsOf(draft.at([section])).map(membersOf);
    const isClass = !populations.some((rules) =>
      rules.name === name ? "class" in rules : rules.class === name,
    );
    if (isClass) keys.push("between", "class", "classes", "ignore");
  }
  const refers = (text: string) =>
    text === name || (section === "environment" && text.startsWith(`${name}/`));
  const search = (value: Value | undefined, path: Path, key: string): Path[] => {
    if (Array.isArray(value)) return value.flatMap((item, i) => search(item, [...path, i], key));
    if (!isMembers(value)) return keys.includes(key) && refers(String(value)) ? [path] : [];
    return Object.entries(value).flatMap(([inner, item]) => search(item, [...path, inner], inner));
  };
  return search(draft.at([]), [], "");
}

/** Call it before the entry itself is renamed. */
export function renameReferences(
  draft: Draft,
  section: string,
  before: string,
  after: string,
): void {
  const renamed = referencesTo(draft, section, before).map(
    (path) => [path, after + String(draft.at(path)).slice(before.length)] as const,
  );
  for (const [path, text] of renamed) draft.set(path, text);
}
