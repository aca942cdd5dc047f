// Keeps a canvas showing a scene. It does only the work that a change calls for.

import { isSkia, type Project } from "../project/project";
import type { Drawable } from "../translation/outcome";
import type { Consumer, Running } from "./consumer";
import { startSkia } from "./skia";
import { choiceFor, dataFor, type OwnPictures, texturesOf } from "./textures";
import { fieldsOf, type Moment, numbersOf, type UniformField } from "./uniforms";
import { startWebGl } from "./webgl";

export interface Scene extends Pick<Project, "values" | "textures" | "mesh" | "size"> {
  drawable: Drawable;
  pictures: OwnPictures;
}

export const reflectionsOf = ({ vertex, fragment }: Drawable) =>
  [vertex ?? [], fragment].flat().map((it) => it.reflection);

export class Player {
  private canvas?: HTMLCanvasElement;
  private canvasKey = "";
  private consumer?: Consumer;
  private running?: Running;
  private fields: UniformField[] = [];
  private shown?: Scene;

  constructor(
    private readonly holder: HTMLElement,
    private readonly onLost: () => void,
  ) {}

  /** Throws what the consumer refuses. Wait for one call before making the next. */
  async draw(scene: Scene, moment: Omit<Moment, "size">): Promise<void> {
    const { drawable, mesh, size, textures, pictures, values } = scene;
    const consumer = await this.consumerFor(drawable.fragment.reflection.target, size);
    const last = this.shown;
    this.shown = undefined;
    const isNew = !this.running || last?.drawable !== drawable || last.mesh !== mesh;
    if (isNew) {
      this.unload();
      this.running = consumer.load(drawable, mesh);
      this.fields = fieldsOf(reflectionsOf(drawable));
    }
    const running = this.running as Running;
    if (isNew || last?.textures !== textures || last.pictures !== pictures) {
      for (const texture of texturesOf(reflectionsOf(drawable))) {
        const choice = choiceFor(texture.name, textures, pictures);
        running.setTexture(texture.name, dataFor(texture, choice, pictures), {
          filter: choice.filter,
          wrap: choice.wrap,
        });
      }
    }
    running.setUniforms(
      Object.fromEntries(this.fields.map((it) => [it.key, numbersOf(it, values, { ...moment, size })])),
    );
    running.draw();
    this.shown = scene;
  }

  private unload(): void {
    this.running?.dispose();
    this.running = undefined;
  }

  /** A canvas keeps its first kind of context for good, so another consumer needs another canvas. */
  private async consumerFor(target: string, size: number): Promise<Consumer> {
    const api = isSkia(target) ? "skia" : target === "es100" ? "webgl" : "webgl2";
    if (this.consumer && this.canvasKey === `${api} ${size}`) return this.consumer;
    const canvas = Object.assign(document.createElement("canvas"), { width: size, height: size });
    this.canvas = canvas;
    this.unload();
    this.consumer?.dispose();
    this.consumer = undefined;
    canvas.addEventListener("webglcontextlost", () => {
      if (canvas !== this.canvas) return;
      this.canvasKey = "";
      this.onLost();
    });
    this.holder.replaceChildren(canvas);
    this.consumer = api === "skia" ? await startSkia(canvas) : startWebGl(canvas, api);
    this.canvasKey = `${api} ${size}`;
    return this.consumer;
  }
}
