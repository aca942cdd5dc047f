// The uniforms that the user can set, and the numbers that each gets.

import type { BlockMember, DataType, Reflection, Uniform } from "spv2sl";
import { own, type Project } from "../project/project";

export interface UniformField {
  /** What the adapters call it. */
  key: string;
  /** The same on every target, as far as possible, so that its value survives a change of target. */
  name: string;
  sourceName: string | null;
  type: DataType;
  elements: number | null;
  initial: number[];
  /** What the playground feeds it, going by its name. */
  source?: "clock" | "size" | "pointer";
}

export interface Moment {
  seconds: number;
  size: number;
  /** From 0 to 1, from the top left. */
  pointer: number[];
}

const SOURCES = [
  ["clock", /^(i|u_?)?time$/i, /^float$/],
  ["size", /^(i|u_?)?resolution$/i, /^vec[23]$/],
  ["pointer", /^(i|u_?)?(mouse|pointer)$/i, /^vec[24]$/],
] as const;

export const isColor = ({ name, type, elements }: UniformField): boolean =>
  /colou?r|tint|albedo/i.test(name) && /^vec[34]$/.test(type) && elements === null;

export function fieldsOf(reflections: Reflection[]): UniformField[] {
  const fields = new Map<string, UniformField>();
  for (const uniform of reflections.flatMap((it) => it.uniforms)) {
    if (uniform.added && uniform.added.kind !== "stage_input") continue;
    fields.set(uniform.name, fieldOf(uniform.name, uniform, uniform.array_length, uniform.default));
  }
  const taken = new Set(fields.keys());
  for (const block of reflections.flatMap((it) => it.blocks)) {
    for (const member of block.members) {
      const key = `${block.name}.${member.name}`;
      const blocks = block.array_length ?? 1;
      const field = fieldOf(key, member, blocks > 1 ? blocks * (member.array_length ?? 1) : member.array_length, null);
      if (!fields.has(key)) fields.set(key, taken.has(field.name) ? { ...field, name: key } : field);
      taken.add(field.name);
    }
  }
  return [...fields.values()];
}

function fieldOf(
  key: string,
  value: Uniform | BlockMember,
  elements: number | null,
  stated: number[] | null,
): UniformField {
  const { name, type, source_name: sourceName } = value;
  const [source] = SOURCES.find(([, names, types]) => names.test(name) && types.test(type) && elements === null) ?? [];
  const field = { key, name, sourceName, type, elements, source, initial: [] };
  const one = usualValue(field);
  return { ...field, initial: stated ?? Array.from({ length: elements ?? 1 }, () => one).flat() };
}

/** Of a scalar or a vector. */
export const lengthOf = (type: DataType): number => Number(/\d/.exec(type)?.[0] ?? 1);

/** Nothing unless the type is a matrix. */
export function identityOf(type: DataType): number[] | undefined {
  if (!type.startsWith("mat")) return undefined;
  const rows = Number(type.at(-1));
  return Array.from({ length: lengthOf(type) * rows }, (_, at) => Number(Math.floor(at / rows) === at % rows));
}

/** Something that is likely to show a picture. */
function usualValue(field: UniformField): number[] {
  const { type } = field;
  return identityOf(type) ?? Array(lengthOf(type)).fill(isColor(field) || /^[iub]/.test(type) ? 1 : 0.5);
}

export function chosenNumbers({ name, initial }: UniformField, values: Project["values"]): number[] {
  const chosen = own(values, name);
  return chosen?.length === initial.length ? chosen : initial;
}

export function numbersOf(
  field: UniformField,
  values: Project["values"],
  { seconds, size, pointer }: Moment,
): number[] {
  if (!field.source) {
    // The value may date from when the uniform was a float.
    return chosenNumbers(field, values).map((number) => (/^[iub]/.test(field.type) ? Math.round(number) : number));
  }
  const scale = /mouse/i.test(field.name) ? size : 1;
  const fed = { clock: [seconds], size: [size, size, 1], pointer: [...pointer.map((it) => it * scale), 0, 0] };
  return fed[field.source].slice(0, field.initial.length);
}
