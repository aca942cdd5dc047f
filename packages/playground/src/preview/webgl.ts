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
      return {
        setUniforms: (values) => program.setUniforms(values),
        setTexture: (name, data, options) => program.setTexture(name, data, options),
        draw() {
          gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
          program.draw();
          if (gl.getError() === gl.INVALID_OPERATION)
            throw new Error("WebGL cannot draw this shader's outputs on a canvas");
        },
        dispose: () => program.dispose(),
      };
    },
    dispose: () => gl.getExtension("WEBGL_lose_context")?.loseContext(),
  };
}
