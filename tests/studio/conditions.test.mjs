// The Conditions tab, with and without an image server.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { eventually, openStudio, root } from "./studio.mjs";

async function openTab(t, options) {
  const studio = await openStudio(t, { tab: "conditions", ...options });
  const { page } = studio;
  const field = (name) => page.getByRole("textbox", { name, exact: true });
  const prompts = page.getByRole("region", { name: "Filled prompts" }).getByRole("listitem");
  await prompts.waitFor();
  return {
    ...studio,
    field,
    button: (name) => page.getByRole("button", { name }),
    images: page.getByRole("list", { name: "Gallery" }).getByRole("img"),
    async type(name, text) {
      await field(name).fill(text);
      await field(name).blur();
    },
    hasPrompts: (texts) =>
      eventually(async () => assert.deepEqual(await prompts.allTextContents(), texts)),
    conditions: (...words) =>
      studio
        .populace("conditions", ...words)
        .trim()
        .split("\n"),
  };
}

/** `script` names the stand-in's first answers. */
async function openWithServer(t, script) {
  const standIn = path.join(root, "tests/cli/image_server.py");
  const server = spawn("/usr/bin/python3", [standIn, "--script", ...script]);
  t.after(() => server.kill());
  const [url] = await once(createInterface(server.stdout), "line");
  const options = ["--server", url, "--api", "webui", "--size", "96x64"];
  const sent = async () =>
    (await (await fetch(`${url}/requests`)).json()).map(({ prompt, seed }) => [prompt, seed]);
  return { ...(await openTab(t, { options })), sent };
}

test("without a server it draws conditions, and says how to name one", async (t) => {
  const coins = "{version: 1, axes: {side: [heads, tails]}, mandatory: [side], optional: []}";
  const files = { "coins.yaml": coins, "broken.yaml": "version: 1\naxis: {}" };
  const { page, field, button, type, hasPrompts, conditions } = await openTab(t, { files });
  await page.getByText("populace studio --server").waitFor();
  assert.ok(await button("Generate 1 image").isDisabled());

  await type("Prompt text", "{condition}!");
  await type("Seed", "9007199254740993");
  await hasPrompts([`${conditions("--seed", "9007199254740993")}!`]);
  await button("Regenerate").click();
  await eventually(async () => assert.ok((await field("Seed").inputValue()).length < 16));
  const [drawn] = conditions("--seed", await field("Seed").inputValue());
  await hasPrompts([`${drawn}!`]);
  assert.equal(await field("Condition text").inputValue(), drawn);

  await type("Condition text", "<b>mine</b>");
  await hasPrompts(["<b>mine</b>!"]);
  await page.getByLabel("Auto-generate").uncheck();
  await type("Seed", "3");
  await type("Prompt text", "{condition}?");
  await hasPrompts(["<b>mine</b>?"]);
  assert.ok(await button("Regenerate").isDisabled());

  await page.getByLabel("Auto-generate").check();
  await page.getByLabel("Dynamic").check();
  await page.getByLabel("Rule set").selectOption("coins.yaml");
  await type("Runs", "3");
  await page.getByRole("alert").getByText("only 2 different conditions for 3 runs").waitFor();
  await type("Runs", "2");
  const sides = new Set(conditions("--rules", "coins.yaml", "--seed", "3", "--count", "30"));
  await hasPrompts([...sides].map((side) => `${side}?`));
  assert.equal(await page.getByRole("alert").count(), 0);
  await page.getByLabel("Rule set").selectOption("broken.yaml");
  await page.getByRole("alert").getByText("broken.yaml:2:1:").waitFor();
});

test("images arrive one by one, can be cancelled, and go on from there", async (t) => {
  const tab = await openWithServer(t, ["draw", "draw", "draw", "hang"]);
  const { page, folder, button, type, images, conditions, sent } = tab;
  await type("Seed", "40");
  await type("Runs", "3");
  await type("Batch size", "2");
  await page.getByLabel("Dynamic").check();
  await button("Generate 6 images").dblclick();
  await page.getByText("Making: 3 of 6 images").waitFor();
  await eventually(async () => assert.equal((await sent()).length, 4));
  await page.reload();
  await button("Cancel").press("Enter");
  await page.getByText("Cancelled: 3 of 6 images").waitFor();
  assert.equal(await images.count(), 3);

  await button("Generate 6 images").press("Enter");
  await page.getByText("Made 6 images").waitFor();
  const drawn = conditions("--seed", "40", "--count", "3");
  const expected = (numbers) =>
    numbers.map((n) => [`${drawn[Math.floor(n / 2)]}, goblin in a tavern`, 40 + n]);
  assert.deepEqual(await sent(), expected([0, 1, 2, 3, 3, 4, 5]));
  await eventually(async () => {
    const shown = await images.evaluateAll((all) => all.map((one) => [one.alt, one.naturalWidth]));
    assert.deepEqual(
      shown,
      expected([0, 1, 2, 3, 4, 5]).map(([prompt]) => [prompt, 96]),
    );
  });
  const saved = await page.getByText(/^gallery\//).textContent();
  assert.equal(fs.readdirSync(path.join(folder, saved)).length, 12);
});

test("the keyboard reaches it all, and a server's words stay text", async (t) => {
  const { page, button, images, sent } = await openWithServer(t, ["refuse"]);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await button("Generate 1 image").press("Enter");
  await page.getByRole("alert").getByText("the <b>sampler</b> is unknown").waitFor();

  await press(...Array(6).fill("Tab"), "Control+a");
  await page.keyboard.type("one-eyed");
  await press(...Array(4).fill("Tab"), "ArrowUp", ...Array(10).fill("Shift+Tab"), "Enter");
  await page.getByText("Made 2 images").waitFor();
  assert.equal(await page.getByRole("alert").count(), 0);
  const prompts = (await sent()).slice(1).map(([prompt]) => prompt);
  assert.deepEqual(prompts, Array(2).fill("one-eyed, goblin in a tavern"));

  const opened = page.waitForEvent("popup");
  await images.first().locator("..").press("Enter");
  const whole = (await opened).locator("img");
  await eventually(async () => assert.equal(await whole.evaluate((one) => one.naturalWidth), 96));
});
