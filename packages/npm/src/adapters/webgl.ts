// Runs a translated shader in plain WebGL 1 or 2.

import type { UniformValues } from "../types.js";
import { GlBlock } from "./gl/blocks.js";
import { type Gl, isWebGl2 } from "./gl/context.js";
import { type Attribute, type AttributeOptions, type DrawRange, Geometry } from "./gl/geometry.js";
import { linkProgram } from "./gl/link.js";
import { chooseFirstVertex, chooseFirstVertexOrWarn } from "./gl/provoking-vertex.js";
import { applyNeeds, requireSupport, targetOf, uploadTexture } from "./gl/textures.js";
import { locate, uploadUniforms } from "./gl/uniforms.js";
import type { TextureData, TextureOptions } from "./host/pixels.js";
import { stagesOf, type Translated } from "./host/stages.js";
import { kindOf, layOutForGl, measure } from "./host/texture-layout.js";
import { type TextureKey, TextureStore } from "./host/textures.js";
import { UniformStore } from "./host/uniforms.js";
import { vertexStageFor } from "./host/vertex-stage.js";

export type { Pixels, TextureData, TextureOptions } from "./host/pixels.js";
export type { AttributeOptions, DrawRange };

/** A texture that you made, such as a framebuffer's, laid out as the reflection says. */
export interface OwnTexture {
  texture: WebGLTexture;
  width: number;
  /** Of one layer. */
  height: number;
  layers?: number;
  levels?: number;
  /** The length of a storage buffer. */
  bytes?: number;
}

export interface TargetOptions {
  /** For `flipY`. The default is the canvas's height or, with a framebuffer bound, the top of the viewport. */
  targetHeight?: number;
}

const CORNER: Attribute = { name: "spv2sl_corner", type: "vec2", added: null };

/** One triangle over the viewport. `uv` starts at the top of a canvas, and at the first row of a framebuffer. */
const WHOLE_VIEWPORT = {
  declarations: "in vec2 spv2sl_corner;\nuniform float spv2sl_down;",
  position: "vec4(2.0 * spv2sl_corner - 1.0, 0.0, 1.0)",
  uv: "vec2(spv2sl_corner.x, 0.5 + spv2sl_down * (spv2sl_corner.y - 0.5))",
};

/** A fragment shader on its own is drawn over the whole viewport. */
export function createProgram<Uniforms = UniformValues, TextureName extends string = string>(
  gl: Gl,
  translated: Translated<Uniforms, TextureName>,
): GlProgram<Uniforms, TextureName> {
  return new GlProgram(gl, translated);
}

class GlProgram<Uniforms = UniformValues, TextureName extends string = string> {
  readonly handle: WebGLProgram;
  private readonly uniforms: UniformStore;
  private readonly textures: TextureStore<{ texture: WebGLTexture; isOurs: boolean }>;
  private readonly blocks: GlBlock[];
  private readonly geometry: Geometry;
  private readonly needsFirstVertex: boolean;

  constructor(
    private readonly gl: Gl,
    translated: Translated<Uniforms, TextureName>,
  ) {
    if (!gl) throw new Error("there is no WebGL context");
    const { vertex, fragment } = isWebGl2(gl)
      ? stagesOf(translated, "WebGL 2", ["es300", "es100"])
      : stagesOf(translated, "WebGL 1", ["es100"]);
    const stages = [vertex ?? vertexStageFor(fragment, WHOLE_VIEWPORT), fragment];
    this.handle = linkProgram(gl, stages);
    this.needsFirstVertex = vertex !== undefined && fragment.reflection.first_vertex_provokes;
    this.uniforms = new UniformStore(stages.map((stage) => stage.reflection));
    this.blocks = this.uniforms.blocks.map((block) => new GlBlock(gl as WebGL2RenderingContext, this.handle, block));
    this.textures = new TextureStore(stages, this.uniforms, ({ texture, isOurs }) => {
      if (isOurs) gl.deleteTexture(texture);
    });
    this.geometry = new Geometry(gl, this.handle, vertex?.reflection.inputs ?? [CORNER]);
    if (!vertex) this.geometry.setAttribute(CORNER.name, [0, 0, 2, 0, 0, 2], {});
  }

  /** Plain uniforms and the members of blocks alike. What is left out keeps its value. */
  setUniforms(values: Partial<Uniforms>): this {
    this.uniforms.set(values);
    return this;
  }

  /** Uploads an image or a storage buffer, in the form that the target needs. Call it again when the data changes. */
  setTexture(name: TextureKey<TextureName>, data: TextureData | OwnTexture, options: TextureOptions = {}): this {
    const { gl } = this;
    this.textures.set(name, data, ({ texture: declared, unit, held }) => {
      const target = targetOf(gl, kindOf(declared));
      const bind = (texture: WebGLTexture) => {
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(target, texture);
        return texture;
      };
      if (data instanceof WebGLTexture) throw new Error("needs its size: give `{ texture, width, height }`");
      const given: TextureData | OwnTexture = data;
      if ("texture" in given) {
        const { texture, width, height, layers = declared.shape === "cube" ? 6 : 1, levels = 1, bytes = 0 } = given;
        const measures = { ...measure(declared, width, height * layers, { layers }), levels, bytes };
        bind(texture);
        applyNeeds(gl, target, declared);
        return [{ texture, isOurs: false }, measures];
      }
      const upload = layOutForGl(declared, given, options);
      requireSupport(gl, upload);
      const ours = held?.isOurs ? held : { texture: gl.createTexture(), isOurs: true };
      bind(ours.texture);
      uploadTexture(gl, upload);
      applyNeeds(gl, target, declared);
      return [ours, upload.measures];
    });
    return this;
  }

  setAttribute(name: string, data: ArrayLike<number>, options: AttributeOptions = {}): this {
    this.geometry.setAttribute(name, data, options);
    return this;
  }

  setIndices(indices: ArrayLike<number> | null): this {
    this.geometry.setIndices(indices);
    return this;
  }

  /** Draws into the framebuffer and viewport that are current. */
  draw(options: DrawRange & TargetOptions = {}): void {
    this.uniforms.setAdded("base_vertex", [this.geometry.isIndexed ? 0 : (options.first ?? 0)]);
    this.bind(options);
    this.geometry.draw(options, this.needsFirstVertex && !chooseFirstVertex(this.gl));
  }

  /** Binds the program, its uniforms, blocks and textures, for a draw call with attributes of your own. */
  use(options: TargetOptions = {}): void {
    this.bind(options);
    if (this.needsFirstVertex) chooseFirstVertexOrWarn(this.gl);
  }

  dispose(): void {
    this.textures.clear();
    this.geometry.dispose();
    for (const block of this.blocks) block.dispose();
    this.gl.deleteProgram(this.handle);
  }

  private bind({ targetHeight }: TargetOptions): void {
    const { gl, handle } = this;
    this.textures.requireAll();
    const isCanvas = gl.getParameter(gl.FRAMEBUFFER_BINDING) === null;
    const [, bottom = 0, , height = 0]: number[] = isCanvas
      ? [0, 0, 0, gl.drawingBufferHeight]
      : gl.getParameter(gl.VIEWPORT);
    this.uniforms.setAdded("target_height", [targetHeight ?? bottom + height]);

    gl.useProgram(handle);
    gl.uniform1f(locate(gl, handle, "spv2sl_down"), isCanvas ? -1 : 1);
    uploadUniforms(gl, handle, this.uniforms.plain);
    for (const block of this.blocks) block.bind();
    for (const { name, unit, texture, held } of this.textures.slots) {
      const location = locate(gl, handle, name);
      if (!location) continue;
      gl.uniform1i(location, unit);
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(targetOf(gl, kindOf(texture)), held?.texture ?? null);
    }
  }
}

export type { GlProgram };
