import * as THREE from "three";
import type { Texels } from "../host/pixels.js";
import type { Format } from "../host/texels.js";
import { layersOf, type Upload } from "../host/texture-layout.js";

const FORMATS: Record<Format, [THREE.AnyPixelFormat, THREE.TextureDataType]> = {
  rgba8: [THREE.RGBAFormat, THREE.UnsignedByteType],
  rgba32f: [THREE.RGBAFormat, THREE.FloatType],
  rgba32ui: [THREE.RGBAIntegerFormat, THREE.UnsignedIntType],
  rgba32i: [THREE.RGBAIntegerFormat, THREE.IntType],
  depth32f: [THREE.DepthFormat, THREE.FloatType],
};

const WRAPS = { clamp: THREE.ClampToEdgeWrapping, repeat: THREE.RepeatWrapping, mirror: THREE.MirroredRepeatWrapping };

export function toThreeTexture(upload: Upload): THREE.Texture {
  const texture = withData(upload);
  const [format, type] = FORMATS[upload.format];
  const isLinear = upload.filter === "linear";
  const filter = isLinear ? THREE.LinearFilter : THREE.NearestFilter;
  const mipFilter = isLinear ? THREE.LinearMipmapLinearFilter : THREE.NearestMipmapNearestFilter;
  const wrap = WRAPS[upload.wrap];
  Object.assign(texture, { format, type, flipY: false, generateMipmaps: upload.mipmaps });
  Object.assign(texture, { magFilter: filter, minFilter: upload.mipmaps ? mipFilter : filter });
  Object.assign(texture, { wrapS: wrap, wrapT: wrap, wrapR: wrap });
  if (upload.format === "depth32f") {
    Object.assign(texture, { internalFormat: "DEPTH_COMPONENT32F", compareFunction: THREE.LessEqualCompare });
  }
  texture.needsUpdate = true;
  return texture;
}

function withData(upload: Upload): THREE.Texture {
  const { kind, data, width, height, layers } = upload;
  if (!ArrayBuffer.isView(data)) return new THREE.Texture(data);
  const flat = (texels: Texels) => new THREE.DataTexture(texels, width, height);
  if (kind === "cube") return new THREE.CubeTexture(layersOf(upload).map(flat));
  if (kind === "2d") return flat(data);
  return new (kind === "3d" ? THREE.Data3DTexture : THREE.DataArrayTexture)(data, width, height, layers);
}

/** How many mip levels one of the user's textures has. On ES 300 the shader asks for every other measure itself. */
export function levelsOf(texture: THREE.Texture): number {
  if (!texture.generateMipmaps) return Math.max(1, texture.mipmaps?.length ?? 1);
  const [image] = [texture.image].flat() as ({ width?: number; height?: number } | null)[];
  return 32 - Math.clz32(Math.max(image?.width ?? 1, image?.height ?? 1));
}
