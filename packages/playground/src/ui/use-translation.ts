import { useEffect, useState } from "preact/hooks";
import type { Project } from "../project/project";
import type { Outcome } from "../translation/outcome";
import { translateProject } from "../translation/translator";

const TYPING_DELAY_MS = 150;

export interface Translation {
  outcome?: Outcome;
  /** These outlast a mistake, so that the page does not go blank with each half-typed word. */
  shaders: Outcome["shaders"];
  drawable?: Outcome["drawable"];
  isBusy: boolean;
}

export function useTranslation(project: Project): Translation {
  const [done, setDone] = useState<Omit<Translation, "isBusy"> & { inputs: unknown[] }>({ shaders: {}, inputs: [] });
  const inputs = [project.fragment, project.vertex, project.target, project.options, project.name];

  useEffect(() => {
    const superseded = new AbortController();
    const timer = setTimeout(async () => {
      const outcome = await translateProject(project, superseded.signal);
      if (!outcome || superseded.signal.aborted) return;
      setDone((last) => ({
        inputs,
        outcome,
        shaders: {
          vertex: outcome.shaders.vertex ?? last.shaders.vertex,
          fragment: outcome.shaders.fragment ?? last.shaders.fragment,
        },
        drawable: outcome.drawable ?? last.drawable,
      }));
    }, TYPING_DELAY_MS);
    return () => {
      clearTimeout(timer);
      superseded.abort();
    };
  }, inputs);

  return { ...done, isBusy: inputs.some((input, at) => input !== done.inputs[at]) };
}
