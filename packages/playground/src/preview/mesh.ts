// Something for a vertex shader to draw, in Vulkan's clip space.

import type { StageVariable } from "spv2sl";
import type { GlProgram } from "spv2sl/webgl";
import type { Project } from "../project/project";
import { identityOf, lengthOf } from "./uniforms";

type Corner = Record<"position" | "normal" | "uv" | "color", number[]>;

const CELLS = 64;

const SURFACES: Record<Project["mesh"], (u: number, v: number) => Pick<Corner, "position" | "normal">> = {
  square: (u, v) => ({ position: [2 * u - 1, 2 * v - 1, 0, 1], normal: [0, 0, -1, 0] }),
  sphere(u, v) {
    const [around, down] = [2 * Math.PI * u, Math.PI * v];
    const normal = [-Math.sin(down) * Math.sin(around), -Math.cos(down), Math.sin(down) * Math.cos(around)];
    return { position: [...normal.map((it) => 0.75 * it), 1], normal: [...normal, 0] };
  },
};

/** By its name, or else by its place. */
function meaningOf({ name, type }: StageVariable, index: number): keyof Corner {
  if (/norm/i.test(name)) return "normal";
  if (/uv|tex|coord/i.test(name)) return "uv";
  if (/colou?r/i.test(name)) return "color";
  return index === 0 || /pos/i.test(name) ? "position" : type === "vec2" ? "uv" : "normal";
}

export function setMesh(program: GlProgram, inputs: StageVariable[], mesh: Project["mesh"]): void {
  const side = CELLS + 1;
  const corners = Array.from({ length: side * side }, (_, at): Corner => {
    const [u, v] = [(at % side) / CELLS, Math.floor(at / side) / CELLS];
    return { ...SURFACES[mesh](u, v), uv: [u, v, 0, 1], color: [u, v, 1 - u, 1] };
  });
  const attributes = inputs.filter((input) => !input.added).sort((a, b) => (a.location ?? 0) - (b.location ?? 0));
  for (const [index, input] of attributes.entries()) {
    const [identity, length] = [identityOf(input.type), lengthOf(input.type)];
    const numbersAt = (corner: Corner) => identity ?? corner[meaningOf(input, index)].slice(0, length);
    program.setAttribute(input.name, corners.flatMap(numbersAt));
  }
  // A shader with no attributes makes its own corners, nearly always those of one large triangle.
  if (attributes.length === 0) {
    program.setIndices([0, 1, 2]);
    return;
  }
  const cells = Array.from({ length: CELLS * CELLS }, (_, cell) => cell + Math.floor(cell / CELLS));
  program.setIndices(cells.flatMap((at) => [at, at + side, at + 1, at + 1, at + side, at + side + 1]));
}
