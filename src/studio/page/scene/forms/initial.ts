// What a value starts as, when a key is added or its form is changed.
import { fileName } from "../text/source";
import { isMembers, type Members, type Value } from "../text/values";
import { suggestionsFor } from "./names";
import { formsOf, resolve, rivalsIn, type Form, type Schema } from "./schema";

/** Where the least that the schema allows would be of no use. */
const starts: Members = {
  count: 10,
  distance: 0.5,
  z: [-1, 2],
  max: [1, 1, 1],
  polygon: [
    [0, 0],
    [4, 0],
    [0, 4],
  ],
  points: [
    [0, 0],
    [4, 0],
  ],
  share: 0.5,
  density: 0.2,
  color: "#808080",
  temperature: 5500,
  person: { preset: "adults" },
};

export function suggest(key: string, schema: Schema): string[] {
  return [...(resolve(schema).examples ?? []), ...suggestionsFor(key, fileName.value)];
}

/** The middle of a number that varies. */
function middleOf(value: Value | undefined): number | undefined {
  if (typeof value === "number") return value;
  return (isMembers(value) ? Object.values(value) : Array.isArray(value) ? value : [])
    .map(middleOf)
    .find((number) => number !== undefined);
}

function around(name: string, number: number): Value | undefined {
  const high = number === 0 ? 1 : number + Math.abs(number);
  const parameters: Members = {
    uniform: [number, high],
    normal: [number, (high - number) / 4],
    log_normal: [number > 0 ? number : 1, 0.25],
    triangular: [number, number, high],
    poisson: Math.abs(number),
    choice: [number, high],
  };
  return parameters[name];
}

/** `before` is the value that this takes the place of. */
export function initialOf(form: Form, key: string, before?: Value): Value {
  const schema = resolve(form.schema);
  const number = middleOf(before);
  switch (form.kind) {
    case "word":
      return form.name;
    case "keyed": {
      if (form.isAlsoWord) return form.name;
      const varying = number === undefined ? undefined : around(form.name, number);
      return { [form.name]: varying ?? initial(schema, form.name) };
    }
    case "number": {
      const start = Math.min(
        Math.max(number ?? 1, schema.minimum ?? -Infinity),
        schema.maximum ?? Infinity,
      );
      return schema.type === "integer" ? Math.round(start) : start;
    }
    case "text":
      return suggest(key, schema)[0] ?? (schema.pattern?.includes("#") ? starts.color! : key);
    case "flag":
      return true;
    case "list": {
      const item = schema.items ?? {};
      const isKept = before !== undefined && !schema.maxItems && formsOf(item, before).current;
      const isPlace = /coordinate|angle/.test(item.$ref ?? "");
      const first = isKept ? before : isPlace ? 0 : initial(item, key, false);
      return Array.from({ length: schema.minItems || 1 }, () => first);
    }
    case "map": {
      const keys = [
        ...(schema.required ?? schema.else?.required ?? []),
        ...rivalsIn(schema).slice(0, 1),
      ];
      return Object.fromEntries(
        keys.map((name) => [name, initial(schema.properties![name]!, name)]),
      );
    }
    case "named":
      return {};
  }
}

export function initial(schema: Schema, key: string, mayUseStart = true): Value {
  const standard = resolve(schema).default;
  if (standard !== undefined) return standard;
  const start = mayUseStart && Object.hasOwn(starts, key) ? starts[key] : undefined;
  if (start !== undefined && formsOf(schema, start).current) return start;
  const form = formsOf(schema).forms[0];
  return form ? initialOf(form, key) : null;
}
