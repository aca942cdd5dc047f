// Prints a table of sizes. Usage: node sizes.js NORMAL_FOLDER MINIFIED_FOLDER
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { minify } from "shaderkit";

const [normal, minified] = process.argv.slice(2);

/** @param {string[]} sources */
function sizes(sources) {
  const total = (/** @type {(source: string) => number} */ size) =>
    `${Math.round(sources.reduce((sum, source) => sum + size(source), 0) / 1000)} kB`;
  return `${total((source) => source.length)} | ${total((source) => gzipSync(source, { level: 9 }).length)}`;
}

console.log("| Target | Modules | Source | Plain | Gzipped |\n|---|---:|---|---:|---:|");
for (const target of ["es100", "es300", "sksl"]) {
  const names = readdirSync(normal, { recursive: true, encoding: "utf8" }).filter(
    (name) => name.includes(`.${target}.`) || name.endsWith(`.${target}`),
  );
  const [before, after] = [normal, minified].map((folder) =>
    names.map((name) => readFileSync(join(folder, name), "utf8")),
  );
  console.log(`| ${target} | ${names.length} | normal | ${sizes(before)} |`);
  console.log(`| | | \`--minify\` | ${sizes(after)} |`);
  if (target !== "sksl") {
    const options = () => ({ mangle: true, mangleExternals: false, mangleMap: new Map() });
    console.log(`| | | shaderkit | ${sizes(before.map((source) => minify(source, options())))} |`);
  }
}
