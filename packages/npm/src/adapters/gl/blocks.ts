import type { BlockBuffer } from "../host/uniforms.js";

/** The buffer behind one uniform block of a program. */
export class GlBlock {
  private readonly buffer: WebGLBuffer;
  private uploaded = -1;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    program: WebGLProgram,
    private readonly block: BlockBuffer,
  ) {
    this.buffer = gl.createBuffer();
    const index = gl.getUniformBlockIndex(program, block.name);
    if (index !== gl.INVALID_INDEX) gl.uniformBlockBinding(program, index, block.bindingPoint);
  }

  bind(): void {
    const { gl, block } = this;
    gl.bindBufferBase(gl.UNIFORM_BUFFER, block.bindingPoint, this.buffer);
    if (this.uploaded !== block.version) gl.bufferData(gl.UNIFORM_BUFFER, block.bytes, gl.DYNAMIC_DRAW);
    this.uploaded = block.version;
  }

  dispose(): void {
    this.gl.deleteBuffer(this.buffer);
  }
}
