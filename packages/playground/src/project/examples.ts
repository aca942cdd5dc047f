import { type InferInput, parse } from "valibot";
import { type Project, projectSchema } from "./project";

const ownFiles = import.meta.glob<string>("../../examples/*", { query: "?raw", import: "default", eager: true });
const galleryFiles = import.meta.glob<string>("../../../../shaders/examples/*.frag", {
  query: "?raw",
  import: "default",
  eager: true,
});

const stageOf = (file: string) => ({ glsl: ownFiles[`../../examples/${file}`] ?? "" });

function example(name: string, rest: Partial<InferInput<typeof projectSchema>>): Project {
  return parse(projectSchema, { name, fragment: stageOf(`${name}.frag`), ...rest });
}

export const FIRST_EXAMPLE = example("silk", {
  values: { warmColor: [1, 0.45, 0.35], coolColor: [0.3, 0.15, 0.85], folds: [5], sheen: [0.7] },
});

export const EXAMPLES: Record<string, Project[]> = {
  "With controls": [
    FIRST_EXAMPLE,
    example("ripple", { values: { strength: [0.6], rings: [9] } }),
    example("lamps", {
      values: { reach: [0.5] },
      textures: { lamps: { words: [0.25, 1, 0.35, 0.2, 0.6, 0.2, 0.7, 1, 0.8, 0.7, 0.3, 1, 0.4, 0.3, 1, 0.5] } },
    }),
    example("globe", { vertex: stageOf("globe.vert"), values: { swell: [0.3], rimColor: [0.5, 0.7, 1] } }),
  ],
  // Lines that start with `//!` are settings for the tests.
  Gallery: Object.entries(galleryFiles).map(([path, text]) =>
    example(path.replace(/.*\/|\.frag$/g, ""), { fragment: { glsl: text.replace(/^\/\/!.*\n/gm, "") } }),
  ),
};

export const NEW_VERTEX_STAGE = stageOf("plain.vert");
