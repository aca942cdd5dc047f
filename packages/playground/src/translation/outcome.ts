import type { Diagnostic, EntryPoint, Shader, Stage } from "spv2sl";

export interface Finding extends Diagnostic {
  severity: "error" | "warning" | "info";
}

/** What can be drawn: a fragment shader, alone or linked. */
export interface Drawable {
  vertex?: Shader;
  fragment: Shader;
  /** Whether the shader was still looping when a trial on the CPU gave up. */
  mayHang: boolean;
}

export interface Outcome {
  shaders: Partial<Record<Stage, Shader>>;
  drawable?: Drawable;
  findings: Finding[];
  entryPoints: EntryPoint[];
}

export function failure(code: string, message: string, help: string): Finding {
  return { severity: "error", code, message, help, location: null, stage: null };
}
