// Compiles and translates what one import asks for.

import { type Diagnostic, Spv2slError } from "../diagnostic.js";
import type { Compiled } from "../glsl/compiler.js";
import { entryPoints, link, type Options, type Program, type Shader, translate } from "../node.js";
import { compile, parseStage, type Surroundings, stageOf } from "./sources.js";

type Locate = (diagnostic: Diagnostic) => Diagnostic;

export async function translateFile(file: string, options: Options, around: Surroundings): Promise<Shader> {
  const { module, locate } = await compile(file, options.stage && parseStage(options.stage), around);
  return located(
    locating(() => translate(module, options), locate),
    locate,
  );
}

/** Either file may be the vertex stage, and the two may be one. */
export async function linkFiles(files: [string, string], options: Options, around: Surroundings): Promise<Program> {
  const isReversed = stageOf(files[0]) === "fragment" || stageOf(files[1]) === "vertex";
  const [first, second] = isReversed ? [files[1], files[0]] : files;
  let vertex = await compile(first, "vertex", around);
  let fragment = first === second ? vertex : await compile(second, "fragment", around);
  if (lacksVertexStage(vertex)) [vertex, fragment] = [fragment, vertex];
  const locate: Locate = (diagnostic) => (diagnostic.stage === "vertex" ? vertex : fragment).locate(diagnostic);
  const program = locating(() => link(vertex.module, fragment.module, options), locate);
  return { vertex: located(program.vertex, locate), fragment: located(program.fragment, locate) };
}

function lacksVertexStage({ module, locate }: Compiled): boolean {
  return locating(() => entryPoints(module), locate).every(({ stage }) => stage !== "vertex");
}

function locating<T>(work: () => T, locate: Locate): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Spv2slError ? new Spv2slError(locate(error.diagnostic)) : error;
  }
}

function located(shader: Shader, locate: Locate): Shader {
  return { ...shader, warnings: shader.warnings.map(locate), notes: shader.notes.map(locate) };
}
