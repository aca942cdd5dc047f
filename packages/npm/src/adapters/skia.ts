// Runs a translated shader as a Skia runtime effect.

import type { CanvasKit } from "canvaskit-wasm";
import type { Shader, UniformValues } from "../types.js";
import { Effect } from "./skia/canvaskit.js";
import { EffectInputs } from "./skia/inputs.js";

export type { Pixels, TextureData, TextureOptions } from "./host/pixels.js";
export type { OwnChild } from "./skia/canvaskit.js";
export type { ChildImage, ChildSampling } from "./skia/inputs.js";
export type { Effect, EffectInputs };

/** For CanvasKit. */
export function createEffect<Uniforms = UniformValues, TextureName extends string = string>(
  kit: CanvasKit,
  shader: Shader<Uniforms, TextureName>,
): Effect<Uniforms, TextureName> {
  return new Effect(kit, shader);
}

/** For React Native Skia, or any other binding that takes plain arrays. */
export function createInputs<Uniforms = UniformValues, TextureName extends string = string>(
  shader: Shader<Uniforms, TextureName>,
): EffectInputs<Uniforms, TextureName> {
  return new EffectInputs(shader);
}
