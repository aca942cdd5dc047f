#!/usr/bin/env node
// `npx spv2sl`. The native tool's own code, as WebAssembly, reads the flags and decides what to write.

import { readFileSync } from "node:fs";
import { sep } from "node:path";
import { Spv2slError } from "../diagnostic.js";
import { Wasm } from "../wasm.js";
import { answer } from "./system.js";

const wasm = new Wasm(new WebAssembly.Module(readFileSync(new URL("./cli.wasm", import.meta.url))), answer);
// To the WebAssembly, only `/` parts a path.
const words = process.argv.slice(2).map((word) => word.replaceAll(sep, "/"));
try {
  process.exitCode = wasm.run("run", words).status;
} catch (error) {
  if (!(error instanceof Spv2slError)) throw error;
  console.error(`error[${error.code}]: ${error.message}\n  = help: ${error.diagnostic.help}`);
  process.exitCode = 1;
}
