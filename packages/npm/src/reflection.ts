// The reflection of an emitted shader: the JSON that `--reflect` writes, with the same field names.

import type { Diagnostic } from "./diagnostic.js";
import type { SkslKind, Stage, Target } from "./options.js";

type Size = 2 | 3 | 4;

/** A GLSL type, whatever the target. `mat4x3` has four columns of three numbers. */
export type DataType =
  "float" | "int" | "uint" | "bool" | `${"" | "i" | "u" | "b"}vec${Size}` | `mat${Size}` | `mat${Size}x${Size}`;

/** Everything that a host must know about one emitted shader. */
export interface Reflection {
  version: number;
  target: Target;
  stage: Stage;
  /** Its name in the module. In the source it is `main`. */
  entry_point: string;
  sksl_kind: SkslKind | null;
  /** Plain uniforms other than textures, in declaration order. A struct is listed as its leaves. */
  uniforms: Uniform[];
  /** How many numbers `uniforms` hold: in SkSL, the length of the uniform data. */
  uniform_float_count: number;
  blocks: Block[];
  /** Samplers or child shaders, in declaration order. */
  textures: Texture[];
  inputs: StageVariable[];
  outputs: StageVariable[];
  /** Names to pass to `getExtension` before compiling. */
  extensions: string[];
  /** Whether a `flat` varying needs the host to choose the first vertex, with `WEBGL_provoking_vertex`. */
  first_vertex_provokes: boolean;
  spec_constants: SpecConstant[];
  warnings: Diagnostic[];
}

export interface Named {
  /** The name to look up in the consumer. */
  name: string;
  /** Its path in the module, such as `scene.lamps[0].tint`. */
  source_name: string | null;
  array_length: number | null;
}

/** Where the module had a resource. */
export interface Bound {
  set: number | null;
  binding: number | null;
}

export interface Uniform extends Named, Bound {
  type: DataType;
  /** The location of the plain uniform or stage input that it came from. */
  location: number | null;
  push_constant: boolean;
  /** Where its first number lay in the module's buffer, in bytes. */
  offset: number | null;
  /** How its vectors were spaced there, outermost first. */
  strides: { count: number; bytes: number }[];
  /** Whether the buffer held the matrix row by row. It takes the numbers in that same order. */
  row_major: boolean;
  stored_as: "f16" | "i16" | "u16" | "i8" | "u8" | null;
  /** How many numbers come before it: in SkSL, its index in the uniform data. */
  float_index: number;
  /** The numbers of the module's initialiser, which the host must upload. */
  default: number[] | null;
  added: Added | null;
  /** Present if it is declared `layout(color)`. */
  color?: true;
}

/** What the host must supply for something that the module does not have. */
export type Added =
  | { kind: "texture_size" | "layer_size" | "texture_levels" | "buffer_bytes"; texture: string }
  | { kind: "input_size" | "stage_input" | "target_height" | "vertex_index" | "instance_index" }
  | { kind: "base_vertex" | "base_instance" | "draw_index" | "view_index" | "clip_distance" };

/** A std140 uniform block. It takes the bytes that the module's buffer held. */
export interface Block extends Named, Bound {
  /** No other block of the linked program has it. The elements of an array take consecutive ones. */
  binding_point: number;
  /** The least size of its buffer, in bytes. */
  size: number;
  members: BlockMember[];
}

export interface BlockMember extends Named {
  type: DataType;
  offset: number;
  array_stride: number | null;
  /** The bytes from one column to the next, or from one row to the next if `row_major`. */
  matrix_stride: number | null;
  row_major: boolean;
}

export type TextureShape =
  "1d" | "1d_array" | "2d" | "2d_array" | "3d" | "cube" | "cube_array" | "subpass_input" | "buffer";

export type TextureLayout = "native" | "one_row" | "cube_layers" | "strip" | "rgba32ui" | "rgba8";

export interface Texture extends Named, Bound {
  /** The declared type, such as `sampler2D`, `samplerCubeShadow` or `shader`. */
  type: string;
  /** The separate sampler whose state it needs. */
  sampler: (Bound & { source_name: string | null }) | null;
  /** Its SkSL child index. */
  index: number;
  /** No other texture of the linked program has it. The elements of an array take consecutive ones. */
  unit: number;
  /** What it is in the module. */
  shape: TextureShape;
  /** How the bytes that Vulkan gets are uploaded. */
  layout: TextureLayout;
  /** Whether the shader compares depths itself, as `reference <= red`. */
  depth_as_red: boolean;
  needs_nearest: boolean;
  needs_clamp: boolean;
  top_level_only: boolean;
}

/** An attribute, a varying or a colour output. */
export interface StageVariable extends Named {
  type: DataType;
  location: number | null;
  flat: boolean;
  /** Whether the varying travels multiplied by the position's `w`. */
  noperspective: boolean;
  added: Added | null;
}

export interface SpecConstant {
  id: number;
  name: string | null;
  type: DataType;
  /** The value that the source was made with; a bool is 0 or 1. */
  value: number;
}
