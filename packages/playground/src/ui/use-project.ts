import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { FIRST_EXAMPLE } from "../project/examples";
import { fromHash, toHashOfWhatFits } from "../project/link";
import type { Change, Project } from "../project/project";
import type { Notify } from "./notice";

const SAVE_DELAY_MS = 250;
const DAMAGED = "The link is damaged, or was cut short, so it was not opened.";

export interface ProjectState {
  project: Project;
  change: Change;
  /** For a change that overwrites the user's work. The browser's Back button undoes it, and so does the notice. */
  replace(change: Parameters<Change>[0], what: string): void;
}

const save = (project: Project): void => history.replaceState(null, "", toHashOfWhatFits(project) ?? "#");

/** The project, which the address always carries, so that a reload loses nothing. */
export function useProject(notify: Notify): ProjectState {
  const [linked] = useState(() => (location.hash ? fromHash(location.hash) : FIRST_EXAMPLE));
  const [project, setProject] = useState(linked ?? FIRST_EXAMPLE);
  const latest = useRef(project);
  const pendingSave = useRef<number | undefined>(undefined);

  const show = useCallback((next: Project) => {
    clearTimeout(pendingSave.current);
    pendingSave.current = undefined;
    latest.current = next;
    setProject(next);
  }, []);

  const change: Change = useCallback(
    (change) => {
      show({ ...latest.current, ...change(latest.current) });
      pendingSave.current = window.setTimeout(() => save(latest.current), SAVE_DELAY_MS);
    },
    [show],
  );

  useEffect(() => {
    if (!linked) notify({ text: DAMAGED });
    const follow = ({ newURL }: HashChangeEvent) => {
      // A pending save may have overwritten the address before this event arrived.
      history.replaceState(null, "", newURL);
      const found = location.hash ? fromHash(location.hash) : latest.current;
      if (found) show(found);
      else notify({ text: DAMAGED });
    };
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, [linked, notify, show]);

  const stepForward: Change = (replacement) => {
    save(latest.current);
    history.pushState(null, "");
    change(replacement);
  };

  return {
    project,
    change,
    replace(replacement, text) {
      const before = latest.current;
      stepForward(replacement);
      notify({ text, undo: () => stepForward(() => ({ vertex: undefined, ...before })) });
    },
  };
}
