export type Target = "es100" | "es300" | "sksl" | "agsl" | "sksl300";
export type Stage = "vertex" | "fragment";
export type SkslKind = "shader" | "color-filter" | "blender";

/** Which shader in a module is meant. */
export interface ShaderOptions {
  /** The entry point; needed only when several fit. */
  entry?: string;
  /** The entry point's stage; needed only when several fit. */
  stage?: Stage | "vert" | "frag";
  /** Specialisation constants, by name or id. */
  spec?: Record<string, number | boolean | string>;
}

/** The command line's flags, in camelCase. */
export interface Options extends ShaderOptions {
  target: Target | "webgl1" | "webgl2";
  /** The precision of floats; `source` follows `RelaxedPrecision`. The default is `highp`. */
  precision?: "highp" | "mediump" | "source";
  /** `plain` turns ES 300 uniform blocks into plain uniforms too. */
  uniforms?: "auto" | "plain";
  /** `location` names varyings so that stages translated apart link. */
  varyings?: "name" | "location";
  /** `clean`, the default here, drops the prefixes, suffixes and wrapping structs that compilers add. */
  names?: "clean" | "source";
  /** New names of uniforms, blocks, textures, inputs and outputs, by old name. An input may be `location2`. */
  rename?: Record<string, string>;
  /** Write no `#version` line, for engines that write their own. */
  omitVersion?: boolean;
  /** Write the smallest source with the same interface. */
  minify?: boolean;
  /** The cap on a loop whose length cannot be proved. The default is as high as the target allows. */
  maxIterations?: number;
  /** Refuse a shader whose translation would be approximate. */
  denyWarnings?: boolean;
  /** Negate a vertex's y; measure `FragCoord.y` from the other edge, through a `target_height` uniform. */
  flipY?: boolean;
  /** Map a vertex's depth from Vulkan's `0..w` to OpenGL's `-w..w`. */
  clipDepth?: boolean;
  /** Multiply the first colour output's RGB by its alpha. */
  premultiply?: boolean;
  /** What lies past the edges of a strip, by the texture's name or binding. */
  wrap?: Record<string, "clamp" | "repeat" | "tile">;
  /** Skia: turn a colour channel that is NaN into 0, as GPUs do. */
  nanToZero?: boolean;
  /** Skia: the location of the colour output to draw. The default is the lowest. */
  colorOutput?: number;
  /** Skia: the `vec3` and `vec4` uniforms to declare `layout(color)`. */
  colorUniform?: string | readonly string[];
  /** Skia: what feeds a stage input, by its name or location. */
  input?: Record<string, "uv" | "coord" | "uniform">;
  /** Skia: the kind of effect. */
  skslKind?: SkslKind;
}

/** A shader in a module. */
export interface EntryPoint {
  name: string;
  stage: Stage;
}
