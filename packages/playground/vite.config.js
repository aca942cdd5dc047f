import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build, defineConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

const dist = fileURLToPath(new URL("../npm/dist", import.meta.url));
const resolve = {
  alias: [
    { find: /^spv2sl$/, replacement: `${dist}/index.js` },
    { find: "spv2sl/glsl", replacement: `${dist}/glsl/index.js` },
    { find: /^spv2sl\/(.*)/, replacement: `${dist}/adapters/$1.js` },
  ],
};

/**
 * A module and all that it imports as one classic script. A page that is opened from disk cannot start a module as a
 * worker, and Vite's own classic workers cannot `await` at the top.
 * @param {string} entry
 */
async function classicScript(entry) {
  const [{ output }] = await build({
    configFile: false,
    logLevel: "error",
    resolve,
    build: { write: false, lib: { entry, formats: ["es"] }, rolldownOptions: { output: { codeSplitting: false } } },
  });
  return `"use strict"; (async () => {${output[0].code.replaceAll("import.meta.url", "location.href")}\n})().catch(reportError);`;
}

/** `file?packed` is a data URL of the file, gzipped, and `module?packed-script` that of the module's bundle. */
const packed = {
  name: "packed",
  enforce: "pre",
  /** @param {string} id */
  async load(id) {
    const [, file, isScript] = /^(.*)\?packed(-script)?$/.exec(id) ?? [];
    if (!file) return undefined;
    const bytes = gzipSync(isScript ? await classicScript(file) : readFileSync(file));
    return `export default "data:application/gzip;base64,${bytes.toString("base64")}";`;
  },
};

export default defineConfig({
  plugins: [packed, viteSingleFile()],
  resolve,
  build: { outDir: "../../target/playground", emptyOutDir: true, reportCompressedSize: false },
});
