// The preset that is being edited. The program makes each change to its text: see people_form.hpp.
import { computed, signal } from "@preact/signals";
import { post } from "../shared/api";
import { reporting } from "./messages";

export type Value = boolean | number | string | string[] | null;

export interface Setting {
  path: string[];
  panel: string;
  kind: "flag" | "number" | "percent" | "whole" | "text" | "choice" | "choices";
  value: Value;
  optional: boolean;
  usual?: [number, number];
  choices: string[];
}

export interface Preset {
  text: string;
  settings: Setting[];
  warnings: string[];
}

const mostUndoSteps = 200;

export const preset = signal<Preset>({ text: "", settings: [], warnings: [] });
export const steps = signal({ undo: [] as Preset[], redo: [] as Preset[] });
/** The values that are on their way to the program, by their settings' keys. */
export const awaited = signal(new Map<string, Value>());
/** With those values, so that a control does not jump back meanwhile. */
export const settings = computed(() =>
  preset.value.settings.map((setting) => {
    const value = awaited.value.get(keyOf(setting));
    return value === undefined ? setting : { ...setting, value };
  }),
);

let queue: Promise<unknown> = Promise.resolve();
/** The key of the slider whose moves share the last step of undo. */
let sliding = "";

/** As messages name it. */
export function keyOf(setting: Setting): string {
  return setting.path.join(".");
}

/** Runs `work` once the changes before it are made, since each starts from the last one's text. */
export function inTurn<T>(work: () => T | Promise<T>): Promise<T> {
  const result = queue.then(work);
  queue = result.catch(() => undefined);
  return result;
}

export function start(opened: Preset): void {
  [preset.value, steps.value, sliding] = [opened, { undo: [], redo: [] }, ""];
}

async function edit(route: string, change: object, slider = ""): Promise<void> {
  const before = preset.value;
  const after = await post<Preset>(route, { text: before.text, ...change });
  if (after.text === before.text) return;
  if (!slider || slider !== sliding) {
    steps.value = { undo: [...steps.value.undo, before].slice(-mostUndoSteps), redo: [] };
  }
  [preset.value, sliding] = [after, slider];
}

export const set = reporting((setting: Setting, value: Value, isSliding: boolean = false) => {
  const key = keyOf(setting);
  const isNewest = () => awaited.value.get(key) === value;
  awaited.value = new Map(awaited.value).set(key, value);
  return inTurn(async () => {
    if (!isNewest()) return;
    try {
      await edit("/api/people/set", { path: setting.path, value }, isSliding ? key : "");
    } finally {
      if (isNewest()) awaited.value = new Map([...awaited.value].filter(([one]) => one !== key));
    }
  });
});

export const reset = reporting((panel: string, to: string) =>
  inTurn(() => edit("/api/people/reset", { panel, to })),
);

export const step = reporting((way: "undo" | "redo") =>
  inTurn(() => {
    const [back, all] = [way === "undo" ? "redo" : "undo", steps.value] as const;
    const next = all[way].at(-1);
    if (!next) return;
    steps.value = { ...all, [way]: all[way].slice(0, -1), [back]: [...all[back], preset.value] };
    [preset.value, sliding] = [next, ""];
  }),
);
