// The names that a scene gives to things, and the keys that refer to them.
import { signal } from "@preact/signals";
import { listFiles } from "../../shared/files";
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
  mesh: ["glb", "gltf", "obj", "fbx", "dae", "ply", "stl"],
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

/** What the scene and its folder offer for a key. `folder` is the scene's, with its slash. */
export function suggestionsFor(key: string, folder: string): string[] {
  const sections = Object.keys(referringKeys).filter((name) => referringKeys[name]!.includes(key));
  const kinds = Object.hasOwn(fileKinds, key) ? fileKinds[key]! : [];
  const found = files.value.filter(
    (name) => name.startsWith(folder) && kinds.includes(name.split(".").at(-1)!.toLowerCase()),
  );
  return [...new Set(sections.flatMap(namesIn)), ...found.map((name) => name.slice(folder.length))];
}

export function freshName(stem: string, taken: string[]): string {
  let name = stem;
  for (let number = 2; taken.includes(name); number++) name = `${stem}${number}`;
  return name;
}

/** The places that refer to an entry of a section, last first so that each can be removed. */
export function referencesTo(draft: Draft, section: string, name: string): Path[] {
  const keys = referringKeys[section] ?? [];
  const search = (value: Value | undefined, path: Path, key: string): Path[] => {
    if (Array.isArray(value)) return value.flatMap((item, i) => search(item, [...path, i], key));
    if (!isMembers(value)) return keys.includes(key) && String(value) === name ? [path] : [];
    return Object.entries(value).flatMap(([inner, item]) => search(item, [...path, inner], inner));
  };
  return search(draft.at([]), [], "").reverse();
}
