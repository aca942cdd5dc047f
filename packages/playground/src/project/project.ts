// All that the user has made or chosen. It is plain JSON, and a link carries it.

import * as v from "valibot";

export const TARGETS = {
  es300: "WebGL 2",
  es100: "WebGL 1",
  sksl: "Skia",
  agsl: "Android",
  sksl300: "Skia GPU",
} as const;
export const PICTURES = ["landscape", "checks", "gradient", "noise", "own"] as const;
export const FILTERS = ["linear", "nearest"] as const;
export const WRAPS = ["clamp", "repeat", "mirror"] as const;
export const MESHES = ["sphere", "square"] as const;
export const SIZES = [128, 256, 512, 1024] as const;
export const WORD_TYPES = ["float", "int"] as const;

export type Target = keyof typeof TARGETS;

const moduleSchema = v.object({ name: v.string(), base64: v.pipe(v.string(), v.base64()), entry: v.string() });

/** A module stands in front of the GLSL, which is still there when the module is closed. */
const stageSchema = v.object({ glsl: v.string(), module: v.optional(moduleSchema) });

const textureSchema = v.partial(
  v.object({
    picture: v.picklist(PICTURES),
    filter: v.picklist(FILTERS),
    wrap: v.picklist(WRAPS),
    words: v.array(v.number()),
    wordType: v.picklist(WORD_TYPES),
  }),
);

export const projectSchema = v.object({
  name: v.optional(v.string(), "shader"),
  fragment: stageSchema,
  vertex: v.optional(stageSchema),
  target: v.optional(v.picklist(Object.keys(TARGETS) as Target[]), "es300"),
  /** As the form shows them. */
  options: v.optional(v.record(v.string(), v.union([v.string(), v.boolean()])), {}),
  values: v.optional(v.record(v.string(), v.array(v.number())), {}),
  textures: v.optional(v.record(v.string(), textureSchema), {}),
  mesh: v.optional(v.picklist(MESHES), "sphere"),
  size: v.optional(v.picklist(SIZES), 512),
});

export type Project = v.InferOutput<typeof projectSchema>;
export type StageSource = Project["fragment"];
export type TextureChoice = v.InferOutput<typeof textureSchema>;
export type Change = (change: (project: Project) => Partial<Project>) => void;

export const isSkia = (target: string): boolean => !target.startsWith("es");

/** The keys are a shader's names, and `constructor` is a fine name for a uniform. */
export function own<Value>(record: Record<string, Value>, key: string): Value | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}
