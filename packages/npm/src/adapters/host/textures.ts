// Which of an engine's textures stands at each of a program's samplers, and the uniforms that were added for them.

import type { Texture } from "../../types.js";
import { elementNames } from "./data-type.js";
import { isUsed, type Stage, unknownName } from "./stages.js";
import type { Measures } from "./texture-layout.js";
import type { UniformStore } from "./uniforms.js";

/** A sampler, or one element of an array of them. */
export interface TextureSlot<Held> {
  name: string;
  unit: number;
  texture: Texture;
  isUsed: boolean;
  held?: Held;
}

/** A texture's name, or an element of an array of them. */
export type TextureKey<Name extends string> = Name | `${Name}[${number}]`;

export class TextureStore<Held> {
  /** In the order of Skia's children. */
  readonly slots: TextureSlot<Held>[] = [];

  /** `release` is called for a texture that is replaced or cleared. */
  constructor(
    stages: Stage[],
    private readonly uniforms: UniformStore,
    private readonly release: (held: Held) => void = () => {},
  ) {
    for (const texture of stages.flatMap((stage) => stage.reflection.textures)) {
      if (this.slots.some((slot) => slot.texture.name === texture.name)) continue;
      for (const [index, name] of elementNames(texture).entries()) {
        // A shader may ask only for the size.
        const measures = uniforms.plain.filter(({ added }) => added && "texture" in added && added.texture === name);
        const used = stages.some((stage) => [texture, ...measures].some((it) => isUsed(stage, it.name)));
        this.slots.push({ name, unit: texture.unit + index, texture, isUsed: used });
      }
    }
  }

  /** Skia has no arrays of children, so there `pages[1]` is found by its name in the module. */
  find(name: string): TextureSlot<Held> {
    const slot =
      this.slots.find((it) => it.name === name) ??
      this.slots.find((it) => name.endsWith("]") && it.texture.source_name === name);
    if (slot) return slot;
    throw unknownName(
      "texture",
      name,
      this.slots.map((it) => it.name),
    );
  }

  /** `make` may throw the end of a sentence about the texture, and then nothing changes. */
  set(name: string, input: unknown, make: (slot: TextureSlot<Held>) => [Held, Measures]): void {
    const slot = this.find(name);
    let made: [Held, Measures];
    try {
      if (typeof input !== "object" || input === null) throw new Error(`cannot be set to ${input}`);
      made = make(slot);
    } catch (cause) {
      throw new Error(`the texture \`${name}\` ${(cause as Error).message}`, { cause });
    }
    const [held, measures] = made;
    const replaced = slot.held;
    slot.held = held;
    if (replaced !== undefined && replaced !== held) this.release(replaced);
    this.setMeasures(slot, measures);
  }

  private setMeasures({ name }: TextureSlot<Held>, { width, height, layers, levels, bytes }: Measures): void {
    this.uniforms.setAdded("texture_size", [width, height], name);
    this.uniforms.setAdded("layer_size", [width, height, layers], name);
    this.uniforms.setAdded("texture_levels", [levels], name);
    this.uniforms.setAdded("buffer_bytes", [bytes], name);
  }

  requireAll(): void {
    // A shader may read only some elements of an array, so one of them is enough.
    const isSet = (texture: Texture) => this.slots.some((it) => it.texture === texture && it.held !== undefined);
    const missing = this.slots.find((slot) => slot.isUsed && slot.held === undefined && !isSet(slot.texture));
    if (missing) throw new Error(`the texture \`${missing.name}\` is not set: call setTexture before drawing`);
  }

  clear(): void {
    for (const slot of this.slots) {
      if (slot.held !== undefined) this.release(slot.held);
      slot.held = undefined;
    }
  }
}
