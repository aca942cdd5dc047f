// A vertex stage for a fragment shader that comes alone. It feeds the inputs as Skia does: the `vec2` with the lowest
// location runs from 0 to 1, and each other one is a uniform of its own name.

import type { Reflection, StageVariable, Uniform } from "../../types.js";
import { elementNames } from "./data-type.js";
import type { Stage } from "./stages.js";

/** An engine's part of the stage, in GLSL. */
export interface Placement {
  declarations: string;
  position: string;
  uv: string;
}

/** The uniform behind an input cannot have the input's own name in the source. */
export function declaredName({ name, added }: Pick<Uniform, "name" | "added">): string {
  return added?.kind === "stage_input" ? `spv2sl_${name}`.replace(/_+/g, "_") : name;
}

export function vertexStageFor({ reflection }: Stage, { declarations, position, uv }: Placement): Stage {
  const isEs300 = reflection.target === "es300";
  const inputs = [...reflection.inputs].sort((a, b) => (a.location ?? 0) - (b.location ?? 0));
  const uvInput = inputs.find((input) => input.type === "vec2" && input.array_length === null);
  const uniforms = inputs.filter((input) => input !== uvInput).map(uniformFor);

  const declare = (qualifier: string, name: string, { type, array_length }: StageVariable | Uniform) =>
    `${qualifier} ${type} ${name}${array_length === null ? "" : `[${array_length}]`};`;
  const copies = inputs.flatMap((input) => {
    const values = input === uvInput ? [uv] : elementNames({ ...input, name: declaredName(uniformFor(input)) });
    const scale = input.noperspective ? " * gl_Position.w" : "";
    return elementNames(input).map((element, index) => `    ${element} = (${values[index]})${scale};`);
  });
  const lines = [
    ...(isEs300 ? ["#version 300 es"] : []),
    "precision highp float;",
    isEs300 ? declarations : declarations.replace(/^in /gm, "attribute "),
    ...uniforms.map((uniform) => declare("uniform", declaredName(uniform), uniform)),
    ...inputs.map((input) => declare(isEs300 ? (input.flat ? "flat out" : "out") : "varying", input.name, input)),
    "void main() {",
    `    gl_Position = ${position};`,
    ...copies,
    "}",
  ];
  const own: Partial<Reflection> = { stage: "vertex", uniforms, blocks: [], textures: [], inputs: [], outputs: inputs };
  return { source: lines.join("\n"), reflection: { ...reflection, ...own } };
}

function uniformFor({ name, source_name, type, array_length, location }: StageVariable): Uniform {
  return {
    ...{ name, source_name, type, array_length, location, added: { kind: "stage_input" } },
    ...{ set: null, binding: null, push_constant: false, offset: null, strides: [], row_major: false },
    ...{ stored_as: null, float_index: 0, default: null },
  };
}
