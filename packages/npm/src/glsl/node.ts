// `spv2sl/glsl` for Node.

import type { EventEmitter } from "node:events";
import { createRequire } from "node:module";
import { type Glslang, type GlslCompiler, glslCompiler } from "./compiler.js";

export { Spv2slError } from "../diagnostic.js";
export type { Compiled, GlslCompiler, GlslOptions } from "./compiler.js";
export type { Includer, SourceFile } from "./includes.js";

const printed: string[] = [];
let glslang: Glslang | undefined;

/** Its handlers would end the host's process at any unhandled rejection, so they are taken off again. */
function start(): Glslang {
  const host: EventEmitter = process;
  const events = ["uncaughtException", "unhandledRejection"];
  const before = events.flatMap((event) => host.listeners(event));
  const print = (line: string) => printed.push(line);
  // Never awaited: it has a `then` that gives itself, for ever.
  const started: Glslang = createRequire(import.meta.url)("@webgpu/glslang")({ print, printErr: print });
  for (const event of events) {
    for (const listener of host.listeners(event)) {
      if (!before.includes(listener)) host.off(event, listener as () => void);
    }
  }
  return started;
}

const compiler = glslCompiler(
  () => (glslang ??= start()),
  printed,
  () => {
    glslang = undefined;
  },
);

/** Loads glslang, once. */
export async function loadGlslCompiler(): Promise<GlslCompiler> {
  return compiler;
}
