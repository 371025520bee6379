// Errors and warnings, each with a way to its line.
import { Notice } from "../shared/controls";
import { pane } from "./choices";
import { fault, frame } from "./frame";
import { newerOnDisk, takeFromDisk } from "./text/file";
import { editor, fileName, locate, mishap } from "./text/source";

function Problem({ kind, text }: { kind: "error" | "warning"; text: string }) {
  const place = locate(text);
  const go = () => {
    pane.value = "Text";
    requestAnimationFrame(() => {
      editor.dispatch({ selection: { anchor: locate(text)!.from }, scrollIntoView: true });
      editor.focus();
    });
  };
  return (
    <Notice kind={kind}>
      {place && (
        <button class="link" onClick={go}>
          Line {place.line}
        </button>
      )}{" "}
      {place?.message ?? text}
    </Notice>
  );
}

export function Problems() {
  const warnings = fault.value ? [] : (frame.value?.warnings ?? []);
  const newer = newerOnDisk.value;
  return (
    <div class="problems">
      {mishap.value && <Notice kind="error">{mishap.value}</Notice>}
      {fault.value && <Problem kind="error" text={fault.value} />}
      {newer && (
        <Notice kind="warning">
          {fileName.value} has changed on disk.{" "}
          <button class="link" onClick={() => takeFromDisk(newer)}>
            Load it in place of your changes
          </button>
        </Notice>
      )}
      {warnings.length > 0 && (
        <details>
          <summary class="notice warning">
            {warnings.length} {warnings.length > 1 ? "warnings" : "warning"}:{" "}
            {locate(warnings[0]!)?.message ?? warnings[0]}
          </summary>
          {warnings.map((text) => (
            <Problem key={text} kind="warning" text={text} />
          ))}
        </details>
      )}
    </div>
  );
}
