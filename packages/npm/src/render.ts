import { badOption, bytesOf, kindOf, type Module, moduleBytes, optionsJson, requireObject } from "./arguments.js";
import type { Input, Picture, RenderOptions } from "./scene.js";
import type { Diagnostic } from "./types.js";
import { type Bytes, json, Wasm } from "./wasm.js";

let load: () => Promise<WebAssembly.Module>;
let loading: Promise<Wasm> | undefined;

/** Each entry of the package says how its platform finds `render.wasm`. */
export function useRenderer(loader: () => Promise<WebAssembly.Module>): void {
  load = loader;
}

/** Draws a fragment shader on the CPU. The picture is the same, bit for bit, on every machine. */
export async function render(module: Module, options: RenderOptions = {}): Promise<Picture> {
  requireObject(options);
  const { width = 256, height = 256, inputs = {}, maxSteps, target, ...translation } = options;
  for (const [key, value] of Object.entries({ width, height, maxSteps: maxSteps ?? 1 })) requireCount(key, value);
  const untranslated = Object.keys(translation).find((key) => !["entry", "stage", "spec"].includes(key));
  if (untranslated && !target) throw badOption(`the option \`${untranslated}\` is unknown, or needs a \`target\``);

  const bulk = new Bulk();
  const request = { width, height, maxSteps, lowered: Boolean(target), inputs: bulk.members("", inputs) };
  const given = [optionsJson({ ...translation, target: target ?? "es300" }), JSON.stringify(request)];
  const bytes = moduleBytes(module).slice();

  loading ??= load().then((compiled) => new Wasm(compiled));
  const wasm = await loading.catch((error) => {
    loading = undefined;
    throw error;
  });
  const [rgba, description] = wasm.call("render", [...given, bytes, ...bulk.data]);
  const [missingInputs, warnings] = json<[string[], Diagnostic[]]>(description);
  return { width, height, data: new Uint8ClampedArray((rgba as Bytes).buffer), missingInputs, warnings };
}

function requireCount(key: string, value: unknown): void {
  if (!Number.isInteger(value) || (value as number) < 0 || (value as number) >= 2 ** (key === "maxSteps" ? 53 : 32)) {
    throw badOption(`\`${key}\` is ${String(value)}, not a count`);
  }
}

/** Spells inputs as `wasm/src/render.rs` reads them, and collects their large arrays. */
class Bulk {
  static readonly FIRST_ARGUMENT = 3;
  static readonly MOST_DEPTH = 32;
  readonly data: Uint8Array[] = [];

  members(prefix: string, values: object, depth = 0): [string, object][] {
    if (kindOf(values) !== "Object") throw badOption("`inputs` is not an object with a value for each name");
    const given = Object.entries(values).filter(([, value]) => value !== undefined);
    return given.map(([name, value]) => [name, this.#value(prefix + name, value, depth + 1)]);
  }

  #value(key: string, value: Input, depth: number): object {
    if (depth > Bulk.MOST_DEPTH) throw badOption(`\`${key}\` is nested more than ${Bulk.MOST_DEPTH} deep`);
    if (typeof value === "number") return { number: Object.is(value, -0) ? "-0" : String(value) };
    if (typeof value === "boolean") return { bool: value };
    if (Array.isArray(value)) {
      return { list: Array.from(value, (item, at) => this.#value(`${key}[${at}]`, item, depth + 1)) };
    }
    if (ArrayBuffer.isView(value)) return { flat: this.#add(Float64Array.from(value as Float64Array, Number)) };
    const { width, height, data } = Object(value);
    if (ArrayBuffer.isView(data) && width !== undefined && height !== undefined) {
      requireCount(`${key}.width`, width);
      requireCount(`${key}.height`, height);
      const format = /^Uint(8|16)/.exec(kindOf(data));
      if (!format) throw badOption(`\`${key}.data\` is a ${kindOf(data)}`, "give RGBA as 8-bit or 16-bit integers");
      return { [`rgba${format[1]}`]: [width, height, this.#add(data)] };
    }
    if (kindOf(value) === "Object") return { members: this.members(`${key}.`, value, depth) };
    const help = "give a number, a boolean, a list, an object of members, or a picture: { width, height, data }";
    throw badOption(`the input \`${key}\` is of type ${kindOf(value)}`, help);
  }

  /** Copied, since the caller may change it while the renderer loads. */
  #add(view: ArrayBufferView): number {
    return Bulk.FIRST_ARGUMENT + this.data.push(bytesOf(view).slice()) - 1;
  }
}
