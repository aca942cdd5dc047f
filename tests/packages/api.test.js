import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { gzipSync } from "node:zlib";
import { PNG } from "pngjs";
import { entryPoints, link, render, Spv2slError, translate } from "spv2sl";
import { loadGlslCompiler } from "spv2sl/glsl";
import { fixture, folder, load, native, root, TARGETS } from "./support.js";

const memories = [];
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(module, imports) {
    super(module, imports);
    if (imports.host) memories.push(this.exports.memory);
  }
};

const tint = load("tint.frag.spv");
const glsl = await loadGlslCompiler();
const compile = (text) => glsl.compile(`#version 450\n${text}`, { stage: "fragment" }).module;
const refused = (code, words) => (error) => {
  assert.ok(error instanceof Spv2slError, error);
  assert.deepEqual([error.code, error.diagnostic.code], [code, code], error.message);
  assert.match(error.message, words);
  assert.ok(error.diagnostic.help);
  return true;
};

test("the translator is under 400 kB gzipped", () => {
  const size = gzipSync(readFileSync("node_modules/spv2sl/dist/translate.wasm")).length;
  assert.ok(size < 400_000, `${size} bytes`);
});

test("the package has the native tool's version", () => {
  const { version } = JSON.parse(readFileSync("node_modules/spv2sl/package.json"));
  assert.equal(native(["--version"]).stdout, `spv2sl ${version}\n`);
});

test("the renderer is not loaded to translate", () => {
  translate(tint, { target: "es300" });
  assert.equal(memories.length, 1);
});

test("a module is bytes in any wrapping", () => {
  const expected = translate(tint, { target: "es300" });
  const copy = new Uint8Array(tint);
  const unaligned = new Uint8Array([0, ...tint, 0]).subarray(1, -1);
  for (const module of [copy.buffer, new Uint32Array(copy.buffer), unaligned, Buffer.from(tint).swap32()]) {
    assert.deepEqual(translate(module, { target: "WebGL2", entry: undefined }), expected);
  }
});

test("names are clean unless the options say otherwise", () => {
  for (const names of [undefined, "source"]) {
    const { stdout } = native([fixture("camera.vert.spv"), "-t", "es300", "--names", names ?? "clean"]);
    assert.equal(translate(load("camera.vert.spv"), { target: "es300", names }).source, stdout);
  }
});

test("entry points are listed, and both stages of one module link", () => {
  const both = load("both.spv");
  assert.deepEqual(
    entryPoints(both).map(({ stage }) => stage),
    ["vertex", "fragment"],
  );
  const { vertex, fragment } = link(both, both, { target: "es100" });
  assert.deepEqual([vertex.reflection.stage, fragment.reflection.stage], ["vertex", "fragment"]);
  assert.match(vertex.source, /gl_Position/);
});

test("a mistake throws with its code, and the next call works", () => {
  const expected = translate(tint, { target: "sksl" });
  for (const [module, options, code, words] of [
    [load("hills.vert.spv"), { target: "sksl" }, "target-lacks", /vertex/],
    [load("loops.g.spv"), { target: "es100", denyWarnings: true }, "capped-loop", /loops\.frag:\d+/],
    [tint.subarray(0, 200), { target: "sksl" }, "invalid-module", /./],
    [load("tint.frag"), { target: "sksl" }, "not-spirv", /GLSL/],
    ["tint.frag.spv", { target: "sksl" }, "not-spirv", /String/],
    [undefined, { target: "sksl" }, "not-spirv", /Undefined/],
    [Buffer.concat([tint], 65 << 20), { target: "sksl" }, "limit", /64 MiB/],
    [tint, undefined, "bad-option", /not an object/],
    [tint, {}, "bad-option", /`target` is missing/],
    [tint, { target: "sksl", flip_y: true }, "bad-option", /did you mean `flipY`/],
    [tint, { target: "sksl", maxIterations: Number.NaN }, "bad-option", /maxIterations/],
    [tint, { target: "sksl", rename: new Map([["a", "b"]]) }, "bad-option", /`rename` is a Map/],
    [tint, { target: "sksl", spec: { NOTHING: 1 } }, "bad-option", /NOTHING/],
  ]) {
    assert.throws(() => translate(module, options), refused(code, words));
    assert.deepEqual(translate(tint, { target: "sksl" }), expected);
  }
});

test("the next call works after a trap", () => {
  const expected = translate(tint, { target: "es100" });
  const before = memories.length;
  new Uint8Array(memories.at(-1).buffer).fill(0xff);
  assert.throws(() => translate(tint, { target: "es100" }), refused("internal", /went wrong/));
  assert.deepEqual(translate(tint, { target: "es100" }), expected);
  assert.equal(memories.length, before + 1);
});

test("ten thousand calls leak nothing", () => {
  const [vertex, fragment] = [load("hills.vert.spv"), load("hills.frag.spv")];
  const round = (index) => {
    translate(tint, { target: TARGETS[index % 5] });
    link(vertex, fragment, { target: "es100" });
    entryPoints(vertex);
    assert.throws(() => translate(tint.subarray(0, 200), { target: "es100" }));
  };
  for (let index = 0; index < 100; index++) round(index);
  const state = () => [memories.length, memories.at(-1).buffer.byteLength];
  const before = state();
  for (let index = 0; index < 10_000; index++) round(index);
  assert.deepEqual(state(), before);
});

test("deep and long shaders end as they do natively", () => {
  const calls = Array.from({ length: 3000 }, (_, at) => `float f${at + 1}(float x) { return f${at}(x) + x; }`);
  const bodies = [
    ["", `${"if (v > 0.5) { v = sin(v);".repeat(900)}${"}".repeat(900)}`],
    ["", "v = v * v + 0.5;\n".repeat(20_000)],
    [`float f0(float x) { return x; }\n${calls.join("\n")}`, "v = f3000(v);"],
  ];
  for (const [functions, body] of bodies) {
    const main = `void main() { float v = gl_FragCoord.x; ${body} color = vec4(v); }`;
    const cwd = folder({ "a.frag": `#version 450\nlayout(location = 0) out vec4 color;\n${functions}\n${main}` });
    execFileSync("glslangValidator", ["-V", "a.frag", "-o", "a.spv"], { cwd });
    for (const target of ["es100", "sksl"]) {
      const { status, stdout, stderr } = native(["a.spv", "-t", target, "--message-format", "json"], { cwd });
      const call = () => translate(readFileSync(join(cwd, "a.spv")), { target, names: "source" });
      if (status === 0) assert.equal(call().source, stdout);
      else assert.throws(call, refused(JSON.parse(stderr).code, /./));
    }
  }
});

test("render takes numbers, members, typed arrays and pictures", async () => {
  const module = compile(`
    struct Lamp { vec2 glow; bool on; };
    layout(binding = 0) uniform Scene { Lamp lamps[2]; mat2 turn; float unset; };
    layout(binding = 1) uniform sampler2D photo;
    layout(location = 0) out vec4 color;
    void main() {
      color = vec4(lamps[1].on ? lamps[1].glow.y : 0.0, turn[1].x + unset, texelFetch(photo, ivec2(gl_FragCoord), 0).b, 1);
    }`);
  const inputs = {
    lamps: [
      { glow: [0, 0], on: false },
      { glow: [0, 0.2], on: true },
    ],
    turn: new Float32Array([0, 0, 0.4, 0]),
    photo: { width: 2, height: 1, data: new Uint8Array([0, 0, 7, 255, 0, 0, 9, 255]) },
  };
  for (const target of [undefined, "es100"]) {
    const picture = await render(module, { width: 2, height: 1, inputs, target });
    assert.deepEqual([...picture.data], [51, 102, 7, 255, 51, 102, 9, 255]);
    assert.match(picture.missingInputs.join(), /unset/);
  }
  await assert.rejects(render(module, { inputs: { lamp: 1 } }), refused("bad-option", /lamp/));
  await assert.rejects(render(module, { inputs: { photo: "a.png" } }), refused("bad-option", /photo/));
  await assert.rejects(render(module, { width: 1.5 }), refused("bad-option", /width/));
  await assert.rejects(render(module, { width: 9000 }), refused("limit", /8192/));
  await assert.rejects(render(module, { size: 4 }), refused("bad-option", /size/));
});

test("render draws what the native tool draws", async () => {
  const path = join(root, "shaders/examples/nebula.frag.spv");
  const cwd = folder();
  native(["render", path, "--size", "24x16", "--set", "time=1.5", "--set", "resolution=24,16", "-o", "a.png"], { cwd });
  const picture = await render(readFileSync(path), {
    width: 24,
    height: 16,
    inputs: { time: 1.5, resolution: [24, 16] },
  });
  assert.deepEqual([...picture.data], [...PNG.sync.read(readFileSync(join(cwd, "a.png"))).data]);
  assert.ok(new Set(picture.data).size > 20);
});
