// Drives the playground in Chromium, as its one command serves it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach, test } from "node:test";
import { pathToFileURL } from "node:url";
import { loadGlslCompiler } from "../../packages/npm/dist/glsl/node.js";
import { render, translate } from "../../packages/npm/dist/node.js";
import { keep, launch, newPage, root } from "./browser.js";
import { linkTo, User } from "./playground/user.js";

const TARGETS = ["es300", "es100", "sksl", "agsl", "sksl300"];

const server = spawn(join(root, "packages/playground/serve"), ["--host", "127.0.0.1", "--port", "0"], {
  stdio: ["ignore", "pipe", "inherit"],
  env: { ...process.env, NO_COLOR: "1" },
});
process.on("exit", () => server.kill());
let url;
for await (const line of createInterface(server.stdout)) {
  [url] = /http:\S+/.exec(line) ?? [];
  if (url) break;
}
assert.ok(url, "the playground was not served");

const folder = mkdtempSync(join(tmpdir(), "spv2sl-playground-"));
const browser = await launch();
after(async () => {
  await browser.close();
  server.kill();
  await once(server, "exit");
  rmSync(folder, { recursive: true });
});

/** With reduced motion the clock stands at 0. */
async function visit(address, options) {
  const usual = { viewport: { width: 1440, height: 860 }, reducedMotion: "reduce", colorScheme: "dark" };
  const page = await newPage(browser, { ...usual, permissions: ["clipboard-read", "clipboard-write"], ...options });
  page.requested = [];
  page.on("request", (request) => /^(data|blob):/.test(request.url()) || page.requested.push(request.url()));
  await page.goto(address);
  const user = new User(page);
  await user.settle();
  return user;
}

const user = await visit(url);
const { page } = user;
keep("playground-wide", await page.screenshot());
afterEach(() => assert.deepEqual(page.problems.splice(0), []));

const compiler = await loadGlslCompiler();
const compile = (glsl, stage = "fragment") => compiler.compile(glsl, { stage }).module;
const shader = (body, declarations = "") =>
  `#version 450\nlayout(location = 0) in vec2 uv;\nlayout(location = 0) out vec4 color;\n${declarations}\nvoid main() {\n${body}\n}\n`;
const flat = (red) => shader(`color = vec4(${red}, 0, 0, 255) / 255.0;`);

function shareThatDiffers(found, expected) {
  assert.equal(found.length, expected.length);
  return found.filter((level, at) => Math.abs(level - expected[at]) > 4).length / found.length;
}

test("every target draws what the SPIR-V draws, and shows the package's source and reflection", async () => {
  const glsl = shader(
    "color = vec4(uv.x, gl_FragCoord.y / resolution.y, float((uint(uv.y * 8.0) ^ 5u) & 7u) / 8.0, 1);",
    "layout(binding = 0) uniform Frame { vec2 resolution; };",
  );
  const expected = await render(compile(glsl), { width: 128, height: 128, inputs: { resolution: [128, 128] } });
  await user.start(flat(0));
  await user.type(glsl);
  for (const target of TARGETS) {
    await user.target(target);
    assert.equal(shareThatDiffers(await user.pixels(), expected.data), 0, target);
    const isWebGl = target.startsWith("es");
    const { source, reflection } = translate(compile(glsl), { target, flipY: isWebGl, clipDepth: isWebGl });
    assert.equal(await user.copy("Copy"), source);
    assert.deepEqual(await user.download("Download"), {
      name: `shader.frag.${target}${isWebGl ? ".glsl" : ""}`,
      text: source,
    });
    await user.choose("JSON");
    assert.deepEqual(JSON.parse((await user.download("Download")).text), reflection);
    await user.choose("Source");
  }
  await user.choose("Reflection");
  assert.match(
    await page.getByRole("table", { name: "Uniforms" }).innerText(),
    /uv_size\s+vec2\s+2\s+added: input size/,
  );
  await user.choose("Source");
});

test("every example draws the same in WebGL 2 and in Skia", async () => {
  await user.start(flat(0));
  const names = await page
    .getByLabel("Examples")
    .locator("option:enabled")
    .evaluateAll((all) => all.map((it) => it.value));
  assert.ok(names.length >= 14);
  const pictures = {};
  for (const target of ["es300", "sksl"]) {
    await user.target(target);
    for (const name of names) {
      await user.set("Examples", name);
      assert.doesNotMatch(await user.diagnostics.innerText(), /Error/, `${name} in ${target}`);
      assert.equal(await page.getByRole("alert").count(), 0, `${name} in ${target}`);
      const pixels = await user.pixels();
      pictures[name] ??= pixels;
      assert.ok(new Set(pixels).size > 12, `${name} is blank in ${target}`);
      // Skia has no vertex stage, and its derivatives differ along edges.
      if (name !== "globe") assert.ok(shareThatDiffers(pixels, pictures[name]) < 0.06, name);
    }
  }
});

test("options reach the translator, and a wrong one is named", async () => {
  await user.start(shader("color = vec4(RED, 0, 0, 255) / 255.0;", "layout(constant_id = 0) const int RED = 1;"));
  await user.showOptions(true);
  await user.set("Constants", "RED = 77");
  assert.deepEqual(await user.colorAt(), [77, 0, 0]);
  await user.set("Rename", "uv=place");
  await user.set("Precision", "mediump");
  await user.set("Omit the #version line", true);
  assert.match(await user.copy("Copy"), /^precision mediump float;.*in vec2 place;/s);
  assert.deepEqual(await user.colorAt(), [77, 0, 0]);
  assert.equal(
    await user.copy("Copy the import for Vite"),
    'import shader from "./shader.frag?target=es300&flipY&clipDepth&omitVersion&precision=mediump&spec.RED=77&rename.uv=place";',
  );
  await user.set("Constants", "BLUE=1");
  assert.match(await user.diagnostics.innerText(), /bad-option.*BLUE/s);
  await user.showOptions(false);
});

test("mistakes, warnings and refusals stand at their lines, and the last good picture stays", async () => {
  await user.start(flat(9));
  const mistaken = shader("color = vec4(1);\ncolor.r = missing;");
  await user.type(mistaken);
  assert.deepEqual(await user.markedLines("error"), ["color.r = missing;"]);
  assert.deepEqual(await user.colorAt(), [9, 0, 0]);
  assert.ok(await page.getByRole("button", { name: "Copy", exact: true }).isDisabled());
  assert.equal(await user.source(), mistaken);
  keep("playground-error", await page.screenshot());

  await user.press("shader.frag:7");
  await page.keyboard.press("Shift+Home");
  await page.keyboard.type("color.r = 0.2;");
  await user.settle();
  assert.deepEqual(await user.markedLines("error"), []);
  assert.deepEqual(await user.colorAt(), [51, 255, 255]);

  const loop = "while (color.r < uv.x) color.r += 0.1;";
  await user.type(shader(`color = vec4(0, 0, 0, 1);\n${loop}`));
  await user.target("es100");
  assert.match(await user.diagnostics.innerText(), /capped-loop/);
  assert.deepEqual(await user.markedLines("warning"), [loop]);

  await user.type(shader("color = vec4(1);\nsink.x = 1.0;", "layout(binding = 0) buffer Sink { float x; } sink;"));
  assert.deepEqual(await user.markedLines("error"), ["sink.x = 1.0;"]);
});

for (const target of ["es300", "es100", "sksl"]) {
  test(`the controls set uniforms, textures and buffers in ${target}`, async () => {
    const declarations = `layout(binding = 0) uniform Look { vec3 tint; float constructor; int steps; mat2 turn; vec2 pointer; };
      layout(binding = 1) uniform sampler2DArray pages;
      layout(binding = 2) readonly buffer Words { int all[]; } words;`;
    const body = `color = vec4(tint, 1);
      if (uv.x > 0.25) color.rgb = vec3(constructor, float(steps + words.all[1]) / 255.0, turn[1].x);
      if (uv.x > 0.5) color = texture(pages, vec3(uv, 2));
      if (uv.x > 0.75) color.rgb = vec3(step(0.6, pointer), 0);`;
    await user.start(shader(body, declarations), { target });
    await user.set("tint picker", "#336699");
    await user.set("constructor", "0.2");
    await page.getByLabel("steps slider").press("ArrowRight");
    await user.set("turn", "1, 0, 0.4, 1");
    await user.set("turn", "1, 0, oops");
    assert.equal(await page.getByRole("textbox", { name: "turn" }).getAttribute("aria-invalid"), "true");
    await user.set("words", "0 40");
    await user.set("words number type", "int");
    await user.set("pages picture", "gradient");
    await page.getByRole("img", { name: "What the shader draws" }).hover({ position: { x: 350, y: 10 } });
    await user.settle();
    const found = await Promise.all([16, 48, 80, 112].map((x) => user.colorAt(x, 10)));
    assert.deepEqual(found, [
      [51, 102, 153],
      [51, 42, 102],
      [160, 20, 100],
      [255, 0, 0],
    ]);
  });
}

test("a picture of one's own becomes the texture", async () => {
  await user.start(flat(200));
  const png = await page.locator("canvas").evaluate((canvas) => canvas.toDataURL().split(",")[1]);
  await user.type(shader("color = texture(image, uv);", "layout(binding = 0) uniform sampler2D image;"));
  await user.drop({ "broken.png": "no picture" }, "broken.png was not opened: this browser cannot read it");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), user.press("Picture…")]);
  await chooser.setFiles({ name: "red.png", mimeType: "image/png", buffer: Buffer.from(png, "base64") });
  await page.getByRole("option", { name: "your picture" }).waitFor({ state: "attached" });
  await user.settle();
  assert.deepEqual(await user.colorAt(), [200, 0, 0]);
});

test("the clock plays, pauses and rewinds", async () => {
  await user.start(
    shader("color = vec4(min(time, 1.0), 0, 0, 1);", "layout(binding = 0) uniform Frame { float time; };"),
  );
  await user.press("Play");
  while ((await user.colorAt())[0] === 0) await user.settle();
  // On a busy machine it may have paused itself.
  await page.getByRole("button", { name: "Pause" }).evaluateAll((buttons) => buttons[0]?.click());
  await user.press("Rewind");
  assert.deepEqual(await user.colorAt(), [0, 0, 0]);
});

test("a module opens in front of the GLSL, and its entry points can be chosen", async () => {
  for (const [entry, red] of [
    ["dim", 10],
    ["bright", 250],
  ]) {
    writeFileSync(join(folder, "it.frag"), flat(red));
    execFileSync(
      "glslangValidator",
      ["-V", "it.frag", "-e", entry, "--source-entrypoint", "main", "-o", `${entry}.spv`],
      { cwd: folder },
    );
  }
  execFileSync("spirv-link", ["dim.spv", "bright.spv", "-o", "both.spv"], { cwd: folder });
  await user.start(flat(1));
  await user.drop({ "BOTH.SPV": readFileSync(join(folder, "both.spv")) }, "Opened BOTH.SPV");
  assert.deepEqual(await user.colorAt(), [10, 0, 0]);
  await user.set("Entry point", "bright");
  assert.deepEqual(await user.colorAt(), [250, 0, 0]);
  keep("playground-module", await page.screenshot());
  await user.press("Back to your GLSL");
  assert.equal(await user.source(), flat(1));
  assert.deepEqual(await user.colorAt(), [1, 0, 0]);
});

test("two stages are linked and drawn, and a mismatch is named", async () => {
  const vertex = (
    type,
  ) => `#version 450\nlayout(location = 0) in vec2 position;\nlayout(location = 0) out ${type} other;
    void main() { gl_Position = vec4(0.5 * position - 0.5, 0, 1); other = ${type}(0.2); }`;
  await user.start(flat(1), { mesh: "square" });
  await user.drop(
    { "a.frag": shader("color = vec4(uv, 0, 1);"), "a.vert.spv": compile(vertex("vec2"), "vertex") },
    "Opened a.frag and",
  );
  for (const target of ["es100", "es300"]) {
    await user.target(target);
    assert.deepEqual(
      [await user.colorAt(32, 32), await user.colorAt(32, 96)],
      [
        [51, 51, 0],
        [0, 0, 0],
      ],
    );
  }
  await user.drop({ "b.vert": vertex("float") }, "Opened b.vert");
  assert.match(await user.diagnostics.innerText(), /Error.*location 0/s);
  assert.match(await user.output.innerText(), /gl_Position/);
  await user.press("Remove");
  assert.deepEqual(await user.colorAt(127, 127), [254, 254, 0]);
});

test("a wrong file is named, and leaves the source and the picture as they were", async () => {
  await user.start(flat(5));
  const wrong = {
    "cut.spv": [compile(flat(1)).subarray(0, 22), /was not opened/],
    "empty.spv": ["", /was not opened/],
    "text.spv": [flat(1), /was not opened/],
    "notes.txt": ["Buy milk", /neither SPIR-V nor GLSL/],
    "wide.frag": [Buffer.from(`\ufeff${flat(1)}`, "utf16le"), /not UTF-8/],
    "photo.png": ["", /this shader has no texture/],
  };
  for (const [name, [content, expected]] of Object.entries(wrong)) await user.drop({ [name]: content }, expected);
  await user.drop({ "a.frag": flat(1), "b.frag": flat(2) }, /b.frag was not opened: it is a second fragment shader/);
  assert.equal(await user.source(), flat(5));
  assert.deepEqual(await user.colorAt(), [5, 0, 0]);
});

test("what replaces the source can be undone, by the notice or by going back", async () => {
  await user.start(flat(1));
  await user.type(flat(2));
  await user.drop({ "Windows.FRAG": `\ufeff${flat(3).replaceAll("\n", "\r\n")}` }, "Opened Windows.FRAG");
  assert.equal(await user.source(), flat(3));
  assert.deepEqual(await user.colorAt(), [3, 0, 0]);
  await page.getByLabel("Examples").selectOption("globe");
  await user.press("Undo");
  assert.equal(await user.source(), flat(3));
  for (const _ of ["Undo", "globe", "Windows.FRAG"]) await page.goBack();
  await user.settle();
  assert.equal(await user.source(), flat(2));
});

test("a loop that never ends is not drawn, and a lost context comes back", async () => {
  await user.start(flat(4));
  await user.type(shader("color = vec4(1);\nfor (int i = 0; i < 9; i) color.r += uv.x;"));
  assert.match(await page.getByRole("alert").innerText(), /may never end/);
  await user.type(flat(6));
  await page
    .locator("canvas")
    .evaluate((canvas) => canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  await user.press("Try again");
  assert.deepEqual(await user.colorAt(), [6, 0, 0]);
});

test("what the consumer cannot run is said, and the source still shows", async () => {
  const glsl =
    "#version 450\nlayout(location = 0) in vec4 given;\nlayout(location = 0) out vec4 color;\nvoid main() { color = given.bgra; }";
  await user.start(glsl, { target: "sksl", options: { skslKind: "color-filter" } });
  assert.match(await page.getByRole("alert").innerText(), /CanvasKit cannot make a colour filter/);
  assert.match(await user.output.innerText(), /main/);
  await user.start(glsl, { target: "sksl", options: { skslKind: "blender" } });
  assert.equal(await page.getByRole("alert").count(), 0);
  assert.deepEqual(await user.colorAt(0, 0), [0, 1, 255]);
});

test("thousands of uniforms leave the page usable", async () => {
  const declarations = `struct Lamp { float power; };
    layout(binding = 0) uniform Many { Lamp lamps[1000]; };
    layout(binding = 1) uniform Long { vec4 table[1000]; };`;
  await user.start(shader("color = vec4(lamps[999].power * 0.4, table[999].x * 0.8, 0, 1);", declarations));
  assert.deepEqual(await user.colorAt(), [51, 102, 0]);
  assert.equal(await page.getByRole("slider").count(), 100);
  assert.ok(await page.getByText("901 more have no control").isVisible());
});

test("names and text stay text", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  await user.start(`#version 450\n#error ${markup}\n`, { name: markup });
  assert.match(await user.diagnostics.innerText(), /<img src=x onerror=alert\(1\)>\.frag:2/);
  const name = "x".repeat(markup.length);
  const module = Buffer.from(
    compile(shader(`color = vec4(${name});`, `layout(constant_id = 0) const float ${name} = 1.0;`)),
  );
  for (let at = module.indexOf(name); at >= 0; at = module.indexOf(name)) module.write(markup, at);
  await user.drop({ [`${markup}.spv`]: module }, `Opened ${markup}.spv`);
  await user.choose("Reflection");
  await page.getByRole("cell", { name: markup }).waitFor();
  await page.getByRole("heading", { name: markup }).waitFor();
  assert.equal(await page.locator("img[src=x]").count(), 0);
  await user.choose("Source");
});

test("a link carries the state to another browser, and a damaged one harms nothing", async () => {
  const glsl = shader(
    "color = vec4(level, 0, 0, 1); // größer ✓",
    "layout(binding = 0) uniform Look { float level; };",
  );
  await user.start(flat(1));
  await user.type(glsl);
  await user.target("es100");
  await user.set("level", "0.8");
  const link = await user.copy("Copy link");

  const friend = await visit(link);
  assert.equal(await friend.source(), glsl);
  assert.ok(await friend.page.getByRole("radio", { name: "WebGL 1" }).isChecked());
  assert.deepEqual(await friend.colorAt(), [204, 0, 0]);
  await friend.type(flat(8));
  await friend.page.waitForFunction((link) => location.href !== link, link);
  await friend.page.reload();
  await friend.settle();
  assert.equal(await friend.source(), flat(8));
  await friend.page.close();

  for (const hash of [
    new URL(link).hash.slice(0, 60),
    "#%%",
    linkTo({ fragment: { glsl: 7 } }),
    linkTo({ fragment: { glsl }, size: 1e6 }),
  ]) {
    await user.follow(hash);
    assert.match(await user.notice.innerText(), /link is damaged/);
    await user.press("Dismiss");
  }
  assert.equal(await user.source(), glsl);
});

test("a link is followed even if the page saves itself at that moment", async () => {
  await user.start(flat(1));
  await page.evaluate(
    (hash) => {
      const saved = location.href;
      location.hash = hash;
      history.replaceState(null, "", saved);
      return new Promise((resolve) => addEventListener("hashchange", () => resolve(), { once: true }));
    },
    linkTo({ fragment: { glsl: flat(2) }, size: 128 }),
  );
  await user.settle();
  assert.deepEqual(await user.colorAt(), [2, 0, 0]);
});

test("the keyboard reaches everything, and no editor traps it", async () => {
  await user.start(shader("color = vec4(level);", "layout(binding = 0) uniform Look { float level; };"));
  await page.getByLabel("Examples").focus();
  const reached = [];
  for (let step = 0; step < 20; step++) {
    await page.keyboard.press("Tab");
    const snapshot = await page.locator(":focus").ariaSnapshot();
    reached.push(/"([^"]*)"|text: (\w+)/.exec(snapshot)?.slice(1).join(""));
    if (reached.at(-1) === "level") break;
  }
  const expected = [
    "Open…",
    "Copy link",
    "Fragment shader",
    "WebGL 2 es300",
    "Options",
    "Source",
    "Copy",
    "Download",
    "Translated source",
    "Size",
    "level slider",
    "level",
  ];
  assert.deepEqual([...new Set(reached.filter((name) => expected.includes(name)))], expected);
  await page.getByRole("radio", { name: "WebGL 2" }).press("ArrowRight");
  await user.settle();
  assert.match(await user.output.innerText(), /gl_FragColor/);
});

test("it is one file, which works from disk with no network, on a narrow screen", async () => {
  const built = join(root, "target/playground");
  assert.deepEqual(readdirSync(built), ["index.html"]);
  const file = pathToFileURL(join(built, "index.html")).href;
  const phone = await visit(file, {
    offline: true,
    viewport: { width: 340, height: 700 },
    colorScheme: "light",
    hasTouch: true,
  });
  keep("playground-narrow", await phone.page.screenshot());
  await phone.start(flat(1));
  await phone.type(flat(30));
  await phone.target("sksl");
  assert.deepEqual(await phone.colorAt(), [30, 0, 0]);
  await phone.set("Examples", "globe");
  await phone.target("es300");
  await phone.showOptions(true);
  await phone.choose("Vertex");
  const cutOff = await phone.page
    .locator("button, select, input, textarea, canvas")
    .evaluateAll((all) =>
      all.filter((it) => it.getBoundingClientRect().right > innerWidth - 8).map((it) => it.outerHTML),
    );
  assert.deepEqual(cutOff, []);
  assert.equal(await phone.page.evaluate(() => document.documentElement.scrollWidth), 340);
  keep("playground-narrow-whole", await phone.page.screenshot({ fullPage: true }));
  assert.deepEqual([phone.page.requested, phone.page.problems], [[file], []]);
  await phone.page.close();
});
