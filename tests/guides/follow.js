// Does what a reader of a guide does.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const BLOCK = /^(?:`(?<file>[^`\n]+)`:\n\n)?```(?<language>\w+)(?: exit=(?<exit>\d))?\n(?<text>.*?)^```$/gms;

/**
 * A block under a line like "`name`:" is saved as that file, an `sh` block is run and must exit with 0 or its `exit=`,
 * and each line of a `text` block must be in what the last commands printed.
 *
 * @param {string} guide The Markdown file.
 * @param {string} folder An empty folder.
 * @param {{ env?: object, afterFailure?: () => void }} [options]
 */
export function follow(guide, folder, { env, afterFailure } = {}) {
  let printed = "";
  for (const { groups } of readFileSync(guide, "utf8").replaceAll("\r\n", "\n").matchAll(BLOCK)) {
    const { file, language, exit = "0", text } = groups;
    if (file) {
      mkdirSync(dirname(join(folder, file)), { recursive: true });
      writeFileSync(join(folder, file), text);
    } else if (language === "sh") {
      const done = spawnSync("bash", ["-ec", text], { cwd: folder, env: { ...process.env, ...env }, encoding: "utf8" });
      printed = done.stdout + done.stderr;
      assert.equal(done.status, Number(exit), `${text}\n${printed}`);
      if (done.status !== 0) afterFailure?.();
    } else {
      assert.equal(language, "text", `a block that is neither saved, run nor expected:\n${text}`);
      for (const line of text.trim().split("\n")) assert.ok(printed.includes(line), `no "${line}" in:\n${printed}`);
    }
  }
}
