/// `count` numbers from byte `offset` on, in runs of `width` that start `stride` bytes apart.
/// `index` is `offset` in floats.
typedef Field = ({String name, String type, int index, int offset, int count, int width, int stride, bool integer});

ByteBuffer _pack(int size, bool allFloats, List<(Field, List<num>)> values) {
  final data = ByteData(size);
  for (final (field, numbers) in values) {
    if (numbers.length != field.count) {
      throw ArgumentError("${field.name} takes ${field.count} numbers, not ${numbers.length}");
    }
    for (var i = 0; i < field.count; i++) {
      final at = field.offset + i ~/ field.width * field.stride + i % field.width * 4;
      if (field.integer && !allFloats) {
        data.setInt32(at, numbers[i].toInt(), Endian.little);
      } else {
        data.setFloat32(at, numbers[i].toDouble(), Endian.little);
      }
    }
  }
  return data.buffer;
}
