// An effect's uniforms and children as plain data, for any binding of Skia.

import type { Shader, UniformValues } from "../../types.js";
import type { TextureData, TextureOptions } from "../host/pixels.js";
import { stagesOf } from "../host/stages.js";
import { layOut, measure, type Sampling, samplingOf } from "../host/texture-layout.js";
import { type TextureKey, TextureStore } from "../host/textures.js";
import { UniformStore } from "../host/uniforms.js";

/** How to sample a child. */
export type ChildSampling = Pick<Sampling, "filter" | "wrap">;

/** The image to make for a child. Declare it premultiplied, so that no number changes. */
export interface ChildImage extends ChildSampling {
  data: Uint8Array;
  width: number;
  height: number;
  colorType: "RGBA_8888" | "RGBA_F16";
  bytesPerRow: number;
}

export class EffectInputs<Uniforms = UniformValues, TextureName extends string = string> {
  readonly source: string;
  /** The textures, in the order of the effect's children. */
  readonly children: string[];
  private readonly uniforms: UniformStore;
  private readonly textures: TextureStore<true>;

  constructor(shader: Shader<Uniforms, TextureName>) {
    const { vertex, fragment } = stagesOf(shader, "Skia", ["sksl", "agsl", "sksl300"]);
    if (vertex) throw new Error("Skia has no vertex stage");
    this.source = fragment.source;
    this.uniforms = new UniformStore([fragment.reflection]);
    this.textures = new TextureStore([fragment], this.uniforms);
    this.children = this.textures.slots.map((slot) => slot.name);
  }

  /** What is left out keeps its value. */
  setUniforms(values: Partial<Uniforms>): this {
    this.uniforms.set(values);
    return this;
  }

  /** The area that is drawn, from the origin: `uv` runs from 0 to 1 over it, and `flipY` counts from its bottom. */
  setSize(width: number, height: number): this {
    if (!(width > 0 && height > 0)) throw new Error(`the area cannot be ${width} by ${height}`);
    this.uniforms.setAdded("input_size", [width, height]);
    this.uniforms.setAdded("target_height", [height]);
    return this;
  }

  /** For an image or a shader that you have, with any layers below each other. `height` is that of them all. */
  setTextureSize(
    name: TextureKey<TextureName>,
    width: number,
    height: number,
    options: TextureOptions = {},
  ): ChildSampling {
    const { texture } = this.textures.find(name);
    this.textures.set(name, options, () => {
      if (texture.shape === "buffer") throw new Error("is a storage buffer, and takes a typed array or an ArrayBuffer");
      samplingOf(texture, options);
      return [true, measure(texture, width, height, options)];
    });
    return samplingOf(texture, options);
  }

  /** Lays out the texels of an image, or the bytes of a storage buffer, as one 2D image. */
  layOutTexture(name: TextureKey<TextureName>, input: TextureData, options: TextureOptions = {}): ChildImage {
    let image!: ChildImage;
    this.textures.set(name, input, ({ texture }) => {
      const { data: texels, width, height, filter, wrap, measures } = layOut(texture, input, options);
      // Skia's GPU back end would reduce 32-bit floats to bytes.
      const data =
        texels instanceof Float32Array
          ? new Uint8Array(Uint16Array.from(texels, halfBits).buffer)
          : (texels as Uint8Array);
      const colorType = data === texels ? "RGBA_8888" : "RGBA_F16";
      image = { data, width, height, colorType, bytesPerRow: data.length / height, filter, wrap };
      return [true, measures];
    });
    return image;
  }

  /** The place of a texture among `children`. */
  childIndex(name: TextureKey<TextureName>): number {
    return this.textures.slots.indexOf(this.textures.find(name));
  }

  /** For `makeShader` and `makeShaderWithChildren`. */
  toArray(): number[] {
    return this.checked().flatMap(([, numbers]) => numbers);
  }

  /** For the `uniforms` of React Native Skia's `<Shader>`. */
  toRecord(): Record<string, number[]> {
    return Object.fromEntries(this.checked());
  }

  private checked(): [string, number[]][] {
    this.textures.requireAll();
    return this.uniforms.plain.map(({ name, added, numbers }) => {
      if ((added?.kind === "input_size" || added?.kind === "target_height") && numbers[0] === 0) {
        throw new Error(`the uniform \`${name}\` needs the size of the area that is drawn: call setSize`);
      }
      const inexact = numbers instanceof Float32Array ? undefined : numbers.find((it) => Math.fround(it) !== it);
      if (inexact !== undefined) {
        throw new Error(
          `the uniform \`${name}\` cannot hold ${inexact}: from JavaScript, Skia takes integers as floats`,
        );
      }
      return [name, Array.from(numbers)];
    });
  }
}

/** The bits of the nearest 16-bit float. */
function halfBits(number: number): number {
  const size = Math.min(Math.abs(number), 65504);
  const exponent = Math.max(Math.floor(Math.log2(size)), -14);
  return (number < 0 ? 0x8000 : 0) + ((exponent + 14) << 10) + Math.round(size * 2 ** (10 - exponent));
}
