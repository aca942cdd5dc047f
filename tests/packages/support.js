import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

export const root = process.env.SPV2SL_ROOT;
export const TARGETS = ["es100", "es300", "sksl", "agsl", "sksl300"];

export const fixture = (name) => join(root, "tests/cli/shaders", name);
export const load = (name) => readFileSync(fixture(name));

const spawn = (command, words, settings) =>
  spawnSync(command, words, { encoding: "utf8", maxBuffer: 1 << 28, ...settings });
export const native = (words, settings) => spawn(process.env.SPV2SL_NATIVE, words, settings);
export const packaged = (words, settings) => spawn(resolve("node_modules/.bin/spv2sl"), words, settings);

/** A new folder that finds the installed packages. */
export function folder(files = {}) {
  const path = mkdtempSync(resolve("project-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), content);
  }
  return path;
}

/** The text of every file under `path`, by name. */
export function tree(path) {
  const names = readdirSync(path, { recursive: true }).filter((name) => statSync(join(path, name)).isFile());
  return Object.fromEntries(names.sort().map((name) => [name, readFileSync(join(path, name), "utf8")]));
}
