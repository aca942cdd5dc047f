import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import CanvasKitInit from "canvaskit-wasm";
import { chromium } from "playwright-core";
import { canvasOfBuild, launch } from "../web/browser.js";
import { follow } from "./follow.js";

const root = fileURLToPath(new URL("../..", import.meta.url));
const kept = join(root, "target/guides");
const kit = await CanvasKitInit();

/** Keeps a PNG for a person to look at, and returns a function that asserts the colour of one of its pixels. */
function picture(name, png) {
  mkdirSync(kept, { recursive: true });
  writeFileSync(join(kept, name), png);
  const image = kit.MakeImageFromEncoded(png);
  const { ColorType, AlphaType, ColorSpace } = kit;
  const format = { colorType: ColorType.RGBA_8888, alphaType: AlphaType.Unpremul, colorSpace: ColorSpace.SRGB };
  return (x, y, expected) => {
    const found = [...image.readPixels(x, y, { width: 1, height: 1, ...format })];
    assert.ok(
      expected.every((level, channel) => Math.abs(level - found[channel]) <= 4),
      `${name} has ${found} at ${x}, ${y}, not ${expected}`,
    );
  };
}

async function screenshotOfFirstFrame(file) {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader"] });
  try {
    const page = await browser.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await page.addInitScript("requestAnimationFrame = () => 0");
    await page.goto(pathToFileURL(file).href);
    const png = await page.screenshot({ clip: { x: 8, y: 8, width: 400, height: 400 } });
    assert.deepEqual(errors, []);
    return png;
  } finally {
    await browser.close();
  }
}

const checks = {
  async "web.md"(guide, folder) {
    follow(guide, folder);
    const browser = await launch();
    const png = await canvasOfBuild(browser, join(folder, "dist")).finally(() => browser.close());
    const expect = picture("web.png", png);
    expect(256, 100, [248, 137, 75]);
    expect(256, 178, [79, 44, 24]);
    expect(0, 511, [13, 7, 4]);
  },

  async "webgl.md"(guide, folder) {
    follow(guide, folder);
    const strict = ["--noEmit", "--strict", "--target", "es2022", "--module", "preserve"];
    execFileSync("tsc", [...strict, "main.ts"], { cwd: folder, stdio: "inherit" });
    const expect = picture("webgl.png", await screenshotOfFirstFrame(join(folder, "index.html")));
    expect(200, 200, [85, 77, 68]);
    expect(200, 47, [229, 12, 10]);
    expect(20, 20, [255, 255, 255]);
  },

  "canvaskit.md"(guide, folder) {
    follow(guide, folder);
    const expect = picture("canvaskit.png", readFileSync(join(folder, "ripple.png")));
    const [blue, yellow] = [
      [30, 60, 120],
      [250, 200, 80],
    ];
    expect(25, 25, blue);
    expect(75, 25, yellow);
    expect(375, 375, blue);
    // On a yellow square, but the ripple fetches it from the blue one to its left.
    expect(250, 227, blue);
  },

  "android.md"(guide, folder) {
    follow(guide, folder);
    const main = `import android.graphics.*
      fun main() {
        val photo = Bitmap.createBitmap(4, 4, Bitmap.Config.ARGB_8888)
        com.example.effects.Vignetted(photo).draw(Canvas(photo))
      }`;
    writeFileSync(join(folder, "Main.kt"), main);
    const sources = [join(root, "tests/bindings/native/Android.kt"), "Vignette.kt", "Vignetted.kt", "Main.kt"];
    execFileSync("kotlinc", ["-Werror", ...sources, "-d", "classes"], { cwd: folder, stdio: "inherit" });
    execFileSync("kotlin", ["-classpath", "classes", "MainKt"], { cwd: folder, stdio: "inherit" });
  },

  "build-rs.md"(guide, folder) {
    const env = { CARGO_TARGET_DIR: join(kept, "cargo") };
    follow(guide, folder, { env });
    execFileSync("cargo", ["clippy", "--quiet", "--", "-Dwarnings"], { cwd: folder, env: { ...process.env, ...env } });
  },

  "snapshot-testing.md"(guide, folder) {
    const diff = join(folder, "shaders/__snapshots__/__diffs__/ball.dusk.png");
    let expect;
    follow(guide, folder, { afterFailure: () => (expect = picture("snapshot-diff.png", readFileSync(diff))) });
    // On the dark side of the new ball, and beyond the old one.
    const [x, y] = [28, 64];
    expect(x, y, [0, 0, 0, 0]);
    expect(132 + x, y, [51, 26, 10]);
    expect(264 + x, y, [255, 255, 0]);
    assert.match(readFileSync(join(folder, "report.html"), "utf8"), /--accept ball</);
    assert.ok(!existsSync(diff));
  },
};

for (const name of readdirSync(join(root, "docs/guides"))) {
  test(name, async (t) => {
    const folder = mkdtempSync(join(tmpdir(), "spv2sl-guide-"));
    t.after(() => rmSync(folder, { recursive: true }));
    await checks[name](join(root, "docs/guides", name), folder);
  });
}
