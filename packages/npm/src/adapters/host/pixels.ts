// The forms in which a user gives a texture.

export type Texels =
  Uint8Array | Uint8ClampedArray | Int8Array | Uint16Array | Int16Array | Uint32Array | Int32Array | Float32Array;

/** The texels that Vulkan would get: RGBA, or one float for a depth, row by row and layer by layer. */
export interface Pixels {
  data: Texels;
  width: number;
  /** Of one layer. The default is 1. */
  height?: number;
  /** The layers of an array, the depth of a 3D texture, or 6 for each cube. The default is as many as `data` holds. */
  layers?: number;
}

/** Something that the browser has decoded. */
export type Picture = Exclude<TexImageSource, ImageData>;

/** An image, a list of one for each layer, or the bytes of a storage buffer. */
export type TextureData = Pixels | Picture | readonly (Pixels | Picture)[] | ArrayBufferView | ArrayBuffer;

export interface TextureOptions {
  /** The default is `linear`. */
  filter?: "linear" | "nearest";
  /** The default is `clamp`. A strip repeats only through the translation's `wrap` option. */
  wrap?: "clamp" | "repeat" | "mirror";
  /** Whether to make mip levels. */
  mipmaps?: boolean;
  /** How many layers lie below each other in one picture. The default is 6 for a cube, and otherwise 1. */
  layers?: number;
}

export function isPixels(data: object): data is Pixels {
  return "data" in data && ArrayBuffer.isView(data.data);
}

/** Zeroes for what is not a picture, or has not loaded. */
export function sizeOf(picture: object): [number, number] {
  const it = picture as Record<string, number | undefined>;
  return [
    it.naturalWidth ?? it.videoWidth ?? it.displayWidth ?? it.width ?? 0,
    it.naturalHeight ?? it.videoHeight ?? it.displayHeight ?? it.height ?? 0,
  ];
}

export function readPicture(picture: Picture): Pixels {
  const [width, height] = sizeOf(picture);
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("a picture cannot be read without a 2D canvas: give its pixels instead");
  context.drawImage(picture, 0, 0);
  return context.getImageData(0, 0, width, height);
}
