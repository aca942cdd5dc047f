// Turns what callers pass into what the WebAssembly takes. Only what JSON would lose is checked here.

import { refusal, type Spv2slError } from "./diagnostic.js";

/** A SPIR-V module: a `Uint8Array`, a Node `Buffer`, a `Uint32Array` of words, or an `ArrayBuffer`. */
export type Module = ArrayBufferView | ArrayBufferLike;

const MOST_MODULE_BYTES = 64 << 20;

export function badOption(message: string, help = "correct or remove the option"): Spv2slError {
  return refusal("bad-option", message, help);
}

/** `Map` for a map, and so on. Unlike `instanceof`, it also knows objects of another frame or context. */
export function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

export function bytesOf(view: ArrayBufferView): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

export function moduleBytes(module: Module): Uint8Array {
  if (!ArrayBuffer.isView(module) && !kindOf(module).endsWith("ArrayBuffer")) {
    const help =
      typeof module === "string"
        ? "read the file as bytes, with no encoding; `spv2sl/glsl` compiles GLSL"
        : "give a `Uint8Array`, a `Uint32Array` or an `ArrayBuffer`";
    throw refusal("not-spirv", `the module is of type ${kindOf(module)}, not bytes`, help);
  }
  const bytes = ArrayBuffer.isView(module) ? bytesOf(module) : new Uint8Array(module);
  // One byte past the limit is enough for the refusal.
  return bytes.subarray(0, MOST_MODULE_BYTES + 1);
}

export function requireObject(options: unknown): void {
  if (kindOf(options) !== "Object") {
    throw badOption("the options are not an object", 'give one such as { target: "es300" }');
  }
}

export function optionsJson(options: object): string {
  requireObject(options);
  const exact = (key: string, value: unknown): unknown => {
    if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) return String(value);
    if (Object.is(value, -0)) return "-0";
    if (/^(Object|Array|String|Number|Boolean|Null|Undefined)$/.test(kindOf(value))) return value;
    throw badOption(`the option \`${key}\` is a ${kindOf(value)}`, "give plain objects, lists, strings and numbers");
  };
  return JSON.stringify({ ...options, names: Reflect.get(options, "names") ?? "clean" }, exact);
}
