// `spv2sl/glsl` for browsers and bundlers.

import { type Glslang, type GlslCompiler, glslCompiler } from "./compiler.js";

export { Spv2slError } from "../diagnostic.js";
export type { Compiled, GlslCompiler, GlslOptions } from "./compiler.js";
export type { Includer, SourceFile } from "./includes.js";

let loading: Promise<GlslCompiler> | undefined;

async function load(): Promise<GlslCompiler> {
  const { default: start } = await import("@webgpu/glslang/dist/web-devel-onefile/glslang.js");
  const printed: string[] = [];
  const { log, warn } = console;
  // It takes no settings, but keeps the two functions that it finds when it starts.
  console.log = console.warn = (line: string) => printed.push(line);
  let starting: Promise<Glslang>;
  try {
    starting = (start as unknown as () => Promise<Glslang>)();
  } finally {
    Object.assign(console, { log, warn });
  }
  const glslang = await starting;
  return glslCompiler(() => glslang, printed);
}

/** Loads glslang, once. */
export function loadGlslCompiler(): Promise<GlslCompiler> {
  loading ??= load().catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}
