import startCanvasKit, { type CanvasKit, type Paint } from "canvaskit-wasm";
import packedWasm from "canvaskit-wasm/bin/canvaskit.wasm?packed";
import { createEffect } from "spv2sl/skia";
import { unpack } from "../unpack";
import type { Consumer } from "./consumer";

let loading: Promise<CanvasKit> | undefined;

async function load(): Promise<CanvasKit> {
  const url = await unpack(packedWasm, "application/wasm");
  return startCanvasKit({ locateFile: () => url }).finally(() => URL.revokeObjectURL(url));
}

/** On Skia's GPU back end, or without WebGL 2 on its CPU back end. */
export async function startSkia(canvas: HTMLCanvasElement): Promise<Consumer> {
  loading ??= load();
  const kit = await loading;
  const { width, height } = canvas;
  const handle = kit.GetWebGLContext(canvas, { majorVersion: 2, preserveDrawingBuffer: 1 });
  const gpu = handle ? kit.MakeWebGLContext(handle) : null;
  const surface = gpu
    ? kit.MakeOnScreenGLSurface(gpu, width, height, kit.ColorSpace.SRGB)
    : kit.MakeSWCanvasSurface(canvas);
  if (!surface) throw new Error("Skia cannot draw in this browser");

  const fill = (prepare: (paint: Paint) => { delete(): void }[]) => {
    const paint = new kit.Paint();
    const made = prepare(paint);
    surface.getCanvas().drawPaint(paint);
    for (const object of [paint, ...made]) object.delete();
  };
  const withGradient = (paint: Paint, end: number[], colors: Float32Array[]) => {
    const shader = kit.Shader.MakeLinearGradient([0, 0], end, colors, null, kit.TileMode.Clamp);
    paint.setShader(shader);
    return shader;
  };

  return {
    load({ fragment }) {
      if (!gpu && fragment.reflection.target === "sksl300")
        throw new Error("sksl300 needs WebGL 2, which this browser lacks");
      const effect = createEffect(kit, fragment).setSize(width, height);
      const drawShader = () =>
        fill((paint) => {
          const shader = effect.makeShader();
          paint.setShader(shader);
          return [shader];
        });
      const drawBlender = () => {
        fill((paint) => [withGradient(paint, [0, height], [kit.BLUE, kit.WHITE])]);
        fill((paint) => {
          const blender = effect.makeBlender();
          paint.setBlender(blender);
          return [blender, withGradient(paint, [width, 0], [kit.RED, kit.YELLOW])];
        });
      };
      return {
        setUniforms: (values) => effect.setUniforms(values),
        setTexture: (name, data, options) => effect.setTexture(name, data, options),
        draw() {
          surface.getCanvas().clear(kit.TRANSPARENT);
          (fragment.reflection.sksl_kind === "blender" ? drawBlender : drawShader)();
          surface.flush();
        },
        dispose: () => effect.dispose(),
      };
    },
    dispose() {
      surface.dispose();
      gpu?.delete();
      if (handle) kit.deleteContext(handle);
      canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext();
    },
  };
}
