import type { DataType } from "../../types.js";

export type Scalar = "float" | "int" | "uint" | "bool";

/** A vector is one column. */
export interface Dimensions {
  scalar: Scalar;
  columns: number;
  rows: number;
}

const SCALARS: Record<string, Scalar> = { i: "int", u: "uint", b: "bool" };

export function dimensionsOf(type: DataType): Dimensions {
  const [first = 1, second = first] = (type.match(/\d/g) ?? []).map(Number);
  const scalar = SCALARS[type.charAt(0)] ?? "float";
  return type.startsWith("mat") ? { scalar, columns: first, rows: second } : { scalar, columns: 1, rows: first };
}

export type Numbers = Float32Array<ArrayBuffer> | Int32Array<ArrayBuffer> | Uint32Array<ArrayBuffer>;

export function viewAs(scalar: Scalar, buffer: ArrayBuffer): Numbers {
  if (scalar === "float") return new Float32Array(buffer);
  return scalar === "uint" ? new Uint32Array(buffer) : new Int32Array(buffer);
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

/** `name`, or the name of each element if it is an array. */
export function elementNames({ name, array_length }: { name: string; array_length: number | null }): string[] {
  return array_length === null ? [name] : range(array_length).map((index) => `${name}[${index}]`);
}
