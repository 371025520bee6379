// Opening and saving presets.
import { computed, signal } from "@preact/signals";
import { post } from "../shared/api";
import { askText } from "../shared/dialogs";
import { chooseName, listFiles, offerToSave, readFile, saveFile } from "../shared/files";
import { reporting } from "./messages";
import { awaited, inTurn, preset, start, type Preset } from "./preset";
import { setup } from "./setup";

/** As last opened or saved. A built-in preset has no stamp. */
export const source = signal({ name: "", text: "", stamp: "" });
export const isUnsaved = computed(
  () => preset.value.text !== source.value.text || awaited.value.size > 0,
);

async function write(name: string): Promise<void> {
  const text = await inTurn(() => preset.value.text);
  const before = name === source.value.name ? source.value.stamp : "";
  const stamp = await saveFile(name, { text, stamp: before });
  if (stamp) source.value = { name, text, stamp };
}

export const saveAs = reporting(async () => {
  const usual = source.value.stamp ? source.value.name : "people.json";
  const name = await askText("Save the preset as", "File name", usual, "Save");
  if (name) await write(/\.json$/i.test(name) ? name : `${name}.json`);
});

export const save = reporting(() => (source.value.stamp ? write(source.value.name) : saveAs()));

async function mayLeave(): Promise<boolean> {
  const isSaved = await inTurn(() => !isUnsaved.value);
  return isSaved || (await offerToSave(source.value.name, save)) || !isUnsaved.value;
}

export const open = reporting((name: string) =>
  inTurn(async () => {
    const file = setup.presets.includes(name) ? undefined : await readFile(name);
    if (file?.stamp === "") throw new Error(`${name} is no longer there.`);
    const opened = await post<Preset>("/api/people/open", { name, text: file?.text });
    start(opened);
    source.value = { name, text: opened.text, stamp: file?.stamp ?? "" };
  }),
);

export const openAnother = reporting(async () => {
  if (!(await mayLeave())) return;
  const names = [...setup.presets, ...(await listFiles(["json"]))];
  const name = await chooseName("Open a built-in preset or a file", names);
  if (name) await open(name);
});
