import { address } from "../shared/api";
import type { Progress } from "./job";

const states = { running: "Making", done: "Made", cancelled: "Cancelled", failed: "Stopped" };

export function countOf(images: number): string {
  return `${images.toLocaleString("en")} ${images === 1 ? "image" : "images"}`;
}

export function Gallery({ job }: { job: Progress }) {
  const { state, done, total, images } = job;
  const count = `${done.toLocaleString("en")} of ${countOf(total)}`;
  const shape = { aspectRatio: `${job.width} / ${job.height}` };
  return (
    <>
      <div class="gallery-head">
        <span role="status">
          {state === "done" ? `${states.done} ${countOf(total)}` : `${states[state]}: ${count}`}
        </span>
        {state === "running" && <progress aria-label="Images made" value={done} max={total} />}
        <span class="spacer faint">
          {images.length < done && `The last ${images.length} are shown.`}
        </span>
        {done > 0 && <code class="faint">{job.folder}</code>}
      </div>
      <ul class="gallery" aria-label="Gallery">
        {images.map(({ file, seed, prompt, condition }) => {
          const source = address("/api/conditions/image", { file });
          return (
            <li key={file}>
              <a href={source} target="_blank" title={prompt}>
                <img src={source} alt={prompt} loading="lazy" style={shape} />
              </a>
              <p>{condition}</p>
              <p class="faint">Seed {seed}</p>
            </li>
          );
        })}
        {state === "running" && <li class="coming" style={shape} aria-hidden />}
      </ul>
    </>
  );
}
