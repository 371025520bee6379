// Starts the built program's studio in a new folder, and opens its page in Chromium.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
const program = process.env.POPULACE_PROGRAM ?? path.join(root, "build/populace");
// No test may find this machine's own MakeHuman library.
const env = { ...process.env, POPULACE_ASSETS: "" };

export const data = process.env.POPULACE_TEST_DATA ?? path.join(root, "../shared");
/** The options of a test that needs the outside test data. */
export const needsData = {
  skip: !fs.existsSync(data) && "needs the outside test data; see docs/development.md",
};

/**
 * `files` are written first, by name. All ends with the test, which fails if the page had an
 * uncaught error or asked any other server for anything.
 */
export async function openStudio(test, { files = {}, options = [], tab = "scene" } = {}) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "populace é "));
  const read = (name) => fs.readFileSync(path.join(folder, name), "utf8");
  const write = (name, bytes) => {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), bytes);
  };
  const populace = (...words) =>
    execFileSync(program, words, { cwd: folder, env, encoding: "utf8", stdio: "pipe" });
  for (const [name, bytes] of Object.entries(files)) write(name, bytes);

  const browser = await chromium.launch({
    executablePath: process.env.POPULACE_CHROMIUM ?? "/usr/bin/chromium",
    args: [
      "--enable-unsafe-swiftshader",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
  const server = spawn(program, ["studio", ...options], { cwd: folder, env });
  const faults = [];
  test.after(async () => {
    await browser.close();
    server.kill();
    fs.rmSync(folder, { recursive: true });
    assert.deepEqual(faults, []);
  });
  let complaint = "";
  server.stderr.on("data", (text) => (complaint += text));
  const [line] = await Promise.race([
    once(createInterface(server.stdout), "line"),
    once(server, "close"),
  ]);
  assert.equal(typeof line, "string", complaint);
  const address = new URL(/http:\S+/.exec(line)[0]);

  const page = await browser.newPage({ viewport: { width: 1400, height: 860 } });
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => {
    if (![address.origin, "null"].includes(new URL(request.url()).origin)) {
      faults.push(`asked for ${request.url()}`);
    }
  });
  await page.goto(`${address}#${tab}`);
  return { page, folder, read, write, populace, server };
}

/** Tries `check` until it stops throwing. */
export async function eventually(check) {
  for (const end = Date.now() + 60_000; ;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
      await new Promise((resume) => setTimeout(resume, 50));
    }
  }
}
