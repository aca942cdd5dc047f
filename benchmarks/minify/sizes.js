// Prints a table of sizes. Usage: node sizes.js NORMAL_FOLDER MINIFIED_FOLDER
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

const { spglslAngleCompile, spglslUnload } = createRequire(import.meta.url)("spglsl");
const [normal, minified] = process.argv.slice(2);

/** @param {string[]} sources */
function sizes(sources) {
  const total = (/** @type {(source: string) => number} */ size) =>
    `${Math.round(sources.reduce((sum, source) => sum + size(source), 0) / 1000)} kB`;
  return `${total((source) => source.length)} / ${total((source) => gzipSync(source, { level: 9 }).length)}`;
}

/**
 * Nothing if spglsl refuses the source, or crashes on it.
 * @param {string} name
 * @param {string} mainSourceCode
 * @returns {Promise<string | undefined>}
 */
async function bySpglsl(name, mainSourceCode) {
  const mainFilePath = name.includes(".vert") ? "shader.vert" : "shader.frag";
  const settings = { compileMode: "Optimize", minify: true, mangle: true };
  try {
    const result = await spglslAngleCompile({ mainFilePath, mainSourceCode, ...settings });
    return result.valid ? result.output : undefined;
  } catch {
    spglslUnload();
    return undefined;
  }
}

console.log("| Target | Modules | Normal | `--minify` | spglsl |\n|---|---:|---:|---:|---:|");
for (const target of ["es100", "es300", "sksl"]) {
  const names = readdirSync(normal, { recursive: true, encoding: "utf8" }).filter(
    (name) => name.endsWith(`.${target}.glsl`) || name.endsWith(`.${target}`),
  );
  const rows = [];
  for (const name of names) {
    const [before, after] = [normal, minified].map((folder) => readFileSync(join(folder, name), "utf8"));
    const other = target === "sksl" ? "" : await bySpglsl(name, before);
    if (other !== undefined) rows.push({ before, after, other });
  }
  const ours = [sizes(rows.map((row) => row.before)), sizes(rows.map((row) => row.after))];
  const theirs = target === "sksl" ? "-" : sizes(rows.map((row) => row.other));
  console.log(`| ${target} | ${rows.length} of ${names.length} | ${ours.join(" | ")} | ${theirs} |`);
}
