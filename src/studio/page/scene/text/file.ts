// Opening and saving the scene's file.
import { computed, signal } from "@preact/signals";
import { messageOf, post } from "../../shared/api";
import { askText } from "../../shared/dialogs";
import {
  chooseFile,
  meshExtensions,
  offerToSave,
  readFile,
  saveFile,
  type FileText,
} from "../../shared/files";
import { parse } from "./parse";
import { fileName, isJson, mishap, replaceText, restart, start, text } from "./source";
import { inline, membersOf } from "./values";

const byteOrderMark = "\uFEFF";

/** As last read or written. */
const onDisk = signal<FileText>({ text: "", stamp: "" });
/** What another program has written since, while there are changes here too. */
export const newerOnDisk = signal<FileText | undefined>(undefined);

export const isUnsaved = computed(
  () => fileName.value !== "" && (!onDisk.value.stamp || text.value !== plain(onDisk.value.text)),
);

function plain(content: string): string {
  return content.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

/** With the byte-order mark and line ends that the file had. */
function asOnDisk(content: string): string {
  const before = onDisk.peek().text;
  if (content === plain(before)) return before;
  const mark = before.startsWith(byteOrderMark) ? byteOrderMark : "";
  return mark + content.replaceAll("\n", /\r\n?|\n/.exec(before)?.[0] ?? "\n");
}

function asJson(content: string): string {
  const members = Object.entries(membersOf(parse(content)?.value));
  const lines = members.map(([key, value]) => `  ${inline(key, true)}: ${inline(value, true)}`);
  return `{\n${lines.join(",\n")}\n}\n`;
}

function reporting<Arguments extends unknown[]>(work: (...given: Arguments) => Promise<unknown>) {
  return (...given: Arguments) =>
    work(...given).catch((error) => (mishap.value = messageOf(error)));
}

function remember(file: FileText): void {
  onDisk.value = file;
  newerOnDisk.value = undefined;
}

async function mayLeave(): Promise<boolean> {
  return !isUnsaved.value || (await offerToSave(fileName.value, save)) || !isUnsaved.value;
}

/** Leaves the start page showing if there is no such file. */
export const open = reporting(async (name: string) => {
  const file = await readFile(name);
  if (!file.stamp) return;
  remember(file);
  start(name, plain(file.text));
});

export const openAnother = reporting(async () => {
  const name = (await mayLeave()) && (await chooseFile("Open a scene", ["yaml", "yml", "json"]));
  if (name) await open(name);
});

export const close = reporting(async () => (await mayLeave()) && start("", ""));

/** Nothing is written until it is saved. */
export const create = reporting(async (name: string, isFitted: boolean) => {
  if ((await readFile(name)).stamp) throw new Error(`${name} exists already; choose another name.`);
  const mesh = isFitted
    ? await chooseFile("Choose the mesh of the place", meshExtensions)
    : undefined;
  if (isFitted && !mesh) return;
  const made = await post<{ text: string }>("/api/scene/start", { file: name, mesh });
  remember({ text: "", stamp: "" });
  start(name, isJson(name) ? asJson(made.text) : made.text);
});

async function write(name: string, before: string): Promise<void> {
  const content = asOnDisk(text.value);
  const stamp = await saveFile(name, { text: content, stamp: before });
  if (!stamp) return;
  remember({ text: content, stamp });
  [fileName.value, mishap.value] = [name, ""];
}

export const save = reporting(() => write(fileName.value, onDisk.value.stamp));

export const saveAs = reporting(async () => {
  const name = await askText("Save as", "File name", fileName.value, "Save");
  if (!name) return;
  if (isJson(name) && !isJson(fileName.value)) {
    throw new Error("This scene is YAML; end its name with .yaml.");
  }
  await write(name, name === fileName.value ? onDisk.value.stamp : "");
});

/** Undo brings back what was here. */
export function takeFromDisk(file: FileText): void {
  remember(file);
  replaceText(plain(file.text));
}

/** Follows the file while nothing here would be lost. */
export async function watchDisk(): Promise<void> {
  const [name, known] = [fileName.value, onDisk.value];
  const file = name && (await readFile(name).catch(() => undefined));
  if (!file || name !== fileName.value || known !== onDisk.value) return;
  if (file.stamp === known.stamp) newerOnDisk.value = undefined;
  else if (!file.stamp) onDisk.value = { ...known, stamp: "" };
  else if (isUnsaved.value) newerOnDisk.value = file;
  else {
    remember(file);
    restart(plain(file.text)); // Undo must not take back another program's work.
  }
}
