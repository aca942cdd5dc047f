// The translator's options as fields of a form.

import type { Options } from "spv2sl";
import { isSkia, own, type Project, type Target } from "./project";

export interface OptionField {
  /** Its key in the project and, unless `option` is given, in the translator's options. */
  key: string;
  option?: keyof Options;
  label: string;
  /** A list is a choice, whose first item is the default. */
  kind: "flag" | "number" | "names" | "pairs" | readonly string[];
  example?: string;
  isOn?: boolean;
  only?: "webgl" | "skia";
}

/** The defaults show on every target the picture that Vulkan would. */
const FIELDS: OptionField[] = [
  { key: "flipY", label: "Point y down, as Vulkan does", kind: "flag", isOn: true, only: "webgl" },
  { key: "skiaFlipY", option: "flipY", label: "Point y up, as Shadertoy does", kind: "flag", only: "skia" },
  { key: "clipDepth", label: "Take depth from 0 to 1", kind: "flag", isOn: true, only: "webgl" },
  { key: "premultiply", label: "Premultiply the colour", kind: "flag" },
  { key: "nanToZero", label: "Turn NaN into 0", kind: "flag", only: "skia" },
  { key: "minify", label: "Minify", kind: "flag" },
  { key: "omitVersion", label: "Omit the #version line", kind: "flag", only: "webgl" },
  { key: "denyWarnings", label: "Refuse what is approximate", kind: "flag" },
  { key: "precision", label: "Precision", kind: ["highp", "mediump", "source"] },
  { key: "names", label: "Names", kind: ["clean", "source"] },
  { key: "uniforms", label: "Uniforms", kind: ["auto", "plain"], only: "webgl" },
  { key: "varyings", label: "Varyings", kind: ["name", "location"], only: "webgl" },
  { key: "skslKind", label: "Kind of effect", kind: ["shader", "color-filter", "blender"], only: "skia" },
  { key: "maxIterations", label: "Loop cap", kind: "number", example: "256" },
  { key: "colorOutput", label: "Colour output", kind: "number", example: "0", only: "skia" },
  { key: "spec", label: "Constants", kind: "pairs", example: "STEPS=8" },
  { key: "rename", label: "Rename", kind: "pairs", example: "old=new" },
  { key: "wrap", label: "Wrap strips", kind: "pairs", example: "sky=repeat" },
  { key: "input", label: "Stage inputs", kind: "pairs", example: "uv=coord", only: "skia" },
  { key: "colorUniform", label: "Colour uniforms", kind: "names", example: "tint", only: "skia" },
];

export function fieldsFor(target: Target): OptionField[] {
  return FIELDS.filter(({ only }) => !only || (only === "skia") === isSkia(target));
}

export function shownValue(
  { options }: Pick<Project, "options">,
  { key, kind, isOn = false }: OptionField,
): string | boolean {
  return own(options, key) ?? (kind === "flag" ? isOn : "");
}

/** What is wrongly typed goes through as it is, for the translator to name. */
export function optionsOf(project: Pick<Project, "options" | "target">): Options {
  const entries = fieldsFor(project.target).flatMap((field) => {
    const shown = shownValue(project, field);
    const value = typeof shown === "string" ? parse(field, shown.trim()) : shown;
    return value === false || value === "" ? [] : [[field.option ?? field.key, value]];
  });
  return { target: project.target, ...Object.fromEntries(entries) };
}

function parse({ kind }: OptionField, text: string): unknown {
  if (!text || (text === kind[0] && Array.isArray(kind))) return "";
  const words = text.replace(/\s*=\s*/g, "=").match(/[^\s,]+/g) ?? [];
  if (kind === "names") return words;
  if (kind === "pairs") return Object.fromEntries(words.map((word) => `${word}=`.split("=", 2)));
  return kind === "number" && /^\d+$/.test(text) ? Number(text) : text;
}

/** The line that gives this translation in a Vite project. */
export function importLine(project: Project): string {
  const query = Object.entries(optionsOf(project)).flatMap(([key, value]): string[] => {
    if (value === true) return [key];
    if (typeof value !== "object" || Array.isArray(value)) return [`${key}=${value}`];
    return Object.entries(value ?? {}).map(([name, item]) => `${key}.${name}=${item}`);
  });
  const fragment = `./${project.fragment.module?.name ?? `${project.name}.frag`}`;
  const vertex = project.vertex && `./${project.vertex.module?.name ?? `${project.name}.vert`}`;
  const start = vertex && !isSkia(project.target) ? `${vertex}?link=${fragment}&` : `${fragment}?`;
  return `import shader from ${JSON.stringify(start + query.join("&"))};`;
}
