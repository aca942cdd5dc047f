// Serves jobs in one Chromium page. Usage: node chromium.js SwiftShader|llvmpipe
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { serve } from "./serve.js";

const DRIVERS = {
  SwiftShader: { flags: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"] },
  llvmpipe: {
    flags: ["--use-gl=angle", "--use-angle=gles-egl", "--ignore-gpu-blocklist", "--enable-gpu"],
    env: { EGL_PLATFORM: "surfaceless", LIBGL_ALWAYS_SOFTWARE: "1" },
  },
};
const driver = process.argv[2];
const { resolve } = createRequire(import.meta.url);

const executablePath = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);
if (!executablePath) throw new Error("chromium is not on PATH");
const browser = await chromium.launch({
  executablePath,
  args: [...DRIVERS[driver].flags, "--disable-quic"],
  env: { ...process.env, ...DRIVERS[driver].env },
});

const page = await browser.newPage();
for (const script of ["page.js", "webgl.js", "canvaskit.js"]) {
  await page.addScriptTag({ path: fileURLToPath(new URL(script, import.meta.url)) });
}
await page.evaluate((name) => globalThis.requireDriver(name), driver);
await page.addScriptTag({ path: resolve("canvaskit-wasm/bin/canvaskit.js") });
await page.evaluate(
  (wasm) => globalThis.loadCanvasKit(wasm),
  readFileSync(resolve("canvaskit-wasm/bin/canvaskit.wasm"), "base64"),
);

await serve((request) => page.evaluate((text) => globalThis.answer(text), request));
await browser.close();
