import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import test from "node:test";
import { link, translate } from "spv2sl";
import spv2sl from "spv2sl/vite";
import { build, createLogger, createServer } from "vite";
import { launch, open } from "./chromium.js";
import { folder, load, root as repository, tree } from "./support.js";

const GLOW = `#version 450
#include "lib/shade.glsl"
layout(constant_id = 0) const float GAIN = 1.0;
layout(binding = 0) uniform Look { vec3 tint; float time; };
layout(binding = 1) uniform sampler2D photo;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void main() {
    color = texture(photo, uv) * vec4(shade(tint), time) * GAIN;
}
`;
const SHADE = "vec3 shade(vec3 c) {\n    return c * 0.25;\n}\n";
const QUAD = `#version 450
layout(location = 0) in vec2 position;
layout(location = 0) out vec2 place;
void main() { place = position; gl_Position = vec4(position, 0, 1); }
`;
const WGSL = `struct Look { tint: vec4f }
@group(0) @binding(0) var<uniform> look: Look;
@vertex fn place(@location(0) position: vec2f) -> @builtin(position) vec4f { return vec4f(position, 0, 1); }
@fragment fn paint() -> @location(0) vec4f {
  return look.tint;
}
`;
const WRITES = "#version 450\nlayout(binding = 0) buffer B { int n; };\nvoid main() {\n\n    atomicAdd(n, 1);\n}\n";
const WGSL_WRITES = `@group(0) @binding(1) var<storage, read_write> n: atomic<u32>;
${WGSL.replace("return look", "atomicAdd(&n, 1u); return look")}`;
const SHADERS = { "src/glow.frag": GLOW, "src/lib/shade.glsl": SHADE, "src/quad.vert": QUAD, "src/both.wgsl": WGSL };

const settings = (root, options) => ({ root, configFile: false, logLevel: "silent", plugins: [spv2sl(options)] });

/** Builds a library of these imports, and gives what each is. */
async function imported(specifiers, files, options) {
  const main = specifiers.map((name, at) => `export { default as s${at} } from ${JSON.stringify(name)};\n`).join("");
  const root = folder({ ...SHADERS, ...files, "src/main.js": main });
  await build({
    ...settings(root, options),
    build: { lib: { entry: "src/main.js", formats: ["es"], fileName: "out" } },
  });
  const built = await import(join(root, "dist/out.js"));
  return specifiers.map((_, at) => built[`s${at}`]);
}

test("a module gives what the API gives", async () => {
  const [vertex, fragment] = [load("hills.vert.spv"), load("hills.frag.spv")];
  const [shader, program] = await imported(
    ["./b.SPV?target=es100&minify", "./b.SPV?link=./a.spv"],
    { "src/a.spv": vertex, "src/b.SPV": fragment },
    { flipY: true },
  );
  assert.deepEqual(shader, translate(fragment, { target: "es100", minify: true, flipY: true }));
  assert.deepEqual(program, link(vertex, fragment, { target: "es300", flipY: true }));
});

test("GLSL and WGSL are compiled, with the query's options over the plugin's", async () => {
  const [plain, skia, program, staged, wgsl, text] = await imported(
    [
      "./glow.frag",
      "./glow.frag?target=sksl&spec.GAIN=2.5&rename.time=clock",
      "./quad.vert?link=./glow.frag",
      "./a b+c/other.glsl?stage=frag",
      "./both.wgsl?link",
      "./glow.frag?raw",
    ],
    { "src/a b+c/other.glsl": GLOW },
    { target: "es100", skslKind: "shader", input: { uv: "coord" }, includePaths: ["src"] },
  );
  assert.match(plain.source, /^#version 100\n[\s\S]*0\.25/);
  assert.equal(staged.source, plain.source);
  assert.deepEqual(skia.reflection.uniforms.map(({ name }) => name).slice(0, 2), ["tint", "clock"]);
  assert.match(skia.source, /2\.5/);
  assert.equal(program.vertex.reflection.outputs[0].name, "uv");
  assert.match(wgsl.fragment.source, /tint/);
  assert.doesNotMatch(wgsl.vertex.source, /-/);
  assert.equal(text, GLOW);
});

test("a build fails at the shader's own line", async () => {
  for (const [specifier, files, expected] of [
    ["./glow.frag", { "src/lib/shade.glsl": SHADE.replace("c *", "d *") }, /lib\/shade\.glsl:2: 'd' : undeclared/],
    ["./a.frag", { "src/a.frag": WRITES }, /a\.frag:5: .*\[unsupported\]/],
    ["./quad.vert?link=./a.frag", { "src/a.frag": WRITES }, /a\.frag:5: /],
    ["./both.wgsl", { "src/both.wgsl": WGSL.replace("look.tint", "lok.tint") }, /both\.wgsl:5: .*lok/],
    ["./both.wgsl?stage=frag", { "src/both.wgsl": WGSL_WRITES }, /both\.wgsl:5: .*\[unsupported\]/],
    ["./quad.vert?link=./cut.spv", { "src/cut.spv": "cut" }, /cut\.spv: .*\[not-spirv\]/],
    ["./a.frag", { "src/a.frag": '#version 450\n#include "a.frag/b"' }, /a\.frag:2: .*cannot find/],
    ["./glow.frag?flipy", {}, /did you mean `flipY`/],
    ["./quad.vert?link=./lost.frag", {}, /cannot find \.\/lost\.frag/],
    ["./lib/shade.glsl", {}, /does not say which stage/],
    ["./a.frag", { "src/a.frag": Buffer.from(`\ufeff${GLOW}`, "utf16le") }, /not UTF-8/],
  ]) {
    await assert.rejects(imported([specifier], files), expected);
  }
});

test("a page's bundle has no WebAssembly, and no path of this machine", async () => {
  const loop = GLOW.replace("    color =", "    for (int i = 0; i < int(time); i++) color +=");
  const page = '<script type="module">import glow from "./src/glow.frag?target=es100"; console.log(glow);</script>';
  const root = folder({ ...SHADERS, "src/glow.frag": loop, "index.html": page });
  await build(settings(root));
  const files = tree(join(root, "dist"));
  assert.deepEqual(
    Object.keys(files).map((name) => name.split(".").pop()),
    ["js", "html"],
  );
  assert.match(Object.values(files)[0], /capped-loop/);
  assert.doesNotMatch(Object.values(files)[0], /WebAssembly|project-/);
});

test("TypeScript knows the uniforms, also after a run that saw only some shaders", async () => {
  const root = folder({
    ...SHADERS,
    "src/first.js": 'import glow from "./glow.frag"; console.log(glow);',
    "src/deep/second.js": 'import lit from "../quad.vert?link=../glow.frag"; console.log(lit);',
    "src/check.ts": `
      import type { TextureNameOf, UniformsOf } from "spv2sl";
      import glow, { source } from "./glow.frag";
      import lit from "./quad.vert?link=../glow.frag";
      export const text: string = source + glow.reflection.target + lit.vertex.source;
      export const right: UniformsOf<typeof glow> & UniformsOf<typeof lit> = { tint: [1, 0, 0], time: 2 };
      export const texture: TextureNameOf<typeof glow> = "photo";
      // @ts-expect-error
      export const short: UniformsOf<typeof glow> = { tint: [1, 0], time: 2 };
      // @ts-expect-error
      export const misspelt: UniformsOf<typeof lit> = { tint: [1, 0, 0], time: 2, tiem: 2 };
      // @ts-expect-error
      export const unknown: TextureNameOf<typeof glow> = "foto";`,
  });
  for (const input of ["src/first.js", "src/deep/second.js"]) {
    await build({ ...settings(root), build: { rollupOptions: { input: join(root, input) } } });
  }
  const flags = "--noEmit --strict --target es2022 --module esnext --moduleResolution bundler".split(" ");
  const tsc = resolve("node_modules/.bin/tsc");
  const { status, stdout } = spawnSync(tsc, [...flags, "src/check.ts", "src/spv2sl.d.ts"], {
    cwd: root,
    encoding: "utf8",
  });
  assert.equal(status, 0, stdout);
});

test("a file of the user's is not replaced by declarations", async () => {
  const root = folder({ ...SHADERS, "src/spv2sl.d.ts": "// mine" });
  await assert.rejects(build(settings(root)), /would overwrite/);
  assert.equal(readFileSync(join(root, "src/spv2sl.d.ts"), "utf8"), "// mine");
});

async function serve(t, root, server = {}) {
  const logged = [];
  const customLogger = {
    ...createLogger("silent"),
    warn: (text) => logged.push(text),
    error: (text) => logged.push(text),
  };
  const started = await createServer({
    ...settings(root),
    customLogger,
    server: { port: 0, host: "127.0.0.1", ...server },
  });
  t.after(() => started.close());
  await started.listen();
  return { url: started.resolvedUrls.local[0], client: started.environments.client, logged };
}

test("the server's scan for dependencies passes shaders by", async (t) => {
  const page = '<script type="module">import "./src/glow.frag"; import "spv2sl/webgl";</script>';
  const { client, logged } = await serve(t, folder({ ...SHADERS, "index.html": page }));
  await client.depsOptimizer.scanProcessing;
  const { discovered, optimized } = client.depsOptimizer.metadata;
  assert.deepEqual([logged, Object.keys({ ...discovered, ...optimized })], [[], ["spv2sl/webgl"]]);
});

test("the server reads only what `server.fs` allows", async (t) => {
  const root = folder({ ...SHADERS, "outside/a.frag": GLOW.replace("lib/", "../src/lib/") });
  const status = async ({ url }, path) => (await fetch(`${url}${path}&lang.js&import`)).status;
  const [wide, narrow] = [await serve(t, root), await serve(t, root, { fs: { allow: [join(root, "src")] } })];
  for (const path of ["outside/a.frag?minify", "src/quad.vert?link=../outside/a.frag"]) {
    assert.deepEqual([await status(wide, path), await status(narrow, path)], [200, 500]);
    assert.match(narrow.logged.pop(), /may not read .*outside/);
  }
});

test("edits reload, and a mistake shows in the overlay until it is mended", async (t) => {
  const root = folder({
    ...SHADERS,
    "src/é ü/glow.frag": GLOW.replace("lib/", "../lib/"),
    "index.html": '<pre></pre><script type="module" src="/src/main.js"></script>',
    "src/main.js": `import { fragment } from "./quad.vert?link=./é ü/glow.frag&target=es100";
      document.querySelector("pre").textContent = fragment.source;`,
  });
  const browser = await launch();
  t.after(() => browser.close());
  const page = await open(browser, (await serve(t, root)).url);
  const overlay = (text) => page.locator("vite-error-overlay .window", { hasText: text });
  const shown = (text) => page.locator("pre", { hasText: text });

  /** Saves again if nothing happens, as an edit can come before the page or the watcher listens. */
  async function edit(file, text, result) {
    for (let triesLeft = 30; ; triesLeft--) {
      writeFileSync(join(root, "src", file), text);
      try {
        return await result.waitFor({ timeout: 8000 });
      } catch (error) {
        if (!triesLeft) throw error;
        t.diagnostic(`saving ${file} again`);
      }
    }
  }

  await shown("0.25").waitFor();
  await edit("lib/shade.glsl", SHADE.replace("0.25", "0.75"), shown("0.75"));
  await edit("lib/shade.glsl", SHADE.replace("c *", "wrong *"), overlay("'wrong'"));
  assert.match(await page.locator("vite-error-overlay .file").innerText(), /lib\/shade\.glsl:2:4/);
  assert.match(await page.locator("vite-error-overlay .frame").innerText(), /2 \| +return wrong/);
  await page.screenshot({ path: join(repository, "target/npm/overlay.png") });
  await edit("é ü/glow.frag", WRITES, overlay(/glow\.frag:5: .*\[unsupported\]/));
  await edit("é ü/glow.frag", GLOW.replace("lib/shade", "later"), overlay("cannot find the included file later.glsl"));
  await edit("é ü/later.glsl", SHADE.replace("0.25", "0.125"), shown("0.125"));
  assert.equal(await page.locator("vite-error-overlay").count(), 0);
  assert.match(readFileSync(join(root, "src/spv2sl.d.ts"), "utf8"), /Program<\{ tint: /);
});
