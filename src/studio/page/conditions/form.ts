// The tab's form, and what the program makes of it. It reads the form in conditions_form.cpp.
import { signal } from "@preact/signals";
import { about } from "../shared/about";
import { get, messageOf, post } from "../shared/api";
import { listFiles } from "../shared/files";
import { Latest } from "../shared/latest";

interface Sampling {
  width: number;
  height: number;
  steps: number;
  guidance: number;
}

interface Preview {
  images: number;
  prompts: string[];
  /** How many more prompts there are. */
  unlisted: number;
  warnings: string[];
}

export const setup = await get<{
  rule_sets: string[];
  /** Empty for none. */
  server: string;
  model: string;
  sampling: Sampling;
}>("/api/conditions");

const fresh = {
  automatic: true,
  dynamic: false,
  rules: setup.rule_sets[0]!,
  seed: 0n,
  condition: "",
  prompt: "{condition}, goblin in a tavern",
  runs: 1,
  batch_size: 1,
  ...setup.sampling,
};
type Form = typeof fresh;

export const form = signal(fresh);

export const ruleFiles = signal<string[]>([]);
export const preview = signal<Preview>();
/** Why the form cannot be used. */
export const fault = signal("");

const previewing = new Latest();
let drawing = Promise.resolve();
/** Counts draws and edits of the condition, so that a late draw replaces neither. */
let conditionVersion = 0;

/** A place in the request means nothing to the user. */
export function plainMessage(error: unknown): string {
  return messageOf(error).replace(/^request:\d+:\d+: /, "");
}

/** The form, once it has the condition that is being drawn. */
export async function settledForm(): Promise<Form> {
  await drawing;
  return form.value;
}

function showFault(error: unknown): void {
  preview.value = undefined;
  fault.value = plainMessage(error);
}

function refresh(): void {
  const show = (result: Preview) => {
    preview.value = result;
    fault.value = "";
  };
  previewing.run(
    async () => post<Preview>("/api/conditions/preview", await settledForm()),
    show,
    showFault,
  );
}

/** Without a seed, the program chooses one. */
export function draw(seed?: bigint): void {
  const version = ++conditionVersion;
  const request = { rules: form.value.rules, seed };
  drawing = post<{ seed: string; condition: string }>("/api/conditions/draw", request).then(
    (drawn) => {
      if (version !== conditionVersion) return;
      form.value = { ...form.value, seed: BigInt(drawn.seed), condition: drawn.condition };
    },
    showFault,
  );
  refresh();
}

export function change(changes: Partial<Form>): void {
  form.value = { ...form.value, ...changes };
  const redraws = ["automatic", "rules", "seed"].some((key) => key in changes);
  if (redraws && form.value.automatic) return draw(form.value.seed);
  if (redraws || "condition" in changes) ++conditionVersion;
  refresh();
}

export function findRuleFiles(): void {
  listFiles(["yaml", "yml", "json"]).then((names) => {
    ruleFiles.value = names.filter(
      (name) => !name.startsWith("gallery/") && name !== (about.scene || "scene.yaml"),
    );
  }, showFault);
}

/** The form outlasts a reload, so that its job can be taken up again. */
export function openForm(): void {
  const key = `conditions${location.search}`;
  const kept = JSON.parse(sessionStorage.getItem(key) ?? "null");
  if (kept) form.value = { ...kept, seed: BigInt(kept.seed) };
  form.subscribe((now) =>
    sessionStorage.setItem(key, JSON.stringify({ ...now, seed: `${now.seed}` })),
  );
  findRuleFiles();
  if (kept) refresh();
  else draw();
}
