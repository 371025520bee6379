// Forms and drags change the scene's text, and must leave the rest of it alone.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { buildSync } from "esbuild";
import { parse, stringify } from "yaml";
import { root } from "./studio.mjs";

const bundle = buildSync({
  entryPoints: [`${root}src/studio/page/scene/text/draft.ts`],
  bundle: true,
  format: "esm",
  write: false,
}).outputFiles[0];
const { Draft } = await import(`data:text/javascript,${encodeURIComponent(bundle.text)}`);

const cases = [
  ["a: 1   # one\nb: 2\n", (d) => d.set(["a"], 50), "a: 50   # one\nb: 2\n"],
  ["a:   # none\nb: 2\n", (d) => d.set(["a"], 5), "a: 5   # none\nb: 2\n"],
  ["a: {x: 1.50}  # c\n", (d) => d.set(["a", "y"], "no"), 'a: {x: 1.50, y: "no"}  # c\n'],
  ["a: 1\n# end\n", (d) => d.set(["z", "q"], [1]), "a: 1\n\nz:\n  q: [1]\n# end\n"],
  ["z:  # later\nb: 1\n", (d) => d.append(["z"], { n: 1 }), "z:  # later\n  - {n: 1}\nb: 1\n"],
  ["z:\n- 1 # a\n- 2\nb: 1\n", (d) => d.insertAfter(["z"], 0, 9), "z:\n- 1 # a\n- 9\n- 2\nb: 1\n"],
  [
    "p:\n - [0, 0] # a\n - [1, 0]\n",
    (d) =>
      d.set(
        ["p"],
        [
          [2, 0],
          [3, 0],
        ],
      ),
    "p:\n - [2, 0] # a\n - [3, 0]\n",
  ],
  [
    "z:\n  # a\n  - 1\n  - 2 # b\n",
    (d) => d.swapWithNext(["z"], 0),
    "z:\n  - 2 # b\n  # a\n  - 1\n",
  ],
  ["z:\n  # a\n  q: 1\nb: 1\n", (d) => d.remove(["z", "q"]), "z:\n  # a\nb: 1\n"],
  ["z: [1, # a\n    2]\n", (d) => d.remove(["z", 0]), "z: [ # a\n    2]\n"],
  ["z: {a: 1}\n", (d) => d.rename(["z"], "a", "x: #y"), 'z: {"x: #y": 1}\n'],
  ["a: &s {x: 1}\nb: *s\n", (d) => d.set(["b", "x"], 2), "a: &s {x: 1}\nb: {x: 2}\n"],
  ["a: &s {x: 1}\nb: {<<: *s}\n", (d) => d.set(["b", "x"], 2), "a: &s {x: 1}\nb: {<<: *s, x: 2}\n"],
  ["d: navmesh\n", (d) => d.set(["d", "navmesh", "step"], 1), "d: {navmesh: {step: 1}}\n"],
  ["s: 1\n", (d) => d.set(["s"], 2n ** 64n - 1n), "s: 18446744073709551615\n"],
  ["s: 1\n", (d) => d.set(["s"], 7n), "s: 7\n"],
];
test("each change is the least that says it", () => {
  for (const [before, change, after] of cases) {
    const draft = new Draft(before, false);
    change(draft);
    assert.equal(draft.text, after);
  }
});

test("a change that would break an alias is refused, and changes nothing", () => {
  const draft = new Draft("a: &s 1\nb: *s\n", false);
  assert.throws(() => draft.remove(["a"]), /must be made in the text/);
  assert.equal(draft.text, "a: &s 1\nb: *s\n");
});

function* pathsIn(value, path = []) {
  if (path.length > 0) yield path;
  if (typeof value !== "object" || value === null) return;
  for (const [key, item] of Object.entries(value)) {
    yield* pathsIn(item, [...path, Array.isArray(value) ? Number(key) : key]);
  }
}

const starter = fs.readFileSync(`${root}src/scene/starter.yaml`, "utf8");
const layouts = {
  "the starter": starter,
  "block style": stringify(parse(starter), { indentSeq: false }),
  JSON: JSON.stringify(parse(starter), null, "\t"),
};
for (const [layout, start] of Object.entries(layouts)) {
  test(`random changes to ${layout} do to the text what they do to its data`, () => {
    let state = 1;
    const pick = (list) => list[(state = (state * 48271) % 2147483647) % list.length];
    const values = [3, -0.5, "a b", "1", "#c: [", "é\n", true, [], {}, [[1, 2]], { k: { n: 1 } }];
    for (let round = 0; round < 12; round++) {
      const draft = new Draft(start, layout === "JSON");
      const data = parse(start);
      for (let step = 0; step < 12; step++) {
        // Whole sections stay, since comments within them would go with them.
        const path = pick([...pathsIn(data)].filter((steps) => steps.length > 1));
        const [list, key, value] = [path.slice(0, -1), path.at(-1), structuredClone(pick(values))];
        const owner = list.reduce((inner, name) => inner[name], data);
        const action = pick(["set", "add", "remove", "swap"]);
        const before = draft.text;
        if (action === "add" && Array.isArray(owner)) {
          draft.insertAfter(list, key, value);
          owner.splice(key + 1, 0, value);
        } else if (action === "remove" && (list.length > 1 || Object.keys(owner).length > 1)) {
          draft.remove(path);
          if (Array.isArray(owner)) owner.splice(key, 1);
          else delete owner[key];
        } else if (action === "swap" && key + 1 < owner.length) {
          draft.swapWithNext(list, key);
          owner.splice(key, 2, owner[key + 1], owner[key]);
        } else {
          const name = action === "add" ? `new ${step}` : key;
          draft.set([...list, name], value);
          owner[name] = value;
        }
        const read = layout === "JSON" ? JSON.parse : parse;
        assert.deepEqual(read(draft.text), data, `${action} ${path} in\n${before}`);
      }
      const comments = (text) => text.match(/^#.*/gm);
      assert.deepEqual(comments(draft.text), comments(start));
    }
  });
}
