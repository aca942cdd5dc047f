// Starts Chromium, and serves a folder to it.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { preview } from "../../packages/npm/node_modules/vite/dist/node/index.js";

export const root = fileURLToPath(new URL("../..", import.meta.url));

export function launch() {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  // SwiftShader runs WebGL, but is far too slow to paint the page as well.
  const args = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-gpu-compositing",
    "--disable-quic",
  ];
  return chromium.launch({ executablePath, args });
}

/** On a free port of this machine. */
export async function serve(folder) {
  const server = await preview({
    configFile: false,
    logLevel: "silent",
    root: folder,
    build: { outDir: folder },
    preview: { host: "127.0.0.1", port: 0 },
  });
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}

/** A page that waits long, since the machine may be busy, and notes whatever goes wrong in `page.problems`. */
export async function newPage(browser, options) {
  const page = await browser.newPage(options);
  page.setDefaultTimeout(120_000);
  page.problems = [];
  page.on("pageerror", (error) => page.problems.push(error.message));
  page.on("console", (message) => {
    const isProblem = message.type() === "error" || /GL_INVALID|INVALID_(ENUM|VALUE|OPERATION)/.test(message.text());
    if (isProblem && !message.location().url.endsWith("favicon.ico")) page.problems.push(message.text());
  });
  return page;
}

/** Leaves a screenshot for a person to look at. */
export function keep(name, png) {
  mkdirSync(join(root, "target/web"), { recursive: true });
  writeFileSync(join(root, "target/web", `${name}.png`), png);
}

/** Opens a Vite build with its clock stopped at one second, and gives a PNG of its canvas once that is drawn. */
export async function canvasOfBuild(browser, folder) {
  const server = await serve(folder);
  const page = await newPage(browser);
  try {
    await page.addInitScript(() => {
      performance.now = () => 1000;
      const request = requestAnimationFrame;
      globalThis.requestAnimationFrame = (callback) =>
        request((time) => {
          callback(time + 1000);
          if (globalThis.hasDrawn) globalThis.png ??= document.querySelector("canvas").toDataURL();
        });
      const { prototype } = WebGL2RenderingContext;
      for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
        const draw = prototype[name];
        prototype[name] = function (...given) {
          globalThis.hasDrawn = true;
          draw.apply(this, given);
        };
      }
    });
    const failed = new Promise((_, reject) => page.once("pageerror", reject));
    await Promise.race([
      failed,
      page.goto(server.url).then(() => page.waitForFunction("globalThis.png", null, { polling: 100 })),
    ]);
    if (page.problems.length > 0) throw new Error(page.problems.join("\n"));
    return Buffer.from((await page.evaluate("png")).split(",")[1], "base64");
  } finally {
    await page.close();
    await server.close();
  }
}
