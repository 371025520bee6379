// Buttons over the canvas, by which shapes are chosen and dragged, with the mouse or the arrows.
import type { ComponentChildren } from "preact";
import { opened } from "../choices";
import { removeEntry } from "../forms/entries";
import type { Point } from "../frame";
import { edit } from "../text/source";
import { itemsOf, type Value } from "../text/values";
import { clicks, tool } from "./drawing";
import { shapeColors } from "./guides";
import { snap } from "./pointer";
import { pending, shapes, tidy, type Offset, type Shape } from "./shapes";
import type { World } from "./world";

const mostShapes = 300;
const mostHandles = 300;
const arrows: Record<string, Offset> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

interface GripProps {
  world: World;
  shape: Shape;
  at: Point;
  /** Where it shows, if not over `at`. */
  pixel?: Offset;
  class: string;
  label: string;
  /** Gives the shape's value once this is moved. */
  moved?: (by: Offset) => Value;
  onClick?: () => void;
  onDelete?: () => void;
  children?: ComponentChildren;
}

function Grip({ world, shape, at, moved, ...props }: GripProps) {
  const pixel = props.pixel ?? world.project(at);
  if (!pixel) return null;
  const commit = (value: Value) => edit((draft) => draft.set(shape.path, value));

  const drag = (down: PointerEvent) => {
    const start = world.pointAtHeight(down, at[2]);
    if (!moved || !start || down.button !== 0) return;
    const button = down.currentTarget as HTMLElement;
    const listening = new AbortController();
    const end = (isKept: boolean) => {
      listening.abort();
      if (isKept && pending.value) commit(pending.value.value);
      pending.value = undefined;
    };
    const move = (event: PointerEvent) => {
      const now = world.pointAtHeight(event, at[2]);
      const isStill = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < 4;
      if (!now || (isStill && !pending.value)) return;
      const by = [0, 1].map((axis) => snap(now[axis]! - start[axis]!, world.step)) as Offset;
      pending.value = { path: shape.path, value: moved(by) };
    };
    button.setPointerCapture(down.pointerId);
    addEventListener("pointermove", move, listening);
    addEventListener("pointerup", () => end(true), listening);
    addEventListener("pointercancel", () => end(false), listening);
    addEventListener("keydown", (event) => event.key === "Escape" && end(false), listening);
  };
  const press = (event: KeyboardEvent) => {
    if (event.key === "Delete" || event.key === "Backspace") props.onDelete?.();
    const arrow = arrows[event.key];
    if (!arrow || !moved) return;
    event.preventDefault();
    const step = world.step * (event.shiftKey ? 10 : 1);
    commit(moved([arrow[0] * step, arrow[1] * step]));
  };
  return (
    <button
      class={props.class}
      style={{ left: `${pixel[0]}px`, top: `${pixel[1]}px`, "--color": shapeColors[shape.kind] }}
      aria-label={props.label}
      title={props.label}
      onPointerDown={drag}
      onKeyDown={press}
      onClick={props.onClick}
      onDblClick={props.onClick ? undefined : props.onDelete}
    >
      {props.children}
    </button>
  );
}

const between = (a: number[], b: number[]) =>
  a.map((at, axis) => tidy((at + (b[axis] ?? at)) / 2)) as Point;

/** For a zone, a quarter along its nearest edge, so that zones about one centre stay apart. */
function labelPoint({ kind, outline, handles }: Shape): Point {
  if (kind !== "spline" && handles.length === 1) return outline[(3 * outline.length) / 4]!;
  const index = kind === "spline" ? Math.floor(0.4 * (outline.length - 1)) : 0;
  return between(outline[index]!, between(outline[index]!, outline[index + 1]!));
}

/** Near `pixel`, clear of the view's edges and hint, and of the names that are there already. */
function freePlace(world: World, pixel: Offset | undefined, taken: Offset[]): Offset | undefined {
  if (!pixel) return undefined;
  const { clientWidth: width, clientHeight: height } = world.viewport.canvas;
  const within = (at: number, low: number, high: number) =>
    at < low - 90 || at > high + 90 ? at : Math.min(Math.max(at, low), high);
  const place: Offset = [within(pixel[0], 50, width - 50), within(pixel[1] + 18, 16, height - 64)];
  const step = place[1] > height - 150 ? -21 : 21;
  const isCovered = ([x, y]: Offset) => Math.abs(x - place[0]) < 70 && Math.abs(y - place[1]) < 21;
  for (let tries = 0; tries < 4 && taken.some(isCovered); tries++) place[1] += step;
  taken.push(place);
  return place;
}

function ShapeHandles({ world, shape }: { world: World; shape: Shape }) {
  const { handles, fewest, path } = shape;
  const gaps = fewest ? handles.slice(0, shape.isClosed ? undefined : -1) : [];
  const next = (index: number) => (index + 1) % handles.length;
  const split = (index: number) =>
    edit((draft) => {
      const points = itemsOf(draft.at(path)) as number[][];
      draft.insertAfter(path, index, between(points[index]!, points[next(index)]!));
    });
  const remove = (index: number) => {
    if (fewest && handles.length > fewest) edit((draft) => draft.remove([...path, index]));
  };
  if (handles.length > mostHandles) return null;
  return (
    <>
      {handles.map((handle, index) => (
        <Grip
          key={index}
          {...{ world, shape, at: handle, class: "handle" }}
          label={`Point ${index + 1} of ${shape.name}`}
          moved={(by) => shape.dragged(index, by)}
          onDelete={() => remove(index)}
        />
      ))}
      {gaps.map((handle, index) => (
        <Grip
          key={index}
          {...{ world, shape, at: between(handle, handles[next(index)]!), class: "handle gap" }}
          label={`Add a point after point ${index + 1}`}
          onClick={() => split(index)}
        >
          +
        </Grip>
      ))}
    </>
  );
}

export function Handles({ world }: { world: World }) {
  void world.drawings.value; // They follow the view.
  if (tool.value) {
    const pixels = clicks.value.flatMap((point) => [world.project(point) ?? []]);
    return (
      <div class="handles" style={{ "--color": shapeColors[tool.value] }}>
        {pixels.map(([left, top], index) => (
          <span key={index} class="handle" style={{ left: `${left}px`, top: `${top}px` }} />
        ))}
        <span class="crosshair">+</span>
      </div>
    );
  }
  const taken: Offset[] = [];
  return (
    <div class="handles">
      {shapes.value.slice(0, mostShapes).map((shape) => (
        <div key={shape.owner}>
          <Grip
            {...{ world, shape, at: labelPoint(shape) }}
            pixel={freePlace(world, world.project(labelPoint(shape)), taken)}
            class={shape.owner === opened.value ? "tag open" : "tag"}
            label={`Move ${shape.kind} ${shape.name}`}
            moved={shape.moved}
            onDelete={() => removeEntry(shape.path.slice(0, 2))}
            onClick={() => (opened.value = shape.owner)}
          >
            {shape.name}
          </Grip>
          {shape.owner === opened.value && <ShapeHandles world={world} shape={shape} />}
        </div>
      ))}
    </div>
  );
}
