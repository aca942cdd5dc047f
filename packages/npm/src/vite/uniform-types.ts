// The TypeScript type of a translated shader, with the names and shapes of its uniforms.

import type { BlockMember, Program, Shader, Uniform } from "../types.js";

export function typeOf(result: Shader | Program): string {
  const isProgram = "vertex" in result;
  const reflections = (isProgram ? [result.vertex, result.fragment] : [result]).map((shader) => shader.reflection);
  const values = reflections.flatMap(({ uniforms, blocks }) => [...uniforms, ...blocks.flatMap((it) => it.members)]);
  const fields = new Map(values.map((value) => [value.name, field(value)]));
  const textures = new Set(reflections.flatMap(({ textures }) => textures.map(({ name }) => JSON.stringify(name))));
  const uniforms = fields.size ? `{ ${[...fields.values()].join("; ")} }` : "Record<string, never>";
  return `import("spv2sl").${isProgram ? "Program" : "Shader"}<${uniforms}, ${[...textures].join(" | ") || "never"}>`;
}

function field(value: Uniform | BlockMember): string {
  const isFilledIn = "added" in value && (value.default || (value.added && value.added.kind !== "stage_input"));
  const name = /^[A-Za-z_]\w*$/.test(value.name) ? value.name : JSON.stringify(value.name);
  return `${name}${isFilledIn ? "?" : ""}: ${valueType(value)}`;
}

function valueType({ type, array_length }: Uniform | BlockMember): string {
  const scalar = type.startsWith("b") ? "boolean" : "number";
  const [, length] = /vec(\d)/.exec(type) ?? [];
  if (array_length !== null || type.startsWith("mat")) return `ArrayLike<${scalar}>`;
  if (!length) return scalar;
  const tuple = `readonly [${Array(Number(length)).fill(scalar).join(", ")}]`;
  const typedArray = { v: "Float32Array", i: "Int32Array", u: "Uint32Array" }[type.charAt(0)];
  return typedArray ? `${tuple} | ${typedArray}` : tuple;
}
