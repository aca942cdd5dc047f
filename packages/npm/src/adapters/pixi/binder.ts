// What a PixiJS filter and a mesh's shader share: the program, and binding all that it reads.

import * as PIXI from "pixi.js";
import { enableExtensions } from "../gl/link.js";
import { locate, uploadUniforms } from "../gl/uniforms.js";
import type { TextureData, TextureOptions } from "../host/pixels.js";
import { type Stage, withVersion } from "../host/stages.js";
import { layOutForGl } from "../host/texture-layout.js";
import { TextureStore } from "../host/textures.js";
import { UniformStore } from "../host/uniforms.js";
import { toPixiSource } from "./textures.js";

export type PixiTexture = PIXI.Texture | PIXI.TextureSource;

export type PixiValues<Uniforms> = {
  [Name in keyof Uniforms]?: Uniforms[Name] | PIXI.PointData | PIXI.Color | PIXI.Matrix;
};

/** A filter's input and its backdrop take the first two units. */
const FIRST_UNIT = 2;

export function requireWebGl2(renderer: PIXI.Renderer): PIXI.WebGLRenderer {
  const webGl = renderer as PIXI.WebGLRenderer | undefined;
  if (webGl?.type === PIXI.RendererType.WEBGL && webGl.context.webGLVersion === 2) return webGl;
  throw new Error('PixiJS must draw with WebGL 2: await `app.init({ preference: "webgl" })`, and pass `app.renderer`');
}

export class Binder {
  readonly uniforms: UniformStore;
  readonly textures: TextureStore<{ source: PIXI.TextureSource; isOurs: boolean }>;
  readonly glProgram: PIXI.GlProgram;
  readonly resources: Record<string, PIXI.UniformGroup | PIXI.BufferResource>;
  /** Called for each draw, before anything is uploaded. */
  beforeDraw = () => {};
  private readonly buffers: { buffer: PIXI.Buffer; version: number }[] = [];

  constructor(
    private readonly renderer: PIXI.WebGLRenderer,
    stages: [Stage, Stage],
  ) {
    enableExtensions(renderer.gl, stages);
    this.glProgram = PIXI.GlProgram.from({ vertex: withVersion(stages[0]), fragment: withVersion(stages[1]) });
    this.uniforms = new UniformStore(
      stages.map((stage) => stage.reflection),
      toList,
    );
    this.textures = new TextureStore(stages, this.uniforms, ({ source, isOurs }) => {
      if (isOurs) source.destroy();
    });

    // PixiJS asks this while the program is in use. It cannot upload every type, nor arrays of samplers, so we do.
    const hook = new PIXI.UniformGroup({ spv2sl_hook: { value: 0, type: "f32" } });
    Object.defineProperty(hook, "isStatic", {
      get: () => {
        this.bind();
        return false;
      },
    });
    this.resources = { spv2sl_hook: hook };
    for (const { name, bytes } of this.uniforms.blocks) {
      const usage = PIXI.BufferUsage.UNIFORM | PIXI.BufferUsage.COPY_DST;
      const buffer = new PIXI.Buffer({ data: new Uint32Array(bytes), usage });
      this.buffers.push({ buffer, version: -1 });
      this.resources[name] = new PIXI.BufferResource({ buffer, offset: 0, size: bytes.byteLength });
    }
  }

  setTexture(name: string, data: PixiTexture | TextureData, options: TextureOptions): void {
    this.textures.set(name, data, ({ texture: declared }) => {
      if (declared.shape !== "buffer" && (data instanceof PIXI.Texture || data instanceof PIXI.TextureSource)) {
        const { source } = data;
        const { pixelWidth: width, pixelHeight: height, depthOrArrayLayers: layers } = source;
        const levels = source.autoGenerateMipmaps ? 32 - Math.clz32(Math.max(width, height)) : source.mipLevelCount;
        return [
          { source, isOurs: false },
          { width, height, layers, levels, bytes: 0 },
        ];
      }
      const upload = layOutForGl(declared, data as TextureData, options);
      return [{ source: toPixiSource(upload), isOurs: true }, upload.measures];
    });
  }

  destroy(): void {
    this.textures.clear();
    for (const { buffer } of this.buffers.splice(0)) buffer.destroy();
  }

  private bind(): void {
    const { gl, limits, texture: textureSystem } = this.renderer;
    this.beforeDraw();
    this.textures.requireAll();
    const program = gl.getParameter(gl.CURRENT_PROGRAM);
    if (!program) return;
    uploadUniforms(gl, program, this.uniforms.plain);
    for (const [index, own] of this.buffers.entries()) {
      const version = this.uniforms.blocks[index]?.version ?? 0;
      if (own.version !== version) own.buffer.update();
      own.version = version;
    }
    for (const { name, unit, texture, held } of this.textures.slots) {
      const location = locate(gl, program, name);
      if (!location) continue;
      // PixiJS's sprites would fail on a depth comparison that is left at one of the units that they use.
      const at = unit + (texture.type.endsWith("Shadow") ? limits.maxTextures : FIRST_UNIT);
      gl.uniform1i(location, at);
      textureSystem.bind(held?.source ?? PIXI.Texture.EMPTY, at);
    }
  }
}

function toList(value: object, count: number): unknown {
  if (value instanceof PIXI.Matrix) return value.toArray(true);
  if (value instanceof PIXI.Color) return value.toArray().slice(0, count);
  return "x" in value && "y" in value ? [value.x, value.y] : undefined;
}
