import { signal } from "@preact/signals";
import { ApiError, post } from "../shared/api";
import { ask, askForm } from "../shared/dialogs";
import { outcome, reporting } from "./messages";
import { inTurn, preset } from "./preset";
import { choices } from "./preview";

interface Exported {
  count: number;
  path: string;
  warnings: string[];
}

export const isExporting = signal(false);
/** The last answers, for a person and for a batch. */
const answers = {
  person: { path: "person.glb", format: "glb" },
  batch: { path: "crowd.glb", format: "glb" },
};

function Question({ path, format }: typeof answers.person) {
  return (
    <>
      <label class="stacked">
        File or folder
        <input name="path" defaultValue={path} required autofocus autocomplete="off" />
      </label>
      <p class="faint">
        End the name in .glb or .usda for one model, in / for a folder with a model of each person,
        or in .jsonl for their records.
      </p>
      <label class="check">
        <input type="checkbox" name="usd" defaultChecked={format === "usd"} />A folder gets USD
        files in place of GLB
      </label>
    </>
  );
}

/** Nothing if the user would rather keep what is there. */
async function write(request: object, replace: boolean): Promise<Exported | undefined> {
  try {
    isExporting.value = true;
    return await post<Exported>("/api/people/export", { ...request, replace });
  } catch (error) {
    if (!(error instanceof ApiError) || error.status !== 409) throw error;
    isExporting.value = false;
    const text = "The export replaces what has the same name. To keep it, cancel and take another.";
    return (await ask(error.message, text, ["Replace"])) ? await write(request, true) : undefined;
  } finally {
    isExporting.value = false;
  }
}

export const exportPeople = reporting(async () => {
  if (isExporting.value) return;
  const what = choices.value.batch ? "batch" : "person";
  const form = await askForm(`Export this ${what}`, <Question {...answers[what]} />, ["Export"]);
  if (!form) return;
  const path = String(form.get("path")).trim();
  answers[what] = { path, format: form.has("usd") ? "usd" : "glb" };
  const text = await inTurn(() => preset.value.text);
  const done = await write({ text, ...choices.value, ...answers[what] }, false);
  if (!done) return;
  const people = done.count === 1 ? "1 person" : `${done.count} people`;
  outcome.value = { kind: "done", text: `Wrote ${people} to ${done.path}`, ...done };
});
