// The JavaScript that stands for an imported shader.

import type { Diagnostic, Program, Shader } from "../types.js";

/** Each part is a named export too, so that a bundler can drop what is not used. */
export function moduleText(result: Shader | Program): string {
  const parts =
    "vertex" in result ? { vertex: forBundle(result.vertex), fragment: forBundle(result.fragment) } : forBundle(result);
  const constants = Object.entries(parts).map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};\n`);
  return `${constants.join("")}export default { ${Object.keys(parts).join(", ")} };\n`;
}

/** A bundle is public, so it gets no path and no line of the user's source. */
function forBundle(shader: Shader): Shader {
  const placeless = (diagnostics: Diagnostic[]) => diagnostics.map((found) => ({ ...found, location: null }));
  const [warnings, notes] = [placeless(shader.warnings), placeless(shader.notes)];
  return { source: shader.source, reflection: { ...shader.reflection, warnings }, warnings, notes };
}
