// The People tab, with mannequins and with a MakeHuman library.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { data, eventually, needsData, openStudio } from "./studio.mjs";

async function openTab(t, options) {
  const studio = await openStudio(t, { tab: "people", ...options });
  const { page } = studio;
  const description = page.getByRole("status", { name: "Description" });
  await description.waitFor();
  const button = (name, within = page) => within.getByRole("button", { name, exact: true });
  const dialog = page.getByRole("dialog");
  const reads = (locator, text) =>
    eventually(async () => assert.equal(await locator.textContent(), text));
  const descriptions = (...words) => studio.populace("people", ...words).match(/^Generated.*/gm);
  return {
    ...studio,
    button,
    dialog,
    descriptions,
    answer: (name) => button(name, dialog).click(),
    isNamed: (text) => reads(page.getByRole("status", { name: "Preset" }), text),
    /** The person whom `populace people` draws with these words. */
    shows: (...words) => reads(description, descriptions(...words)[0]),
    picture: () => page.getByRole("img", { name: /people in 3D/ }).screenshot(),
    /** Unfolds a panel and those in it, and gives the last. */
    async panel(...names) {
      let region = page;
      for (const name of names) {
        region = region.getByRole("region", { name, exact: true });
        const head = region.getByRole("button").first();
        if ((await head.getAttribute("aria-expanded")) === "false") await head.press("Enter");
      }
      return region;
    },
    async type(within, name, text) {
      await within.getByRole("textbox", { name, exact: true }).fill(text);
      await page.keyboard.press("Enter");
    },
    async choose(name) {
      await dialog.getByRole("listbox").selectOption(name);
      await button("Open", dialog).click();
    },
  };
}

test("it starts from adults, and steps through seeds of any size", async (t) => {
  const { page, button, type, shows, isNamed, picture } = await openTab(t);
  await isNamed("adults built in");
  await shows("--preset", "adults", "--seed", "1");
  const first = await picture();
  await type(page, "Seed", "18446744073709551615");
  await button("Next").click();
  await shows("--preset", "adults", "--seed", "18446744073709551616");
  await eventually(async () => assert.notDeepEqual(await picture(), first));
  await type(page, "Seed", "0");
  await page.keyboard.press("ArrowDown");
  await button("Previous").click();
  await shows("--preset", "adults", "--seed=-2");

  await type(page, "Seed", "1.5");
  assert.match(await page.getByRole("alert").textContent(), /^seed: expected a whole number/);
  await button("Random").click();
  const seed = await page.getByRole("textbox", { name: "Seed" }).inputValue();
  await shows("--preset", "adults", "--seed", seed);
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("each panel edits the preset, which is saved, reset and brought back", async (t) => {
  const { page, panel, type, button, dialog, read, populace, shows, isNamed } = await openTab(t);
  const adults = JSON.parse(populace("people", "--preset", "adults", "--print-preset"));
  const wanted = structuredClone(adults);
  const age = await panel("Phenotype", "Age");
  await age.getByRole("slider", { name: "Neutral" }).fill("0.9");
  await age.getByRole("checkbox", { name: "young" }).uncheck();
  Object.assign(wanted.phenotype.attributes.age, { neutral: 0.9, allowed: ["old"] });
  await (await panel("Creation")).getByLabel("Unit").selectOption("CENTIMETER");
  wanted.creation.scale_factor = "CENTIMETER";
  await (await panel("Skin")).getByLabel("Match age").uncheck();
  wanted.assets.skin.match_age = false;
  await type(await panel("Body parts", "Hair"), "Exclude", "afro, é");
  wanted.assets.hair.exclude = "afro, é";
  await type(await panel("Clothes", "Feet"), "Chance, %", "40");
  wanted.assets.clothes.feet.chance = 40;
  await type(await panel("Details", "Nose"), "Most picks", "5");
  wanted.details.sections.nose.max = 5;
  // Typed, and not yet entered.
  await (await panel("Batch")).getByLabel("Count").fill("4");
  wanted.batch.count = 4;
  await page.keyboard.press("Control+s");
  await type(dialog, "File name", "presets/old folk");
  const file = "presets/old folk.json";
  await isNamed(`${file} saved`);
  assert.deepEqual(JSON.parse(read(file)), wanted);
  await shows("--preset", file, "--seed", "1");

  await button("Reset to default", await panel("Phenotype")).click();
  await shows("--preset", "default", "--seed", "1");
  await page.keyboard.press("Control+z");
  await isNamed(`${file} saved`);
  await button("Redo").click();
  await isNamed(`${file} not saved`);
  for (const reset of await button("Reset to adults").all()) await reset.click();
  await button("Save").click();
  await eventually(() => assert.deepEqual(JSON.parse(read(file)), adults));
});

test("a refused value names its setting, and changes nothing", async (t) => {
  const { page, panel, type, isNamed } = await openTab(t);
  const batch = await panel("Batch");
  await type(batch, "Count", "1e20");
  assert.match(await page.getByRole("alert").textContent(), /^batch\.count: /);
  await isNamed("adults built in");
  assert.equal(await batch.getByLabel("Count").inputValue(), "10");
  await type(batch, "Row length", "0");
  await page.getByText("batch.row_length: 0 is less than 1").waitFor();
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("neither changes nor files are lost without a question", async (t) => {
  const name = "<img src=x>.json";
  const mine = '{"id": 12345678901234567890, "details": {"sections": {"<i>x</i>": {"max": 1}}}}';
  const tab = await openTab(t, { files: { [name]: mine, "broken.json": "{\n[" } });
  const { page, panel, type, button, dialog, answer, choose, read, write, isNamed } = tab;
  await button("Open").click();
  await choose("broken.json");
  assert.match(await page.getByRole("alert").textContent(), /^broken\.json:2:1: /);
  await button("Open").click();
  await choose(name);
  await isNamed(`${name} saved`);
  await type(await panel("Details", "<i>x</i>"), "Most picks", "2");
  await isNamed(`${name} not saved`);
  assert.equal(await page.locator("main :is(img, i)").count(), 0);

  const mayClose = () =>
    page.evaluate('dispatchEvent(new Event("beforeunload", { cancelable: true }))');
  assert.equal(await mayClose(), false);
  await button("Open").click();
  await answer("Cancel");
  write(name, "{}");
  await button("Open").click();
  await answer("Save");
  await dialog.getByText(`${name} has changed on disk`).waitFor();
  await answer("Cancel");
  await button("Save as").click();
  await type(dialog, "File name", "broken.json");
  await dialog.getByText("broken.json exists already").waitFor();
  await answer("Cancel");
  assert.deepEqual([read(name), read("broken.json")], ["{}", "{\n["]);

  await button("Save").click();
  await answer("Overwrite");
  await isNamed(`${name} saved`);
  assert.equal(await mayClose(), true);
  assert.match(read(name), /"max": 2[^]*"id": 12345678901234567890\n/);
  await type(await panel("Batch"), "Count", "2");
  await button("Open").click();
  await answer("Discard");
  await choose("default");
  await isNamed("default built in");
});

test("a batch is shown as its crowd, and exported", async (t) => {
  const tab = await openTab(t, { files: { "crowd.glb": "mine" } });
  const { page, folder, button, dialog, answer, type, read, populace, descriptions } = tab;
  const batch = ["--preset", "adults", "--seed", "1", "--batch"];
  const crowd = page.getByRole("region", { name: "Crowd" }).getByRole("listitem");
  const showBatch = async () => {
    await button("Whole batch").click();
    const wanted = descriptions(...batch);
    await eventually(async () => assert.deepEqual(await crowd.allTextContents(), wanted));
  };
  await showBatch();
  const [seed] = /\d+/.exec(await crowd.nth(3).textContent());
  await crowd.nth(3).getByRole("button").click();
  await tab.shows("--preset", "adults", "--seed", seed);
  await showBatch();

  await page.getByLabel("Pose").selectOption("walk");
  await page.getByLabel("Hard hat").check();
  await button("Export").click();
  await type(dialog, "File or folder", "../crowd.glb");
  assert.match(await page.getByRole("alert").textContent(), /outside/);
  await button("Export").click();
  await type(dialog, "File or folder", "crowd.glb");
  await dialog.getByText("crowd.glb exists already").waitFor();
  await answer("Cancel");
  assert.equal(read("crowd.glb"), "mine");
  await button("Export").click();
  await answer("Export");
  await answer("Replace");
  await page.getByText(`Wrote 10 people to ${fs.realpathSync(folder)}/crowd.glb`).waitFor();
  populace("people", ...batch, "--pose", "walk", "--wear", "hard_hat", "-o", "command.glb");
  const bytes = (name) => fs.readFileSync(path.join(folder, name));
  assert.ok(bytes("crowd.glb").equals(bytes("command.glb")));
});

test("with a library it shows the picks, and nobody undressed", needsData, async (t) => {
  const assets = ["--assets", path.join(data, "makehuman")];
  const { page, panel, type, populace, picture } = await openTab(t, { options: assets });
  const drawn = JSON.parse(
    populace("people", "--preset", "adults", "--seed", "1", "--json", ...assets),
  );
  const person = await panel("Person");
  for (const pick of [drawn.skin, drawn.bodyparts.hair]) await person.getByText(pick).waitFor();
  const suit = await panel("Clothes", "Full body");
  await type(suit, "Chance, %", "100");
  await type(suit, "Include", "male_worksuit01");
  await person.getByText("male_worksuit01").waitFor();
  await suit.getByLabel("Enabled").uncheck();
  await person.getByText("male_worksuit01").waitFor({ state: "detached" });
  await person.getByText("plain clothes").waitFor();

  const before = await picture();
  await page.getByLabel("Body", { exact: true }).selectOption("mannequin");
  await eventually(async () => assert.notDeepEqual(await picture(), before));
});
