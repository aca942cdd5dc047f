import { DynamicDrawUsage, Uniform, UniformsGroup } from "three";
import type { BlockBuffer } from "../host/uniforms.js";

/**
 * The groups that carry one block's bytes. three.js uploads a group once a frame, so if the bytes change within a
 * frame, as a model's matrix does from mesh to mesh, the next draw takes another group.
 */
export class BlockGroups {
  private readonly groups: UniformsGroup[] = [];
  private last = { frame: -1, version: -1, index: 0 };

  constructor(private readonly block: BlockBuffer) {}

  forDraw(frame: number): UniformsGroup {
    const { name, bytes, version } = this.block;
    const index = frame === this.last.frame ? this.last.index + Number(version !== this.last.version) : 0;
    this.last = { frame, version, index };
    this.groups[index] ??= new UniformsGroup()
      .setName(name)
      .setUsage(DynamicDrawUsage)
      .add(new Uniform(new Float32Array(bytes)));
    return this.groups[index];
  }

  dispose(): void {
    for (const group of this.groups.splice(0)) group.dispose();
  }
}
