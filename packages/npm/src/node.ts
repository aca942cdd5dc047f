// The entry for Node. Nothing is read until it is needed.

import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { useRenderer } from "./render.js";
import { useTranslator } from "./translator.js";

export { Spv2slError } from "./diagnostic.js";
export { render } from "./render.js";
export { entryPoints, link, translate } from "./translator.js";
export type * from "./types.js";

useTranslator(() => new WebAssembly.Module(readFileSync(new URL("./translate.wasm", import.meta.url))));
useRenderer(async () => WebAssembly.compile(await readFile(new URL("./render.wasm", import.meta.url))));
