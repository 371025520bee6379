import { isCollection, isMap, isNode, isScalar, isSeq, type Node, type Pair } from "yaml";
import { parse, type Parsed } from "./parse";
import { keyOf, Splicer, type Collection, type Splice } from "./splices";
import { inline, itemsOf, membersOf, valueAt, withValue, type Path, type Value } from "./values";

function indexIn(node: Node | null, step: string | number | undefined): number {
  if (isMap(node)) return node.items.findIndex((pair) => keyOf(pair) === step);
  return isSeq(node) && typeof step === "number" && step < node.items.length ? step : -1;
}

/** With keys in order, so that equal values give equal texts. */
function canonical(value: Value | undefined): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  if (typeof value !== "object" || value === null) return inline(value ?? null);
  const members = Object.entries(value).map(([key, item]) => inline(key) + canonical(item));
  return `{${members.sort().join()}}`;
}

/**
 * Changes a scene's text by paths. Each change is read back, and throws unless the text then says
 * what was meant. A change under an alias writes the alias out; one under an anchor reaches all
 * that refer to it.
 */
export class Draft {
  private parsed: Parsed;

  constructor(
    public text: string,
    private readonly isJson: boolean,
  ) {
    const parsed = parse(text);
    if (!parsed) throw new Error("Mend the error in the text first.");
    this.parsed = parsed;
  }

  at(path: Path): Value | undefined {
    return valueAt(this.parsed.value, path);
  }

  /** Whether a map has this key from another, through `<<`. */
  isInherited(path: Path): boolean {
    const { node, depth } = this.find(path);
    return isMap(node) && depth < path.length && this.at(path.slice(0, depth + 1)) !== undefined;
  }

  set(path: Path, value: Value): void {
    if (this.at(path) !== undefined && canonical(this.at(path)) === canonical(value)) return;
    const { node, depth } = this.find(path);
    const whole = withValue(this.parsed.value, path, value);
    const [here, step] = [path.slice(0, depth), path[depth]];
    const { root } = this.parsed;
    const section = valueAt(whole, path.slice(0, 1))!;
    const isNewSection =
      (depth === 0 || (depth === 1 && isScalar(node) && node.source === "")) &&
      typeof section === "object" &&
      Object.keys(section ?? {}).length > 0;
    this.apply(path, value, (splicer) => {
      if (isNewSection && isMap(root) && !root.flow) {
        return splicer.section(root, String(path[0]), section);
      }
      if (!node) return [{ from: this.text.length, to: this.text.length, insert: inline(whole) }];
      if (typeof step === "string" ? isMap(node) : step !== undefined && isSeq(node)) {
        const parent = node as Collection;
        const key = typeof step === "string" ? step : undefined;
        return splicer.insert(
          parent,
          parent.items.length - 1,
          key,
          valueAt(whole, [...here, step!])!,
        );
      }
      return splicer.update(node, this.at(here), valueAt(whole, here)!);
    });
  }

  append(list: Path, value: Value): void {
    this.set([...list, itemsOf(this.at(list)).length], value);
  }

  insertAfter(list: Path, index: number, value: Value): void {
    // Not toSpliced: the tests run this file in Debian's Node.js 18, which lacks it.
    const items = [...itemsOf(this.at(list))];
    items.splice(index + 1, 0, value);
    this.reshape(list, items, index, (splicer, node) =>
      splicer.insert(node, index, undefined, value),
    );
  }

  swapWithNext(list: Path, index: number): void {
    const items = itemsOf(this.at(list));
    const swapped = [...items];
    swapped.splice(index, 2, items[index + 1]!, items[index]!);
    this.reshape(list, swapped, index, (splicer, node) =>
      isSeq(node) ? splicer.swap(node, index) : [],
    );
  }

  remove(path: Path): void {
    if (this.at(path) === undefined) return;
    const [owner, step] = [path.slice(0, -1), path.at(-1)!];
    const before = this.at(owner);
    if (this.isInherited(path) && this.find(path).depth === owner.length) {
      throw new Error(
        `This entry takes ${step} from another, through <<. Change that one, or the text.`,
      );
    }
    const rest =
      typeof step === "number"
        ? itemsOf(before).filter((_, index) => index !== step)
        : Object.fromEntries(Object.entries(membersOf(before)).filter(([key]) => key !== step));
    const { node, depth } = this.find(owner);
    const isEmptied = Object.keys(rest).length === 0 && isCollection(node) && !node.flow;
    // A section may be left with no value, and so keeps its comments.
    if (isEmptied && (depth !== 1 || owner.length !== 1)) return this.set(owner, rest);
    this.reshape(owner, isEmptied ? null : rest, step, (splicer, parent, index) =>
      splicer.remove(parent, index),
    );
  }

  rename(owner: Path, key: string, name: string): void {
    const renamed = Object.entries(membersOf(this.at(owner))).map(([old, value]) => [
      old === key ? name : old,
      value,
    ]);
    this.reshape(owner, Object.fromEntries(renamed), key, (splicer, node, index) =>
      splicer.replace((node.items[index] as Pair).key as Node, name),
    );
  }

  /** The last node on the way to `path`, and how many steps reach it. */
  private find(path: Path): { node: Node | null; depth: number } {
    let node = this.parsed.root;
    for (const [depth, step] of path.entries()) {
      const item = isCollection(node) ? node.items[indexIn(node, step)] : undefined;
      const next = isMap(node) ? (item as Pair | undefined)?.value : item;
      if (!isNode(next)) return { node, depth };
      node = next;
    }
    return { node, depth: path.length };
  }

  /** By `splices` where the collection and its item `step` are written out, and else as a whole. */
  private reshape(
    path: Path,
    value: Value,
    step: string | number,
    splices: (splicer: Splicer, node: Collection, index: number) => Splice[],
  ): void {
    const { node, depth } = this.find(path);
    const index = depth === path.length ? indexIn(node, step) : -1;
    if (index < 0) return this.set(path, value);
    this.apply(path, value, (splicer) => splices(splicer, node as Collection, index));
  }

  private apply(path: Path, expected: Value, splices: (splicer: Splicer) => Splice[]): void {
    const ordered = splices(new Splicer(this.text, this.isJson)).sort((a, b) => a.from - b.from);
    let [text, done] = ["", 0];
    for (const { from, to, insert } of ordered) {
      [text, done] = [text + this.text.slice(done, from) + insert, to];
    }
    text += this.text.slice(done);
    const parsed = parse(text);
    if (!parsed || canonical(valueAt(parsed.value, path)) !== canonical(expected)) {
      throw new Error(
        "This change must be made in the text, where an anchor or alias is in its way.",
      );
    }
    [this.text, this.parsed] = [text, parsed];
  }
}
