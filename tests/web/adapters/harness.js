// Builds and opens the page, and translates the shaders that the tests hand to it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { fileURLToPath } from "node:url";
import { link, translate } from "../../../packages/npm/dist/node.js";
import { build } from "../../../packages/npm/node_modules/vite/dist/node/index.js";
import { launch, newPage, serve } from "../browser.js";

export const TARGETS = {
  webgl1: "es100",
  webgl2: "es300",
  three: "es300",
  pixi: "es300",
  "canvaskit-cpu": "sksl",
  "canvaskit-gpu": "sksl",
  "plain arrays": "sksl",
};

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "spv2sl-adapters-"));
const npm = here("../../../packages/npm");
await build({
  configFile: false,
  logLevel: "error",
  root: here("."),
  resolve: {
    alias: [
      { find: /^spv2sl\/(.*)/, replacement: `${npm}/dist/adapters/$1.js` },
      { find: /^three$/, replacement: `${npm}/node_modules/three/build/three.module.js` },
      { find: /^pixi\.js$/, replacement: `${npm}/node_modules/pixi.js/lib/index.mjs` },
    ],
  },
  build: { outDir: join(folder, "page"), minify: false, emptyOutDir: true },
});
const server = await serve(join(folder, "page"));
const browser = await launch();
after(async () => {
  await browser.close();
  await server.close();
  rmSync(folder, { recursive: true });
});
const page = await newPage(browser);
await page.goto(server.url);
await page.waitForFunction(() => globalThis.ready);
afterEach(() => assert.deepEqual(page.problems.splice(0), []));

export function compile(glsl, stage = "frag", flag = "-V") {
  writeFileSync(join(folder, `shader.${stage}`), glsl.startsWith("#version") ? glsl : `#version 460\n${glsl}`);
  execFileSync("glslangValidator", [flag, `shader.${stage}`, "-o", "shader.spv"], { cwd: folder, encoding: "utf8" });
  return readFileSync(join(folder, "shader.spv"));
}

export const COLOR = "layout(location = 0) out vec4 color;";
export const fragment = (consumer, glsl, options) =>
  translate(compile(`layout(location = 0) in vec2 uv; ${COLOR} ${glsl}`), { target: TARGETS[consumer], ...options });
export const linked = (consumer, vertex, glsl, options) =>
  link(compile(vertex, "vert"), compile(`${COLOR} ${glsl}`), { target: TARGETS[consumer], ...options });

/** Runs `work(consumer, shader, argument)` in the page. */
export function inPage(consumer, shader, work, argument) {
  return page.evaluate(`(${work})(consumers[${JSON.stringify(consumer)}], ...${JSON.stringify([shader, argument])})`);
}
export const redsOf = (row) => row.map(([red]) => red);
