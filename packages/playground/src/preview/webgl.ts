import { createProgram } from "spv2sl/webgl";
import type { Consumer } from "./consumer";
import { setMesh } from "./mesh";

export function startWebGl(canvas: HTMLCanvasElement, api: "webgl" | "webgl2"): Consumer {
  const gl = canvas.getContext(api, { preserveDrawingBuffer: true }) as WebGLRenderingContext | null;
  if (!gl) throw new Error(`this browser offers no WebGL ${api === "webgl" ? 1 : 2}`);
  gl.enable(gl.DEPTH_TEST);
  gl.depthFunc(gl.LEQUAL);
  return {
    load({ vertex, fragment }, mesh) {
      const program = createProgram(gl, vertex ? { vertex, fragment } : fragment);
      if (vertex) setMesh(program, vertex.reflection.inputs, mesh);
      let hasDrawn = false;
      return {
        setUniforms: (values) => program.setUniforms(values),
        setTexture: (name, data, options) => program.setTexture(name, data, options),
        draw() {
          gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
          program.draw();
          // Asking waits for the GPU, so only the first draw does.
          if (!hasDrawn && gl.getError() === gl.INVALID_OPERATION) {
            throw new Error("a canvas shows only a floating-point colour at location 0, and this shader writes none");
          }
          hasDrawn = true;
        },
        dispose: () => program.dispose(),
      };
    },
    dispose: () => gl.getExtension("WEBGL_lose_context")?.loseContext(),
  };
}
