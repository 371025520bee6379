// How the figures are made, and who was drawn.
import { Fragment } from "preact";
import { Check, Row, Section, Select } from "../shared/controls";
import { labelOf } from "./labels";
import { choices, choose, showAlone, shown, type Person } from "./preview";
import { setup } from "./setup";

function Figure() {
  const { body, pose, wear } = choices.value;
  const putOn = (item: string, isOn: boolean) =>
    choose({ wear: isOn ? [...wear, item] : wear.filter((one) => one !== item) });
  return (
    <Section title="Figure" note="not part of the preset" open>
      <Row label="Body">
        <Select
          label="Body"
          value={body}
          options={setup.bodies}
          onChange={(body) => choose({ body })}
        />
      </Row>
      <Row label="Pose">
        <Select
          label="Pose"
          value={pose}
          options={setup.poses}
          onChange={(pose) => choose({ pose })}
        />
      </Row>
      <Row label="Wear">
        <div class="choices">
          {setup.wear.map((item) => (
            <Check
              key={item}
              label={labelOf(item)}
              value={wear.includes(item)}
              onChange={(isOn) => putOn(item, isOn)}
            />
          ))}
        </div>
      </Row>
      {body === "mannequin" && (
        <p class="faint">
          A mannequin shows the phenotype, but no skin, body parts, clothes or details.
          {setup.bodies.length === 1 && (
            <>
              {" "}
              For those, start the studio with <code>--assets</code> and a MakeHuman library.
            </>
          )}
        </p>
      )}
    </Section>
  );
}

/** Leaves out those with no text. */
function Facts({ facts }: { facts: (readonly [string, string | null | false])[] }) {
  return (
    <dl class="drawn">
      {facts.map(
        ([name, text], index) =>
          text && (
            <Fragment key={index}>
              <dt>{name}</dt>
              <dd>{text}</dd>
            </Fragment>
          ),
      )}
    </dl>
  );
}

function Record({ record }: Person) {
  const sliders = Object.entries(record.macro).map(
    ([key, value]) => [labelOf(key), typeof value === "number" && value.toFixed(2)] as const,
  );
  const parts = Object.entries(record.bodyparts).map(
    ([key, pick]) => [labelOf(key), pick] as const,
  );
  const clothes = record.clothes.map(
    ({ slot, pick, warning }) =>
      [
        labelOf(slot),
        pick ?? (warning && setup.bodies.length > 1 && "none: the library has no match"),
      ] as const,
  );
  return (
    <>
      <Section title="Person" open>
        <p role="status" aria-label="Description">
          {record.description}
        </p>
        <Facts facts={[["Stature", `${record.stature.toFixed(2)} m`], ...sliders]} />
        <Facts
          facts={[
            ["Skin", record.skin],
            ...parts,
            ...clothes,
            ["Added", record.plain_clothes && "plain clothes"],
          ]}
        />
      </Section>
      {record.details.length > 0 && (
        <Section title="Drawn details" note={`${record.details.length}`}>
          <ul class="targets">
            {record.details.map(({ target, value }, index) => (
              <li key={index}>
                {target} <span class="faint">{value.toFixed(2)}</span>
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}

function Crowd({ people }: { people: Person[] }) {
  return (
    <Section title="Crowd" note={people.length > 0 ? "choose one to see alone" : "nobody"} open>
      <ol class="crowd">
        {people.map(({ seed, record }, index) => (
          <li key={index}>
            <button class="quiet" onClick={() => showAlone(seed)}>
              {record.description}
            </button>
            {record.placement?.overlap && <p class="overlap">Too near another; widen the area</p>}
          </li>
        ))}
      </ol>
    </Section>
  );
}

export function Inspector() {
  const people = shown.value?.people;
  const alone = people?.find(({ record }) => !record.placement);
  const faults = shown.value?.library_faults ?? [];
  return (
    <aside class="side" aria-label="What is shown">
      <Figure />
      {faults.length > 0 && (
        <Section title="Faults in the library" note={`${faults.length}`}>
          {faults.map((text) => (
            <p key={text}>{text}</p>
          ))}
        </Section>
      )}
      {alone ? <Record {...alone} /> : people && <Crowd people={people} />}
    </aside>
  );
}
