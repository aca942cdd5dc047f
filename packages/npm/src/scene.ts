import type { Diagnostic } from "./diagnostic.js";
import type { Options } from "./options.js";

/** RGBA texels, row by row from `v = 0`. An `ImageData` is one, and so is a `Picture`. */
export interface Image {
  width: number;
  height: number;
  data: Uint8Array | Uint8ClampedArray | Uint16Array;
}

/**
 * A list holds a vector's components, a matrix's columns, an array's elements, or a texture's layers or faces.
 * A typed array holds all the numbers of a value of any shape, in order.
 */
export type Input =
  | number
  | boolean
  | Image
  | readonly Input[]
  | (ArrayBufferView & ArrayLike<number>)
  | { readonly [member: string]: Input };

/** With a `target`, the program is drawn as it is lowered for it, and the options of a translation count. */
export interface RenderOptions extends Partial<Options> {
  /** In pixels. The default is 256. */
  width?: number;
  height?: number;
  /** Uniforms, storage buffers, textures and stage inputs, by their names in the module. */
  inputs?: { readonly [name: string]: Input };
  /** How many operations one tile of 8x8 pixels may take. */
  maxSteps?: number;
}

export interface Picture extends Image {
  /** Four bytes for each pixel, row by row. The first row has `FragCoord.y = 0.5`. */
  data: Uint8ClampedArray<ArrayBuffer>;
  /** The inputs that were left out, and were therefore zero. */
  missingInputs: string[];
  /** What is approximate about the program that was drawn. */
  warnings: Diagnostic[];
}
