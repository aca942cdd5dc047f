// Runs a translated shader in PixiJS 8, on WebGL 2.

import type { Renderer } from "pixi.js";
import type { Program, Shader, UniformValues } from "../types.js";
import { type FilterOptions, TranslatedFilter } from "./pixi/filter.js";
import { TranslatedShader } from "./pixi/mesh-shader.js";

export type { Pixels, TextureData, TextureOptions } from "./host/pixels.js";
export type { FilterOptions, TranslatedFilter, TranslatedShader };

/** A fragment shader as a filter. Its `uv` runs from 0 to 1 over the filtered area, from the top left. */
export function createFilter<Uniforms = UniformValues, TextureName extends string = string>(
  renderer: Renderer,
  shader: Shader<Uniforms, TextureName>,
  options: FilterOptions<NoInfer<TextureName>> = {},
): TranslatedFilter<Uniforms, TextureName> {
  return new TranslatedFilter(renderer, shader, options);
}

/** A linked program as the `shader` of a `Mesh`. */
export function createShader<Uniforms = UniformValues, TextureName extends string = string>(
  renderer: Renderer,
  program: Program<Uniforms, TextureName>,
): TranslatedShader<Uniforms, TextureName> {
  return new TranslatedShader(renderer, program);
}
