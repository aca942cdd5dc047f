// Times pairs of effects on CanvasKit's GPU back end, in Chromium on SwiftShader. versus.py sends the request.
const { execSync } = require("node:child_process");
const { readFileSync } = require("node:fs");
const { createRequire } = require("node:module");

const fromTests = createRequire(`${__dirname}/../../tests/`);

/** @typedef {{ source: string, uniforms: Record<string, number[]>, children: string[] }} Effect */

/**
 * Runs in the page.
 * @param {string[]} texts
 */
async function measure([request, wasm]) {
  /** @type {{ pairs: Effect[][], side: number, rounds: number, texture: { side: number, texels: number[] } }} */
  const { pairs, side, rounds, texture } = JSON.parse(request);
  const kit = await Reflect.get(
    globalThis,
    "CanvasKitInit",
  )({ locateFile: () => `data:application/wasm;base64,${wasm}` });
  /** @param {number} size */
  const info = (size) => ({
    width: size,
    height: size,
    colorType: kit.ColorType.RGBA_8888,
    alphaType: kit.AlphaType.Premul,
    colorSpace: kit.ColorSpace.SRGB,
  });
  const context = kit.MakeWebGLContext(kit.GetWebGLContext(document.createElement("canvas")));
  const canvas = kit.MakeRenderTarget(context, info(side)).getCanvas();
  const image = kit.MakeImage(info(texture.side), new Uint8Array(texture.texels), 4 * texture.side);
  const child = image.makeShaderOptions(
    kit.TileMode.Clamp,
    kit.TileMode.Clamp,
    kit.FilterMode.Linear,
    kit.MipmapMode.None,
  );

  /** @param {Effect} effect */
  function paintOf({ source, uniforms, children }) {
    const paint = new kit.Paint();
    const [numbers, shaders] = [Object.values(uniforms).flat(), children.map(() => child)];
    paint.setShader(kit.RuntimeEffect.Make(source).makeShaderWithChildren(numbers, shaders));
    paint.setBlendMode(kit.BlendMode.Src);
    return paint;
  }

  /** @param {unknown} paint */
  function frameTime(paint) {
    const start = performance.now();
    canvas.drawPaint(paint);
    // Reading a pixel waits for the frame.
    canvas.readPixels(0, 0, info(1));
    return performance.now() - start;
  }

  /** @param {unknown} paint */
  function picture(paint) {
    canvas.clear(kit.TRANSPARENT);
    canvas.drawPaint(paint);
    return Array.from(canvas.readPixels(0, 0, info(side)), (byte) => byte.toString(16).padStart(2, "0")).join("");
  }

  const timings = pairs.map((pair) => {
    const paints = pair.map(paintOf);
    // First, because it also compiles them.
    const pixels = paints.map(picture);
    const times = Array.from({ length: rounds }, () => paints.map(frameTime));
    return { pixels, best_ms: paints.map((_, index) => Math.min(...times.map((round) => round[index]))) };
  });
  return JSON.stringify(timings);
}

async function main() {
  const browser = await fromTests("playwright-core").chromium.launch({
    executablePath: execSync("command -v chromium", { encoding: "utf8" }).trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
  const page = await browser.newPage();
  await page.addScriptTag({ path: fromTests.resolve("canvaskit-wasm/bin/canvaskit.js") });
  const wasm = readFileSync(fromTests.resolve("canvaskit-wasm/bin/canvaskit.wasm"), "base64");
  console.log(await page.evaluate(measure, [readFileSync(0, "utf8"), wasm]));
  await browser.close();
}

main();
