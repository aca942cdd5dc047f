// Runs a translated shader as a three.js material.

import * as THREE from "three";
import type { UniformValues } from "../types.js";
import { enableExtensions } from "./gl/link.js";
import { chooseFirstVertexOrWarn } from "./gl/provoking-vertex.js";
import { uploadUniforms } from "./gl/uniforms.js";
import type { TextureData, TextureOptions } from "./host/pixels.js";
import { isUsed, type Stage, stagesOf, type Translated, withoutVersion } from "./host/stages.js";
import { layOutForGl, type Measures } from "./host/texture-layout.js";
import { type TextureKey, TextureStore } from "./host/textures.js";
import { type PlainUniform, UniformStore } from "./host/uniforms.js";
import { declaredName, vertexStageFor } from "./host/vertex-stage.js";
import { BlockGroups } from "./three/blocks.js";
import { levelsOf, toThreeTexture } from "./three/textures.js";

export type { Pixels, TextureData, TextureOptions } from "./host/pixels.js";

/** A `Vector3`, a `Color`, a `Matrix4` and the like. */
interface MathObject {
  toArray(): ArrayLike<number>;
}

export type ThreeValues<Uniforms> = { [Name in keyof Uniforms]?: Uniforms[Name] | MathObject | readonly MathObject[] };

const ON_THE_MESH = {
  declarations: `in vec3 spv2sl_mesh_position;
in vec2 spv2sl_mesh_uv;
in mat4 instanceMatrix;
uniform mat4 spv2sl_toClip;
uniform bool spv2sl_isInstanced;`,
  position: "spv2sl_toClip * (spv2sl_isInstanced ? instanceMatrix : mat4(1.0)) * vec4(spv2sl_mesh_position, 1.0)",
  uv: "spv2sl_mesh_uv",
};

/** A fragment shader's input may well be called `uv`, so our attributes have other names, which no export lists. */
function aliasAttributes({ attributes }: THREE.BufferGeometry): void {
  for (const name of ["position", "uv"]) {
    const alias = `spv2sl_mesh_${name}`;
    if (!(alias in attributes)) Object.defineProperty(attributes, alias, { get: () => attributes[name] });
  }
}

/** A fragment shader on its own is drawn over the mesh, with the geometry's `uv`. */
export function createMaterial<Uniforms = UniformValues, TextureName extends string = string>(
  translated: Translated<Uniforms, TextureName>,
  parameters: THREE.MaterialParameters = {},
): TranslatedMaterial<Uniforms, TextureName> {
  return new TranslatedMaterial(translated, parameters);
}

class TranslatedMaterial<
  Uniforms = UniformValues,
  TextureName extends string = string,
> extends THREE.RawShaderMaterial {
  private readonly stages: [Stage, Stage];
  private readonly isLinked: boolean;
  private readonly attributeNames: string[];
  private readonly values: UniformStore;
  private readonly textures: TextureStore<{ texture: THREE.Texture; isOurs: boolean; measures: Measures }>;
  private readonly blocks: BlockGroups[];
  /** As the user gave them. Those that are three.js objects are read again for each draw. */
  private readonly given = new Map<string, unknown>();
  private readonly placement = { spv2sl_toClip: { value: new THREE.Matrix4() }, spv2sl_isInstanced: { value: false } };
  private gl?: WebGLRenderingContext | WebGL2RenderingContext;

  constructor(
    private readonly translated: Translated<Uniforms, TextureName>,
    parameters: THREE.MaterialParameters,
  ) {
    super(parameters);
    const { vertex, fragment } = stagesOf(translated, "three.js", ["es300"]);
    this.stages = [vertex ?? vertexStageFor(fragment, ON_THE_MESH), fragment];
    this.isLinked = vertex !== undefined;
    this.attributeNames = vertex?.reflection.inputs.map((it) => it.name).filter((it) => isUsed(vertex, it)) ?? [];
    this.glslVersion = THREE.GLSL3;
    this.vertexShader = withoutVersion(this.stages[0].source);
    this.fragmentShader = withoutVersion(fragment.source);

    const toList = (value: Partial<MathObject>) => value.toArray?.();
    this.values = new UniformStore(
      this.stages.map((stage) => stage.reflection),
      toList,
    );
    this.blocks = this.values.blocks.map((block) => new BlockGroups(block));
    this.textures = new TextureStore(this.stages, this.values, ({ texture, isOurs }) => {
      if (isOurs) texture.dispose();
    });
    this.declareUniforms();
  }

  /** Plain uniforms and the members of blocks alike. A three.js object is kept, so changes to it show. */
  setUniforms(values: ThreeValues<Uniforms>): this {
    this.values.set(values);
    for (const [name, value] of Object.entries(values)) this.given.set(name, value);
    return this;
  }

  /** A `THREE.Texture` is bound as it is. Anything else is uploaded in the form that the shader needs. */
  setTexture(name: TextureKey<TextureName>, data: THREE.Texture | TextureData, options: TextureOptions = {}): this {
    this.textures.set(name, data, ({ texture: declared }) => {
      if (data instanceof THREE.Texture && declared.shape !== "buffer") {
        const measures = { width: 0, height: 0, layers: 0, levels: levelsOf(data), bytes: 0 };
        return [{ texture: data, isOurs: false, measures }, measures];
      }
      const upload = layOutForGl(declared, data as TextureData, options);
      return [{ texture: toThreeTexture(upload), isOurs: true, measures: upload.measures }, upload.measures];
    });
    return this;
  }

  override onBeforeRender(
    renderer: THREE.WebGLRenderer,
    _scene: THREE.Scene,
    camera: THREE.Camera,
    geometry: THREE.BufferGeometry,
    object: THREE.Object3D,
    group: THREE.Group | null,
  ): void {
    this.textures.requireAll();
    if (this.isLinked) this.requireAttributes(geometry, object);
    else aliasAttributes(geometry);
    if (this.gl !== renderer.getContext()) enableExtensions(renderer.getContext(), this.stages);
    this.gl = renderer.getContext();
    if (this.isLinked && this.stages[1].reflection.first_vertex_provokes) chooseFirstVertexOrWarn(this.gl);

    this.setSceneUniforms(camera, object);
    for (const [name, value] of this.given) {
      if ([value].flat().some((item) => typeof (item as MathObject).toArray === "function"))
        this.values.set({ [name]: value });
    }
    for (const slot of this.textures.slots) {
      if (slot.held?.isOurs === false) this.values.setAdded("texture_levels", [levelsOf(slot.held.texture)], slot.name);
    }
    // three.js passes one of the geometry's groups here, whatever its types say.
    const start = Math.max(geometry.drawRange.start, (group as THREE.GeometryGroup | null)?.start ?? 0);
    this.values.setAdded("base_vertex", [geometry.index ? 0 : start]);
    this.values.setAdded("target_height", [renderer.getRenderTarget()?.height ?? this.gl.drawingBufferHeight]);

    this.uniformsGroups = this.blocks.map((block) => block.forDraw(renderer.info.render.frame));
    this.uniformsNeedUpdate = true;
  }

  /** The copy shares this material's textures. */
  override clone(): this {
    const copy = new TranslatedMaterial(this.translated, {});
    THREE.Material.prototype.copy.call(copy, this);
    copy.setUniforms(Object.fromEntries(this.given) as ThreeValues<Uniforms>);
    for (const { name, held } of this.textures.slots) {
      if (held) copy.textures.set(name, held, () => [{ ...held, isOurs: false }, held.measures]);
    }
    return copy as this;
  }

  /** As with any material, it can be drawn again afterwards. */
  override dispose(): void {
    for (const { held } of this.textures.slots) if (held?.isOurs) held.texture.dispose();
    for (const block of this.blocks) block.dispose();
    super.dispose();
  }

  private declareUniforms(): void {
    const byRoot = new Map<string, PlainUniform[]>();
    for (const uniform of this.values.plain) {
      const root = declaredName(uniform).replace(/[.[].*/, "");
      byRoot.set(root, [...(byRoot.get(root) ?? []), uniform]);
    }
    for (const name of new Set([...this.values.names, ...byRoot.keys()])) {
      const value = {
        get: () => this.given.get(name),
        set: (given: unknown) => this.setUniforms({ [name]: given } as ThreeValues<Uniforms>),
      };
      // three.js asks this while the program is in use. It cannot upload every type, so we do, and it finds nothing to do.
      const needsUpdate = {
        get: () => {
          const program = this.gl?.getParameter(this.gl.CURRENT_PROGRAM);
          if (this.gl && program) uploadUniforms(this.gl, program, byRoot.get(name) ?? []);
          return false;
        },
      };
      this.uniforms[name] = Object.defineProperties({ value: undefined }, { value, needsUpdate });
    }
    for (const texture of new Set(this.textures.slots.map((slot) => slot.texture))) {
      const slots = this.textures.slots.filter((slot) => slot.texture === texture);
      const held = () => slots.map((slot) => slot.held?.texture ?? null);
      const value = {
        get: () => (texture.array_length === null ? held()[0] : held()),
        set: (given: THREE.Texture | THREE.Texture[]) => {
          for (const [index, item] of [given].flat().entries()) {
            this.setTexture((slots[index]?.name ?? `${texture.name}[${index}]`) as TextureName, item);
          }
        },
      };
      this.uniforms[texture.name] = Object.defineProperties({ value: undefined }, { value });
    }
    if (!this.isLinked) Object.assign(this.uniforms, this.placement);
  }

  /** The uniforms that three.js fills in by name, which it does not do in a block. */
  private setSceneUniforms(camera: THREE.Camera, object: THREE.Object3D): void {
    this.placement.spv2sl_toClip.value.multiplyMatrices(camera.projectionMatrix, object.modelViewMatrix);
    this.placement.spv2sl_isInstanced.value = object instanceof THREE.InstancedMesh;
    const known: [string, string, ArrayLike<number>][] = [
      ["projectionMatrix", "mat4", camera.projectionMatrix.elements],
      ["viewMatrix", "mat4", camera.matrixWorldInverse.elements],
      ["modelMatrix", "mat4", object.matrixWorld.elements],
      ["modelViewMatrix", "mat4", object.modelViewMatrix.elements],
      ["normalMatrix", "mat3", object.normalMatrix.elements],
      ["cameraPosition", "vec3", camera.matrixWorld.elements.slice(12, 15)],
    ];
    for (const [name, type, numbers] of known) {
      if (this.values.typeOf(name) === type && !this.given.has(name)) this.values.set({ [name]: numbers });
    }
  }

  private requireAttributes(geometry: THREE.BufferGeometry, object: THREE.Object3D): void {
    const isPerInstance = (name: string) => /^instance(Matrix|Color)$/.test(name) && Reflect.get(object, name);
    const missing = this.attributeNames.find((name) => !geometry.hasAttribute(name) && !isPerInstance(name));
    if (missing) {
      const has = Object.keys(geometry.attributes).join(", ");
      throw new Error(
        `the geometry has no attribute \`${missing}\`; it has ${has}. Rename the input, as in \`?rename.${missing}=position\``,
      );
    }
  }
}

export type { TranslatedMaterial };
