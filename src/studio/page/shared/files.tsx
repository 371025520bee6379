// The YAML and JSON files of the studio's folder.
import { ApiError, get, post } from "./api";
import { ask, askForm } from "./dialogs";

export const meshExtensions = ["glb", "gltf", "obj", "fbx", "dae", "ply", "stl"];

export interface FileText {
  text: string;
  /** Stands for the text as it was on disk. Empty for a file that is not there. */
  stamp: string;
}

export function listFiles(extensions: string[]): Promise<string[]> {
  return get("/api/files", { extensions: extensions.join() });
}

export function readFile(name: string): Promise<FileText> {
  return get("/api/file", { name });
}

/**
 * Saves over the text that `stamp` stands for, and asks before it replaces any other.
 * Gives the new stamp, or nothing if the user declined.
 */
export async function saveFile(name: string, file: FileText): Promise<string | undefined> {
  try {
    return (await post<{ stamp: string }>("/api/save", { name, ...file })).stamp;
  } catch (error) {
    if (!(error instanceof ApiError) || !error.details.stamp) throw error;
    const answer = await ask(
      file.stamp ? `${name} has changed on disk` : `${name} exists already`,
      "Overwriting loses what is in it now. To keep both, cancel and save under another name.",
      ["Overwrite"],
    );
    return answer && saveFile(name, { text: file.text, stamp: error.details.stamp });
  }
}

/** Gives whether the user would rather discard the changes. */
export async function offerToSave(name: string, save: () => Promise<unknown>): Promise<boolean> {
  const answer = await ask(`${name} has unsaved changes`, "Save them first?", ["Save", "Discard"]);
  if (answer === "Save") await save();
  return answer === "Discard";
}

export async function chooseFile(title: string, extensions: string[]) {
  const names = await listFiles(extensions);
  if (names.length === 0) {
    const kinds = extensions.map((extension) => `.${extension}`).join(", ");
    return ask(title, `The studio's folder has no file of these kinds: ${kinds}.`, []);
  }
  return chooseName(title, names);
}

export async function chooseName(title: string, names: string[]) {
  const submit = (event: Event) => (event.currentTarget as HTMLSelectElement).form?.requestSubmit();
  const list = (
    <select name="file" aria-label="File" size={8} required autofocus onDblClick={submit}>
      {names.map((name, index) => (
        <option key={name} value={name} selected={index === 0}>
          {name}
        </option>
      ))}
    </select>
  );
  return (await askForm(title, list, ["Open"]))?.get("file") as string | undefined;
}
