import startCanvasKit from "canvaskit-wasm";
import wasmUrl from "canvaskit-wasm/bin/canvaskit.wasm?url";
import { createEffect } from "spv2sl/skia";
import lamps from "./lamps.frag";

const kit = await startCanvasKit({ locateFile: () => wasmUrl });
const surface = kit.MakeWebGLCanvasSurface(document.querySelector("canvas") as HTMLCanvasElement);
if (!surface) throw new Error("Skia cannot draw on the canvas");

const effect = createEffect(kit, lamps).setSize(surface.width(), surface.height());
// Skia has no storage buffers. The adapter makes an image of the bytes that Vulkan would get.
effect.setTexture("lamps", new Float32Array([0.3, 0.3, 0, 0, 1, 0.5, 0.2, 0, 0.7, 0.6, 0, 0, 0.3, 0.4, 1, 0]));

const paint = new kit.Paint();
surface.requestAnimationFrame(function frame(canvas) {
  const shader = effect.setUniforms({ reach: 0.25 + 0.1 * Math.sin(performance.now() / 1000) }).makeShader();
  paint.setShader(shader);
  canvas.drawPaint(paint);
  shader.delete();
  surface.requestAnimationFrame(frame);
});
