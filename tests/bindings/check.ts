import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as block from "./gen/awkward_es300";
import * as effect from "./gen/awkward_sksl";
import * as defaults from "./gen/defaults_es100";
import * as fragment from "./gen/hills_frag_es300";
import * as vertex from "./gen/hills_vert_es300";

const values = {
  type: 1,
  final: [2, 3, 4],
  iCount: -5,
  i_count: 6,
  toString_: [7, 8, 9, 10],
  self: new Float32Array([11, 12, 13, 14, 15, 16, 17, 18, 19]),
  uniforms: [20, 21, 22, 23],
  pack: [24, 25, 26, 27, 28, 29, 30, 31],
} as const;

assert.equal(effect.source, readFileSync("gen/awkward.sksl", "utf8"));
assert.equal(block.source, readFileSync("gen/awkward.es300.glsl", "utf8"));

const floats = effect.packUniforms({ ...values, source_size: [32, 33] });
assert.deepEqual(
  [...floats],
  Array.from({ length: 33 }, (_, i) => (i === 4 ? -5 : i + 1)),
);
assert.equal(effect.uniformFloatCount, 33);
assert.equal(effect.uniforms.self.index, 10);
assert.equal(effect.textures.source.index, 0);

const { buffer } = block.packUniformsBlock(values);
const expected = readFileSync("std140.txt", "utf8").trim().split(/\s+/).map(Number);
const found = [...new Float32Array(buffer)];
found.splice(7, 2, ...new Int32Array(buffer, 28, 2));
assert.deepEqual(found, expected);
assert.equal(block.blocks.Uniforms.members.self.offset, 80);

assert.throws(() => block.packUniformsBlock({ ...values, pack: [1] }), /pack takes 8 numbers, not 1/);
// @ts-expect-error: a vec3 has three numbers
assert.throws(() => block.packUniformsBlock({ ...values, final: [1, 2] }), RangeError);

assert.deepEqual([...defaults.packUniforms({ depth: 1 })], [0.5, -2, 3, 1]);
assert.deepEqual([...defaults.packUniforms({ depth: 1, steps: 0 })], [0.5, -2, 0, 1]);
assert.equal(defaults.attributes.match.location, 3);

assert.deepEqual([vertex.textures.t.unit, fragment.textures.t_1.unit, fragment.textures.t_1.index], [0, 3, 2]);
assert.deepEqual([vertex.blocks.Views.bindingPoint, fragment.blocks.Look.bindingPoint], [0, 3]);
