import { useMemo, useState } from "preact/hooks";
import { reflectionsOf } from "../preview/player";
import { choiceFor, type OwnPictures, texturesOf } from "../preview/textures";
import { chosenNumbers, fieldsOf } from "../preview/uniforms";
import { type Change, isSkia, MESHES, own, type Project, SIZES, TARGETS, type TextureChoice } from "../project/project";
import type { Drawable } from "../translation/outcome";
import { Prose } from "./findings";
import { Icon } from "./icon";
import { TextureControl } from "./texture-control";
import { UniformControl } from "./uniform-control";
import { usePlayer } from "./use-player";
import { Select } from "./widgets";

const MOST_CONTROLS = 100;
const MOST_NUMBERS = 1024;

interface Props {
  project: Project;
  change: Change;
  drawable: Drawable | undefined;
  isStale: boolean;
  pictures: OwnPictures;
  onPicture(texture: string, file: File): void;
}

export function PreviewPane({ project, change, drawable, isStale, pictures, onPicture }: Props) {
  const { values, textures, mesh, size } = project;
  const [dared, setDared] = useState<Drawable>();
  const isHeld = Boolean(drawable?.mayHang) && dared !== drawable;
  const scene = useMemo(
    () => (drawable && !isHeld ? { drawable, values, textures, mesh, size, pictures } : undefined),
    [drawable, isHeld, values, textures, mesh, size, pictures],
  );
  const player = usePlayer(scene);
  const [allUniforms, allTextures] = useMemo(() => {
    const reflections = drawable ? reflectionsOf(drawable) : [];
    return [fieldsOf(reflections), texturesOf(reflections)];
  }, [drawable]);
  const uniforms = allUniforms
    .filter((field) => field.initial.length <= MOST_NUMBERS)
    .slice(0, MOST_CONTROLS)
    .sort((a, b) => Number(Boolean(a.source)) - Number(Boolean(b.source)));
  const textureFields = allTextures.slice(0, MOST_CONTROLS);
  const leftOut = allUniforms.length + allTextures.length - uniforms.length - textureFields.length;
  const target = drawable?.fragment.reflection.target;

  const chooseTexture = (name: string, choice: TextureChoice) =>
    change(({ textures }) => ({ textures: { ...textures, [name]: { ...own(textures, name), ...choice } } }));
  const followPointer = ({ offsetX, offsetY, currentTarget }: PointerEvent) => {
    const { clientWidth, clientHeight } = currentTarget as HTMLElement;
    player.point([offsetX / clientWidth, offsetY / clientHeight]);
  };

  return (
    <section class="pane preview" aria-label="Preview" aria-busy={player.isBehind}>
      <div class="stage">
        <div
          ref={player.holder}
          class="canvas"
          role="img"
          aria-label="What the shader draws"
          onPointerMove={followPointer}
          onPointerDown={followPointer}
        />
        {isHeld ? (
          <div class="curtain" role="alert">
            <p>A loop in this shader may never end, and that would freeze the browser.</p>
            <button type="button" onClick={() => setDared(drawable)}>
              Draw it anyway
            </button>
          </div>
        ) : player.problem ? (
          <div class="curtain" role="alert">
            <p>
              <Prose text={player.problem} />
            </p>
            <button type="button" onClick={player.retry}>
              Try again
            </button>
          </div>
        ) : (
          isStale && <p class="badge">{drawable ? "Last shader that translated" : "Nothing to draw yet"}</p>
        )}
      </div>
      <div class="bar">
        <button
          type="button"
          class="quiet"
          disabled={!player.hasClock}
          aria-label={player.isPlaying ? "Pause" : "Play"}
          onClick={() => player.setPlaying(!player.isPlaying)}
        >
          <Icon name={player.isPlaying ? "pause" : "play"} />
        </button>
        <button type="button" class="quiet" disabled={!player.hasClock} aria-label="Rewind" onClick={player.rewind}>
          <Icon name="rewind" />
        </button>
        <span class="caption">{target && !drawable?.vertex && (isSkia(target) ? "CanvasKit" : TARGETS[target])}</span>
        {drawable?.vertex && (
          <Select label="Mesh" items={MESHES} value={mesh} onChange={(mesh) => change(() => ({ mesh }))} />
        )}
        <Select
          label="Size"
          items={SIZES}
          show={(side) => `${side} px`}
          value={size}
          onChange={(size) => change(() => ({ size }))}
        />
      </div>
      <div class="controls">
        {textureFields.map((field) => (
          <TextureControl
            key={field.name}
            field={field}
            choice={choiceFor(field.name, textures, pictures)}
            hasOwnPicture={pictures.has(field.name)}
            onChange={(choice) => chooseTexture(field.name, choice)}
            onPicture={(file) => onPicture(field.name, file)}
          />
        ))}
        {uniforms.map((field) => (
          <UniformControl
            key={`${field.name} ${field.type}`}
            field={field}
            numbers={chosenNumbers(field, values)}
            onChange={(numbers) => change(({ values }) => ({ values: { ...values, [field.name]: numbers } }))}
          />
        ))}
        {leftOut > 0 && <p class="hint">{leftOut} more have no control here, and keep their first values.</p>}
        {drawable && allUniforms.length + allTextures.length === 0 && (
          <p class="hint">Declare a uniform or a texture, and its controls appear here.</p>
        )}
      </div>
    </section>
  );
}
