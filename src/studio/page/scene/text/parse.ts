import { parseDocument, visit, type Node } from "yaml";
import type { Value } from "./values";

export interface Parsed {
  /** With the place of each node in the text. */
  root: Node | null;
  value: Value;
}

/** YAML or JSON. Gives nothing for text that is neither: the program says what is wrong with it. */
export function parse(text: string): Parsed | undefined {
  try {
    const options = { keepSourceTokens: true, intAsBigInt: true, merge: true };
    const document = parseDocument(text, options);
    if (document.errors.length > 0) return undefined;
    visit(document, {
      Scalar(_, node) {
        if (typeof node.value !== "bigint" || !Number.isSafeInteger(Number(node.value))) return;
        node.value = Number(node.value);
      },
      Alias(_, node, ancestors) {
        if (ancestors.includes(node.resolve(document) as Node)) throw new Error("a cycle");
      },
    });
    return { root: document.contents, value: document.toJS({ maxAliasCount: 10_000 }) };
  } catch {
    return undefined;
  }
}
