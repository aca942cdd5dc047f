import type { Diagnostic } from "./diagnostic.js";
import type { Reflection } from "./reflection.js";

/** A scalar, or all the numbers of a vector, a matrix or an array in one flat list. */
export type UniformValue = number | boolean | ArrayLike<number> | ArrayLike<boolean>;

/** Values by the reflection's `name` of a plain uniform or of a block's member. */
export type UniformValues = Record<string, UniformValue>;

declare const interfaceTypes: unique symbol;

/** Carries the types that the Vite plugin found. Nothing is there at run time. */
interface Typed<Uniforms, TextureName extends string> {
  readonly [interfaceTypes]?: { uniforms: Uniforms; texture: TextureName };
}

/** A translated shader: what `translate` returns, and what importing one through the Vite plugin gives. */
export interface Shader<Uniforms = UniformValues, TextureName extends string = string>
  extends Typed<Uniforms, TextureName> {
  source: string;
  reflection: Reflection;
  /** Everything about the translation that is approximate. */
  warnings: Diagnostic[];
  /** Advice about a translation that is exact. */
  notes: Diagnostic[];
}

/** A vertex and a fragment shader that link. The types are those of both stages together. */
export interface Program<Uniforms = UniformValues, TextureName extends string = string>
  extends Typed<Uniforms, TextureName> {
  vertex: Shader;
  fragment: Shader;
}

/** The uniforms of an imported shader or program: `UniformsOf<typeof effect>`. */
export type UniformsOf<S> = S extends Typed<infer Uniforms, string> ? Uniforms : never;

/** The names of its textures. */
export type TextureNameOf<S> = S extends Typed<unknown, infer TextureName> ? TextureName : never;
