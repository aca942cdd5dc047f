// WGSL to SPIR-V, by naga, if the project has it.

import { type Diagnostic, placed, refusal, Spv2slError } from "../diagnostic.js";
import type { Compiled } from "../glsl/compiler.js";
import type { SourceFile } from "../glsl/includes.js";

export async function compileWgsl({ file, text }: SourceFile): Promise<Compiled> {
  const naga = await import("naga-wasm").catch((error) => {
    if (error.code !== "ERR_MODULE_NOT_FOUND") throw error;
    throw refusal("compile", "WGSL needs the package naga-wasm", "run `npm install --save-dev naga-wasm@30.1.0`");
  });
  try {
    // WebGPU's y points up, as WebGL's does, so naga must not turn it over for Vulkan.
    const flags = { debug: true, adjustCoordinateSpace: false };
    const words = naga.translate({ from: "wgsl", to: "spirv", source: text, options: { flags } });
    const module = new Uint8Array(words.buffer, words.byteOffset, words.byteLength);
    return { module, locate: (diagnostic) => atFunction(diagnostic, { file, text }) };
  } catch (error) {
    if (!(error instanceof naga.NagaError)) throw error;
    throw new Spv2slError(explain(error.message, error.formatted, { file, text }));
  }
}

function explain(summary: string, report: string, { file, text }: SourceFile): Diagnostic {
  const [, line = 1, column = 1] = (/┌─ .*:(\d+):(\d+)/.exec(report) ?? []).map(Number);
  const causes = [...report.matchAll(/^\s*= (.*)$/gm)].map(([, cause]) => cause);
  const source_line = text.split(/\r?\n/)[line - 1] ?? null;
  return {
    code: "compile",
    message: [summary, ...causes].join(": "),
    help: "correct the shader",
    location: { word_offset: 0, instruction: null, function: null, file, line, column, source_line },
    stage: null,
  };
}

/** This build of naga writes names but no lines, so the nearest place is the function's first line. */
function atFunction(diagnostic: Diagnostic, { file, text }: SourceFile): Diagnostic {
  const lines = text.split(/\r?\n/);
  const name = diagnostic.location?.function;
  const index = lines.findIndex((line) => name && /^[^/]*?\bfn\s+([^\s(]+)/.exec(line)?.[1] === name);
  return placed(diagnostic, index < 0 ? { file } : { file, line: index + 1, source_line: lines[index] });
}
