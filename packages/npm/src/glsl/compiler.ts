// Vulkan-style GLSL to SPIR-V, by glslang, with errors at the lines of the user's own files.

import { type Diagnostic, placed, refusal, Spv2slError } from "../diagnostic.js";
import type { Stage } from "../options.js";
import { expandIncludes, type Includer, type Line } from "./includes.js";

export interface GlslOptions {
  stage: Stage;
  /** What diagnostics call the text. */
  file?: string;
  include?: Includer;
}

export interface Compiled {
  /** SPIR-V, with names and line numbers. */
  module: Uint8Array;
  /** Points a diagnostic about `module` at the file and line that the user wrote. */
  locate(diagnostic: Diagnostic): Diagnostic;
}

export interface GlslCompiler {
  /** A mistake throws a `Spv2slError` with the code `compile`, and each of the compiler's errors in `diagnostics`. */
  compile(text: string, options: GlslOptions): Compiled;
}

export interface Glslang {
  compileGLSL(text: string, stage: Stage, withDebugInformation: boolean): Uint32Array;
}

const HEADER_WORDS = 5;
const OP_LINE = 8;

const ERROR = /^ERROR: (?:[^:]*:(\d+): )?(.*)$/;
const SUMMARY = /compilation errors?\.|compilation terminated/;
const HELP: [RegExp, string][] = [
  [/#version|version 310|version 140/, "start the file with `#version 450`"],
  [/non-opaque uniforms outside a block/, "put it in a block: `layout(binding = 0) uniform Params { float time; };`"],
  [/requires location/, "write `layout(location = 0)` before it, with a number of its own"],
  [/require.* layout\(binding/, "write `layout(binding = 0)` before it, with a number of its own"],
  [/'gl_FragColor'/, "declare `layout(location = 0) out vec4 color;` and write to that"],
  [/cannot find the included/, "check the path, which starts from the including file's folder"],
  [/Missing entry point/, "write `void main()`"],
  [/'texture2D'/, "call `texture`"],
];

/** `glslang` gives an instance that prints to `log`. After `discard`, it gives a new one if it can. */
export function glslCompiler(glslang: () => Glslang, log: string[], discard = (): void => {}): GlslCompiler {
  return {
    compile(text, { stage, file = "<source>", include = () => undefined }) {
      if (stage !== "vertex" && stage !== "fragment") {
        throw refusal("bad-option", `unknown stage \`${stage}\``, "choose `vertex` or `fragment`");
      }
      const { text: whole, origins } = expandIncludes({ file, text }, include);
      log.length = 0;
      try {
        const words = glslang().compileGLSL(whole, stage, true);
        return {
          module: new Uint8Array(words.buffer, words.byteOffset, words.byteLength),
          locate: (diagnostic) => at(diagnostic, origins[lineAt(words, diagnostic.location?.word_offset ?? 0) - 1]),
        };
      } catch (error) {
        const [first, ...others] = log.flatMap((line) => parseError(line, origins));
        if (first) throw new Spv2slError(first, ...others);
        // It trapped, which leaves its memory in any state.
        discard();
        throw refusal("compile", `glslang failed on ${file}: ${error}`, "compile it to `.spv` with glslangValidator");
      }
    },
  };
}

/**
 * This glslang marks a line only when it changes, and not again in each block as SPIR-V asks. So the translator finds
 * few lines by itself, and here the last mark counts.
 */
function lineAt(words: Uint32Array, offset: number): number {
  let line = 0;
  for (let at = HEADER_WORDS; at < offset; ) {
    const first = words[at] ?? 0;
    if ((first & 0xffff) === OP_LINE) line = words[at + 2] ?? 0;
    at += first >>> 16 || 1;
  }
  return line;
}

function parseError(printed: string, origins: Line[]): Diagnostic[] {
  const [, line, text] = ERROR.exec(printed.trim()) ?? [];
  if (!text || SUMMARY.test(text)) return [];
  const message = /^#version: ES shaders/.test(text)
    ? "the shader has no `#version`, or one that is too old for Vulkan"
    : text.replace(/^'(?:#error)?' : +/, "").trim();
  const help = HELP.find(([pattern]) => pattern.test(text))?.[1] ?? "correct the shader, which is GLSL for Vulkan";
  const origin = origins[Math.min(Number(line ?? 1) || 1, origins.length) - 1];
  return [at({ code: "compile", message, help, location: null, stage: null }, origin)];
}

function at(diagnostic: Diagnostic, origin: Line | undefined): Diagnostic {
  if (!origin) return diagnostic;
  return placed(diagnostic, { file: origin.file, line: origin.line, column: null, source_line: origin.text });
}
