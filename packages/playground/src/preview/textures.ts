// The textures that the user can set, and the data that each gets.

import type { Reflection, TextureShape } from "spv2sl";
import type { TextureData } from "spv2sl/webgl";
import { own, type Project, type TextureChoice } from "../project/project";
import { paint } from "./pictures";

export interface TextureField {
  name: string;
  shape: TextureShape;
}

export type OwnPictures = ReadonlyMap<string, ImageBitmap>;

const USUAL: Required<TextureChoice> = {
  picture: "landscape",
  filter: "linear",
  wrap: "clamp",
  words: [1, 0.75, 0.5, 0.25],
  wordType: "float",
};
const LAYERS: Partial<Record<TextureShape, number>> = { "1d_array": 4, "2d_array": 4, "3d": 4, cube: 6, cube_array: 6 };

export function texturesOf(reflections: Reflection[]): TextureField[] {
  const fields = reflections
    .flatMap((it) => it.textures)
    .flatMap(({ name, shape, array_length: length }) =>
      length === null ? [{ name, shape }] : Array.from({ length }, (_, at) => ({ name: `${name}[${at}]`, shape })),
    );
  return [...new Map(fields.map((field) => [field.name, field])).values()];
}

/** A link does not carry the user's own picture. */
export function choiceFor(name: string, textures: Project["textures"], pictures: OwnPictures): Required<TextureChoice> {
  const choice = { ...USUAL, ...own(textures, name) };
  return choice.picture === "own" && !pictures.has(name) ? { ...choice, picture: USUAL.picture } : choice;
}

export function dataFor(
  { name, shape }: TextureField,
  choice: Required<TextureChoice>,
  pictures: OwnPictures,
): TextureData {
  if (shape === "buffer") return (choice.wordType === "float" ? Float32Array : Int32Array).from(choice.words);
  const layers = LAYERS[shape] ?? 1;
  const width = layers === 1 ? 512 : 256;
  const height = shape.startsWith("1d") ? 1 : width;
  const picture = choice.picture === "own" ? (pictures.get(name) as ImageBitmap) : choice.picture;
  return Array.from({ length: layers }, (_, layer) => paint(picture, width, height, layer));
}
