import { TextInput } from "../shared/controls";
import { FileButtons } from "../shared/file_buttons";
import { exportPeople, isExporting } from "./export";
import { isUnsaved, openAnother, save, saveAs, source } from "./file";
import { step, steps } from "./preset";
import { choices, choose, seedAfter, showBatch } from "./preview";

function Source() {
  const { name, stamp } = source.value;
  const state = stamp ? ["saved", "not saved"] : ["built in", "built in, changed"];
  return (
    <span class="preset-name" role="status" aria-label="Preset">
      <b>{name}</b> <span class="faint">{state[Number(isUnsaved.value)]}</span>
    </span>
  );
}

function Seeds() {
  const { seed } = choices.value;
  const move = (distance: number) => choose({ seed: seedAfter(seed, distance) ?? seed });
  const shuffle = () => choose({ seed: `${crypto.getRandomValues(new Uint32Array(1))[0]}` });
  return (
    <>
      <span class="faint">Seed</span>
      <button onClick={() => move(-1)}>Previous</button>
      <TextInput
        class="seed"
        label="Seed"
        value={seed}
        step={seedAfter}
        onChange={(text) => choose({ seed: text.trim() })}
      />
      <button onClick={() => move(1)}>Next</button>
      <button onClick={shuffle}>Random</button>
    </>
  );
}

export function Toolbar() {
  return (
    <div class="toolbar people">
      <FileButtons
        isUnsaved={isUnsaved.value}
        canUndo={steps.value.undo.length > 0}
        canRedo={steps.value.redo.length > 0}
        actions={{
          open: openAnother,
          save,
          saveAs,
          undo: () => step("undo"),
          redo: () => step("redo"),
        }}
      />
      <Source />
      <div class="buttons">
        <button aria-pressed={!choices.value.batch} onClick={() => choose({ batch: false })}>
          One person
        </button>
        <button aria-pressed={choices.value.batch} onClick={showBatch}>
          Whole batch
        </button>
        <span class="divider" />
        <Seeds />
        <span class="divider" />
        <button aria-disabled={isExporting.value} onClick={() => exportPeople()}>
          Export
        </button>
      </div>{" "}
    </div>
  );
}
