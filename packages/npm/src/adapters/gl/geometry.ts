// A program's attributes and indices, and the call that draws them.

import type { StageVariable } from "../../types.js";
import { dimensionsOf, range, viewAs } from "../host/data-type.js";
import { unknownName } from "../host/stages.js";
import { type DrawFunctions, drawFunctions, type Gl } from "./context.js";
import { withFirstVertexLast } from "./provoking-vertex.js";

export interface AttributeOptions {
  /** How many numbers each vertex has, if fewer than its type: 3 for a `vec4` position, say. */
  size?: number;
  perInstance?: boolean;
}

export interface DrawRange {
  /** The default is `gl.TRIANGLES`. */
  mode?: number;
  /** The first vertex or, after `setIndices`, the first index. */
  first?: number;
  /** The default is all the rest. */
  count?: number;
  /** The default is as many as the per-instance attributes have, or else 1. */
  instances?: number;
}

export type Attribute = Pick<StageVariable, "name" | "type" | "added">;

interface Fed {
  buffer: WebGLBuffer;
  length: number;
  perInstance: boolean;
}

const VERTEX_ARRAY_BINDING = 0x85b5;

export class Geometry {
  private readonly functions: DrawFunctions;
  private readonly array: WebGLVertexArrayObject;
  private readonly indexBuffer: WebGLBuffer;
  private readonly locations: Map<Attribute, number>;
  private readonly fed = new Map<Attribute, Fed>();
  private indices: Uint32Array | null = null;
  private highestIndex = 0;
  /** What the index buffer holds, so that it is filled only when that changes. */
  private uploaded: { key: string; mode: number; count: number } | null = null;

  constructor(
    private readonly gl: Gl,
    program: WebGLProgram,
    attributes: Attribute[],
  ) {
    this.functions = drawFunctions(gl);
    this.array = this.functions.createVertexArray();
    this.indexBuffer = gl.createBuffer();
    this.locations = new Map(attributes.map((it) => [it, gl.getAttribLocation(program, it.name)]));
  }

  get isIndexed(): boolean {
    return this.indices !== null;
  }

  setAttribute(name: string, data: ArrayLike<number>, options: AttributeOptions): void {
    const own = [...this.locations.keys()].filter((it) => !it.added);
    const attribute = own.find((it) => it.name === name);
    if (!attribute)
      throw unknownName(
        "attribute",
        name,
        own.map((it) => it.name),
      );
    this.whileBound(() => this.feed(attribute, data, options));
  }

  setIndices(indices: ArrayLike<number> | null): void {
    this.indices = indices && Uint32Array.from(indices);
    this.highestIndex = this.indices?.reduce((a, b) => Math.max(a, b), 0) ?? 0;
    this.uploaded = null;
  }

  draw(drawn: DrawRange, reorders: boolean): void {
    const { gl, functions, indices } = this;
    const missing = [...this.locations].find(([it, location]) => location >= 0 && !it.added && !this.fed.has(it));
    if (missing) throw new Error(`the attribute \`${missing[0].name}\` is not set: call setAttribute before drawing`);
    const { mode = gl.TRIANGLES, first = 0, instances = this.shortest(true) ?? 1 } = drawn;
    const count = drawn.count ?? (indices?.length ?? this.shortest(false) ?? Number.NaN) - first;
    if (Number.isNaN(count)) throw new Error("the program has no attribute to count its vertices by: give `count`");

    this.whileBound(() => {
      this.feedIndices("vertex_index", indices ? this.highestIndex + 1 : first + count);
      this.feedIndices("instance_index", instances);
      if (reorders && mode !== gl.POINTS) {
        const list = this.uploadIndices(`${mode} ${first} ${count}`, () => {
          const vertices = indices?.subarray(first, first + count) ?? range(count).map((index) => first + index);
          return withFirstVertexLast(gl, mode, vertices);
        });
        functions.drawElementsInstanced(list.mode, list.count, gl.UNSIGNED_INT, 0, instances);
      } else if (indices) {
        this.uploadIndices("as given", () => ({ mode, indices }));
        if (instances === 1) gl.drawElements(mode, count, gl.UNSIGNED_INT, 4 * first);
        else functions.drawElementsInstanced(mode, count, gl.UNSIGNED_INT, 4 * first, instances);
      } else if (instances === 1) {
        gl.drawArrays(mode, first, count);
      } else {
        functions.drawArraysInstanced(mode, first, count, instances);
      }
    });
  }

  dispose(): void {
    for (const { buffer } of this.fed.values()) this.gl.deleteBuffer(buffer);
    this.gl.deleteBuffer(this.indexBuffer);
    this.functions.deleteVertexArray(this.array);
  }

  private shortest(perInstance: boolean): number | undefined {
    const own = [...this.fed].filter(([attribute, fed]) => !attribute.added && fed.perInstance === perInstance);
    return own.length > 0 ? Math.min(...own.map(([, fed]) => fed.length)) : undefined;
  }

  private whileBound(work: () => void): void {
    const before = this.gl.getParameter(VERTEX_ARRAY_BINDING);
    this.functions.bindVertexArray(this.array);
    try {
      work();
    } finally {
      this.functions.bindVertexArray(before);
    }
  }

  private feed(attribute: Attribute, data: ArrayLike<number>, { size, perInstance = false }: AttributeOptions): void {
    const { gl } = this;
    const { scalar, columns, rows: declaredRows } = dimensionsOf(attribute.type);
    const rows = columns === 1 ? (size ?? declaredRows) : declaredRows;
    const length = data.length / (columns * rows);
    if (!Number.isInteger(length) || ![1, 2, 3, 4].includes(rows)) {
      const described = `the attribute \`${attribute.name}\` is a ${attribute.type}`;
      throw new Error(`${described}, and ${data.length} numbers do not divide into ${columns * rows} for each vertex`);
    }
    const numbers = viewAs(scalar, new ArrayBuffer(4 * data.length));
    numbers.set(data);
    const buffer = this.fed.get(attribute)?.buffer ?? gl.createBuffer();
    this.fed.set(attribute, { buffer, length, perInstance });
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bufferData(gl.ARRAY_BUFFER, numbers, gl.STATIC_DRAW);

    const first = this.locations.get(attribute) ?? -1;
    for (const column of first < 0 ? [] : range(columns)) {
      const [location, stride, offset] = [first + column, 4 * rows * columns, 4 * rows * column];
      const integer = scalar === "uint" ? gl.UNSIGNED_INT : gl.INT;
      gl.enableVertexAttribArray(location);
      if (scalar === "float") gl.vertexAttribPointer(location, rows, gl.FLOAT, false, stride, offset);
      else (gl as WebGL2RenderingContext).vertexAttribIPointer(location, rows, integer, stride, offset);
      this.functions.vertexAttribDivisor(location, Number(perInstance));
    }
  }

  /** ES 100 has no vertex or instance index, so each is an attribute that counts. */
  private feedIndices(kind: "vertex_index" | "instance_index", length: number): void {
    for (const attribute of this.locations.keys()) {
      if (attribute.added?.kind !== kind || (this.fed.get(attribute)?.length ?? 0) >= length) continue;
      this.feed(attribute, range(length), { perInstance: kind === "instance_index" });
    }
  }

  private uploadIndices(
    key: string,
    make: () => { mode: number; indices: ArrayLike<number> },
  ): { mode: number; count: number } {
    if (this.uploaded?.key !== key) {
      const { gl } = this;
      const { mode, indices } = make();
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.indexBuffer);
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, Uint32Array.from(indices), gl.STATIC_DRAW);
      this.uploaded = { key, mode, count: indices.length };
    }
    return this.uploaded;
  }
}
