// Controls for any value of a scene, made from its schema.
import type { ComponentChildren } from "preact";
import { Check, NumberInput, Row, Select, TextInput, WholeInput } from "../../shared/controls";
import type { Draft } from "../text/draft";
import { edit } from "../text/source";
import {
  inline,
  itemsOf,
  membersOf,
  namesOf,
  valueAt,
  type Path,
  type Value,
} from "../text/values";
import { chooseKey } from "./add_setting";
import { addKey, changeKind, isRuledOut } from "./keys";
import { initial, initialOf, suggest } from "./initial";
import { freshName, namesIn } from "./names";
import { formsOf, resolve, rivalsIn, type Form, type Schema } from "./schema";

export interface Slot {
  schema: Schema;
  path: Path;
  /** Missing where the scene leaves the key out. */
  value: Value | undefined;
  /** Names the controls for a screen reader. */
  label: string;
}

/** What shows beside a key's name, and what shows under it. */
interface Parts {
  beside?: ComponentChildren;
  under?: ComponentChildren;
}

/** More than these are better edited as text. */
const mostItems = 100;

const keyOf = (slot: Slot) => slot.path.findLast((step) => typeof step === "string") ?? "";
const setter = (slot: Slot) => (value: Value | undefined) =>
  edit((draft) => (value === undefined ? draft.remove(slot.path) : draft.set(slot.path, value)));

function inner(slot: Slot, step: string | number, schema: Schema, name = String(step)): Slot {
  const label = `${slot.label} ${name}`.trim();
  return { schema, path: [...slot.path, step], value: valueAt(slot.value, [step]), label };
}

function numberParts(slot: Slot): Parts {
  const standard = resolve(slot.schema).default;
  const control = { label: slot.label, onChange: setter(slot) };
  if (typeof slot.value === "bigint")
    return { beside: <WholeInput {...control} value={slot.value} /> };
  const value = slot.value as number | undefined;
  return { beside: <NumberInput {...control} value={value} placeholder={standard?.toString()} /> };
}

function textParts(slot: Slot, form: Form): Parts {
  const key = keyOf(slot);
  const control = {
    label: slot.label,
    value: slot.value?.toString() ?? "",
    onChange: setter(slot),
  };
  const options = suggest(key, form.schema);
  if (key === "zone" || key === "pool")
    return { beside: <Select {...control} options={options} /> };
  return {
    beside: (
      <TextInput
        {...control}
        suggestions={options}
        placeholder={resolve(slot.schema).default?.toString()}
        onChange={(text) => setter(slot)(text.trim() || undefined)}
      />
    ),
  };
}

function exclusionParts(slot: Slot): Parts {
  const chosen = namesOf(slot.value);
  const toggle = (name: string, isOn: boolean) => {
    const names = isOn ? [...chosen, name] : chosen.filter((other) => other !== name);
    edit((draft) =>
      names.length > 0 || draft.isInherited(slot.path)
        ? draft.set(slot.path, names)
        : draft.remove(slot.path),
    );
  };
  const boxes = [...new Set([...namesIn("zones"), ...chosen])].map((name) => (
    <Check
      key={name}
      label={name}
      value={chosen.includes(name)}
      onChange={(on) => toggle(name, on)}
    />
  ));
  return {
    beside: (
      <div class="wrapped" role="group" aria-label={slot.label}>
        {boxes}
      </div>
    ),
  };
}

function listParts(slot: Slot, { schema }: Form): Parts {
  const items = itemsOf(slot.value ?? resolve(slot.schema).default);
  const itemSchema = schema.items ?? {};
  if ((schema.maxItems ?? Infinity) <= 3 && items.every((item) => typeof item === "number")) {
    const change = (index: number, number?: number) => setter(slot)(items.with(index, number ?? 0));
    const inputs = items.map((item, index) => (
      <NumberInput
        key={index}
        label={`${slot.label} ${index + 1}`}
        value={item}
        onChange={(number) => change(index, number)}
      />
    ));
    if (inputs.length > 0) return { beside: inputs };
  }
  const key = keyOf(slot);
  const add = () => {
    const last = items.at(-1);
    const isCopied = typeof last === "number" || Array.isArray(last);
    edit((draft) => draft.append(slot.path, isCopied ? last : initial(itemSchema, key, false)));
  };
  return {
    under: (
      <>
        {items.slice(0, mostItems).map((_, index) => (
          <Field
            key={index}
            name={String(index + 1)}
            slot={inner(slot, index, itemSchema, String(index + 1))}
            isRemovable={items.length > (schema.minItems ?? 0)}
          />
        ))}
        {items.length > mostItems && <p class="faint">The rest are in the text.</p>}
        {items.length < (schema.maxItems ?? Infinity) && <Add label={slot.label} onClick={add} />}
      </>
    ),
  };
}

function namedParts(slot: Slot, { schema }: Form): Parts {
  const names = Object.keys(membersOf(slot.value));
  const entrySchema = schema.additionalProperties || {};
  const add = () =>
    edit((draft) => draft.set([...slot.path, freshName("new", names)], initial(entrySchema, "")));
  return {
    under: (
      <>
        {names.slice(0, mostItems).map((name) => (
          <div key={name} class="fields">
            <NameRow owner={slot.path} name={name} label={`${slot.label} name`} />
            <Field name="" slot={inner(slot, name, entrySchema)} isRemovable />
          </div>
        ))}
        <Add label={slot.label} onClick={add} />
      </>
    ),
  };
}

function formParts(slot: Slot, form: Form): Parts {
  switch (form.kind) {
    case "word":
      return {};
    case "keyed":
      return partsOf(inner(slot, form.name, form.schema));
    case "number":
      return numberParts(slot);
    case "text":
      return textParts(slot, form);
    case "flag": {
      const isOn = (slot.value ?? resolve(slot.schema).default) === true;
      const toggle = () => setter(slot)(!isOn);
      return {
        beside: <input type="checkbox" aria-label={slot.label} checked={isOn} onChange={toggle} />,
      };
    }
    case "list":
      return listParts(slot, form);
    case "named":
      return namedParts(slot, form);
    case "map":
      return { under: <Members slot={{ ...slot, schema: form.schema }} /> };
  }
}

function partsOf(slot: Slot): Parts {
  if (keyOf(slot) === "exclude") return exclusionParts(slot);
  const { forms, current } = formsOf(slot.schema, slot.value);
  const parts = current ? formParts(slot, current) : {};
  if (current && forms.length === 1) return parts;
  // The parameters of a distribution are given in full in the text alone.
  if (current?.kind === "list" && typeof slot.value === "object" && forms.length === 2) {
    if (forms[1]?.kind === "map" && forms[0] === current) return parts;
  }
  const choose = (name: string) => {
    const form = forms.find((other) => other.name === name);
    if (form) setter(slot)(initialOf(form, keyOf(slot), slot.value));
  };
  const kind = (
    <Select
      label={forms.every((form) => form.kind === "word") ? slot.label : `${slot.label} kind`}
      value={current?.name ?? (slot.value === undefined ? "" : inline(slot.value))}
      options={forms.map(({ name }) => [name, name === "text" ? "name" : name])}
      onChange={choose}
    />
  );
  return { beside: [kind, parts.beside], under: parts.under };
}

export function Add({ label, onClick }: { label: string; onClick: () => void }) {
  return (
    <button class="quiet add" aria-label={`Add to ${label}`} onClick={onClick}>
      + Add
    </button>
  );
}

/** For the key under which a map holds an entry. `renamed` follows within the same edit. */
export function NameRow(props: {
  owner: Path;
  name: string;
  label: string;
  renamed?: (draft: Draft, name: string) => void;
}) {
  const rename = (typed: string) =>
    edit((draft) => {
      const name = typed.trim();
      if (!name || draft.at([...props.owner, name]) !== undefined) {
        throw new Error(name ? `The name ${name} is taken.` : "A name cannot be empty.");
      }
      props.renamed?.(draft, name);
      draft.rename(props.owner, props.name, name);
    });
  return (
    <Row label="name">
      <TextInput label={props.label} value={props.name} onChange={rename} />
      <span class="remove" />
    </Row>
  );
}

export function Field(props: { name: string; slot: Slot; isRemovable: boolean }) {
  const { slot } = props;
  const { beside, under } = partsOf(slot);
  const remove = () => setter(slot)(undefined);
  return (
    <>
      <Row label={props.name.replaceAll("_", " ")} help={resolve(slot.schema).description}>
        {beside ?? <span class="spacer" />}
        {props.isRemovable ? (
          <button class="quiet remove" aria-label={`Remove ${slot.label}`} onClick={remove}>
            ×
          </button>
        ) : (
          <span class="remove" />
        )}
      </Row>
      {under && <div class="fields nested">{under}</div>}
    </>
  );
}

/** The keys that a map has or needs, and a menu of the others. `always` show even when left out. */
export function Members(props: { slot: Slot; always?: string[]; never?: string[] }) {
  const { slot, always = [], never = [] } = props;
  const schema = resolve(slot.schema);
  const known = schema.properties ?? {};
  const given = membersOf(slot.value);
  const [needed, rivals] = [schema.required ?? [], rivalsIn(schema)];
  const keys = [...new Set([...Object.keys(known), ...Object.keys(given)])].filter(
    (key) => !never.includes(key),
  );
  const isShown = (key: string) =>
    [Object.keys(given), needed, always].some((list) => list.includes(key));
  const others = keys.filter(
    (key) => !isShown(key) && !rivals.includes(key) && !isRuledOut(schema, key, Object.keys(given)),
  );
  const add = async () => {
    const key = await chooseKey(schema, others);
    if (key) edit((draft) => addKey(draft, schema, slot.path, key));
  };
  return (
    <>
      {rivals.length > 0 && (
        <Row label="by">
          <Select
            label={`${slot.label} by`.trim()}
            value={rivals.find((key) => key in given) ?? ""}
            options={rivals}
            onChange={(kind) => edit((draft) => changeKind(draft, schema, slot.path, kind))}
          />
          <span class="remove" />
        </Row>
      )}
      {keys.filter(isShown).map((key) => (
        <Field
          key={key}
          name={key}
          slot={inner(slot, key, Object.hasOwn(known, key) ? known[key]! : {})}
          isRemovable={key in given && !needed.includes(key) && !rivals.includes(key)}
        />
      ))}
      {others.length > 0 && (
        <button
          class="quiet add"
          aria-label={slot.label ? `Add a setting to ${slot.label}` : "Add a setting"}
          onClick={add}
        >
          + Setting
          {slot.path.length > 2 &&
            ` of ${keyOf(slot) === slot.path.at(-1) ? keyOf(slot) : slot.label}`}
        </button>
      )}
    </>
  );
}
