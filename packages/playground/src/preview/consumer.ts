import type { UniformValues } from "spv2sl";
import type { TextureData, TextureOptions } from "spv2sl/webgl";
import type { Project } from "../project/project";
import type { Drawable } from "../translation/outcome";

/** A shader that its consumer has accepted. */
export interface Running {
  setUniforms(values: UniformValues): unknown;
  setTexture(name: string, data: TextureData, options: TextureOptions): unknown;
  draw(): void;
  dispose(): void;
}

/** WebGL or Skia, on a canvas of its own. */
export interface Consumer {
  load(drawable: Drawable, mesh: Project["mesh"]): Running;
  dispose(): void;
}
