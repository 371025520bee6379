import { useEffect } from "preact/hooks";
import { Notice } from "../shared/controls";
import { fault, openForm, preview, setup } from "./form";
import { countOf, Gallery } from "./gallery";
import { cancel, follow, progress, refusal, start } from "./job";
import { ConditionPanel, ImagePanel, PreviewPanel, PromptPanel } from "./panels";
import "./style.css";

function Toolbar() {
  const isRunning = progress.value?.state === "running";
  const images = preview.value?.images;
  // One button, so that the focus stays on it. The second click of a double click is no Cancel.
  const press = (event: MouseEvent) => event.detail < 2 && (isRunning ? cancel() : start());
  return (
    <div class="toolbar">
      <button
        class={isRunning ? "generate" : "generate primary"}
        disabled={!setup.server}
        onClick={press}
      >
        {isRunning ? "Cancel" : `Generate ${images ? countOf(images) : "images"}`}
      </button>
      <span class="spacer" />
      <span class="faint">
        {setup.server ? `${setup.model || "Image server"} at ${setup.server}` : "No image server"}
      </span>
    </div>
  );
}

function Notices() {
  const job = progress.value;
  const errors = new Set([fault.value, refusal.value, job?.state === "failed" && job.trouble]);
  const warnings = [
    ...(preview.value?.warnings ?? []),
    ...(job?.warnings ?? []),
    job?.state === "running" && job.trouble,
  ];
  const show = (kind: "error" | "warning", texts: (string | false)[]) =>
    texts.filter(Boolean).map((text) => (
      <Notice key={text} kind={kind}>
        {text}
      </Notice>
    ));
  return (
    <div>
      {show("error", [...errors])}
      {show("warning", warnings)}
    </div>
  );
}

function Invitation() {
  if (setup.server) return <p class="empty">Images appear here as they arrive.</p>;
  return (
    <div class="empty stacked">
      <p>To turn these prompts into images, start the studio with your own image server:</p>
      <code>populace studio --server http://127.0.0.1:1234 --api webui</code>
    </div>
  );
}

export function ConditionsTab() {
  useEffect(() => {
    openForm();
    void follow();
  }, []);
  return (
    <>
      <Toolbar />
      <div class="columns conditions">
        <div class="side">
          <ConditionPanel />
          <PromptPanel />
          {setup.server && <ImagePanel />}
          <PreviewPanel />
        </div>
        <div class="stage">
          <Notices />
          {progress.value ? <Gallery job={progress.value} /> : <Invitation />}
        </div>
      </div>
    </>
  );
}
