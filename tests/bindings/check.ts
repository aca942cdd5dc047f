import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as block from "./gen/awkward_es300";
import * as effect from "./gen/awkward_sksl";
import * as clipped from "./gen/clip-distances_frag_es100";
import * as defaults from "./gen/defaults_es100";
import * as fragment from "./gen/hills_frag_es300";
import * as vertex from "./gen/hills_vert_es300";
import * as layered from "./gen/lowered_es300";
import * as strips from "./gen/lowered_sksl";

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

const bytes = Uint8Array.from({ length: 40 }, (_, i) => i).subarray(4);
const parts = [
  strips.layOutRamp(16),
  strips.layOutRamps(16, 3),
  strips.layOutPages(8, 4, 3, 2),
  strips.layOutSky(4, 4),
  strips.layOutSkies(4, 4, 12),
  strips.layOutShade(8, 2),
  strips.layOutVolumes1(2, 3, 5),
  strips.layOutLamps(bytes, 4),
] as const;
assert.equal(parts.map(({ width, height }) => `${width}x${height}`).join(" "), "16x1 16x3 8x12 4x24 4x48 8x2 2x15 4x3");
const added = Object.assign({}, ...parts.map((part) => part.uniforms));
const packed = strips.packUniforms({ ...added, gain: 0.5, cell: [1, 2], uv_size: [4, 4] });
const at = ({ index, count }: { index: number; count: number }) => [...packed.slice(index, index + count)];
const { ramps_size, pages_size, pages_levels, sky_size, lamps_size, lamps_bytes, view_index } = strips.uniforms;
const uniforms = [ramps_size, pages_size, pages_levels, sky_size, lamps_size, lamps_bytes, view_index];
assert.equal(uniforms.map(at).join(" "), "16,1,3 8,4,3 2 4,4 4,3 36 0");
assert.deepEqual([...parts[7].data], [...bytes, ...Array(12).fill(0)]);
assert.equal(strips.layOutLamps(new Uint8Array(0)).data.length, 4);
assert.throws(() => strips.layOutLamps(bytes, 0), /0 texels wide/);
assert.deepEqual([strips.textureLayouts.shade.depthAsRed, strips.textureLayouts.sky.layout], [true, "strip"]);

const words = layered.layOutLamps(bytes);
assert.deepEqual([words.width, words.height, words.data[0], words.data.length], [3, 1, 0x07060504, 12]);
assert.deepEqual(layered.layOutSkies(4, 4, 12), { width: 4, height: 4, layers: 12, uniforms: {} });
assert.deepEqual([layered.storedAs.gain.type, layered.storedAs.cell.type], ["f16", "u8"]);
assert.deepEqual([layered.varyings.uv.noperspective, clipped.varyings.clip_distance.clipDistance], [true, true]);
