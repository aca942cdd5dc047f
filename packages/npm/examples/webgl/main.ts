import { createProgram } from "spv2sl/webgl";
import rings from "./rings.frag";

const gl = document.querySelector("canvas")?.getContext("webgl2");
if (!gl) throw new Error("WebGL 2 is not available");

const program = createProgram(gl, rings);
program.setUniforms({ center: [0.4, 0.3] });
program.setTexture("palette", {
  width: 3,
  data: new Uint8Array([30, 20, 90, 255, 240, 80, 150, 255, 255, 220, 140, 255]),
});

function frame() {
  program.setUniforms({ time: performance.now() / 1000 }).draw();
  requestAnimationFrame(frame);
}
frame();
