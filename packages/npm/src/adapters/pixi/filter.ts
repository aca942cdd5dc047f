import * as PIXI from "pixi.js";
import type { Shader, UniformValues } from "../../types.js";
import type { TextureData, TextureOptions } from "../host/pixels.js";
import { stagesOf } from "../host/stages.js";
import type { TextureKey } from "../host/textures.js";
import { vertexStageFor } from "../host/vertex-stage.js";
import { Binder, type PixiTexture, type PixiValues, requireWebGl2 } from "./binder.js";

export interface FilterOptions<TextureName extends string = string>
  extends Pick<PIXI.FilterOptions, "blendMode" | "resolution" | "padding" | "antialias" | "clipToViewport"> {
  /** The texture that gets what is filtered. The default is the first 2D one that `setTexture` has not set. */
  input?: TextureKey<TextureName>;
}

/** PixiJS's quad over the filtered area, with the uniforms that PixiJS gives every filter. */
const OVER_THE_AREA = {
  declarations: `in vec2 aPosition;
uniform vec4 uOutputFrame;
uniform vec4 uOutputTexture;
vec2 spv2sl_place() { return 2.0 * (uOutputFrame.xy + aPosition * uOutputFrame.zw) / uOutputTexture.xy - 1.0; }`,
  position: "vec4(spv2sl_place() * vec2(1.0, uOutputTexture.z), 0.0, 1.0)",
  uv: "aPosition",
};

export class TranslatedFilter<Uniforms = UniformValues, TextureName extends string = string> extends PIXI.Filter {
  private readonly renderer: PIXI.WebGLRenderer;
  private readonly binder: Binder;
  private readonly readsPosition: boolean;
  private input: string | undefined;
  private exactInput?: PIXI.RenderTexture;
  private copier?: PIXI.Filter;

  constructor(
    renderer: PIXI.Renderer,
    shader: Shader<Uniforms, TextureName>,
    { input, ...options }: FilterOptions<TextureName>,
  ) {
    const { vertex, fragment } = stagesOf(shader, "PixiJS", ["es300"]);
    if (vertex) throw new Error("a filter is a fragment shader alone: for a linked program, use createShader");
    const webGl = requireWebGl2(renderer);
    const binder = new Binder(webGl, [vertexStageFor(fragment, OVER_THE_AREA), fragment]);
    super({ ...options, glProgram: binder.glProgram, resources: binder.resources });
    this.renderer = webGl;
    this.binder = binder;
    this.readsPosition = fragment.source.includes("gl_FragCoord");
    this.input = input && binder.textures.find(input).name;
  }

  /** Plain uniforms and the members of blocks alike. What is left out keeps its value. */
  setUniforms(values: PixiValues<Uniforms>): this {
    this.binder.uniforms.set(values);
    return this;
  }

  /** A PixiJS texture's whole source is bound as it is. Anything else is uploaded in the form that the shader needs. */
  setTexture(name: TextureKey<TextureName>, data: PixiTexture | TextureData, options: TextureOptions = {}): this {
    this.binder.setTexture(name, data, options);
    return this;
  }

  override apply(filters: PIXI.FilterSystem, input: PIXI.Texture, output: PIXI.RenderSurface, clear: boolean): void {
    const { resolution } = input.source;
    const size = {
      width: Math.round(input.frame.width * resolution),
      height: Math.round(input.frame.height * resolution),
    };
    this.bindInput(input, size);
    this.binder.uniforms.setAdded("target_height", [size.height]);
    if (!this.readsPosition) {
      filters.applyFilter(this, input, output, clear);
      return;
    }
    // Only in a texture of its own does `FragCoord` count from the area's top left corner.
    const drawn = PIXI.TexturePool.getSameSizeTexture(input);
    const { blendMode } = this;
    this.copier ??= new PIXI.Filter({
      glProgram: PIXI.GlProgram.from({ vertex: PIXI.defaultFilterVert, fragment: PIXI.passthroughFrag }),
    });
    this.copier.blendMode = blendMode;
    this.blendMode = "normal";
    try {
      filters.applyFilter(this, input, drawn, true);
      filters.applyFilter(this.copier, drawn, output, clear);
    } finally {
      this.blendMode = blendMode;
      PIXI.TexturePool.returnTexture(drawn);
    }
  }

  override destroy(destroyPrograms?: boolean): void {
    super.destroy(destroyPrograms);
    this.binder.destroy();
    this.exactInput?.destroy(true);
    this.copier?.destroy();
  }

  /** PixiJS's own input is a corner of a larger texture, and the shader expects a picture from 0 to 1. */
  private bindInput(input: PIXI.Texture, size: PIXI.Size): void {
    const isFree = ({ texture, held, isUsed }: Binder["textures"]["slots"][number]) =>
      isUsed && !held && texture.type === "sampler2D" && ["2d", "subpass_input"].includes(texture.shape);
    this.input ??= this.binder.textures.slots.find(isFree)?.name;
    if (this.input === undefined) return;
    if (this.exactInput?.width !== size.width || this.exactInput.height !== size.height) {
      this.exactInput?.destroy(true);
      this.exactInput = PIXI.RenderTexture.create(size);
    }
    const { renderTarget, texture } = this.renderer;
    // The copy goes to whatever is bound at the active unit, and PixiJS activates it only when the binding changes.
    texture.unbind(this.exactInput);
    renderTarget.copyToTexture(input, this.exactInput, { x: 0, y: 0 }, { ...size }, { x: 0, y: 0 });
    this.binder.setTexture(this.input, this.exactInput, {});
  }
}
