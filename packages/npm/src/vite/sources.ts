// From a file of any kind to SPIR-V.

import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { placed, refusal } from "../diagnostic.js";
import type { Compiled } from "../glsl/compiler.js";
import type { SourceFile } from "../glsl/includes.js";
import { loadGlslCompiler } from "../glsl/node.js";
import type { Stage } from "../types.js";
import { compileWgsl } from "./wgsl.js";

export interface Surroundings {
  includePaths: string[];
  /** Told of each file that the result depends on, also one that is missing. */
  watch(file: string): void;
}

export const isGlsl = (file: string): boolean => !/\.(spv|wgsl)$/i.test(file);

/** The stage that a name such as `a.frag` or `a.vert.glsl` says. */
export function stageOf(file: string): Stage | undefined {
  const [, word] = /(?:^|[._-])(vert|vertex|vs|frag|fragment|fs)(?:\.glsl)?$/i.exec(basename(file)) ?? [];
  return word ? parseStage(word) : undefined;
}

export const parseStage = (word: string): Stage => (/^v/i.test(word) ? "vertex" : "fragment");

function readBytes(file: string): Uint8Array {
  try {
    return readFileSync(file);
  } catch (error) {
    throw refusal("io", `cannot read ${file}: ${(error as Error).message}`, "check the path and its permissions");
  }
}

function readSource(file: string): SourceFile {
  const text = new TextDecoder().decode(readBytes(file));
  if (text.includes("\0")) throw refusal("compile", `${file} is not UTF-8 text`, "save it as UTF-8");
  return { file, text };
}

export const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();

/** `stage` is needed only for GLSL whose name does not say it. */
export async function compile(file: string, stage: Stage | undefined, around: Surroundings): Promise<Compiled> {
  around.watch(file);
  if (/\.spv$/i.test(file)) {
    return { module: readBytes(file), locate: (found) => (found.location?.line ? found : placed(found, { file })) };
  }
  if (!isGlsl(file)) return compileWgsl(readSource(file));
  const known = stageOf(file) ?? stage;
  if (!known) {
    const help = "name it `.vert` or `.frag`, or import it with `?stage=fragment`; `?raw` gives its text";
    throw refusal("entry-point", `the name ${basename(file)} does not say which stage it is`, help);
  }
  const include = (name: string, from: string): SourceFile | undefined => {
    for (const folder of [dirname(from), ...around.includePaths]) {
      const path = resolve(folder, name.replaceAll("\\", "/"));
      around.watch(path);
      if (!isFile(path)) continue;
      around.watch(realpathSync(path));
      return readSource(realpathSync(path));
    }
    return undefined;
  };
  return (await loadGlslCompiler()).compile(readSource(file).text, { stage: known, file, include });
}
