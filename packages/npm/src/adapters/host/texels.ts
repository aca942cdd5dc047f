// Checks a texture's data, and brings it into the format that its sampler reads.

import type { Texture } from "../../types.js";
import { isPixels, type Picture, type Pixels, readPicture, sizeOf, type Texels } from "./pixels.js";

export type Format = "rgba8" | "rgba32f" | "rgba32ui" | "rgba32i" | "depth32f";

export interface Layers {
  format: Format;
  data: Texels;
  width: number;
  /** Of one layer. */
  height: number;
  layers: number;
}

/** The widest row that every WebGL 2 takes, and as a power of two one that the shader divides by exactly. */
const BUFFER_WIDTH = 2048;

export function bufferTexels(texture: Texture, buffer: ArrayBufferView): Layers {
  const isWords = texture.layout === "rgba32ui";
  const texelBytes = isWords ? 16 : 4;
  const texels = Math.max(1, Math.ceil(buffer.byteLength / texelBytes));
  const width = Math.min(texels, BUFFER_WIDTH);
  const height = Math.ceil(texels / width);
  const bytes = new Uint8Array(width * height * texelBytes);
  bytes.set(new Uint8Array(buffer.buffer, buffer.byteOffset, buffer.byteLength));
  const data = isWords ? new Uint32Array(bytes.buffer) : bytes;
  return { format: isWords ? "rgba32ui" : "rgba8", data, width, height, layers: 1 };
}

/** Errors continue the sentence "the texture `t` …". */
export function imageTexels(texture: Texture, images: readonly (Pixels | Picture)[]): Layers {
  const parts = images.map((image) => convert(texture, isPixels(image) ? image : readPicture(loaded(image))));
  const [first, second] = parts;
  if (!first) throw new Error("was given no layers");
  if (!second) return first;
  if (parts.some((it) => it.width !== first.width || it.height !== first.height || it.format !== first.format)) {
    throw new Error("needs layers of one size and format");
  }
  const layers = parts.reduce((sum, it) => sum + it.layers, 0);
  const data = new (first.data.constructor as Uint8ArrayConstructor)((first.data.length / first.layers) * layers);
  let offset = 0;
  for (const part of parts) {
    data.set(part.data, offset);
    offset += part.data.length;
  }
  return { ...first, data, layers };
}

export function loaded(picture: Picture): Picture {
  if (sizeOf(picture).every((side) => side > 0)) return picture;
  throw new Error("takes a picture that has loaded, `{ data, width, height }`, or a list of these");
}

function convert(texture: Texture, { data, width, height = 1, layers: stated }: Pixels): Layers {
  if (![width, height].every((side) => Number.isInteger(side) && side > 0)) {
    throw new Error(`cannot be ${width} by ${height}`);
  }
  const isDepth = texture.depth_as_red || texture.type.endsWith("Shadow");
  const channels = isDepth && data instanceof Float32Array ? 1 : 4;
  const layerLength = width * height * channels;
  const layers = stated ?? Math.max(1, Math.floor(data.length / layerLength));
  if (data.length !== layers * layerLength) {
    throw new Error(`takes ${layers * layerLength} numbers for ${width} by ${height} by ${layers}, not ${data.length}`);
  }
  const [format, converted] = formatted(texture, data);
  return { format, data: converted, width, height, layers };
}

function formatted({ type, depth_as_red }: Texture, data: Texels): [Format, Texels] {
  const isFloats = data instanceof Float32Array;
  if (/^[iu]/.test(type)) {
    if (isFloats) throw new Error(`is a ${type}, and takes integers, not a Float32Array`);
    return type.startsWith("u") ? ["rgba32ui", new Uint32Array(data)] : ["rgba32i", new Int32Array(data)];
  }
  if (!isFloats && !(data instanceof Uint8Array || data instanceof Uint8ClampedArray)) {
    throw new Error(`takes a Uint8Array or a Float32Array, not ${data.constructor.name}`);
  }
  if (type.endsWith("Shadow")) {
    const reds = () => new Float32Array(data.length / 4).map((_, index) => (data[4 * index] as number) / 255);
    return ["depth32f", isFloats ? data : reds()];
  }
  if (!isFloats) return ["rgba8", new Uint8Array(data.buffer, data.byteOffset, data.length)];
  if (!depth_as_red) return ["rgba32f", data];
  const rgba = new Float32Array(4 * data.length).fill(1);
  for (const [index, depth] of data.entries()) rgba[4 * index] = depth;
  return ["rgba32f", rgba];
}
