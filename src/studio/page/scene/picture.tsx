// Looking through one of the frame's cameras, as `run` renders it.
import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { messageOf } from "../shared/api";
import { Check } from "../shared/controls";
import { Latest } from "../shared/latest";
import { ModelStore } from "../shared/models";
import { lookingThrough, picked } from "./choices";
import type { Frame } from "./frame";

interface Picture {
  image: string;
  size: [number, number];
  labels: { id: number; class: string; box: number[]; unoccluded: number }[];
  dropped: number;
}

const images = new ModelStore();
const rendering = new Latest();
const mostBoxes = 2000;

function Photograph({ picture }: { picture: Picture }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [width, height] = picture.size;
  useLayoutEffect(() => {
    const image = images.image(picture.image);
    if (image) canvas.current?.getContext("2d")?.drawImage(image, 0, 0);
    images.keep([picture.image]);
  }, [picture]);
  // Small boxes come last, and so lie on top.
  const area = ({ box }: Picture["labels"][number]) => box[2]! * box[3]!;
  const labels = picture.labels.toSorted((a, b) => area(b) - area(a)).slice(0, mostBoxes);
  return (
    <div class="photograph" style={{ "--aspect": String(width / height) }}>
      <canvas
        ref={canvas}
        width={width}
        height={height}
        role="img"
        aria-label="The camera's picture"
      />
      {labels.map(({ id, box, unoccluded, class: name }) => {
        const [left, top, wide, tall] = box.map((at, i) => `${(100 * at) / picture.size[i % 2]!}%`);
        return (
          <button
            key={id}
            style={{ left, top, width: wide, height: tall }}
            aria-label={`${name} ${id}`}
            aria-current={picked.value === id}
            title={`${name} ${id}, ${Math.round(100 * unoccluded)}% unoccluded`}
            onClick={() => (picked.value = id)}
          />
        );
      })}
    </div>
  );
}

export function CameraView({ frame, camera }: { frame: Frame; camera: string }) {
  const hasLabels = useSignal(true);
  const result = useSignal<Picture | string>("Rendering…");
  useEffect(() => {
    const request = { ...frame.request, camera, labels: hasLabels.value };
    rendering.run(
      () => images.fetch<Picture>("/api/scene/picture", request),
      (picture) => (result.value = picture),
      (error) => (result.value = messageOf(error)),
    );
  }, [frame, camera, hasLabels.value]);
  const picture = result.value;
  return (
    <div class="view">
      <div class="toolbar">
        <button onClick={() => (lookingThrough.value = undefined)}>Back to the 3D view</button>
        <Check
          label="Labels"
          value={hasLabels.value}
          onChange={(isOn) => (hasLabels.value = isOn)}
        />
        <span class="spacer" />
        <span class="faint" role="status">
          {rendering.busy.value || typeof picture === "string"
            ? rendering.busy.value && "Rendering…"
            : `${picture.labels.length} labelled, ${picture.dropped} too small or hidden`}
        </span>
      </div>
      <div class="stage darkroom">
        {typeof picture === "string" ? (
          <p class="empty">{picture}</p>
        ) : (
          <Photograph picture={picture} />
        )}
      </div>
    </div>
  );
}
