// The site's size, and the cost of a tick in Chromium against the native game's in the same run.
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { root, startSite, toroids } from "./browser.mjs";

const maxBytes = 6e6;
const maxRatio = 2;
const scenes = [
  ["campaign/12", "--runs=4"],
  ["endless", "--pilot=ace", "--seconds=90"],
  ["expedition", "--pilot=casual", "--seconds=300"],
  ["trials/armada", "--seconds=5"],
];

function meanTick(output) {
  const runs = output.trim().split("\n").map(JSON.parse);
  const total = (value) => runs.reduce((sum, run) => sum + value(run), 0);
  return total((run) => run.timing.tick_us_mean * run.ticks) / total((run) => run.ticks);
}

const folder = `${root}build/web`;
const sizes = readdirSync(folder).map((name) => gzipSync(readFileSync(`${folder}/${name}`)).length);
const bytes = sizes.reduce((sum, size) => sum + size);
console.log(`The site, each file gzipped: ${(bytes / 1e6).toFixed(2)} MB`);
if (bytes > maxBytes) process.exitCode = 1;

const site = await startSite();
try {
  const page = await site.browser.newPage();
  await page.goto(`${site.url}THIRD_PARTY_NOTICES.txt`);
  await page.addScriptTag({ url: "toroids.js" });
  await page.evaluate(async () => {
    window.lines = [];
    window.program = await createToroids({ print: (line) => window.lines.push(line) });
  });
  const inBrowser = (words) =>
    page.evaluate((all) => {
      window.program.callMain(all);
      return window.lines.splice(0).join("\n");
    }, words);

  // The two take turns, and the best of three counts. That leaves out the browser's compiling.
  for (const scene of scenes) {
    let [native, wasm] = [Infinity, Infinity];
    for (let round = 0; round < 3; ++round) {
      native = Math.min(native, meanTick(toroids("sim", "--no-mods", ...scene)));
      wasm = Math.min(wasm, meanTick(await inBrowser(["sim", ...scene])));
    }
    const ratio = wasm / native;
    console.log(
      `${scene[0]}: ${native.toFixed(1)} µs native, ${wasm.toFixed(1)} µs wasm, ratio ${ratio.toFixed(2)}`,
    );
    if (!(ratio <= maxRatio)) process.exitCode = 1;
  }
} finally {
  await site.stop();
}
if (process.exitCode)
  console.error(`The limits are ${maxBytes / 1e6} MB and a ratio of ${maxRatio}.`);
