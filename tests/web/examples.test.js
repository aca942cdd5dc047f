// Builds each example as a user would: from the tarball, in an empty folder outside the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import CanvasKitInit from "canvaskit-wasm";
import { canvasOfBuild, keep, launch, root } from "./browser.js";

const SIDE = 400;
const SECONDS = 1;
const examples = join(root, "packages/npm/examples");
const folder = mkdtempSync(join(tmpdir(), "spv2sl-examples-"));
const run = (command, words, cwd) => execFileSync(command, words, { cwd, stdio: ["ignore", "inherit", "inherit"] });

const { devDependencies: versions } = JSON.parse(readFileSync(join(root, "packages/npm/package.json"), "utf8"));
const engines = ["vite", "typescript", "three", "@types/three", "pixi.js", "canvaskit-wasm"].map(
  (it) => `${it}@${versions[it]}`,
);
writeFileSync(join(folder, "package.json"), "{}");
run(
  "npm",
  [
    "install",
    "--ignore-scripts",
    "--prefer-offline",
    "--no-audit",
    "--loglevel=error",
    process.env.SPV2SL_TARBALL,
    ...engines,
  ],
  folder,
);

const kit = await CanvasKitInit();
const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const mix = (from, to, share) => from.map((level, channel) => level + (to[channel] - level) * share);
const clamp = (number, low, high) => Math.min(Math.max(number, low), high);

/** What each example must show at `u, v` from the top left, worked out apart from its shader. Nothing at an edge. */
const PICTURES = {
  webgl(u, v) {
    const palette = [
      [30, 20, 90],
      [240, 80, 150],
      [255, 220, 140],
    ];
    const wave = 0.5 + 0.5 * Math.sin(24 * Math.hypot(u - 0.4, v - 0.3) - 2 * SECONDS);
    const at = clamp(3 * wave - 0.5, 0, 1.9999);
    return mix(palette[Math.floor(at)], palette[Math.floor(at) + 1], at % 1);
  },

  three(u, v) {
    const [x, y] = [(2 * u - 1) / 0.8, (1 - 2 * v) / 0.8];
    if (Math.hypot(x, y) > 0.97) return Math.hypot(x, y) > 1.01 ? [0, 0, 0] : undefined;
    const facing =
      (x * Math.sin(SECONDS) + 0.6 * y + Math.sqrt(1 - x * x - y * y)) / Math.hypot(Math.sin(SECONDS), 0.6, 1);
    return mix([51, 25.5, 127.5], [255, 178.5, 102], Math.max(facing, 0));
  },

  pixi(u, v) {
    const cell = [u + 0.02 * Math.sin(14 * v + 2 * SECONDS), v + 0.02 * Math.sin(14 * u + 2 * SECONDS)].map((it) =>
      clamp(8 * it, 0.1, 7.9),
    );
    if (cell.some((it) => Math.abs(it - Math.round(it)) < 0.02)) return undefined;
    return (Math.floor(cell[0]) + Math.floor(cell[1])) % 2 ? [250, 200, 80] : [30, 60, 120];
  },

  canvaskit(u, v) {
    const glow = (x, y) => 255 * Math.exp(-Math.hypot(u - x, v - y) / (0.25 + 0.1 * Math.sin(SECONDS)));
    return [
      [1, 0.3],
      [0.5, 0.4],
      [0.2, 1],
    ].map(([warm, cool]) => Math.min(warm * glow(0.3, 0.3) + cool * glow(0.7, 0.6), 255));
  },
};

function assertPicture(png, expectedAt) {
  const format = {
    colorType: kit.ColorType.RGBA_8888,
    alphaType: kit.AlphaType.Unpremul,
    colorSpace: kit.ColorSpace.SRGB,
  };
  const pixels = kit.MakeImageFromEncoded(png).readPixels(0, 0, { width: SIDE, height: SIDE, ...format });
  let compared = 0;
  for (let at = 0; at < SIDE * SIDE; at++) {
    const [x, y] = [at % SIDE, Math.floor(at / SIDE)];
    const expected = expectedAt((x + 0.5) / SIDE, (y + 0.5) / SIDE);
    if (!expected) continue;
    compared++;
    const found = pixels.subarray(4 * at, 4 * at + 3);
    if (expected.some((level, channel) => Math.abs(level - found[channel]) > 3))
      assert.fail(`${found} at ${x}, ${y}, not ${expected}`);
  }
  assert.ok(compared > 0.9 * SIDE * SIDE);
}

/** As files, or as the base64 that a bundler makes of a small one. */
function webAssemblyIn(dist) {
  const files = readdirSync(dist, { recursive: true }).map((name) => join(dist, name));
  const contents = files.filter((file) => statSync(file).isFile()).map((file) => readFileSync(file));
  return contents.filter((bytes) => bytes.includes("\0asm") || bytes.includes("AGFzbQ"));
}

const names = readdirSync(examples).filter((name) => statSync(join(examples, name)).isDirectory());
for (const name of names) {
  test(`the ${name} example draws its picture, with none of our WebAssembly`, async () => {
    const project = join(folder, name);
    cpSync(join(examples, name), project, { recursive: true });
    run(join(folder, "node_modules/.bin/vite"), ["build", "--logLevel", "error"], project);

    const engineOwn =
      name === "canvaskit" ? [readFileSync(join(folder, "node_modules/canvaskit-wasm/bin/canvaskit.wasm"))] : [];
    const lengths = (files) => files.map((bytes) => bytes.length);
    assert.deepEqual(lengths(webAssemblyIn(join(project, "dist"))), lengths(engineOwn));

    const png = await canvasOfBuild(browser, join(project, "dist"));
    keep(`example-${name}`, png);
    assertPicture(png, PICTURES[name]);
  });
}

test("the examples pass the type checker, and a wrong uniform does not", () => {
  const wrong = `import { createProgram } from "spv2sl/webgl";
    import rings from "./rings.frag";
    declare const gl: WebGL2RenderingContext;
    // @ts-expect-error
    createProgram(gl, rings).setUniforms({ centre: [0, 0] });
    // @ts-expect-error
    createProgram(gl, rings).setUniforms({ center: [0, 0, 0] });
    // @ts-expect-error
    createProgram(gl, rings).setTexture("pallet", new Uint8Array());`;
  writeFileSync(join(folder, "webgl/wrong.ts"), wrong);
  const sources = ["webgl/wrong.ts", ...names.flatMap((name) => [`${name}/main.ts`, `${name}/spv2sl.d.ts`])];
  const flags = "--noEmit --strict --skipLibCheck --target es2022 --module preserve --types vite/client".split(" ");
  run(join(folder, "node_modules/.bin/tsc"), [...flags, ...sources], folder);
});
