// The frame that is shown, which the program makes again after each change.
import { batch, effect, signal } from "@preact/signals";
import { messageOf } from "../shared/api";
import { Latest } from "../shared/latest";
import { ModelStore } from "../shared/models";
import { fileName, mark, openings, text } from "./text/source";

export type Point = [number, number, number];

export interface Placement {
  id: number;
  population: string;
  position: Point;
  rotation: [number, number, number, number];
  scale: number;
  bounds: { center: Point; half_extents: Point };
  worn?: { id: number }[];
}

export interface Camera {
  name: string;
  size: [number, number];
  intrinsics: Point[];
  world_to_camera: number[][];
}

export interface Tally {
  name: string;
  requested: number;
  placed: number;
  refused: number;
  rejections: Record<string, number>;
}

/** What the page uses of a manifest. */
interface Manifest {
  frame: number;
  populations: Tally[];
  placements: Placement[];
  /** Those of the environment that have a class. */
  parts?: { id: number }[];
  cameras?: Camera[];
  camera_refusals?: { name: string; reason: string }[];
}

/** From src/studio/frame_view.cpp. Models are about `origin`; points are in the world. */
interface Reply {
  manifest: Manifest;
  origin: Point;
  environment: { name: string; model: string }[];
  models: string[];
  /** By placement: its place in `models`, or beyond them for one that is drawn as its bounds. */
  model_of: number[];
  zones: { name: string; level: number; top: number }[];
  paths: { population: string; points: Point[]; curve: Point[] }[];
  navmeshes: { population: string; model: string }[];
  failures: { population: string; reason: string; points: Point[] }[];
  warnings: string[];
}

export interface Frame extends Reply, Manifest {
  request: { file: string; text: string; frame: bigint };
}

export const models = new ModelStore();
export const frameNumber = signal(0n);
/** The last that could be made of this file. */
export const frame = signal<Frame | undefined>(undefined);
/** Why the text as it stands gives no frame. */
export const fault = signal("");
export const making = new Latest();

function show(request: Frame["request"], made: Frame | undefined, error: string): void {
  if (request.file !== fileName.peek()) return;
  batch(() => {
    fault.value = error;
    if (made) frame.value = made;
  });
  if (request.text !== text.peek()) return;
  const warnings = made?.warnings.map((message) => ({ message, severity: "warning" as const }));
  mark(warnings ?? [{ message: error, severity: "error" }]);
}

openings.subscribe(() => ([frame.value, fault.value, frameNumber.value] = [undefined, "", 0n]));

effect(() => {
  void openings.value; // The same text may be opened again.
  const request = { file: fileName.value, text: text.value, frame: frameNumber.value };
  if (!request.file) return;
  making.run(
    () => models.fetch<Reply>("/api/scene/frame", request),
    (reply) => show(request, { ...reply.manifest, ...reply, request }, ""),
    (error) => show(request, undefined, messageOf(error)),
  );
});

/** For a worn item, that of its wearer. */
export function recordOf({ placements, parts }: Frame, id: number): object | undefined {
  const has = (records?: { id: number }[]) => records?.find((record) => record.id === id);
  return placements[id - 1] ?? has(parts) ?? placements.find(({ worn }) => has(worn));
}
