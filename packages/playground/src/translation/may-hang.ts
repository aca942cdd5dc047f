// Half-typed loops often never end, and on a GPU one of those freezes the whole browser.

import { type Options, render, type Shader, Spv2slError } from "spv2sl";
import { fieldsOf, numbersOf } from "../preview/uniforms";
import type { Project } from "../project/project";

const SIDE = 2;
const MOST_STEPS = 2_000_000;

/** Draws a few pixels on the CPU. Where a target caps loops, the cap is high enough to stall it too. */
export async function mayHang(
  module: Uint8Array,
  shader: Shader,
  options: Options,
  project: Project,
): Promise<boolean> {
  const moment = { seconds: 0, size: SIDE, pointer: [0.5, 0.5] };
  const inputs = Object.fromEntries(
    fieldsOf([shader.reflection]).flatMap((field) =>
      field.sourceName ? [[field.sourceName, Float64Array.from(numbersOf(field, project.values, moment))]] : [],
    ),
  );
  const { entry, spec } = options;
  // Should the module know its uniforms by other names, they stay zero.
  for (const given of [inputs, {}]) {
    try {
      await render(module, { entry, spec, width: SIDE, height: SIDE, inputs: given, maxSteps: MOST_STEPS });
      return false;
    } catch (error) {
      if (error instanceof Spv2slError && error.code === "limit" && /steps/.test(error.message)) return true;
    }
  }
  return false;
}
