import assert from "node:assert/strict";
import test from "node:test";
import { translate } from "spv2sl";
import { loadGlslCompiler } from "spv2sl/glsl";

const compiler = await loadGlslCompiler();
const HEAD = "#version 450\nlayout(location = 0) out vec4 color;\n";

function compile(text, files = {}) {
  const include = (file) => (file in files ? { file, text: files[file] } : undefined);
  return compiler.compile(text, { stage: "fragment", file: "main.frag", include });
}

const source = (text, files) => translate(compile(text, files).module, { target: "es300" }).source;

function mistake(text, files) {
  try {
    compile(text, files);
  } catch ({ code, diagnostic }) {
    return `${code} ${diagnostic.location?.file}:${diagnostic.location?.line} ${diagnostic.message}; ${diagnostic.help}`;
  }
  assert.fail("it compiled");
}

test("includes follow the preprocessor's rules", () => {
  const half = "float halve(float x) { return x * 0.5; }";
  const main = "\nvoid main() { color = vec4(halve(gl_FragCoord.x)); }";
  const expected = source(HEAD + half + main);
  const files = {
    plain: half,
    "a//b": half,
    windows: `\ufeff// é\r\n${half}\r\n`,
    once: `#pragma once\n#include "once"\n${half}`,
    guarded: `#ifndef G\n#define G\n#include "guarded"\n${half}\n#endif`,
  };
  for (const includes of [
    "#extension GL_GOOGLE_include_directive : require\n  # include <plain> // why",
    '#include "a//b"',
    '#include "windows"',
    '#include "once"\n#include "once"',
    '#include "guarded"\n#include "guarded"',
    '#if 0\n#include "once"\n#include "missing"\n#else\n#include "once"\n#endif\n#include "once"',
    '/*\n#include "plain"\n*/ #include "plain" /* to\nhere */\n// #include "plain"',
  ]) {
    assert.equal(source(HEAD + includes + main, files), expected, includes);
  }
  assert.equal(source(`\ufeff${HEAD}${half}${main}`.replaceAll("\n", "\r\n")), expected);
});

test("an error is at the line that the user wrote", () => {
  const files = { good: "#pragma once\n\n\n", bad: "\nfloat f() { return nothing; }", self: '#include "self"' };
  assert.match(mistake(`${HEAD}#include "good"\n#include "bad"`, files), /^compile bad:2 'nothing'/);
  assert.match(mistake(`${HEAD}#include "good"\n#line 50\nint x = y;`, files), /^compile main.frag:5 'y'/);
  assert.match(mistake(`${HEAD}#include "lost.glsl"`), /main.frag:3 cannot find the included file lost.glsl/);
  assert.match(mistake(`${HEAD}#include "self"`, files), /self:1 self includes itself/);
  assert.match(mistake("void main() {}"), /main.frag:1 .*#version 450/);
  assert.match(mistake(`${HEAD}uniform float time;`), /main.frag:3 .*put it in a block/);
});

test("includes that multiply are refused", () => {
  const files = Object.fromEntries([...Array(60).keys()].map((at) => [at, `#include "${at + 1}"\n`.repeat(2)]));
  assert.match(mistake(`${HEAD}#include "0"`, files), /^limit/);
});

test("a warning of the translator is located too", () => {
  const loop = "float f(int n) {\n  float x = 0.0;\n  for (int i = 0; i < n; i++)\n    x += 0.1;\n  return x;\n}";
  const { module, locate } = compile(`${HEAD}#include "loop"\nvoid main() { color = vec4(f(int(gl_FragCoord.x))); }`, {
    loop,
  });
  const { code, location } = locate(translate(module, { target: "es100" }).warnings[0]);
  assert.deepEqual([code, location.file, location.line], ["capped-loop", "loop", 3]);
});

test("the compiler leaves the process's handlers alone", () => {
  const handlers = () => ["uncaughtException", "unhandledRejection"].map((event) => process.listenerCount(event));
  const before = handlers();
  mistake("wrong");
  source(`${HEAD}void main() { color = vec4(1); }`);
  assert.deepEqual(handlers(), before);
});
