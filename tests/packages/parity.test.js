import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import { compare } from "./parity.js";
import { root } from "./support.js";

test("every shader comes out as it does natively", () => {
  assert.ok(compare(join(root, "shaders"), [], { names: "source" }).translated > 1000);
});

test("and so it does with other options, and in bindings", () => {
  const flags = "--names clean --minify --flip-y --precision source --max-iterations 40 --bindings ts,c".split(" ");
  const options = { minify: true, flipY: true, precision: "source", maxIterations: 40 };
  assert.ok(compare(join(root, "shaders/examples"), flags, options).translated >= 100);
});
