// Uploads plain uniforms. The engines use it too, since theirs lack some types, such as non-square matrices.

import { dimensionsOf, type Numbers } from "../host/data-type.js";
import type { PlainUniform } from "../host/uniforms.js";
import { declaredName } from "../host/vertex-stage.js";
import type { Gl } from "./context.js";

type Setter = (location: WebGLUniformLocation, ...values: [Numbers] | [boolean, Numbers]) => void;

const SUFFIXES = { float: "fv", int: "iv", bool: "iv", uint: "uiv" };
const locations = new WeakMap<WebGLProgram, Map<string, WebGLUniformLocation | null>>();

export function locate(gl: Gl, program: WebGLProgram, name: string): WebGLUniformLocation | null {
  const known = locations.get(program) ?? new Map<string, WebGLUniformLocation | null>();
  locations.set(program, known);
  if (!known.has(name)) known.set(name, gl.getUniformLocation(program, name));
  return known.get(name) ?? null;
}

/** `program` must be in use. */
export function uploadUniforms(gl: Gl, program: WebGLProgram, uniforms: PlainUniform[]): void {
  const setters = gl as unknown as Record<string, Setter>;
  for (const uniform of uniforms) {
    const location = locate(gl, program, declaredName(uniform));
    if (!location) continue;
    const { scalar, columns, rows } = dimensionsOf(uniform.type);
    if (columns === 1) setters[`uniform${rows}${SUFFIXES[scalar]}`]?.(location, uniform.numbers);
    else
      setters[`uniformMatrix${columns === rows ? rows : `${columns}x${rows}`}fv`]?.(location, false, uniform.numbers);
  }
}
