import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, lstatSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { fixture, folder, load, native, packaged, tree } from "./support.js";

const files = {
  "a.frag.spv": load("hills.frag.spv"),
  "a.vert.spv": load("hills.vert.spv"),
  "é ü/loops.SPV": load("loops.g.spv"),
  "é ü/.hidden/cut.spv": "cut",
  "text/a.frag": load("tint.frag"),
  "old.glsl": "old",
  "locked.glsl": "locked",
};

/** The system's own words for an error differ. */
const plain = (text) => text.replace(/(cannot \w+ `[^`]*`).*/g, "$1");

function outcome(tool, line) {
  const cwd = folder(files);
  symlinkSync("old.glsl", join(cwd, "link.glsl"));
  symlinkSync("a.frag.spv", join(cwd, "alias.glsl"));
  chmodSync(join(cwd, "old.glsl"), 0o600);
  chmodSync(join(cwd, "locked.glsl"), 0o444);
  const run = () => {
    const { status, stdout, stderr } = tool(line.split(" "), { cwd, input: files["a.frag.spv"] });
    return { status, stdout, stderr: status === 2 ? stderr.split("\n")[0] : plain(stderr) };
  };
  const modes = () => ["link.glsl", "old.glsl"].map((name) => lstatSync(join(cwd, name)).mode);
  return { first: run(), again: run(), files: tree(cwd), modes: modes() };
}

test("npx runs it", () => {
  const words = [fixture("tint.frag.spv"), "--target", "sksl"];
  assert.equal(execFileSync("npx", ["--no", "--", "spv2sl", ...words], { encoding: "utf8" }), native(words).stdout);
});

for (const [status, line] of [
  [0, "a.frag.spv -t ES100 --flip-y --rename tint=shade"],
  [0, "- -t sksl --reflect -"],
  [0, "a.frag.spv -t es300 -o link.glsl --reflect"],
  [0, "a.frag.spv -t es300 -o /dev/stdout"],
  [0, ". -t es100,sksl --out-dir gen/deep --reflect --bindings ts,rust,dart,c"],
  [0, "--link a.frag.spv a.vert.spv -t es300 --out-dir gen"],
  [0, "--version"],
  [1, "a.frag.spv -t es300 -o alias.glsl"],
  [1, "a.frag.spv -t es300 -o text/../a.frag.spv"],
  [1, "a.frag.spv -t es300 -o new.glsl --reflect ./new.glsl"],
  [1, "a.frag.spv -t es300 -o old.glsl --reflect missing/a.json"],
  [1, "a.frag.spv -t es300 -o locked.glsl"],
  [1, "a.frag.spv -t es300 -o text"],
  [1, "a.vert.spv -t sksl -o old.glsl"],
  [1, "missing.spv -t es300"],
  [1, "text/a.frag -t es300 --message-format json"],
  [1, "text -t es300 --out-dir gen"],
  [2, "a.frag.spv -t hlsl"],
  [2, "a.frag.spv -t es300 --flipy"],
  [2, "a.frag.spv -t es100 -t es300"],
]) {
  test(`as natively: ${line}`, () => {
    const found = outcome(packaged, line);
    assert.deepEqual(found, outcome(native, line));
    assert.equal(found.first.status, status);
  });
}

test("its help has every flag, and it says what it lacks", () => {
  const flags = (tool) => new Set(tool(["--help"]).stdout.match(/(?<=^ +(?:-\w, )?)--[\w-]+/gm));
  assert.deepEqual(flags(packaged), flags(native));
  const { status, stderr } = packaged(["snapshot", "shaders"]);
  assert.equal(status, 2);
  assert.match(stderr, /needs the native spv2sl/);
});
