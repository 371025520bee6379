// The Scene tab, as a user works in it.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { parse } from "yaml";
import { data, eventually, needsData, openStudio, root } from "./studio.mjs";

const yard = `# My yard
version: 1
environment:
  - {name: floor, box: {min: [0, 0, -0.2], max: [20, 10, 0]}}   # concrete
pools:
  goods: [{name: block, box: [2, 2, 1]}]
zones:
  # The whole floor
  all: {box: {min: [0, 0, -1], max: [20, 10, 2]}}
populations:
  - {name: goods, pool: goods, zone: all, count: 3}   # a few
cameras:
  - {name: top, position: [10, -9, 14], look_at: [10, 5, 0], size: [320, 240]}
`;

async function openScene(test, text = yard, more = {}) {
  const studio = await openStudio(test, { files: text ? { "scene.yaml": text } : {}, ...more });
  const { page } = studio;
  const button = (name) => page.getByRole("button", { name, exact: typeof name === "string" });
  const field = (name) => page.getByLabel(name, { exact: true });
  const settle = async () => {
    await page.evaluate(() => new Promise((end) => requestAnimationFrame(() => setTimeout(end))));
    await page.locator(".columns[aria-busy=false]").waitFor();
    await page.evaluate(() => new Promise((end) => requestAnimationFrame(() => setTimeout(end))));
  };
  return {
    ...studio,
    button,
    field,
    settle,
    books: () => page.getByRole("region", { name: "Placed" }).innerText(),
    entry: (section, name) =>
      page
        .getByRole("group", { name: section, exact: true })
        .getByRole("region", { name, exact: true }),
    async type(name, text) {
      await field(name).fill(text);
      await field(name).press("Enter");
    },
    async addSetting(menu, key) {
      await button(menu).click();
      await field("Setting").selectOption(key);
      await button("Add").click();
    },
    async save(name = "scene.yaml") {
      await button("Save").click();
      await field("File").getByText("saved", { exact: true }).waitFor();
      return parse(studio.read(name));
    },
    manifest(frame = 0) {
      const folder = `run${Math.random()}`;
      studio.populace("run", "scene.yaml", "-o", folder, "--frames", `${frame}:${frame + 1}`);
      return JSON.parse(studio.read(`${folder}/manifests/${String(frame).padStart(6, "0")}.json`));
    },
    /** Looks from above, and finds pixels from the handles of a box zone with these corners. */
    async plan(zone, [left, bottom], [right, top]) {
      await settle();
      await button("From above").click();
      await button(`Move zone ${zone}`).click();
      await settle();
      const middle = async (number) => {
        const { x, y, width, height } = await button(`Point ${number} of ${zone}`).boundingBox();
        return [x + width / 2, y + height / 2];
      };
      const [a, b] = [await middle(1), await middle(3)];
      return (x, y) => [
        a[0] + ((x - left) / (right - left)) * (b[0] - a[0]),
        a[1] + ((y - bottom) / (top - bottom)) * (b[1] - a[1]),
      ];
    },
    async drag(from, to) {
      await page.mouse.move(...from);
      await page.mouse.down();
      await page.mouse.move(...to, { steps: 3 });
      await page.mouse.up();
    },
  };
}

test("from an empty folder to a saved scene that run accepts", async (t) => {
  const { page, folder, button, field, type, save, plan, drag, books, manifest, entry } =
    await openScene(t, "");
  await button(/From an example/).click();
  const at = await plan("bay", [0, 0], [20, 12]);
  assert.deepEqual(fs.readdirSync(folder), []);

  await button("Exclusion").click();
  await field("For").selectOption({ label: "goods" });
  await drag(at(12, 8), at(18, 11));
  await button("Zone").click();
  await field("Outline").selectOption("polygon");
  for (const corner of [
    [2, 4.5],
    [9, 4.5],
    [9, 7],
    [2, 7],
  ])
    await page.mouse.click(...at(...corner));
  await page.keyboard.press("Enter");
  await type("name", "waiting area");
  await button("Populate it").click();
  await type("name", "extras");
  await type("count", "4");
  await button("Spline").click();
  await field("For").selectOption({ label: "cones" });
  for (const point of [
    [11, 5],
    [15, 6.5],
  ])
    await page.mouse.click(...at(...point));
  await page.mouse.dblclick(...at(19, 5));
  await entry("pools", "cones").getByRole("button").click();
  await button("Add to assets").click();
  await field("asset 2 builtin").selectOption("drum");
  await eventually(async () => assert.match(await books(), /extras\s+4 of 4/));

  const scene = await save();
  assert.deepEqual(scene.zones.clear, { box: { min: [12, 8, -1], max: [18, 11, 2] } });
  assert.deepEqual(scene.zones["waiting area"], {
    polygon: [
      [2, 4.5],
      [9, 4.5],
      [9, 7],
      [2, 7],
    ],
    z: [-1, 2],
  });
  assert.deepEqual(scene.populations[0].domain.spline, {
    points: [
      [11, 5],
      [15, 6.5],
      [19, 5],
    ],
    sampling: "even",
  });
  assert.deepEqual(scene.populations[1].exclude, ["aisle", "clear"]);
  assert.deepEqual(scene.pools.cones, [{ builtin: "cone" }, { builtin: "drum" }]);
  for (const { name, placed, requested } of manifest().populations) {
    assert.match(await books(), new RegExp(`${name}\\s+${placed} of ${requested}`));
  }
});

test("shapes move by mouse and by keys, undo takes it back, and comments stay", async (t) => {
  const { page, read, button, field, save, plan, drag, settle } = await openScene(t);
  const at = await plan("all", [0, 0], [20, 10]);
  await drag(at(20, 10), at(15, 8));
  await button("Move zone all").press("Shift+ArrowRight");
  await save();
  assert.equal(
    read("scene.yaml"),
    yard.replace("[0, 0, -1], max: [20, 10, 2]", "[1, 0, -1], max: [16, 8, 2]"),
  );
  await page.keyboard.press("Control+z");
  await button("Undo").click();
  await page.keyboard.press("Control+s");
  await eventually(() => assert.equal(read("scene.yaml"), yard));
  await button("Redo").click();
  assert.deepEqual((await save()).zones.all.box.max, [15, 8, 2]);

  await button("Exclusion").click();
  await field("Outline").selectOption("circle");
  await drag(at(5, 5), at(7, 5));
  await settle();
  await drag(at(7, 5), at(8, 5));
  assert.deepEqual((await save()).zones.clear.circle, { center: [5, 5], radius: 3 });
  await button("Delete").click();
  assert.equal((await save()).populations[0].exclude, undefined);

  await button("Spline").click();
  for (const point of [
    [4, 2],
    [12, 2],
  ])
    await page.mouse.click(...at(...point));
  await button("Finish").click();
  await button("Add a point after point 1").click();
  await button("Point 2 of goods2").press("ArrowUp");
  await button("Point 3 of goods2").press("Delete");
  assert.deepEqual((await save()).populations[1].domain.spline.points, [
    [4, 2],
    [8, 2.1],
  ]);
});

test("a thing's record, another frame and seed, and a camera, are those of run", async (t) => {
  const { page, button, field, type, save, plan, manifest, settle, populace, read } =
    await openScene(t);
  const at = await plan("all", [0, 0], [20, 10]);
  await type("Seed", "18446744073709551615");
  for (const name of ["Next", "Next", "Previous"]) await button(name).click();
  await save();
  assert.match(read("scene.yaml"), /^seed: 18446744073709551615$/m);
  await settle();
  const record = page.getByRole("region", { name: "Record" });
  const { id, position } = manifest(1).placements[1];
  await page.mouse.click(...at(position[0], position[1]));
  await record
    .getByTitle(`[${position.join(", ")}]`)
    .first()
    .waitFor();
  assert.match(await record.innerText(), new RegExp(`id\\s+${id}\\s+population\\s+goods`));

  populace("run", "scene.yaml", "-o", "out", "--frames", "1:2", "--write", "coco");
  const labels = JSON.parse(read("out/coco.json")).annotations;
  await field("Look through").getByRole("button").click();
  await page.getByText(`${labels.length} labelled`).waitFor();
  const picture = await page.getByRole("img", { name: "The camera's picture" }).boundingBox();
  const box = await button("goods 1").boundingBox();
  const left = ((box.x - picture.x) * 320) / picture.width;
  assert.ok(Math.abs(left - labels[0].bbox[0]) < 1, `${left} against ${labels[0].bbox}`);
  await button("goods 1").press("Enter");
  await eventually(async () => assert.match(await record.innerText(), /id\s+1\s/));
});

test("failed attempts and the navmesh show in the view", async (t) => {
  const text = yard.replace("count: 3", "count: 60, domain: navmesh");
  const { page, button, field, settle, manifest } = await openScene(t, text);
  const view = async () => (await settle(), page.locator("canvas").screenshot());
  const plain = await view();
  const attempts = manifest().populations[0].rejections.collision_placement;
  const reason = button(`collision_placement ${attempts.toLocaleString("en")}`);
  await reason.click();
  await page.getByText("Each failed because it cut another placement.").waitFor();
  assert.notDeepEqual(await view(), plain);
  await field("Failed attempts").uncheck();
  assert.deepEqual(await view(), plain);
  await field("Navmesh").check();
  assert.notDeepEqual(await view(), plain);
});

test("an error shows at its line, and names are shown as text", async (t) => {
  const { page, button, field, books, type, entry } = await openScene(t);
  await page.getByRole("tab", { name: "Text" }).click();
  await field("Scene text").fill(yard.replace("count: 3", "cuont: 3"));
  await page.getByRole("alert").getByText("did you mean 'count'").waitFor();
  assert.equal(await page.locator(".cm-lintRange-error").innerText(), "cuont");
  await button("Line 11").click();
  await page.locator(".cm-content:focus").waitFor();
  for (let letter = 0; letter < 3; letter++) await page.keyboard.press("Delete");
  await page.keyboard.type("cou");
  await page.getByRole("alert").waitFor({ state: "detached" });

  const markup = "<img src=x onerror=alert(1)> #: é";
  await page.getByRole("tab", { name: "Forms" }).click();
  await entry("populations", "goods").getByRole("button").click();
  await type("name", markup);
  await eventually(async () => assert.ok((await books()).includes(markup)));
  assert.equal(await page.locator("img").count(), 0);
});

test("a file that changed on disk is followed, and never overwritten unasked", async (t) => {
  const windows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  const { page, read, write, button, type, books, entry } = await openScene(t, windows(yard));
  await eventually(async () => assert.match(await books(), /3 of 3/));
  write("scene.yaml", windows(yard.replace("count: 3", "count: 4")));
  await eventually(async () => assert.match(await books(), /4 of 4/));
  assert.ok(await button("Undo").isDisabled());

  await entry("populations", "goods").getByRole("button").click();
  await type("count", "5");
  const theirs = windows(`${yard}# theirs\n`);
  write("scene.yaml", theirs);
  await button("Load it in place of your changes").waitFor();
  await button("Save").click();
  await page.getByRole("dialog", { name: "scene.yaml has changed on disk" }).waitFor();
  await page.keyboard.press("Enter"); // Which must not be Overwrite.
  await page.getByRole("dialog").waitFor({ state: "detached" });
  assert.equal(read("scene.yaml"), theirs);
  await button("Save").click();
  await button("Overwrite").click();
  await eventually(() =>
    assert.equal(read("scene.yaml"), windows(yard.replace("count: 3", "count: 5"))),
  );
});

test("every choice in a population's form gives text that the program can read", async (t) => {
  const { page, button, field, settle, entry, save, addSetting } = await openScene(t);
  await entry("populations", "goods").getByRole("button").click();
  const choices = {
    "count kind": [
      "uniform",
      "normal",
      "log_normal",
      "triangular",
      "poisson",
      "choice",
      "density",
      "number",
    ],
    "domain kind": ["grid", "spline", "navmesh", "surface"],
    "orientation kind": ["fixed", "face_target", "preserve"],
    "Add a setting": ["spacing", "ground", "clusters", "yaw", "class", "representation"],
  };
  for (const [name, options] of Object.entries(choices)) {
    for (const option of options) {
      if (name === "Add a setting") await addSetting(name, option);
      else await field(name).selectOption(option);
      await settle();
      assert.deepEqual(await page.getByRole("alert").allInnerTexts(), [], `${name}: ${option}`);
    }
  }
  for (const section of ["pools", "zones", "cameras", "environment", "populations"]) {
    await button(`Add to ${section}`).click();
    await settle();
    assert.deepEqual(await page.getByRole("alert").allInnerTexts(), [], section);
  }
  await button("Place earlier").click();
  assert.deepEqual(
    (await save()).populations.map(({ name }) => name),
    ["goods2", "goods"],
  );
});

test("entries keep their meaning through changes of kind, name and neighbours", async (t) => {
  const rules = `zones:
  all: {box: {min: [0, 0, -1], max: [20, 10, 2.5]}}
  pit: {circle: {center: [3, 3], radius: 1}, z: [-1, 2]}
populations:
  - &base {name: goods, pool: goods, zone: all, count: 3, exclude: pit, ground: floor/*, sink: 0.01}
  - <<: *base
    # Kept
    name: more   # too
distances: [{between: [goods, more], min: 0.1}]
`;
  const { page, read, button, field, type, entry, save, settle, addSetting, manifest } =
    await openScene(t, yard.slice(0, yard.indexOf("zones:")) + rules);
  const open = (section, name) => entry(section, name).getByRole("button").first().click();
  await button("Add to populations").click();
  const added = (await save()).populations[2];
  assert.deepEqual([added.exclude, added.ground, added.sink], [["pit"], "floor/*", 0.01]);

  await button("Move exclusion pit").press("Delete");
  await open("zones", "all");
  await field("by").selectOption("polygon");
  await button("Delete").click();
  await page.getByRole("dialog").getByText("used by goods, more, goods2").waitFor();
  await button("Cancel").click();
  await open("populations", "goods");
  await type("name", "stock");
  await open("environment", "floor");
  await type("name", "slab");
  await open("pools", "goods");
  await button("+ Person").click();
  await addSetting("Add a setting to asset 2 person", "conditions");
  await settle();

  const scene = await save();
  assert.deepEqual(scene.zones, {
    all: {
      polygon: [
        [0, 0],
        [20, 0],
        [20, 10],
        [0, 10],
      ],
      z: [-1, 2.5],
    },
  });
  assert.deepEqual(scene.distances[0].between, ["stock", "more"]);
  assert.ok(read("scene.yaml").includes("  - <<: *base\n    # Kept\n    name: more   # too\n"));
  assert.equal(manifest().populations.length, 3);
});

test("a reload comes back to the scene, and undo while drawing takes back a point", async (t) => {
  const { page, button, field, type, save, plan } = await openScene(t, "");
  await button(/From an example/).click();
  await save();
  await page.reload();
  const at = await plan("bay", [0, 0], [20, 12]);
  await type("Seed", "5");
  await button("Spline").click();
  for (const x of [2, 6, 9]) await page.mouse.click(...at(x, 2));
  await page.keyboard.press("Control+z");
  await field("For").selectOption("");
  await button("Finish").click();
  const { seed, populations } = await save();
  assert.deepEqual([seed, populations[2].zone], [5, "bay"]);
  assert.deepEqual(populations[2].domain.spline.points, [
    [2, 2],
    [6, 2],
  ]);
});

test("a scene is fitted to the user's own mesh", needsData, async (t) => {
  const files = {
    "meshes/my hall.GLB": fs.readFileSync(`${data}/scenes/warehouse/warehouse_env.glb`),
  };
  const { page, button, save, manifest, settle } = await openScene(t, "", { files });
  await button(/From your mesh/).click();
  await page.getByRole("dialog").getByRole("button", { name: "Open" }).click();
  await settle();
  assert.equal((await save()).environment[0].mesh, "meshes/my hall.GLB");
  assert.ok(manifest().placements.length > 0);
});

test("the forms of every example open, and change nothing", async (t) => {
  const examples = fs.readdirSync(`${root}examples`).filter((name) => name.endsWith(".yaml"));
  const files = Object.fromEntries(
    examples.map((name) => [name, fs.readFileSync(`${root}examples/${name}`)]),
  );
  const { page, button, field } = await openScene(t, "", { files });
  for (const name of examples) {
    await button(/^Open/).click();
    await page.getByRole("dialog").getByLabel("File").selectOption(name);
    await page.getByRole("dialog").getByRole("button", { name: "Open" }).click();
    await field("File").getByText(name).waitFor();
    const fields = await page.evaluate(async () => {
      const counts = [];
      for (const head of document.querySelectorAll(".forms .section > button")) {
        head.click();
        await new Promise((resume) => setTimeout(resume));
        counts.push(head.parentElement.querySelectorAll(".body :is(input, select, button)").length);
      }
      return counts;
    });
    assert.ok(fields.length > 5 && fields.every((count) => count > 0), `${name}: ${fields}`);
    assert.ok(await button("Undo").isDisabled());
  }
});
