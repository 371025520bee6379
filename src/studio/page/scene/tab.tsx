import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { about } from "../shared/about";
import { useShortcuts } from "../shared/shortcuts";
import { Tabs } from "../shared/tabs";
import { lookingThrough, opened, pane, picked } from "./choices";
import { Forms } from "./forms/forms";
import { fault, frame, making } from "./frame";
import { Inspector } from "./inspector";
import { CameraView } from "./picture";
import { Problems } from "./problems";
import { Start } from "./start";
import { isUnsaved, open, save, watchDisk } from "./text/file";
import { editor, fileName, openings, redo, undo } from "./text/source";
import { Toolbar } from "./toolbar";
import { clicks, takeBackClick } from "./view/drawing";
import { View } from "./view/view";
import "./scene.css";

const watchMilliseconds = 1500;

function Text() {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.append(editor.dom), []);
  return <div ref={holder} class="editor" />;
}

function Workbench() {
  const columns = useRef<HTMLDivElement>(null);
  useShortcuts(() => !!columns.current?.offsetParent, {
    save,
    redo,
    undo: () => (clicks.value.length > 0 ? takeBackClick() : undo()),
  });
  useLayoutEffect(() => {
    [opened.value, picked.value, lookingThrough.value] = ["", undefined, undefined];
    const watch = setInterval(() => document.hidden || watchDisk(), watchMilliseconds);
    return () => clearInterval(watch);
  }, []);
  const [shown, camera] = [frame.value, lookingThrough.value];
  return (
    <>
      <Toolbar />
      <div
        ref={columns}
        class={fault.value ? "columns stale" : "columns"}
        aria-busy={making.busy.value}
      >
        <div class={pane.value === "Text" ? "side source wide" : "side source"}>
          <Tabs
            label="Edit as"
            names={["Forms", "Text"]}
            value={pane.value}
            onChange={(name) => (pane.value = name)}
          />
          {pane.value === "Text" ? (
            <Text />
          ) : (
            <div class="forms">
              <Forms />
            </div>
          )}
          <Problems />
        </div>
        <View />
        {shown && camera !== undefined && <CameraView frame={shown} camera={camera} />}
        <aside class="side inspector" aria-label="This frame">
          {shown && <Inspector frame={shown} />}
        </aside>
      </div>
    </>
  );
}

export function SceneTab() {
  const isReady = useSignal(false);
  useEffect(() => {
    addEventListener("beforeunload", (event) => isUnsaved.value && event.preventDefault());
    // A reload comes back to the scene that was open.
    const key = `scene${location.search}`;
    const name = sessionStorage.getItem(key) || about.scene;
    void Promise.resolve(name && open(name)).then(() => {
      isReady.value = true;
      fileName.subscribe((now) => sessionStorage.setItem(key, now));
    });
  }, []);
  if (!isReady.value) return null;
  return fileName.value ? <Workbench key={openings.value} /> : <Start />;
}
