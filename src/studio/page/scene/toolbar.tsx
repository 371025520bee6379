import { WholeInput } from "../shared/controls";
import { FileButtons } from "../shared/file_buttons";
import { fault, frameNumber, making } from "./frame";
import { close, isUnsaved, openAnother, save, saveAs } from "./text/file";
import { edit, fileName, redo, scene, steps, undo } from "./text/source";
import { valueAt } from "./text/values";

function seedOf(): bigint {
  const seed = valueAt(scene.value, ["seed"]);
  return typeof seed === "bigint" || Number.isInteger(seed) ? BigInt(seed as number) : 0n;
}

function setSeed(seed: bigint): void {
  edit((draft) => draft.set(["seed"], seed));
}

export function Toolbar() {
  return (
    <div class="toolbar">
      <button onClick={() => close()}>New</button>
      <FileButtons
        isUnsaved={isUnsaved.value}
        canUndo={steps.value.undo > 0}
        canRedo={steps.value.redo > 0}
        actions={{ open: openAnother, save, saveAs, undo, redo }}
      />
      <span role="status" aria-label="File">
        <b>{fileName.value}</b> <span class="faint">{isUnsaved.value ? "not saved" : "saved"}</span>
        {fault.value && <span class="short"> with an error</span>}
      </span>
      <span class="spacer" />
      <span class={making.busy.value ? "faint working" : "faint"} hidden={!making.busy.value}>
        Placing…
      </span>
      <span class="faint">Frame</span>
      <button disabled={frameNumber.value === 0n} onClick={() => frameNumber.value--}>
        Previous
      </button>
      <WholeInput
        label="Frame"
        value={frameNumber.value}
        onChange={(n) => (frameNumber.value = n)}
      />
      <button onClick={() => frameNumber.value++}>Next</button>
      <span class="divider" />
      <span class="faint">Seed</span>
      <WholeInput label="Seed" value={seedOf()} onChange={setSeed} />
    </div>
  );
}
