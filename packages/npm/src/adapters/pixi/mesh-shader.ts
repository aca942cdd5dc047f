import * as PIXI from "pixi.js";
import type { Program, UniformValues } from "../../types.js";
import { chooseFirstVertexOrWarn } from "../gl/provoking-vertex.js";
import type { TextureData, TextureOptions } from "../host/pixels.js";
import { stagesOf } from "../host/stages.js";
import type { TextureKey } from "../host/textures.js";
import { Binder, type PixiTexture, type PixiValues, requireWebGl2 } from "./binder.js";

/** Where PixiJS puts the uniforms of the scene and of the mesh, for each draw. */
const SCENE_GROUPS = [100, 101];
const GLSL_TYPES: Record<string, string> = {
  f32: "float",
  "vec2<f32>": "vec2",
  "vec4<f32>": "vec4",
  "mat3x3<f32>": "mat3",
};

export class TranslatedShader<Uniforms = UniformValues, TextureName extends string = string> extends PIXI.Shader {
  /** PixiJS's meshes ask their shader for one. The shader's own are set with `setTexture`. */
  texture = PIXI.Texture.WHITE;
  private readonly binder: Binder;
  private readonly givenNames = new Set<string>();

  constructor(renderer: PIXI.Renderer, program: Program<Uniforms, TextureName>) {
    const { vertex, fragment } = stagesOf(program, "PixiJS", ["es300"]);
    if (!vertex) throw new Error("a mesh needs a linked program: for a fragment shader alone, use createFilter");
    const webGl = requireWebGl2(renderer);
    const binder = new Binder(webGl, [vertex, fragment]);
    super({ glProgram: binder.glProgram, resources: binder.resources });
    this.binder = binder;
    binder.beforeDraw = () => {
      if (fragment.reflection.first_vertex_provokes) chooseFirstVertexOrWarn(webGl.gl);
      binder.uniforms.setAdded("target_height", [webGl.renderTarget.renderTarget.pixelHeight]);
      this.copySceneUniforms();
    };
  }

  /** Plain uniforms and the members of blocks alike. What is left out keeps its value. */
  setUniforms(values: PixiValues<Uniforms>): this {
    this.binder.uniforms.set(values);
    for (const name of Object.keys(values)) this.givenNames.add(name);
    return this;
  }

  /** A PixiJS texture's whole source is bound as it is. Anything else is uploaded in the form that the shader needs. */
  setTexture(name: TextureKey<TextureName>, data: PixiTexture | TextureData, options: TextureOptions = {}): this {
    this.binder.setTexture(name, data, options);
    return this;
  }

  override destroy(destroyPrograms?: boolean): void {
    super.destroy(destroyPrograms);
    this.binder.destroy();
  }

  /** PixiJS fills these in by name, but not in a block. */
  private copySceneUniforms(): void {
    const { uniforms } = this.binder;
    for (const index of SCENE_GROUPS) {
      const group = this.groups[index]?.getResource(0) as PIXI.UniformGroup | undefined;
      for (const [name, value] of Object.entries(group?.uniforms ?? {})) {
        const type = GLSL_TYPES[group?.uniformStructures[name]?.type ?? ""];
        if (type && type === uniforms.typeOf(name) && !this.givenNames.has(name)) uniforms.set({ [name]: value });
      }
    }
  }
}
