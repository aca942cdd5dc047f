/** `count` numbers from byte `offset` on, in runs of `width` that start `stride` bytes apart. */
type Field = { name: string; offset: number; count: number; width: number; stride: number; integer: boolean };

function pack(size: number, allFloats: boolean, values: [Field, number | ArrayLike<number>][]): ArrayBuffer {
  const view = new DataView(new ArrayBuffer(size));
  for (const [field, value] of values) {
    const numbers = typeof value === "number" ? [value] : value;
    if (numbers?.length !== field.count) {
      throw new RangeError(`${field.name} takes ${field.count} numbers, not ${numbers?.length ?? 0}`);
    }
    for (let i = 0; i < field.count; i++) {
      const at = field.offset + Math.floor(i / field.width) * field.stride + (i % field.width) * 4;
      if (field.integer && !allFloats) {
        view.setInt32(at, Number(numbers[i]), true);
      } else {
        view.setFloat32(at, Number(numbers[i]), true);
      }
    }
  }
  return view.buffer;
}
