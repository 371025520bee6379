// What the mouse and the keys do on the canvas, besides moving the view.
import { effect } from "@preact/signals";
import { opened, picked } from "../choices";
import type { Point } from "../frame";
import * as drawing from "./drawing";
import { outlineGuide, shapeColors } from "./guides";
import { sizeOfPlace } from "./place";
import { tidy } from "./shapes";
import type { Pointer, World } from "./world";

const clickPixels = 5;

const isNear = (a: Pointer, b: Pointer) =>
  Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) < clickPixels;

export function snap(length: number, step: number): number {
  return tidy(Math.round(length / step) * step);
}

export function listenToPointer(world: World): () => void {
  const { canvas, controls } = world.viewport;
  let down: Pointer | undefined;
  let lastClick: Pointer | undefined;

  const snapped = (point: Point | undefined): Point | undefined =>
    point && [snap(point[0], world.step), snap(point[1], world.step), point[2]];
  const onLastLevel = (pointer: Pointer) =>
    snapped(world.pointAtHeight(pointer, drawing.clicks.value.at(-1)?.[2] ?? sizeOfPlace().floor));
  const draw = (pointer: Pointer) => {
    const isSecond = drawing.takesTwo.value && drawing.clicks.value.length > 0;
    const ground = isSecond ? undefined : world.groundAt(pointer);
    const point = snapped(ground?.point) ?? onLastLevel(pointer);
    if (point) drawing.addClick(point, ground?.heights ?? [point[2]]);
    lastClick = pointer;
  };

  canvas.addEventListener("pointerdown", (event) => {
    down = event.button === 0 ? event : undefined;
    if (!down || !drawing.tool.value) return;
    // The second click of a double one ends a polygon or a spline.
    if (drawing.canFinish.value && lastClick && isNear(lastClick, event)) drawing.finish();
    else draw(event);
    if (!drawing.tool.value) down = undefined;
  });
  canvas.addEventListener("pointermove", (event) => {
    if (drawing.clicks.value.length > 0) drawing.hover.value = onLastLevel(event);
  });
  canvas.addEventListener("pointerup", (event) => {
    if (!down) return;
    if (drawing.tool.value) {
      if (drawing.takesTwo.value && !isNear(down, event)) draw(event);
    } else if (isNear(down, event)) {
      picked.value = world.placementAt(event);
    }
    down = undefined;
  });
  canvas.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !drawing.tool.value)
      [picked.value, opened.value] = [undefined, ""];
    if (event.key === "Backspace") drawing.takeBackClick();
    if (event.key === "Enter" && drawing.canFinish.value) drawing.finish();
    if (event.key !== " " || !drawing.tool.value) return;
    const { left, top, width, height } = canvas.getBoundingClientRect();
    draw({ clientX: left + width / 2, clientY: top + height / 2 });
  });

  world.layer(() => {
    const [kind, points] = [drawing.tool.value, drawing.sketch.value];
    if (!kind || points.length < 2) return [];
    return [outlineGuide(points, kind !== "spline", shapeColors[kind])];
  });
  const turn = controls.mouseButtons.LEFT;
  return effect(() => {
    controls.mouseButtons.LEFT = drawing.tool.value ? null : turn;
  });
}
