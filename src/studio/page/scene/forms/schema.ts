// The scene's JSON Schema, read as the ways in which each value may be written.
import { get } from "../../shared/api";
import { isMembers, type Value } from "../text/values";

export interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  description?: string;
  default?: Value;
  type?: string | string[];
  enum?: string[];
  examples?: string[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | false;
  required?: string[];
  else?: Schema;
  not?: Schema;
  propertyNames?: Schema;
  dependentSchemas?: Record<string, Schema>;
  dependentRequired?: Record<string, string[]>;
  maxProperties?: number;
  items?: Schema;
  minItems?: number;
  maxItems?: number;
  minimum?: number;
  maximum?: number;
  pattern?: string;
}

/** One way to write a value. A "keyed" one is a map with `name` as its one key, as {uniform: …}. */
export interface Form {
  kind: "word" | "keyed" | "number" | "text" | "flag" | "list" | "map" | "named";
  name: string;
  /** For a keyed form, that of the key's value. */
  schema: Schema;
  /** Whether a keyed form may also be its bare name, as "navmesh" may. */
  isAlsoWord?: boolean;
}

export const sceneSchema = await get<Schema>("/api/scene/schema");

/** A reference's own keys win, except those that only narrow its members. */
export function resolve(schema: Schema): Schema {
  const { $ref, ...own } = schema;
  if (!$ref) return schema;
  const target = resolve(sceneSchema.$defs![$ref.split("/").at(-1)!]!);
  return {
    ...target,
    ...own,
    properties: target.properties ?? own.properties,
    dependentSchemas: { ...target.dependentSchemas, ...own.dependentSchemas },
  };
}

function allForms(given: Schema): Form[] {
  const schema = resolve(given);
  if (schema.enum) return schema.enum.map((name) => ({ kind: "word", name, schema }));
  if (!schema.type) return (schema.anyOf ?? []).flatMap(allForms);
  const types = [schema.type].flat();
  if (types.includes("string")) return [{ kind: "text", name: "text", schema }];
  return types.flatMap((type): Form[] => {
    if (type === "number" || type === "integer")
      return [{ kind: "number", name: "number", schema }];
    if (type === "boolean") return [{ kind: "flag", name: "on or off", schema }];
    if (type === "array") return [{ kind: "list", name: "list", schema }];
    if (type !== "object") return [];
    if (!schema.properties) return [{ kind: "named", name: "by name", schema }];
    if (schema.maxProperties !== 1) return [{ kind: "map", name: "in full", schema }];
    return Object.entries(schema.properties).map(([name, inner]) => ({
      kind: "keyed",
      name,
      schema: inner,
    }));
  });
}

function fits(form: Form, value: Value | undefined): boolean {
  switch (form.kind) {
    case "word":
      return value === form.name;
    case "keyed":
      if (isMembers(value)) return Object.keys(value).join() === form.name;
      return value === form.name && !!form.isAlsoWord;
    case "number":
      return typeof value === "number" || typeof value === "bigint";
    case "text":
      return value !== undefined && typeof value !== "object";
    case "flag":
      return typeof value === "boolean";
    case "list":
      return Array.isArray(value);
    default:
      return isMembers(value) || value === null;
  }
}

/** Other spellings of what another form says, offered only where they are in use. */
const spellings = ["constant", "lognormal"];

/** The forms to offer, and the one that `value` has. Without a value, that of the default. */
export function formsOf(schema: Schema, value?: Value): { forms: Form[]; current?: Form } {
  const all = allForms(schema);
  const has = (kind: string, name: string) => all.some((f) => f.kind === kind && f.name === name);
  const forms = all
    .map((form) => ({ ...form, isAlsoWord: has("word", form.name) }))
    .filter((form, index) => {
      if (form.kind === "word" && has("keyed", form.name)) return false;
      if (spellings.includes(form.name)) return fits(form, value);
      return all.findIndex((f) => f.kind === form.kind && f.name === form.name) === index;
    });
  const shown = value === undefined ? resolve(schema).default : value;
  const current = forms.find((form) => fits(form, shown));
  const isBlank = value === undefined || value === null;
  return {
    forms,
    current: current ?? (isBlank && forms[0]?.kind !== "word" ? forms[0] : undefined),
  };
}

/** The keys of which a map has exactly one, such as mesh, box and builtin. */
export function rivalsIn(schema: Schema): string[] {
  return (schema.oneOf ?? []).flatMap((option) => option.required ?? []);
}
