import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Check, Select } from "../../shared/controls";
import { viewportKeys } from "../../shared/viewport";
import { lookingThrough, shownFailures, showsNavmesh } from "../choices";
import { namesIn } from "../forms/names";
import { frame } from "../frame";
import * as drawing from "./drawing";
import { Handles } from "./handles";
import { origin, placeBounds } from "./place";
import { listenToPointer } from "./pointer";
import { chosenCut, cutHeight, World } from "./world";

function Tools({ world }: { world: World }) {
  const { tool, target, outline } = drawing;
  const button = (kind: NonNullable<typeof tool.value>, text: string) => (
    <button
      aria-pressed={tool.value === kind}
      onClick={() => {
        drawing.takeTool(tool.value === kind ? undefined : kind);
        world.viewport.canvas.focus();
      }}
    >
      {text}
    </button>
  );
  const populations = namesIn("populations").map((name, index): [string, string] => [
    `${index}`,
    name,
  ]);
  return (
    <div class="toolbar">
      <span class="faint">Draw</span>
      {button("zone", "Zone")}
      {button("exclusion", "Exclusion")}
      {button("spline", "Spline")}
      {tool.value && tool.value !== "spline" && (
        <>
          <span class="faint">as a</span>
          <Select
            label="Outline"
            value={outline.value}
            options={drawing.outlines}
            onChange={(name) => ([outline.value, drawing.clicks.value] = [name as "box", []])}
          />
        </>
      )}
      {tool.value && tool.value !== "zone" && (
        <>
          <span class="faint">for</span>
          <Select
            label="For"
            value={String(target.value ?? "")}
            options={[
              ["", tool.value === "spline" ? "a new population" : "all populations"],
              ...populations,
            ]}
            onChange={(index) => (target.value = index ? Number(index) : undefined)}
          />
        </>
      )}
      {drawing.canFinish.value && (
        <button class="primary" onClick={drawing.finish}>
          Finish
        </button>
      )}
      <span class="spacer" />
      <button onClick={() => world.showAll(true)}>From above</button>
      <button onClick={() => world.showAll(false)}>Slanted</button>
    </div>
  );
}

function Layers() {
  const [bottom, top] = [placeBounds.value.min.z, placeBounds.value.max.z].map(
    (z) => z + origin.value.z,
  ) as [number, number];
  const hasNavmesh = !!frame.value?.navmeshes.length;
  return (
    <div class="toolbar layers">
      <Check
        label="Navmesh"
        help={hasNavmesh ? undefined : "No population has the domain navmesh"}
        disabled={!hasNavmesh}
        value={showsNavmesh.value}
        onChange={(isOn) => (showsNavmesh.value = isOn)}
      />
      <Check
        label="Failed attempts"
        value={!!shownFailures.value}
        onChange={(isOn) => (shownFailures.value = isOn ? {} : undefined)}
      />
      <span class="spacer" />
      <label class="check" title="Hides the environment above this height, such as a roof">
        <span class="faint">
          {cutHeight.value < top ? `Cut at ${cutHeight.value.toFixed(1)} m` : "Cut nothing"}
        </span>
        <input
          type="range"
          aria-label="Cut height"
          min={Math.floor(bottom * 10) / 10}
          max={Math.ceil(top * 10 + 1) / 10}
          step={0.1}
          value={Math.min(cutHeight.value, top + 1)}
          onInput={(event) => (chosenCut.value = event.currentTarget.valueAsNumber)}
        />
      </label>
    </div>
  );
}

function hint(): string {
  if (!drawing.tool.value)
    return "Drag to turn, right-drag to move, scroll to zoom. Click a thing or a name.";
  const keys = "Space puts a point at the cross, and Escape gives up.";
  if (!drawing.takesTwo.value) return `Click each point; Enter finishes. ${keys}`;
  return `Drag ${drawing.outline.value === "box" ? "from corner to corner" : "out from the centre"}. ${keys}`;
}

export function View() {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [world, setWorld] = useState<World | null>();
  useLayoutEffect(() => {
    chosenCut.value = undefined;
    try {
      const made = new World(canvas.current!);
      const stopListening = listenToPointer(made);
      setWorld(made);
      return () => {
        stopListening();
        made.dispose();
      };
    } catch {
      setWorld(null);
    }
  }, []);
  if (world === null) {
    return (
      <p class="empty" hidden={lookingThrough.value !== undefined}>
        This browser has no WebGL 2, and so no 3D view. The forms, text and cameras still work.
      </p>
    );
  }
  return (
    <div
      class="view"
      hidden={lookingThrough.value !== undefined}
      onKeyDown={(event) => event.key === "Escape" && drawing.takeTool()}
    >
      {world ? <Tools world={world} /> : <div class="toolbar" />}
      <div class={drawing.tool.value ? "stage drawing" : "stage"}>
        <canvas ref={canvas} role="application" aria-label={`3D view. ${viewportKeys}`} />
        {world && <Handles world={world} />}
        <p class="hint">{hint()}</p>
      </div>
      <Layers />
    </div>
  );
}
