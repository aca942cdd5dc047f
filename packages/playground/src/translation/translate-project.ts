// Compiles, translates and links a project's stages. This runs in the worker.

import {
  type Diagnostic,
  entryPoints,
  link,
  type Options,
  type Shader,
  Spv2slError,
  type Stage,
  translate,
} from "spv2sl";
import { type Compiled, loadGlslCompiler } from "spv2sl/glsl";
import { fromBase64 } from "../project/base64";
import { optionsOf } from "../project/options";
import { isSkia, type Project, type StageSource } from "../project/project";
import { mayHang } from "./may-hang";
import type { Finding, Outcome } from "./outcome";

export async function translateProject(project: Project): Promise<Outcome> {
  const compiler = await loadGlslCompiler();
  const options = optionsOf(project);
  const outcome: Outcome = { shaders: {}, findings: [], entryPoints: [] };
  const compiled: Partial<Record<Stage, Compiled>> = {};

  function note(severity: Finding["severity"], diagnostics: Diagnostic[], usualStage: Stage): void {
    for (const diagnostic of diagnostics) {
      const stage = diagnostic.stage ?? usualStage;
      const finding = { ...(compiled[stage]?.locate(diagnostic) ?? diagnostic), stage, severity };
      const isSame = (other: Finding) => JSON.stringify(other) === JSON.stringify(finding);
      if (!outcome.findings.some(isSame)) outcome.findings.push(finding);
    }
  }

  function attempt<Result>(stage: Stage, work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Spv2slError)) throw error;
      note("error", error.diagnostics, stage);
      return undefined;
    }
  }

  function compile(stage: Stage, { glsl, module }: StageSource): Compiled {
    if (!module) return compiler.compile(glsl, { stage, file: `${project.name}.${stage.slice(0, 4)}` });
    const bytes = fromBase64(module.base64);
    outcome.entryPoints.push(...entryPoints(bytes).filter((entry) => entry.stage === stage));
    return { module: bytes, locate: (same) => same };
  }

  const stages: Stage[] = project.vertex && !isSkia(project.target) ? ["vertex", "fragment"] : ["fragment"];
  for (const stage of stages) compiled[stage] = attempt(stage, () => compile(stage, project[stage] as StageSource));
  const { vertex, fragment } = compiled;
  const withEntry = (stage: Stage): Options => {
    const hasChoice = outcome.entryPoints.filter((entry) => entry.stage === stage).length > 1;
    return hasChoice ? { ...options, entry: project[stage]?.module?.entry } : options;
  };
  const alone = (stage: Stage): Shader | undefined => {
    const module = compiled[stage]?.module;
    return module && attempt(stage, () => translate(module, { ...withEntry(stage), stage }));
  };

  const linkOptions = { ...withEntry("vertex"), ...withEntry("fragment") };
  const linked = vertex && fragment && attempt("fragment", () => link(vertex.module, fragment.module, linkOptions));
  // Stages that do not link are still worth reading.
  outcome.shaders = linked ?? Object.fromEntries(stages.map((stage) => [stage, alone(stage)]));
  for (const stage of stages) {
    note("warning", outcome.shaders[stage]?.warnings ?? [], stage);
    note("info", outcome.shaders[stage]?.notes ?? [], stage);
  }

  const shader = outcome.shaders.fragment;
  if (fragment && shader && (linked || stages.length === 1)) {
    const hangs = await mayHang(fragment.module, shader, withEntry("fragment"), project);
    outcome.drawable = { vertex: linked?.vertex, fragment: shader, mayHang: hangs };
  }
  return outcome;
}
