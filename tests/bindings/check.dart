import "dart:io";
import "dart:typed_data";

import "gen/awkward_es300.dart" as block;
import "gen/awkward_sksl.dart" as effect;
import "gen/clip-distances_frag_es100.dart" as clipped;
import "gen/defaults_es100.dart" as defaults;
import "gen/hills_frag_es300.dart" as fragment;
import "gen/hills_vert_es300.dart" as vertex;
import "gen/lowered_es300.dart" as layered;
import "gen/lowered_sksl.dart" as strips;

void expect(Object? found, Object? expected) {
  if ("$found" != "$expected") throw StateError("found $found, not $expected");
}

List<double> run(int first, int last) => [for (var n = first; n <= last; n++) n.toDouble()];

void checkLayouts() {
  final (ramps, pages, sky) = (strips.layOutRamps(16, 3), strips.layOutPages(8, 4, 3, 2), strips.layOutSky(4, 4));
  expect([ramps.height, pages.height, sky.height, strips.layOutVolumes1(2, 3, 5).height], [3, 12, 24, 15]);
  expect((ramps.uniforms.rampsSize, sky.uniforms.skySize), ([16.0, 1.0, 3.0], [4.0, 4.0]));
  expect((pages.uniforms.pagesSize, pages.uniforms.pagesLevels), ([8.0, 4.0, 3.0], 2));

  final bytes = Uint8List.sublistView(Uint8List.fromList(List.generate(40, (i) => i)), 4);
  final lamps = strips.layOutLamps(bytes, maxWidth: 4);
  expect((lamps.width, lamps.height, lamps.uniforms.lampsSize, lamps.uniforms.lampsBytes), (4, 3, [4.0, 3.0], 36));
  expect(lamps.data, [...bytes, ...List.filled(12, 0)]);
  expect(strips.layOutLamps(Uint8List(0)).data.length, 4);
  expect((strips.textureLayouts.shade.depthAsRed, strips.textureLayouts.sky.layout), (true, "strip"));

  final words = layered.layOutLamps(bytes);
  expect((words.width, words.height, words.data[0], words.data.length), (3, 1, 0x07060504, 12));
  expect(layered.layOutSkies(4, 4, 12).layers, 12);
  expect((layered.storedAs.gain.type, layered.storedAs.cell.type), ("f16", "u8"));
  expect((layered.varyings.uv.noperspective, clipped.varyings.clipDistance.count), (true, 3));
}

void main() {
  checkLayouts();
  expect(effect.source, File("gen/awkward.sksl").readAsStringSync());
  expect(block.source, File("gen/awkward.es300.glsl").readAsStringSync());

  final floats = effect.packUniforms(
    type: 1,
    final_: run(2, 4),
    iCount: -5,
    iCount2: 6,
    toString_: run(7, 10),
    self: run(11, 19),
    uniforms_: run(20, 23),
    pack: run(24, 31),
    sourceSize: run(32, 33),
  );
  expect(floats, [...run(1, 4), -5.0, ...run(6, 33)]);
  expect((effect.uniforms.self.index, effect.textures.source.index), (10, 0));

  final bytes = block.packUniformsBlock(
    type: 1,
    final_: run(2, 4),
    iCount: -5,
    iCount2: 6,
    toString_: run(7, 10),
    self: run(11, 19),
    uniforms_: run(20, 23),
    pack: run(24, 31),
  );
  final found = bytes.buffer.asFloat32List().toList();
  found.setAll(7, bytes.buffer.asInt32List(28, 2).map((n) => n.toDouble()));
  expect(found, File("std140.txt").readAsStringSync().trim().split(RegExp(r"\s+")).map(double.parse).toList());
  expect(block.blocks.uniforms_.members.self.offset, 80);

  final ({String name, String type, int index, int count}) texture = fragment.textures.t1;
  expect((vertex.textureUnits.t, fragment.textureUnits.t1, texture.index), (0, 3, 2));
  expect((vertex.bindingPoints.views, fragment.bindingPoints.look), (0, 3));

  expect(defaults.packUniforms(depth: 1), [0.5, -2.0, 3.0, 1.0]);
  expect(defaults.attributes.match.location, 3);
  try {
    defaults.packUniforms(depth: 1, scale: [1]);
    throw StateError("a short list was packed");
  } on ArgumentError catch (error) {
    expect(error.message, "scale takes 2 numbers, not 1");
  }
}
