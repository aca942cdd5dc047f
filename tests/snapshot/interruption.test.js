// Kills an update before each of its calls that change the disk, one after another.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, rmSync } from "node:fs";
import { test } from "node:test";
import { Folder } from "./folder.js";

// A file is opened just before its first write, so stopping there leaves it empty.
const CHANGES = "/^(write|fchmod|mkdir|rmdir|rename|unlink)";

function traced(folder, command, ...options) {
  return spawnSync("strace", ["-qq", ...options, ...command.split(" ")], { cwd: folder.root, encoding: "utf8" });
}

/** Each call that `command` makes, as its name and how many of that name came before it. */
function callsOf(t, folder, command) {
  const log = new Folder(t).path("calls");
  const done = traced(folder, command, "-o", log, "-e", `trace=${CHANGES}`);
  assert.equal(done.status, 0, done.stderr);
  const lines = readFileSync(log, "utf8").trim().split("\n");
  const names = lines.map((line) => line.split("(")[0]);
  const calls = names.map((name, at) => ({ name, earlier: names.slice(0, at).filter((it) => it === name).length }));
  return calls.filter((_, at) => !lines[at].startsWith("write(2,"));
}

function survivesEveryStop(t, start, command) {
  const copy = () => {
    const folder = new Folder(t);
    cpSync(start.root, folder.root, { recursive: true });
    return folder;
  };
  const finished = copy();
  const calls = callsOf(t, finished, command);
  const [before, after] = [start.contents(), finished.contents()];
  assert.ok(calls.filter(({ name }) => name.startsWith("rename")).length > 2);
  t.diagnostic(`${calls.length} places to stop`);
  for (const { name, earlier } of calls) {
    const [folder, where] = [copy(), `killed at ${name} ${earlier + 1}`];
    const killed = traced(
      folder,
      command,
      "-e",
      `trace=${name}`,
      "-e",
      `inject=${name}:signal=KILL:when=${earlier + 1}`,
    );
    assert.equal(killed.signal, "SIGKILL", where);
    const left = folder.contents();
    const isNew = (file) => left[file] === after[file];
    for (const file of Object.keys({ ...before, ...left })) {
      const isManifest = file.endsWith("snapshots.json") && JSON.parse(left[file]).format === 2;
      assert.ok(left[file] === before[file] || isNew(file) || isManifest, `${where}: ${file} is neither old nor new`);
    }
    if (Object.keys(before).some((file) => !(file in left))) {
      const successors = Object.keys(after).filter((file) => !file.endsWith("snapshots.json"));
      assert.ok(successors.every(isNew), `${where}: a file went before the new ones were there`);
    }
    folder.run(command, 0);
    assert.deepEqual(folder.contents(), after, where);
  }
}

test("a first update", (t) => {
  const folder = new Folder(t);
  folder.copy("tests/cli/shaders/tint.frag.spv", "s/sky/tint.spv");
  survivesEveryStop(t, folder, "spv2sl snapshot s --update -t sksl --size 4");
});

test("a migration that also changes, adds and removes snapshots", (t) => {
  const folder = new Folder(t);
  folder.copy("tests/cli/snapshots/format1", "s");
  folder.patch("s/both.spv", 0.75, 0.5);
  rmSync(folder.path("s/3d"), { recursive: true });
  folder.copy("tests/cli/shaders/quad.vert.spv", "s/new/quad.vert.spv");
  survivesEveryStop(t, folder, "spv2sl snapshot s --update --premultiply");
});

test("an update that drops a target, and follows a failed check", (t) => {
  const folder = new Folder(t);
  folder.copy("tests/cli/shaders/tint.frag.spv", "s/tint.spv");
  folder.run("spv2sl snapshot s --update -t es300,agsl --size 4", 0);
  folder.patch("s/tint.spv", 0.75, 0.5);
  folder.run("spv2sl snapshot s", 1);
  survivesEveryStop(t, folder, "spv2sl snapshot s --update -t es300");
});
