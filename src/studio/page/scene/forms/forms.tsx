import { useEffect, useRef } from "preact/hooks";
import { Row, Section, TextInput } from "../../shared/controls";
import { opened } from "../choices";
import type { Draft } from "../text/draft";
import { edit, scene } from "../text/source";
import { itemsOf, membersOf, valueAt, type Value } from "../text/values";
import { addEntry, addPopulation, removeEntry, summaryOf } from "./entries";
import { Add, Field, Members, NameRow, type Slot } from "./fields";
import { initial } from "./initial";
import { refreshFiles, renameReferences } from "./names";
import { resolve, sceneSchema, type Schema } from "./schema";

const sections = ["populations", "pools", "zones", "cameras", "environment"];
/** What a population's form shows even at its default. */
const usualRules = ["zone", "exclude", "domain", "count", "orientation"];
const mostEntries = 300;

function Pool({ slot }: { slot: Slot }) {
  const schema = resolve(slot.schema).items!;
  const assets = itemsOf(slot.value);
  const add = () =>
    edit((draft) =>
      draft.append(slot.path, { builtin: initial(resolve(schema).properties!.builtin!, "") }),
    );
  return (
    <>
      {assets.slice(0, mostEntries).map((value, index) => (
        <Field
          key={index}
          name={`Asset ${index + 1}`}
          slot={{ schema, path: [...slot.path, index], value, label: `asset ${index + 1}` }}
          isRemovable={assets.length > 1}
        />
      ))}
      <div>
        <Add label="assets" onClick={add} />
        <button
          class="quiet"
          onClick={() =>
            edit((draft) =>
              draft.append(slot.path, {
                person: initial(resolve(schema).properties!.person!, "person"),
              }),
            )
          }
        >
          + Person
        </button>
      </div>
    </>
  );
}

function EntryForm({ slot, name, count }: { slot: Slot; name: string; count: number }) {
  const [section, step] = slot.path as [string, string | number];
  const renamed = (draft: Draft, after: string) => {
    renameReferences(draft, section, name, after);
    if (typeof step === "string") opened.value = `${section}/${after}`;
  };
  const rename = (after: string) =>
    edit((draft) => {
      renamed(draft, after);
      draft.set([...slot.path, "name"], after);
    });
  const move = (by: number) =>
    edit((draft) => {
      draft.swapWithNext([section], Math.min(Number(step), Number(step) + by));
      opened.value = `${section}/${Number(step) + by}`;
    });
  const isPlacedByHand = "place" in membersOf(slot.value);
  return (
    <>
      {typeof step === "string" ? (
        <NameRow owner={[section]} name={step} label="name" renamed={renamed} />
      ) : (
        <Row label="name">
          <TextInput label="name" value={name} onChange={rename} />
          <span class="remove" />
        </Row>
      )}
      {section === "pools" ? (
        <Pool slot={slot} />
      ) : (
        <Members
          slot={slot}
          always={section === "populations" && !isPlacedByHand ? usualRules : []}
          never={["name"]}
        />
      )}
      <div class="buttons">
        {section === "zones" && (
          <button onClick={() => edit((draft) => addPopulation(draft, { zone: name }))}>
            Populate it
          </button>
        )}
        {section === "populations" && (
          <>
            <button disabled={step === 0} onClick={() => move(-1)}>
              Place earlier
            </button>
            <button disabled={step === count - 1} onClick={() => move(1)}>
              Place later
            </button>
          </>
        )}
        <span class="spacer" />
        <button
          onClick={async ({ currentTarget }) => {
            const next = currentTarget.closest("[role=group]")?.querySelector("button");
            if (await removeEntry(slot.path)) next?.focus();
          }}
        >
          Delete
        </button>
      </div>
    </>
  );
}

function Entry({ slot, count }: { slot: Slot; count: number }) {
  const [section, step] = slot.path as [string, string | number];
  const id = slot.path.join("/");
  const isOpen = opened.value === id;
  const name = typeof step === "string" ? step : String(membersOf(slot.value).name ?? "");
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!isOpen) return;
    element.current?.scrollIntoView({ block: "nearest" });
    void refreshFiles();
  }, [isOpen]);
  return (
    <div ref={element}>
      <Section
        title={name || `${Number(step) + 1}`}
        note={summaryOf(section, slot.value ?? null)}
        open={isOpen}
        onToggle={(open) => (opened.value = open ? id : "")}
      >
        <EntryForm slot={slot} name={name} count={count} />
      </Section>
    </div>
  );
}

function Entries({ section }: { section: string }) {
  const { items, additionalProperties } = sceneSchema.properties![section]!;
  const schema = (items ?? additionalProperties) as Schema;
  const whole = valueAt(scene.value, [section]);
  const entries: [string | number, Value][] = items
    ? [...itemsOf(whole).entries()]
    : Object.entries(membersOf(whole));
  return (
    <div role="group" aria-label={section}>
      <div class="heading">
        <h2>{section}</h2>
        <Add label={section} onClick={() => addEntry(section)} />
      </div>
      {entries.slice(0, mostEntries).map(([step, value], index) => (
        <Entry
          key={index}
          slot={{ schema, path: [section, step], value, label: "" }}
          count={entries.length}
        />
      ))}
      {entries.length > mostEntries && <p class="padded faint">The rest are in the text.</p>}
    </div>
  );
}

export function Forms() {
  if (scene.value === undefined) {
    return <p class="empty">The forms come back once the text is well-formed.</p>;
  }
  const whole = { schema: sceneSchema, path: [], value: scene.value, label: "" };
  return (
    <>
      {sections.map((section) => (
        <Entries key={section} section={section} />
      ))}
      <div class="heading">
        <h2>The rest</h2>
      </div>
      <Section title="Distances, groups, lights and labels">
        <Members slot={whole} never={[...sections, "$schema", "version", "seed"]} />
      </Section>
    </>
  );
}
