import {
  BufferImageSource,
  CubeTextureSource,
  ImageSource,
  type TextureSource,
  type TextureSourceOptions,
} from "pixi.js";
import type { Texels } from "../host/pixels.js";
import { layersOf, type Upload } from "../host/texture-layout.js";

const FORMATS = {
  rgba8: "rgba8unorm",
  rgba32f: "rgba32float",
  rgba32ui: "rgba32uint",
  rgba32i: "rgba32sint",
  depth32f: "depth32float",
} as const;

const WRAPS = { clamp: "clamp-to-edge", repeat: "repeat", mirror: "mirror-repeat" } as const;

export function toPixiSource(upload: Upload): TextureSource {
  const { kind, data, width, height, layers } = upload;
  const sampling = {
    scaleMode: upload.filter,
    addressMode: WRAPS[upload.wrap],
    autoGenerateMipmaps: upload.mipmaps,
    compare: upload.format === "depth32f" ? "less-equal" : undefined,
  } satisfies TextureSourceOptions;
  const stored = { width, height, format: FORMATS[upload.format], alphaMode: "no-premultiply-alpha" } as const;
  if (!ArrayBuffer.isView(data)) return new ImageSource({ ...stored, ...sampling, resource: data });

  const source = (resource: Texels, shape = {}) =>
    new BufferImageSource({ ...stored, ...sampling, ...shape, resource });
  if (kind === "2d") return source(data);
  if (kind === "3d") return source(data, { depth: layers });
  if (kind === "2d_array") return source(data, { viewDimension: "2d-array", arrayLayerCount: layers });
  const texels = layersOf(upload);
  const face = (index: number) => source(texels[index] as Texels);
  const faces = { right: face(0), left: face(1), top: face(2), bottom: face(3), front: face(4), back: face(5) };
  return new CubeTextureSource({ ...sampling, faces });
}
