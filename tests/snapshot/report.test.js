import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { Folder, root } from "./folder.js";

const ODD_NAME = `-<i id="x">it's &amp; $HOME`;
const ODD_LINE = `</td></table><script>document.title = "x"</script> &lt;`;
const CHECK = "spv2sl snapshot 'my shaders' --report report.html";

const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

/** A folder with a finding of every kind. */
function changed(t) {
  const folder = new Folder(t);
  const add = (module, name = module) => folder.copy(`tests/cli/shaders/${module}.spv`, `my shaders/${name}.spv`);
  for (const module of ["ball.vert", "ball.frag", "count.frag"]) add(module);
  for (const name of [ODD_NAME, "broken", "gone"]) add("tint.frag", name);
  folder.write("my shaders/snapshots.toml", 'programs.ball = { vertex = "ball.vert.spv", fragment = "ball.frag.spv" }');
  folder.write("my shaders/ball.json", '{"toward": [0.48, -0.6, -0.64]}');
  folder.write("my shaders/count.frag.json", '{"trips": 8}');
  folder.run("spv2sl snapshot 'my shaders' --update -t es100 --size 64 --check-lowered", 0);
  folder.patch("my shaders/ball.vert.spv", 0.875, 0.625);
  folder.patch(`my shaders/${ODD_NAME}.spv`, 0.75, 0.5);
  appendFileSync(folder.path(`my shaders/__snapshots__/${ODD_NAME}.es100.glsl`), `${ODD_LINE}\n`);
  folder.write("my shaders/broken.json", "{");
  rmSync(folder.path("my shaders/gone.spv"));
  add("tint.frag", "new");
  folder.run(`${CHECK} --max-iterations 1`, 1);
  return folder;
}

/** The test fails if the page throws, logs, or asks for another file. */
async function open(t, folder, options) {
  const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
  const [page, url, noise] = [await context.newPage(), pathToFileURL(folder.path("report.html")).href, []];
  page.on("pageerror", (error) => noise.push(error.message));
  page.on("console", (message) => noise.push(message.text()));
  page.on(
    "request",
    (request) => request.url() === url || request.url().startsWith("data:") || noise.push(request.url()),
  );
  t.after(async () => {
    await context.close();
    assert.deepEqual(noise, []);
  });
  await page.goto(url);
  return page;
}

const section = (page, name) => page.getByRole("region", { name, exact: true });

test("it shows every finding, and names and source stay text", async (t) => {
  const page = await open(t, changed(t));
  const names = [ODD_NAME, "ball", "broken", "count.frag", "new", "gone"];
  assert.deepEqual(await page.locator("h2").allTextContents(), names);
  assert.deepEqual(await page.locator("nav a span").allTextContents(), names);
  assert.equal(await page.title(), "Snapshots of my shaders");
  assert.equal(await page.locator("i, script").count(), 1);
  assert.ok((await section(page, ODD_NAME).locator(".deleted td").allTextContents()).includes(ODD_LINE));
  assert.deepEqual(await section(page, "ball").locator("mark").allTextContents(), ["0.875,", "0.625,"]);
  assert.match(await section(page, "broken").textContent(), /cannot read the inputs as JSON/);
  assert.match(await section(page, "count.frag").textContent(), /4096 of 4096 pixels differ/);
  const widths = await page.locator("img").evaluateAll((all) => all.map((picture) => picture.naturalWidth));
  assert.deepEqual([...new Set(widths)], [64]);
});

test("the slider wipes from new to old, by keys and by pointer", async (t) => {
  const page = await open(t, changed(t));
  const pictures = section(page, "ball").locator(".pictures").first();
  const [slider, box] = [pictures.getByRole("slider"), pictures.locator(".slider")];
  // Near the left edge: inside the old ball, and outside the new.
  const seen = async (picture) => {
    await picture.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await picture.boundingBox();
    const png = await page.screenshot({ clip: { x: x + width * 0.125, y: y + height / 2, width: 1, height: 1 } });
    return page.evaluate(async (bytes) => {
      const canvas = new OffscreenCanvas(1, 1).getContext("2d");
      canvas.drawImage(await createImageBitmap(new Blob([Uint8Array.from(bytes)])), 0, 0);
      const [red, , blue] = canvas.getImageData(0, 0, 1, 1).data;
      return red > blue ? "ball" : "background";
    }, Array.from(png));
  };
  assert.equal(await seen(pictures.getByAltText("Old")), "ball");
  assert.equal(await seen(pictures.getByAltText("New")), "background");
  await slider.press("Home");
  assert.equal(await seen(box), "background");
  await slider.press("End");
  assert.equal(await seen(box), "ball");
  await box.click({ position: { x: 1, y: 20 } });
  assert.equal(await seen(box), "background");
});

test("keys alone copy the command that accepts a change, and it does", async (t) => {
  const folder = changed(t);
  const page = await open(t, folder);
  for (const [keys, accepted] of [
    [["j", "j", "Tab", "Enter"], /3 updated, 5 changed/],
    [["k", "Tab", "Enter"], /3 updated, 2 changed/],
  ]) {
    for (const key of keys) await page.keyboard.press(key);
    await page.locator("button:focus", { hasText: "Copied" }).waitFor();
    // The broken module fails every run.
    assert.match(folder.run(await page.evaluate(() => navigator.clipboard.readText()), 1), accepted);
  }
  folder.run(CHECK, 1);
  await page.reload();
  assert.deepEqual(await page.locator("h2").allTextContents(), ["broken", "count.frag", "new", "gone"]);
});

test("it fits a wide window and a phone", async (t) => {
  const folder = changed(t);
  for (const [width, colorScheme] of [
    [1280, "light"],
    [360, "dark"],
  ]) {
    const page = await open(t, folder, { viewport: { width, height: 800 }, colorScheme });
    await page.screenshot({ path: join(root, `target/snapshot/report-${width}.png`), fullPage: true });
    for (const closed of await page.locator("details").all()) await closed.evaluate((it) => (it.open = true));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  }
});
