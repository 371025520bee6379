import { useEffect, useRef } from "preact/hooks";
import { Notice } from "../shared/controls";
import { useShortcuts } from "../shared/shortcuts";
import { isExporting } from "./export";
import { isUnsaved, open, save } from "./file";
import { Inspector } from "./inspector";
import { outcome } from "./messages";
import { Panels } from "./panels";
import { preset, step } from "./preset";
import { fault, followChanges, making, shown } from "./preview";
import { setup } from "./setup";
import { Toolbar } from "./toolbar";
import { View } from "./view";
import "./style.css";

function Notices() {
  const last = outcome.value;
  const warnings = new Set([preset.value, shown.value, last].flatMap((one) => one?.warnings ?? []));
  return (
    <div class="notices">
      {last && <Notice kind={last.kind}>{last.text}</Notice>}
      {fault.value && fault.value !== last?.text && <Notice kind="error">{fault.value}</Notice>}
      {[...warnings].map((text) => (
        <Notice key={text} kind="warning">
          {text}
        </Notice>
      ))}
    </div>
  );
}

export function PeopleTab() {
  const columns = useRef<HTMLDivElement>(null);
  useEffect(() => {
    addEventListener("beforeunload", (event) => isUnsaved.value && event.preventDefault());
    void open(setup.presets[0]!);
    return followChanges();
  }, []);
  useShortcuts(() => !!columns.current?.offsetParent, {
    save,
    undo: () => step("undo"),
    redo: () => step("redo"),
  });
  return (
    <>
      <Toolbar />
      <div ref={columns} class="columns people" aria-busy={making.busy.value}>
        <Panels />
        <div class="stage">
          <Notices />
          <View />
          <span class="faint waiting" hidden={!making.busy.value && !isExporting.value}>
            {isExporting.value ? "Exporting…" : "Making…"}
          </span>
        </div>
        <Inspector />
      </div>
    </>
  );
}
