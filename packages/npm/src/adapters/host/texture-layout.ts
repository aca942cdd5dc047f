// Works out how a texture is uploaded and sampled. Errors continue the sentence "the texture `t` …".

import type { Texture } from "../../types.js";
import {
  isPixels,
  type Picture,
  type Pixels,
  sizeOf,
  type Texels,
  type TextureData,
  type TextureOptions,
} from "./pixels.js";
import { bufferTexels, type Format, imageTexels, loaded } from "./texels.js";

export type Kind = "2d" | "2d_array" | "3d" | "cube";
export type Sampling = Required<Omit<TextureOptions, "layers">>;

/** What the texture measures in Vulkan, from which its added uniforms come. */
export interface Measures {
  width: number;
  height: number;
  layers: number;
  levels: number;
  bytes: number;
}

/** One texture of the consumer. A strip is 2D, and as high as all its layers. */
export interface Upload<Data = Texels | Picture> extends Sampling {
  kind: Kind;
  format: Format;
  data: Data;
  width: number;
  height: number;
  layers: number;
  measures: Measures;
}

export function kindOf({ type }: Texture): Kind {
  if (type.includes("Cube")) return "cube";
  if (type.includes("3D")) return "3d";
  return type.includes("Array") ? "2d_array" : "2d";
}

/** What the user asks for, as far as the shader allows it. */
export function samplingOf(texture: Texture, options: TextureOptions): Sampling {
  const { filter = "linear", wrap = "clamp", mipmaps = false } = options;
  if (!["linear", "nearest"].includes(filter)) throw new Error(`cannot have the filter \`${filter}\``);
  if (!["clamp", "repeat", "mirror"].includes(wrap)) throw new Error(`cannot have the wrap mode \`${wrap}\``);
  const isInteger = /^[iu]/.test(texture.type);
  return {
    filter: texture.needs_nearest || isInteger ? "nearest" : filter,
    wrap: texture.needs_clamp ? "clamp" : wrap,
    mipmaps: mipmaps && !texture.top_level_only && !isInteger && !texture.type.endsWith("Shadow"),
  };
}

/** The measures of an image whose layers lie below each other, `rows` high in all. */
export function measure(texture: Texture, width: number, rows: number, options: TextureOptions): Measures {
  const { shape } = texture;
  const layers = options.layers ?? (shape === "1d_array" ? rows : shape.startsWith("cube") ? 6 : 1);
  const height = rows / layers;
  if (!Number.isInteger(layers) || !Number.isInteger(height) || height < 1) {
    throw new Error(`cannot have ${layers} layers in ${rows} rows`);
  }
  if (shape.startsWith("1d") && height !== 1) throw new Error(`is 1D, so it is one texel high, not ${height}`);
  if (shape.startsWith("cube") && width !== height) throw new Error(`has square faces, not ${width} by ${height}`);
  const fits =
    shape === "cube"
      ? layers === 6
      : shape === "cube_array"
        ? layers % 6 === 0
        : /array|3d/.test(shape) || layers === 1;
  if (!fits) throw new Error(`is ${shape}, and cannot have ${layers} layers`);
  const longest = Math.max(width, height, shape === "3d" ? layers : 1);
  return { width, height, layers, levels: options.mipmaps ? 32 - Math.clz32(longest) : 1, bytes: 0 };
}

export function layOut(texture: Texture, input: TextureData, options: TextureOptions): Upload<Texels> {
  const sampling = samplingOf(texture, options);
  const bytes = input instanceof ArrayBuffer ? new Uint8Array(input) : ArrayBuffer.isView(input) ? input : undefined;
  if (texture.shape === "buffer") {
    if (!bytes) throw new Error("is a storage buffer, and takes a typed array or an ArrayBuffer");
    const texels = bufferTexels(texture, bytes);
    const { width, height } = texels;
    const measures = { width, height, layers: 1, levels: 1, bytes: bytes.byteLength };
    return { ...texels, ...sampling, kind: "2d", measures };
  }
  if (bytes) throw new Error("is an image, and needs its size: give `{ data, width, height }`");

  const texels = imageTexels(texture, [input as Pixels | Picture].flat());
  const isDivided = texels.layers > 1 || Array.isArray(input) || (input as Pixels).layers !== undefined;
  const rows = texels.height * texels.layers;
  const measures = measure(texture, texels.width, rows, isDivided ? { ...options, layers: texels.layers } : options);
  const kind = kindOf(texture);
  const size = kind === "2d" ? { height: rows, layers: 1 } : { height: measures.height, layers: measures.layers };
  return { ...texels, ...size, ...sampling, kind, measures };
}

/** As `layOut`, but a picture that WebGL can upload as it is, such as a video's frame, is not read back. */
export function layOutForGl(texture: Texture, input: TextureData, options: TextureOptions): Upload {
  const isPicture = "width" in input && !isPixels(input);
  if (!isPicture || texture.type !== "sampler2D" || texture.shape === "buffer") return layOut(texture, input, options);
  const [width, height] = sizeOf(loaded(input));
  const measures = measure(texture, width, height, options);
  return {
    ...samplingOf(texture, options),
    kind: "2d",
    format: "rgba8",
    data: input,
    width,
    height,
    layers: 1,
    measures,
  };
}

/** The layers of an upload, each as a view of its own. */
export function layersOf({ data, layers }: Upload): Texels[] {
  const texels = data as Texels;
  const length = texels.length / layers;
  return Array.from({ length: layers }, (_, layer) => texels.subarray(layer * length, (layer + 1) * length));
}
