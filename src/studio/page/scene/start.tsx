import { useSignal } from "@preact/signals";
import { about } from "../shared/about";
import { Notice } from "../shared/controls";
import { create, openAnother } from "./text/file";
import { mishap } from "./text/source";

/** Shown while no scene is open. */
export function Start() {
  const name = useSignal(about.scene || "scene.yaml");
  return (
    <div class="stage">
      <div class="start">
        <h2>Start a scene</h2>
        <label class="stacked">
          File name
          <input value={name.value} onInput={(event) => (name.value = event.currentTarget.value)} />
        </label>
        <button class="choice" onClick={() => create(name.value.trim(), false)}>
          <b>From an example</b> <span class="faint">A floor with crates and cones, to change</span>
        </button>
        <button class="choice" onClick={() => create(name.value.trim(), true)}>
          <b>From your mesh</b> <span class="faint">Fitted to a mesh in this folder</span>
        </button>
        <h2>Or go on with one</h2>
        <button class="choice" onClick={() => openAnother()}>
          <b>Open a scene</b> <span class="faint">A YAML or JSON file in this folder</span>
        </button>
        {mishap.value && <Notice kind="error">{mishap.value}</Notice>}
      </div>
    </div>
  );
}
