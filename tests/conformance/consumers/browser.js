// Serves jobs from standard input in one Chromium page. src/job.rs describes a job.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const TIME_LIMIT_MS = 30_000;
const { resolve } = createRequire(import.meta.url);

const executablePath = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);
if (!executablePath) throw new Error("chromium is not on PATH");
const browser = await chromium.launch({
  executablePath,
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
});

const page = await browser.newPage();
for (const script of ["webgl.js", "canvaskit.js"]) {
  await page.addScriptTag({ path: fileURLToPath(new URL(script, import.meta.url)) });
}
await page.addScriptTag({ path: resolve("canvaskit-wasm/bin/canvaskit.js") });
await page.evaluate(
  (wasm) => globalThis.loadCanvasKit(wasm),
  readFileSync(resolve("canvaskit-wasm/bin/canvaskit.wasm"), "base64"),
);

// Runs in the page. Text crosses into it much faster than objects do.
function draw(request) {
  const { consumer, job } = JSON.parse(request);
  try {
    const outputs = globalThis[consumer.startsWith("webgl") ? "drawInWebGl" : "drawInCanvasKit"](consumer, job);
    return JSON.stringify({ outputs });
  } catch (error) {
    // Anything but a complaint about the job may have left the page broken.
    if (!(error instanceof globalThis.Rejection)) throw error;
    return JSON.stringify({ error: error.message });
  }
}

await page.evaluate(() => {
  globalThis.Rejection = class extends Error {};
});
for await (const request of createInterface({ input: process.stdin })) {
  const timer = setTimeout(() => {
    throw new Error(`the draw took more than ${TIME_LIMIT_MS} ms`);
  }, TIME_LIMIT_MS);
  console.log(await page.evaluate(draw, request));
  clearTimeout(timer);
}
await browser.close();
