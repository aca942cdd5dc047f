// The entry for browsers, workers and bundlers.

import { useRenderer } from "./render.js";
import { useTranslator } from "./translator.js";

export { Spv2slError } from "./diagnostic.js";
export { render } from "./render.js";
export { entryPoints, link, translate } from "./translator.js";
export type * from "./types.js";

/** Not `compileStreaming`, which fails on the many servers that do not know the file's type. */
async function download(url: URL): Promise<WebAssembly.Module> {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`status ${response.status}`);
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (cause) {
    const advice = "if a bundler left it out, copy it there from node_modules/spv2sl/dist";
    throw new Error(`spv2sl cannot load ${url.href.slice(0, 200)} (${cause}): ${advice}`, { cause });
  }
}

// Bundlers recognise exactly this form of URL, and copy the file.
const translator = await download(new URL("./translate.wasm", import.meta.url));
useTranslator(() => translator);
useRenderer(() => download(new URL("./render.wasm", import.meta.url)));
