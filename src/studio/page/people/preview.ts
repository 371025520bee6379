// The people of the preset and the seed, as the program makes them.
import { computed, effect, signal } from "@preact/signals";
import { messageOf } from "../shared/api";
import { Latest } from "../shared/latest";
import { ModelStore } from "../shared/models";
import { preset } from "./preset";
import { setup } from "./setup";

export interface Person {
  seed: string;
  model: string;
  /** See docs/people.md and docs/people-export.md. */
  record: {
    description: string;
    macro: Record<string, number | Record<string, number>>;
    details: { target: string; value: number }[];
    skin: string | null;
    bodyparts: Record<string, string | null>;
    clothes: { slot: string; pick: string | null; warning: string | null }[];
    stature: number;
    plain_clothes: boolean;
    placement?: { location: [number, number, number]; rotation_z: number; overlap: boolean };
  };
}

/** What is chosen beside the preset. The seed is text, since it may have any number of digits. */
export const choices = signal({
  seed: "1",
  batch: false,
  body: setup.bodies[0]!,
  pose: setup.poses[0]!,
  wear: [] as string[],
});

export const store = new ModelStore();
export const making = new Latest();
export const shown = signal<{ people: Person[]; warnings: string[]; library_faults: string[] }>();
/** Why nobody can be made. */
export const fault = signal("");

const text = computed(() => preset.value.text);

export function choose(changes: Partial<typeof choices.value>): void {
  choices.value = { ...choices.value, ...changes };
}

/** The batch that the person in view was taken from. */
let taken: { base: string; seed: string } | undefined;

export function showAlone(seed: string): void {
  taken = { base: choices.value.seed, seed };
  choose({ seed, batch: false });
}

/** For one who was taken from a batch, it is that batch again. */
export function showBatch(): void {
  const { seed, batch } = choices.value;
  if (!batch) choose({ batch: true, seed: seed === taken?.seed ? taken.base : seed });
}

/** Nothing for a text that is no whole number. */
export function seedAfter(seed: string, distance: number): string | undefined {
  return /^[-+]?\d+$/.test(seed) ? String(BigInt(seed) + BigInt(distance)) : undefined;
}

/** Returns what stops it. */
export function followChanges(): () => void {
  return effect(() => {
    const request = { text: text.value, ...choices.value };
    if (!request.text) return;
    making.run(
      () => store.fetch<typeof shown.value>("/api/people/preview", request),
      (result) => ([shown.value, fault.value] = [result, ""]),
      (error) => ([shown.value, fault.value] = [undefined, messageOf(error)]),
    );
  });
}
