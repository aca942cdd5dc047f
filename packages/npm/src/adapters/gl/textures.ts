// Uploads textures. Errors continue the sentence "the texture `t` …".

import type { Texture } from "../../types.js";
import type { Format } from "../host/texels.js";
import { type Kind, layersOf, type Upload } from "../host/texture-layout.js";
import { type Gl, isWebGl2 } from "./context.js";

export function targetOf(gl: Gl, kind: Kind): number {
  const { TEXTURE_2D, TEXTURE_2D_ARRAY, TEXTURE_3D, TEXTURE_CUBE_MAP } = gl as WebGL2RenderingContext;
  return { "2d": TEXTURE_2D, "2d_array": TEXTURE_2D_ARRAY, "3d": TEXTURE_3D, cube: TEXTURE_CUBE_MAP }[kind];
}

/** Refuses what this context would silently sample as black. */
export function requireSupport(gl: Gl, { kind, format, width, height, layers, filter, wrap, mipmaps }: Upload): void {
  const { MAX_TEXTURE_SIZE, MAX_CUBE_MAP_TEXTURE_SIZE, MAX_3D_TEXTURE_SIZE, MAX_ARRAY_TEXTURE_LAYERS } =
    gl as WebGL2RenderingContext;
  const side = gl.getParameter(
    kind === "3d" ? MAX_3D_TEXTURE_SIZE : kind === "cube" ? MAX_CUBE_MAP_TEXTURE_SIZE : MAX_TEXTURE_SIZE,
  );
  const mostLayers = kind === "2d_array" ? gl.getParameter(MAX_ARRAY_TEXTURE_LAYERS) : side;
  if (side !== null && (Math.max(width, height) > side || layers > mostLayers)) {
    throw new Error(
      `is ${width} by ${height} by ${layers}, and this device stops at ${side} texels and ${mostLayers} layers`,
    );
  }
  const isPowerOfTwo = [width, height].every((size) => (size & (size - 1)) === 0);
  if (!isWebGl2(gl) && !isPowerOfTwo && (mipmaps || wrap !== "clamp")) {
    throw new Error(`is ${width} by ${height}, and WebGL 1 needs powers of two for mip levels or to repeat`);
  }
  if (format !== "rgba32f") return;
  const extensions = [
    ...(isWebGl2(gl) ? [] : ["OES_texture_float"]),
    ...(filter === "linear" || mipmaps ? ["OES_texture_float_linear"] : []),
    ...(isWebGl2(gl) && mipmaps ? ["EXT_color_buffer_float"] : []),
  ];
  const missing = extensions.find((name) => !gl.getExtension(name));
  if (missing) throw new Error(`holds floats, and this context lacks ${missing}`);
}

/** Into the texture that is bound. */
export function uploadTexture(gl: Gl, upload: Upload): void {
  const { kind, data, width, height, layers } = upload;
  const target = targetOf(gl, kind);
  const [internal, format, type] = glFormat(gl, upload.format);
  withPlainUnpacking(gl, () => {
    if (!ArrayBuffer.isView(data)) {
      gl.texImage2D(target, 0, internal, format, type, data);
    } else if (isWebGl2(gl) && (kind === "3d" || kind === "2d_array")) {
      gl.texImage3D(target, 0, internal, width, height, layers, 0, format, type, data);
    } else {
      const first = kind === "cube" ? gl.TEXTURE_CUBE_MAP_POSITIVE_X : target;
      for (const [face, texels] of layersOf(upload).entries()) {
        gl.texImage2D(first + face, 0, internal, width, height, 0, format, type, texels);
      }
    }
  });
  if (upload.mipmaps) gl.generateMipmap(target);

  const isLinear = upload.filter === "linear";
  const filter = isLinear ? gl.LINEAR : gl.NEAREST;
  const mipFilter = isLinear ? gl.LINEAR_MIPMAP_LINEAR : gl.NEAREST_MIPMAP_NEAREST;
  gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, filter);
  gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, upload.mipmaps ? mipFilter : filter);
  setWrap(gl, target, { clamp: gl.CLAMP_TO_EDGE, repeat: gl.REPEAT, mirror: gl.MIRRORED_REPEAT }[upload.wrap]);
}

/** Changes only the state that the shader cannot do without, in the texture that is bound. */
export function applyNeeds(gl: Gl, target: number, texture: Texture): void {
  if (texture.needs_nearest) gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  if (texture.needs_nearest || texture.top_level_only) {
    gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.getTexParameter(target, gl.TEXTURE_MAG_FILTER));
  }
  if (texture.needs_clamp) setWrap(gl, target, gl.CLAMP_TO_EDGE);
  if (isWebGl2(gl) && texture.type.endsWith("Shadow")) {
    gl.texParameteri(target, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
  }
}

function setWrap(gl: Gl, target: number, mode: number): void {
  const axes = [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T, ...(isWebGl2(gl) ? [gl.TEXTURE_WRAP_R] : [])];
  for (const axis of axes) gl.texParameteri(target, axis, mode);
}

function glFormat(gl: Gl, format: Format): [internal: number, format: number, type: number] {
  if (format === "rgba8") return [gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE];
  if (!isWebGl2(gl)) return [gl.RGBA, gl.RGBA, gl.FLOAT];
  if (format === "rgba32f") return [gl.RGBA32F, gl.RGBA, gl.FLOAT];
  if (format === "depth32f") return [gl.DEPTH_COMPONENT32F, gl.DEPTH_COMPONENT, gl.FLOAT];
  return format === "rgba32i" ? [gl.RGBA32I, gl.RGBA_INTEGER, gl.INT] : [gl.RGBA32UI, gl.RGBA_INTEGER, gl.UNSIGNED_INT];
}

/** The rest of the page may have told WebGL to flip or premultiply what is uploaded. */
function withPlainUnpacking(gl: Gl, upload: () => void): void {
  const plain = new Map<number, number>([
    [gl.UNPACK_FLIP_Y_WEBGL, 0],
    [gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, 0],
    [gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE],
    [gl.UNPACK_ALIGNMENT, 4],
  ]);
  const before = [...plain.keys()].map((name) => [name, gl.getParameter(name)] as const);
  for (const [name, value] of plain) gl.pixelStorei(name, value);
  try {
    upload();
  } finally {
    for (const [name, value] of before) gl.pixelStorei(name, value);
  }
}
