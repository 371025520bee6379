// What came of the frame: the books of each population, its cameras, and one thing's record.
import { Fragment } from "preact";
import { NumberInput } from "../shared/controls";
import { lookingThrough, picked, shownFailures } from "./choices";
import { recordOf, type Frame, type Tally } from "./frame";
import { describe } from "./reasons";
import { inline, isMembers, type Members, type Value } from "./text/values";

const mostPopulations = 300;

const count = (number: number) => number.toLocaleString("en");

function Books({ tally }: { tally: Tally }) {
  const shown = shownFailures.value;
  const reasons = Object.entries(tally.rejections).sort((a, b) => b[1] - a[1]);
  return (
    <li>
      <div class="line">
        <span class="name">{tally.name}</span>
        <span class={tally.refused > 0 ? "short" : "faint"}>
          {count(tally.placed)} of {count(tally.requested)}
        </span>
      </div>
      {(shown || tally.refused > 0) &&
        reasons.map(([reason, attempts]) => {
          const isAlone = shown?.population === tally.name && shown.reason === reason;
          const { color, meaning } = describe(reason);
          return (
            <Fragment key={reason}>
              <button
                class="quiet line reason"
                aria-pressed={isAlone}
                title={`Show where these attempts failed: ${meaning}`}
                onClick={() =>
                  (shownFailures.value = isAlone ? {} : { population: tally.name, reason })
                }
              >
                <span class="dot" style={{ background: color }} />
                <span class="name">{reason}</span> {count(attempts)}
              </button>
              {isAlone && <p class="faint meaning">Each failed because {meaning}.</p>}
            </Fragment>
          );
        })}
    </li>
  );
}

function brief(value: Value): string {
  if (typeof value === "number") return String(Number(value.toFixed(3)));
  if (Array.isArray(value)) return value.map(brief).join(", ") || "none";
  return String(value ?? "none");
}

function Record({ members }: { members: Members }) {
  return (
    <dl>
      {Object.entries(members).map(([key, value]) =>
        isMembers(value) || (Array.isArray(value) && value.some(isMembers)) ? (
          <details key={key} open={key === "person"}>
            <summary>{key}</summary>
            <Record members={value as Members} />
          </details>
        ) : (
          <div key={key}>
            <dt>{key}</dt>
            <dd title={inline(value)}>{brief(value)}</dd>
          </div>
        ),
      )}
    </dl>
  );
}

export function Inspector({ frame }: { frame: Frame }) {
  const record = picked.value === undefined ? undefined : recordOf(frame, picked.value);
  const { cameras = [], camera_refusals: refused = [] } = frame;
  return (
    <>
      <section aria-label="Record">
        <div class="heading">
          <h2>Record</h2>
          <NumberInput
            label="Id"
            placeholder="id"
            optional
            value={picked.value}
            onChange={(id) => (picked.value = id === undefined ? id : Math.round(id))}
          />
        </div>
        <div class="record">
          {record ? (
            <Record members={record as Members} />
          ) : (
            <p class="faint">Click a thing, or type its id.</p>
          )}
        </div>
      </section>
      <section aria-label="Look through">
        <div class="heading">
          <h2>Look through</h2>
        </div>
        <div class="buttons record">
          {cameras.map(({ name }) => (
            <button
              key={name}
              aria-pressed={lookingThrough.value === name}
              onClick={() =>
                (lookingThrough.value = lookingThrough.value === name ? undefined : name)
              }
            >
              {name}
            </button>
          ))}
          {refused.map(({ name, reason }) => (
            <p key={name} class="short">
              {name} found no place: {reason}
            </p>
          ))}
          {cameras.length + refused.length === 0 && <p class="faint">The scene has no camera.</p>}
        </div>
      </section>
      <section aria-label="Placed">
        <div class="heading">
          <h2>Placed</h2>
        </div>
        <ul class="books">
          {frame.populations.slice(0, mostPopulations).map((tally) => (
            <Books key={tally.name} tally={tally} />
          ))}
        </ul>
      </section>
    </>
  );
}
