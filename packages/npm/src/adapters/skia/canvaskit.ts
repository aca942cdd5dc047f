import type * as Skia from "canvaskit-wasm";
import type { Shader, UniformValues } from "../../types.js";
import type { TextureData, TextureOptions } from "../host/pixels.js";
import type { TextureKey } from "../host/textures.js";
import { type ChildImage, type ChildSampling, EffectInputs } from "./inputs.js";

/** Any shader of yours as a child, with the size of the area that it covers. */
export interface OwnChild {
  shader: Skia.Shader;
  width: number;
  height: number;
}

export class Effect<Uniforms = UniformValues, TextureName extends string = string> {
  readonly handle: Skia.RuntimeEffect;
  private readonly inputs: EffectInputs<Uniforms, TextureName>;
  private readonly children: { shader: Skia.Shader; isOurs: boolean }[];
  private readonly isBlender: boolean;

  constructor(
    private readonly kit: Skia.CanvasKit,
    shader: Shader<Uniforms, TextureName>,
  ) {
    this.inputs = new EffectInputs(shader);
    const kind = shader.reflection.sksl_kind;
    if (kind === "color-filter")
      throw new Error("CanvasKit cannot make a colour filter from SkSL: translate it as a shader");
    this.isBlender = kind === "blender";
    if (this.isBlender && this.inputs.children.length > 0) throw new Error("CanvasKit cannot give a blender textures");
    const logs: string[] = [];
    const handle = kit.RuntimeEffect[this.isBlender ? "MakeForBlender" : "Make"](shader.source, (log) =>
      logs.push(log),
    );
    if (!handle) throw new Error(`Skia refused the effect:\n${logs.join("\n")}`);
    this.handle = handle;
    // Skia wants a child even for a texture that is never read.
    const blank = () => kit.Shader.MakeColor(kit.TRANSPARENT, kit.ColorSpace.SRGB);
    this.children = this.inputs.children.map(() => ({ shader: blank(), isOurs: true }));
  }

  /** What is left out keeps its value. */
  setUniforms(values: Partial<Uniforms>): this {
    this.inputs.setUniforms(values);
    return this;
  }

  /** The area that is drawn, from the origin: `uv` runs from 0 to 1 over it, and `flipY` counts from its bottom. */
  setSize(width: number, height: number): this {
    this.inputs.setSize(width, height);
    return this;
  }

  /** An image or a shader of Skia's stays yours. Anything else is laid out as the shader needs it. */
  setTexture(
    name: TextureKey<TextureName>,
    data: Skia.Image | OwnChild | TextureData,
    options: TextureOptions = {},
  ): this {
    const index = this.inputs.childIndex(name);
    const replaced = this.children[index];
    if (has<OwnChild>(data, "shader")) {
      this.inputs.setTextureSize(name, data.width, data.height, options);
      this.children[index] = { shader: data.shader, isOurs: false };
    } else if (has<Skia.Image>(data, "makeShaderOptions")) {
      const sampling = this.inputs.setTextureSize(name, data.width(), data.height(), options);
      this.children[index] = { shader: this.sample(data, sampling), isOurs: true };
    } else {
      const laidOut = this.inputs.layOutTexture(name, data, options);
      const image = this.makeImage(laidOut);
      this.children[index] = { shader: this.sample(image, laidOut), isOurs: true };
      image.delete();
    }
    if (replaced?.isOurs) replaced.shader.delete();
    return this;
  }

  /** A shader with the present values, for `paint.setShader`. Delete it when you are done, as any Skia object. */
  makeShader(localMatrix?: Skia.InputMatrix): Skia.Shader {
    if (this.isBlender) throw new Error("this effect is a blender: call makeBlender");
    return this.handle.makeShaderWithChildren(
      this.inputs.toArray(),
      this.children.map((it) => it.shader),
      localMatrix,
    );
  }

  makeBlender(): Skia.Blender {
    if (!this.isBlender)
      throw new Error('this effect is a shader: call makeShader, or translate with `skslKind: "blender"`');
    return this.handle.makeBlender(this.inputs.toArray());
  }

  dispose(): void {
    for (const { shader, isOurs } of this.children.splice(0)) if (isOurs) shader.delete();
    if (!this.handle.isDeleted()) this.handle.delete();
  }

  private makeImage({ data, width, height, colorType, bytesPerRow }: ChildImage): Skia.Image {
    const { ColorType, AlphaType, ColorSpace } = this.kit;
    const info = {
      width,
      height,
      colorType: ColorType[colorType],
      alphaType: AlphaType.Premul,
      colorSpace: ColorSpace.SRGB,
    };
    const image = this.kit.MakeImage(info, data, bytesPerRow);
    if (!image) throw new Error(`Skia cannot make an image of ${width} by ${height}`);
    return image;
  }

  private sample(image: Skia.Image, { filter, wrap }: ChildSampling): Skia.Shader {
    const { TileMode, FilterMode, MipmapMode } = this.kit;
    const tile = { clamp: TileMode.Clamp, repeat: TileMode.Repeat, mirror: TileMode.Mirror }[wrap];
    return image.makeShaderOptions(
      tile,
      tile,
      filter === "linear" ? FilterMode.Linear : FilterMode.Nearest,
      MipmapMode.None,
    );
  }
}

function has<Kind>(value: unknown, key: keyof Kind): value is Kind {
  return key in Object(value);
}
