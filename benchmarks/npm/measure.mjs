// Usage: node measure.mjs TARBALL NATIVE_TOOL FOLDER, from the repository's root.
// Times are processor time, of all threads, which other work on the machine disturbs least.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

const RUNS = 7;
const DIST = resolve("packages/npm/dist");
const SMALL = "shaders/examples/julia.frag.spv";
const [tarball = "", native = "", folder = ""] = process.argv.slice(2);
const { translate, render } = await import(pathToFileURL(join(DIST, "node.js")).href);

/** @param {() => number | Promise<number>} measure */
async function median(measure) {
  const times = [];
  for (let run = 0; run < RUNS; run++) times.push(await measure());
  return `${times.sort((a, b) => a - b)[RUNS >> 1]?.toFixed(0)} ms`;
}

/** @param {() => unknown} work */
async function callTime(work) {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** @param {(out: string) => string[]} command */
function processTime(command) {
  const out = mkdtempSync(join(tmpdir(), "spv2sl-"));
  // A batch exits with 1 if any module is refused.
  const script = 'TIMEFORMAT="%3U %3S"; { time "$@" >/dev/null 2>&1; } 2>&1; (($? < 2))';
  const env = { ...process.env, RAYON_NUM_THREADS: "1", LC_ALL: "C" };
  const printed = execFileSync("bash", ["-c", script, "bash", ...command(out)], { encoding: "utf8", env });
  rmSync(out, { recursive: true });
  return 1000 * printed.split(" ").reduce((sum, seconds) => sum + Number(seconds), 0);
}

console.log(`tarball: ${readFileSync(tarball).length} bytes`);
for (const name of ["translate.wasm", "render.wasm", "cli/cli.wasm"]) {
  const bytes = readFileSync(join(DIST, name));
  console.log(`${name}: ${bytes.length} bytes, ${gzipSync(bytes).length} gzipped`);
}

const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".spv"));
const modules = names.map((name) => readFileSync(join(folder, name)));
const small = readFileSync(SMALL);
function translateAll() {
  for (const module of modules) {
    try {
      translate(module, { target: "es300", names: "source" });
    } catch (error) {
      if (Object(error).name !== "Spv2slError") throw error;
    }
  }
}

const first = await callTime(() => translate(small, { target: "es300" }));
console.log(`translate(), the first call, with loading: ${first.toFixed(0)} ms`);
console.log(`translate(), ${modules.length} modules: ${await median(() => callTime(translateAll))}`);
for (const tool of [[native], [process.execPath, join(DIST, "cli/main.js")]]) {
  const one = await median(() => processTime(() => [...tool, SMALL, "-t", "es300"]));
  const all = await median(() => processTime((out) => [...tool, folder, "-t", "es300", "--reflect", "--out-dir", out]));
  console.log(`${tool.at(-1)}: one module ${one}, ${modules.length} modules ${all}`);
}

const inputs = { resolution: [256, 256], time: 1 };
console.log(`render(): ${await median(() => callTime(() => render(small, { inputs })))}`);
const drawing = [native, "render", SMALL, "--size", "256x256", "--set", "resolution=256,256", "--set", "time=1", "-o"];
console.log(`${native} render: ${await median(() => processTime((out) => [...drawing, join(out, "a.png")]))}`);
