// A scene as plain data, and the paths that name its parts.

export type Value = null | boolean | number | bigint | string | Value[] | Members;
export interface Members {
  [key: string]: Value;
}
export type Path = readonly (string | number)[];

export function isMembers(value: unknown): value is Members {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** These two give an empty one for any other kind of value. */
export function membersOf(value: Value | undefined): Members {
  return isMembers(value) ? value : {};
}
export function itemsOf(value: Value | undefined): Value[] {
  return Array.isArray(value) ? value : [];
}

/** Of a key that takes one name or a list of them. */
export function namesOf(value: Value | undefined): string[] {
  return value === undefined || value === null ? [] : [value].flat().map(String);
}

export function valueAt(root: Value | undefined, path: Path): Value | undefined {
  return path.reduce<Value | undefined>((value, step) => {
    if (typeof step === "number") return itemsOf(value)[step];
    return isMembers(value) && Object.hasOwn(value, step) ? value[step] : undefined;
  }, root);
}

/** A copy of `root` with `value` at `path`. What is missing on the way is made. */
export function withValue(root: Value | undefined, [step, ...rest]: Path, value: Value): Value {
  if (step === undefined) return value;
  const inner = withValue(valueAt(root, [step]), rest, value);
  if (typeof step === "string") return { ...membersOf(root), [step]: inner };
  return Object.assign([...itemsOf(root)], { [step]: inner });
}

const plainWords = /^[\p{L}_][\p{L}\p{N}_./-]*( [\p{L}\p{N}_./-]+)*$/u;

/** On one line, as YAML or as JSON. */
export function inline(value: Value, isJson = false): string {
  if (Array.isArray(value)) return `[${value.map((item) => inline(item, isJson)).join(", ")}]`;
  if (isMembers(value)) {
    const members = Object.entries(value).map(
      ([key, item]) => `${inline(key, isJson)}: ${inline(item, isJson)}`,
    );
    return `{${members.join(", ")}}`;
  }
  if (typeof value !== "string") return String(value);
  const isPlain = plainWords.test(value) && !/^(true|false|null|yes|no|on|off)$/i.test(value);
  return isPlain && !isJson ? value : JSON.stringify(value);
}
