// Compares the package with the native tool, on every module in a folder and every target.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { translate } from "spv2sl";
import { folder, native, packaged, TARGETS, tree } from "./support.js";

/** A folder's run skips without a word what a target cannot be meant for, such as a vertex shader for Skia. */
function errorAlone(path, target, flags) {
  const { stderr } = native([path, "-t", target, "--message-format", "json", ...flags], { cwd: folder() });
  return JSON.parse(stderr.split("\n")[0]);
}

/** `options` says in the API's terms what `flags` says. Gives the number of translations and of refusals. */
export function compare(modules, flags, options) {
  const words = [modules, "-t", TARGETS.join(), "--out-dir", "out", "--reflect", "--message-format", "json", ...flags];
  const [expected, found] = [native, packaged].map((tool) => {
    const cwd = folder();
    const { status, stderr } = tool(words, { cwd });
    return { status, messages: stderr.trimEnd().split("\n"), files: tree(join(cwd, "out")) };
  });
  assert.deepEqual(Object.keys(found.files), Object.keys(expected.files));
  for (const [name, text] of Object.entries(expected.files)) assert.equal(found.files[name], text, name);
  assert.deepEqual([found.status, found.messages], [expected.status, expected.messages]);

  const errors = expected.messages.map((line) => JSON.parse(line)).filter(({ level }) => level === "error");
  const counts = { translated: 0, refused: 0 };
  for (const name of readdirSync(modules, { recursive: true }).filter((name) => name.endsWith(".spv"))) {
    const path = join(modules, name);
    for (const target of TARGETS) {
      const call = () => translate(readFileSync(path), { target, ...options });
      const stem = `${name.slice(0, -".spv".length)}.${target}`;
      const source = expected.files[stem] ?? expected.files[`${stem}.glsl`];
      if (source === undefined) {
        const error =
          errors.find((it) => it.path === path && it.targets.includes(target)) ?? errorAlone(path, target, flags);
        assert.throws(call, ({ diagnostic: { code, message, help } }) => {
          assert.deepEqual([code, message, help], [error.code, error.message, error.help], stem);
          return true;
        });
        counts.refused++;
        continue;
      }
      const shader = call();
      assert.equal(shader.source, source, stem);
      assert.deepEqual(shader.reflection, JSON.parse(expected.files[`${stem}.json`]), stem);
      assert.deepEqual(shader.warnings, shader.reflection.warnings, stem);
      counts.translated++;
    }
  }
  return counts;
}
