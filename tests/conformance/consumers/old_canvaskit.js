// Serves jobs on the CPU back end of an old CanvasKit, which needs no browser. Usage: node old_canvaskit.js 0.33|0.38
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import "./page.js";
import "./canvaskit.js";
import { serve } from "./serve.js";

const require = createRequire(import.meta.url);
// The default builds of these releases lack runtime effects.
const build = `canvaskit-${process.argv[2]}/bin/full/canvaskit`;
globalThis.useCanvasKit(await require(`${build}.js`)({ wasmBinary: readFileSync(require.resolve(`${build}.wasm`)) }));

await serve(async (request) => globalThis.answer(request));
