// Where the parts of a YAML text lie, and the smallest changes that add, replace or remove one.
// All else, comments included, stays byte for byte.
import { isCollection, isMap, isNode, isPair, isScalar, isSeq } from "yaml";
import type { Node, Pair, YAMLMap, YAMLSeq } from "yaml";
import { inline, isMembers, type Value } from "./values";

export type Collection = YAMLMap | YAMLSeq;
export interface Splice {
  from: number;
  to: number;
  insert: string;
}

const longestLine = 100;

export function keyOf(pair: Pair): string {
  return String(isScalar(pair.key) ? pair.key.value : pair.key);
}

export class Splicer {
  constructor(
    private readonly text: string,
    private readonly isJson: boolean,
  ) {}

  replace(node: Node, value: Value): Splice[] {
    const [from, to] = [node.range![0], this.end(node)];
    let insert = inline(value, this.isJson);
    if (from === to) {
      // A key with no value, and perhaps a comment.
      const place = this.text.slice(0, from).replace(/[ \t]+$/, "").length;
      return [{ from: place, to: place, insert: ` ${insert}` }];
    }
    // A list of dashes may stand straight under its key, which no other value may.
    if (isSeq(node) && !node.flow && this.startsLine(from)) insert = `  ${insert}`;
    return [{ from, to, insert }];
  }

  /** Keeps the layout, and the comments, of all that has the same shape in both values. */
  update(node: Node, before: Value | undefined, after: Value): Splice[] {
    if (before !== undefined && inline(before) === inline(after)) return [];
    const items = (isCollection(node) ? node.items : []) as (Pair | Node)[];
    const steps = items.map((item, index) => (isPair(item) ? keyOf(item) : String(index)));
    const isAlike =
      (isSeq(node) ? Array.isArray(after) : isMap(node) && isMembers(after)) &&
      inline([...steps].sort()) === inline(Object.keys(after!).sort());
    if (!isAlike) return this.replace(node, after);
    const at = (value: unknown, index: number) => (value as Record<string, Value>)[steps[index]!]!;
    return items.flatMap((item, index) =>
      this.update((isPair(item) ? item.value : item) as Node, at(before, index), at(after, index)),
    );
  }

  /** After the item `index`. `key` is for a map. */
  insert(parent: Collection, index: number, key: string | undefined, value: Value): Splice[] {
    const name = key === undefined ? "" : `${inline(key, this.isJson)}: `;
    const entry = name + inline(value, this.isJson);
    const at = (place: number, insert: string) => ({ from: place, to: place, insert });
    if (parent.items.length === 0) return [at(parent.range![0] + 1, entry)];

    const [start, end] = [this.start(parent, index), this.end(parent.items[index])];
    if (!parent.flow) {
      const indent = " ".repeat(this.column(this.start(parent, 0)));
      return [at(this.lineEnd(end), `\n${indent}${isSeq(parent) ? "- " : ""}${entry}`)];
    }
    const rest = this.text.slice(end, this.lineEnd(end));
    const alone = this.startsLine(start) && /^\s*(,?)\s*(#.*)?$/.exec(rest);
    if (alone) {
      const line = `\n${this.text.slice(this.lineStart(start), start)}${entry}${alone[1]}`;
      return [at(end, alone[1] ? "" : ","), at(this.lineEnd(end), line)];
    }
    const isLong = key !== undefined && this.column(end) + entry.length + 2 > longestLine;
    const indent = " ".repeat(this.column(this.start(parent, 0)));
    return [at(end, isLong ? `,\n${indent}${entry}` : `, ${entry}`)];
  }

  /** A new key of the whole file, or the first value of one, with a line for each entry. */
  section(root: YAMLMap, key: string, value: Value): Splice[] {
    const indent = `\n${" ".repeat(this.column(this.start(root, 0)))}`;
    const entries = Array.isArray(value)
      ? value.map((item) => `- ${inline(item)}`)
      : Object.entries(value!).map(([name, item]) => `${inline(name)}: ${inline(item)}`);
    const lines = entries.map((entry) => `${indent}  ${entry}`).join("");
    const pair = root.items.find((item) => keyOf(item) === key);
    const place = this.lineEnd(this.end(pair ?? root));
    return [{ from: place, to: place, insert: pair ? lines : `\n${indent}${key}:${lines}` }];
  }

  /** The last item of a block leaves its key with no value. */
  remove(parent: Collection, index: number): Splice[] {
    const [start, end] = [this.start(parent, index), this.end(parent.items[index])];
    const cut = (from: number, to: number) => ({ from, to, insert: "" });
    const lines = cut(this.lineStart(start) - 1, this.lineEnd(end));
    const isWholeLines = lines.from >= 0 && this.startsLine(start);
    if (!parent.flow) return [isWholeLines ? lines : cut(start, end)];

    const comma = (place: number) => {
      const found = /^(\s|#.*\n)*,/.exec(this.text.slice(place));
      return found ? [cut(place + found[0].length - 1, place + found[0].length)] : [];
    };
    const isLast = index === parent.items.length - 1;
    const [from, to] =
      isLast && index > 0
        ? [this.end(parent.items[index - 1]), end]
        : [start, isLast ? end : this.start(parent, index + 1)];
    if (isWholeLines && /^\s*,?\s*(#.*)?$/.test(this.text.slice(end, lines.to))) {
      if (isLast && index > 0) return [...comma(from), lines];
      return [lines, ...comma(end).filter((splice) => splice.from > lines.to)];
    }
    const between = this.text.slice(from, start) + this.text.slice(end, to);
    if (!between.includes("#"))
      return [cut(from, to), ...(from === start && isLast ? comma(end) : [])];
    return [cut(start, end), ...comma(isLast ? from : end)];
  }

  /** With the next item. In a block, each takes along the comments above and beside it. */
  swap(parent: YAMLSeq, index: number): Splice[] {
    const [first, second] = [index, index + 1].map((item) => {
      let [from, to] = [this.start(parent, item), this.end(parent.items[item])];
      if (parent.flow || !this.startsLine(this.start(parent, 0))) return { from, to };
      [from, to] = [this.lineStart(from), this.lineEnd(to)];
      while (from > 0 && /^\s*#/.test(this.text.slice(this.lineStart(from - 1), from))) {
        from = this.lineStart(from - 1);
      }
      return { from, to };
    }) as [Splice, Splice];
    return [
      { ...first, insert: this.text.slice(second.from, second.to) },
      { ...second, insert: this.text.slice(first.from, first.to) },
    ];
  }

  /** With its dash, anchor or key. */
  private start(parent: Collection, index: number): number {
    const source = parent.srcToken as { items: { start: { type: string; offset: number }[] }[] };
    const marks = source.items[index]?.start ?? [];
    const mark = marks.find(({ type }) => ["seq-item-ind", "anchor", "tag"].includes(type));
    const item = parent.items[index];
    return mark?.offset ?? ((isPair(item) ? item.key : item) as Node).range![0];
  }

  /** Of its last character that is not a comment or a space. */
  private end(item: unknown): number {
    if (isPair(item)) return this.end(isNode(item.value) ? item.value : item.key);
    if (isCollection(item) && !item.flow) return this.end(item.items.at(-1));
    const [from, to] = (item as Node).range!;
    return from + this.text.slice(from, to).trimEnd().length;
  }

  private lineStart(place: number): number {
    return place === 0 ? 0 : this.text.lastIndexOf("\n", place - 1) + 1;
  }
  private lineEnd(place: number): number {
    const end = this.text.indexOf("\n", place);
    return end < 0 ? this.text.length : end;
  }
  private column(place: number): number {
    return place - this.lineStart(place);
  }
  private startsLine(place: number): boolean {
    return this.text.slice(this.lineStart(place), place).trim() === "";
  }
}
