export type Gl = WebGLRenderingContext | WebGL2RenderingContext;

export function isWebGl2(gl: Gl): gl is WebGL2RenderingContext {
  return "texImage3D" in gl;
}

export function requireExtension<Extension>(gl: Gl, name: string): Extension {
  const extension = gl.getExtension(name);
  if (extension) return extension;
  throw new Error(`the extension ${name} is needed, and this ${isWebGl2(gl) ? "WebGL 2" : "WebGL 1"} context lacks it`);
}

/** The functions that WebGL 1 has only in extensions. */
export type DrawFunctions = Pick<
  WebGL2RenderingContext,
  `${"create" | "bind" | "delete"}VertexArray` | "vertexAttribDivisor" | `draw${"Arrays" | "Elements"}Instanced`
>;

export function drawFunctions(gl: Gl): DrawFunctions {
  if (isWebGl2(gl)) return gl;
  const arrays = requireExtension<OES_vertex_array_object>(gl, "OES_vertex_array_object");
  const instancing = requireExtension<ANGLE_instanced_arrays>(gl, "ANGLE_instanced_arrays");
  requireExtension(gl, "OES_element_index_uint");
  return {
    createVertexArray: arrays.createVertexArrayOES.bind(arrays),
    bindVertexArray: arrays.bindVertexArrayOES.bind(arrays),
    deleteVertexArray: arrays.deleteVertexArrayOES.bind(arrays),
    vertexAttribDivisor: instancing.vertexAttribDivisorANGLE.bind(instancing),
    drawArraysInstanced: instancing.drawArraysInstancedANGLE.bind(instancing),
    drawElementsInstanced: instancing.drawElementsInstancedANGLE.bind(instancing),
  };
}
