import { type Stage, withVersion } from "../host/stages.js";
import { type Gl, requireExtension } from "./context.js";

export function enableExtensions(gl: Gl, stages: Stage[]): void {
  for (const name of stages.flatMap((stage) => stage.reflection.extensions)) requireExtension(gl, name);
}

export function linkProgram(gl: Gl, stages: Stage[]): WebGLProgram {
  if (gl.isContextLost()) throw new Error("the WebGL context is lost");
  enableExtensions(gl, stages);
  const program = gl.createProgram();
  const shaders = stages.map((stage) => {
    const shader = gl.createShader(stage.reflection.stage === "vertex" ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
    if (!shader) throw new Error("the WebGL context is lost");
    gl.shaderSource(shader, withVersion(stage));
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return shader;
  });
  gl.linkProgram(program);
  const isLinked = gl.getProgramParameter(program, gl.LINK_STATUS);
  const logs = isLinked ? [] : [...shaders.map((it) => gl.getShaderInfoLog(it)), gl.getProgramInfoLog(program)];
  for (const shader of shaders) gl.deleteShader(shader);
  if (isLinked) return program;
  gl.deleteProgram(program);
  throw new Error(`WebGL refused the program:\n${logs.filter(Boolean).join("\n")}`);
}
