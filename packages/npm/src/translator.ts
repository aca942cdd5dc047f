import { type Module, moduleBytes, optionsJson } from "./arguments.js";
import type { Diagnostic, EntryPoint, Options, Program, Reflection, Shader } from "./types.js";
import { type Bytes, json, text, Wasm } from "./wasm.js";

let load: () => WebAssembly.Module;
let wasm: Wasm | undefined;

/** Each entry of the package says how its platform finds `translate.wasm`. */
export function useTranslator(loader: () => WebAssembly.Module): void {
  load = loader;
}

function call(name: string, ...given: (Uint8Array | string)[]): Bytes[] {
  wasm ??= new Wasm(load());
  return wasm.call(name, given);
}

function shader([source, description]: Bytes[]): Shader {
  const [reflection, notes] = json<[Reflection, Diagnostic[]]>(description);
  return { source: text(source), reflection, warnings: [...reflection.warnings], notes };
}

/** Translates one entry point of a module. A refusal throws a `Spv2slError`. */
export function translate(module: Module, options: Options): Shader {
  return shader(call("translate", optionsJson(options), moduleBytes(module)));
}

/** Translates a vertex and a fragment stage so that they link. Pass one module twice if it holds both. */
export function link(vertex: Module, fragment: Module, options: Options): Program {
  const replies = call("link", optionsJson(options), moduleBytes(vertex), moduleBytes(fragment));
  return { vertex: shader(replies), fragment: shader(replies.slice(2)) };
}

/** The vertex and fragment entry points of a module, in its order. */
export function entryPoints(module: Module): EntryPoint[] {
  return json(call("entry_points", moduleBytes(module))[0]);
}
