// A `flat` varying takes a primitive's first vertex in Vulkan, and its last in WebGL.

import type { Gl } from "./context.js";

interface ProvokingVertex {
  FIRST_VERTEX_CONVENTION_WEBGL: number;
  provokingVertexWEBGL(convention: number): void;
}

/** False if the browser cannot. */
export function chooseFirstVertex(gl: Gl): boolean {
  const extension: ProvokingVertex | null = gl.getExtension("WEBGL_provoking_vertex");
  extension?.provokingVertexWEBGL(extension.FIRST_VERTEX_CONVENTION_WEBGL);
  return extension !== null;
}

const warned = new WeakSet<Gl>();

/** For a draw whose indices are not ours to reorder. */
export function chooseFirstVertexOrWarn(gl: Gl): void {
  if (chooseFirstVertex(gl) || warned.has(gl)) return;
  warned.add(gl);
  console.warn("spv2sl: without WEBGL_provoking_vertex, a `flat` varying takes each primitive's last vertex");
}

/** The same primitives as a list, each facing the same way, with the vertex that Vulkan chooses at its end. */
export function withFirstVertexLast(
  gl: Gl,
  mode: number,
  vertices: ArrayLike<number>,
): { mode: number; indices: number[] } {
  const isLines = mode === gl.LINES || mode === gl.LINE_STRIP || mode === gl.LINE_LOOP;
  const corners = isLines ? 2 : 3;
  const step = mode === gl.LINES || mode === gl.TRIANGLES ? corners : 1;
  const end = vertices.length - (mode === gl.LINE_LOOP ? 0 : corners - 1);
  const indices: number[] = [];
  for (let at = 0; at < end; at += step) {
    let order = [at + 1, at + 2, at];
    if (isLines) order = [(at + 1) % vertices.length, at];
    else if (mode === gl.TRIANGLE_FAN) order = [at + 2, 0, at + 1];
    else if (mode === gl.TRIANGLE_STRIP && at % 2 === 1) order = [at + 2, at + 1, at];
    indices.push(...order.map((position) => vertices[position] as number));
  }
  return { mode: isLines ? gl.LINES : gl.TRIANGLES, indices };
}
