// Prints how long the studio takes to draw a change, from the key to the browser's next picture.
import fs from "node:fs";
import { data, openStudio } from "../tests/studio/studio.mjs";

const scene = `version: 1
environment: [{name: hall, mesh: hall.glb}]
pools:
  goods: [{builtin: crate}, {builtin: drum}]
  staff: [{person: {preset: adults, poses: [stand, walk], body: BODY}}]
zones:
  hall: {box: {min: [-6.85, -10.3, -1], max: [6.85, 10.3, 3]}}
populations:
  - {name: goods, pool: goods, zone: hall, ground: [hall/Ground*], count: 60}
  - {name: staff, pool: staff, zone: hall, count: 10, domain: navmesh}
`;

const [body] = process.argv.slice(2);
const files = {
  "hall.glb": fs.readFileSync(`${data}/scenes/warehouse/warehouse_env.glb`),
  "scene.yaml": scene.replace("BODY", body),
};
const options = body === "makehuman" ? ["--assets", `${data}/makehuman`] : [];
let close;
const { page } = await openStudio({ after: (end) => (close = end) }, { files, options });
await page.getByText("60 of 60").waitFor();
await page.getByRole("button", { name: "goods goods in hall" }).click();
const seconds = [];
for (let count = 59; count > 50; count--) {
  await page.waitForTimeout(1500);
  const start = performance.now();
  await page.getByLabel("count", { exact: true }).press("ArrowDown");
  await page.waitForFunction(
    (text) => document.body.innerText.includes(text),
    `${count} of ${count}`,
  );
  await page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    // Reading a pixel waits until all is drawn.
    const gl = document.querySelector("canvas").getContext("webgl2");
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  });
  seconds.push((performance.now() - start) / 1000);
}
await close();
console.log(JSON.stringify(seconds));
