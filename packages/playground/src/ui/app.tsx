import { useState } from "preact/hooks";
import type { Stage } from "spv2sl";
import { reflectionsOf } from "../preview/player";
import { type OwnPictures, texturesOf } from "../preview/textures";
import { type Opened, openShader } from "../project/files";
import { isSkia, own, type Project } from "../project/project";
import { entryPoints } from "../translation/translator";
import { Header } from "./header";
import { type Message, Notice } from "./notice";
import { OutputPane } from "./output-pane";
import { PreviewPane } from "./preview-pane";
import { SourcePane } from "./source-pane";
import { useDrop } from "./use-drop";
import { useProject } from "./use-project";
import { useTranslation } from "./use-translation";

export function App() {
  const [message, notify] = useState<Message | undefined>(undefined);
  const state = useProject(notify);
  const { project, change, replace } = state;
  const { outcome, shaders, drawable, isBusy } = useTranslation(project);
  const [pictures, setPictures] = useState<OwnPictures>(new Map());
  const [chosenStage, setStage] = useState<Stage>("fragment");
  const stage = project.vertex ? chosenStage : "fragment";
  const outputStage = isSkia(project.target) ? "fragment" : stage;
  const refuse = (file: File, reason: string) => notify({ text: `${file.name} was not opened: ${reason}.` });

  async function openPicture(texture: string | undefined, file: File): Promise<void> {
    if (texture === undefined) return refuse(file, "it is a picture, and this shader has no texture");
    const picture = await createImageBitmap(file).catch(() => undefined);
    if (!picture) return refuse(file, "this browser cannot read it as a picture");
    setPictures((pictures) => new Map(pictures).set(texture, picture));
    change(({ textures }) => ({ textures: { ...textures, [texture]: { ...own(textures, texture), picture: "own" } } }));
  }

  /** The shaders are opened all together, or not at all. */
  async function openFiles(files: File[]): Promise<void> {
    const isPicture = (file: File) => file.type.startsWith("image/");
    const images = texturesOf(drawable ? reflectionsOf(drawable) : []).filter(({ shape }) => shape !== "buffer");
    for (const [at, file] of files.filter(isPicture).entries())
      await openPicture((images[at] ?? images[0])?.name, file);

    const sources = files.filter((file) => !isPicture(file));
    const opened: Opened[] = [];
    for (const file of sources) {
      try {
        const it = await openShader(file, entryPoints);
        if (opened.some((other) => other.stage === it.stage)) throw new Error(`it is a second ${it.stage} shader`);
        opened.push(it);
      } catch (error) {
        return refuse(file, (error as Error).message);
      }
    }
    if (opened.length === 0) return;
    const hasFragment = opened.some((it) => it.stage === "fragment");
    const withFiles = (now: Project) => {
      // A new fragment shader has no reason to link with the old vertex shader.
      const next = { ...now, vertex: hasFragment ? undefined : now.vertex };
      for (const it of opened) Object.assign(next, it.change(next));
      return next;
    };
    replace(withFiles, `Opened ${sources.map((file) => file.name).join(" and ")}.`);
    setStage(hasFragment ? "fragment" : "vertex");
  }

  const isDragging = useDrop(openFiles);
  return (
    <>
      <Header {...state} notify={notify} onFiles={openFiles} />
      <main aria-busy={isBusy}>
        <SourcePane {...state} stage={stage} onStage={setStage} outcome={outcome} />
        <OutputPane
          project={project}
          change={change}
          notify={notify}
          shader={shaders[outputStage]}
          isStale={outcome !== undefined && !outcome.shaders[outputStage]}
        />
        <PreviewPane
          project={project}
          change={change}
          drawable={drawable}
          isStale={outcome !== undefined && !outcome.drawable}
          pictures={pictures}
          onPicture={openPicture}
        />
      </main>
      <Notice message={message} notify={notify} />
      {isDragging && <div class="drop">Drop a SPIR-V module, GLSL or a picture</div>}
    </>
  );
}
