// The scene's text, which is all that the tab edits: forms and drags change it too, and so share
// the editor's history.
import * as commands from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { bracketMatching, HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { batch, computed, signal } from "@preact/signals";
import { messageOf } from "../../shared/api";
import { Draft } from "./draft";
import { parse } from "./parse";

export const fileName = signal("");
/** Counts the scenes that have been opened. Saving under another name is not one. */
export const openings = signal(0);
/** With line feeds alone, and no byte-order mark. */
export const text = signal("");
/** Nothing while the text is not YAML. */
export const scene = computed(() => parse(text.value)?.value);
export const steps = signal({ undo: 0, redo: 0 });
/** Why the last change, or the last use of a file, failed. */
export const mishap = signal("");

const colors = HighlightStyle.define([
  { tag: tags.comment, color: "#636b76" },
  { tag: tags.propertyName, color: "#2767ae" },
  { tag: tags.string, color: "#1d7044" },
]);

const extensions = [
  lintGutter(),
  lineNumbers(),
  commands.history(),
  yaml(),
  bracketMatching(),
  syntaxHighlighting(colors),
  EditorView.contentAttributes.of({ "aria-label": "Scene text" }),
  keymap.of([
    ...commands.defaultKeymap,
    ...commands.historyKeymap,
    ...searchKeymap,
    commands.indentWithTab,
  ]),
  EditorView.updateListener.of((update) => update.docChanged && publish()),
];

export const editor = new EditorView();

function publish(): void {
  batch(() => {
    mishap.value = "";
    text.value = editor.state.doc.toString();
    steps.value = {
      undo: commands.undoDepth(editor.state),
      redo: commands.redoDepth(editor.state),
    };
  });
}

/** Forgets the history. */
export function start(name: string, content: string): void {
  batch(() => {
    fileName.value = name;
    openings.value++;
    restart(content);
  });
}

/** The same scene with another text, and no way back. */
export function restart(content: string): void {
  editor.setState(EditorState.create({ doc: content, extensions }));
  publish();
}

/** As one step of the history. */
export function replaceText(after: string): void {
  const before = text.peek();
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  editor.dispatch({
    changes: {
      from: head,
      to: before.length - tail,
      insert: after.slice(head, after.length - tail),
    },
    annotations: commands.isolateHistory.of("full"),
  });
}

export function isJson(name: string): boolean {
  return /\.json$/i.test(name);
}

/** Makes all of `change` as one step of the history, or none of it. */
export function edit(change: (draft: Draft) => void): void {
  try {
    const draft = new Draft(text.peek(), isJson(fileName.peek()));
    change(draft);
    replaceText(draft.text);
  } catch (error) {
    mishap.value = messageOf(error);
  }
}

export const undo = () => commands.undo(editor);
export const redo = () => commands.redo(editor);

/** Where one of the program's messages points in this file, and the rest of it. */
export function locate(message: string) {
  const name = `${fileName.peek()}:`;
  const found = message.startsWith(name) && /^(\d+):(\d+): /.exec(message.slice(name.length));
  if (!found) return undefined;
  const line = editor.state.doc.line(
    Math.min(Math.max(Number(found[1]), 1), editor.state.doc.lines),
  );
  const before = [...line.text].slice(0, Number(found[2]) - 1).join("");
  const from = line.from + before.length;
  const word = /^[^\s,:\]}]*/.exec(line.text.slice(before.length))![0];
  const words = message.slice(name.length + found[0].length);
  return { line: line.number, from, to: from + word.length, message: words };
}

export function mark(problems: { message: string; severity: Diagnostic["severity"] }[]): void {
  const marks = problems.flatMap(({ message, severity }) => {
    const place = locate(message);
    return place ? [{ ...place, severity }] : [];
  });
  editor.dispatch(setDiagnostics(editor.state, marks));
  // The message under the text may have taken the place of the line that is being typed.
  requestAnimationFrame(() => editor.hasFocus && editor.dispatch({ scrollIntoView: true }));
}
