import { useState } from "preact/hooks";
import type { Shader } from "spv2sl";
import { type Change, isSkia, type Project, TARGETS, type Target } from "../project/project";
import { Editor } from "./editor";
import { copy, download } from "./export";
import { Icon } from "./icon";
import type { Notify } from "./notice";
import { OptionsForm } from "./options-form";
import { ReflectionTables } from "./reflection-tables";
import { Segments } from "./widgets";

type View = "source" | "tables" | "json";

const VIEWS: [View, string][] = [
  ["source", "Source"],
  ["tables", "Reflection"],
  ["json", "JSON"],
];

interface Props {
  project: Project;
  change: Change;
  notify: Notify;
  shader: Shader | undefined;
  isStale: boolean;
}

/** As the command line names it. */
function fileName(name: string, { reflection: { stage, target } }: Shader, view: View): string {
  const extension = view !== "source" ? ".json" : isSkia(target) ? "" : ".glsl";
  return `${name}.${stage.slice(0, 4)}.${target}${extension}`;
}

export function OutputPane({ project, change, notify, shader, isStale }: Props) {
  const [view, setView] = useState<View>("source");
  const text = !shader ? "" : view === "source" ? shader.source : `${JSON.stringify(shader.reflection, null, 2)}\n`;
  const what = view === "source" ? "the source" : "the reflection";
  const targets = (Object.keys(TARGETS) as Target[]).map((target): [Target, preact.ComponentChildren] => [
    target,
    <>
      <b>{TARGETS[target]}</b> <small>{target}</small>
    </>,
  ]);

  return (
    <section class="pane output" aria-label="Translation">
      <Segments
        look="cards"
        label="Target"
        items={targets}
        value={project.target}
        onChange={(target) => change(() => ({ target }))}
      />
      <OptionsForm project={project} change={change} notify={notify} />
      <div class="bar">
        <Segments<View> look="tabs" label="View" items={VIEWS} value={view} onChange={setView} />
        <span class="caption" />
        <button
          type="button"
          class="quiet"
          aria-label="Copy"
          disabled={!shader || isStale}
          onClick={() => copy(text, what, notify)}
        >
          <Icon name="copy" /> <span class="roomy">Copy</span>
        </button>
        <button
          type="button"
          class="quiet"
          aria-label="Download"
          disabled={!shader || isStale}
          onClick={() => shader && download(text, fileName(project.name, shader, view))}
        >
          <Icon name="download" /> <span class="roomy">Download</span>
        </button>
      </div>
      {isStale && shader && (
        <p class="banner">There is an error. This is the last {shader.reflection.target} that translated.</p>
      )}
      <div class={isStale ? "fill stale" : "fill"}>
        {view === "tables" && shader && <ReflectionTables reflection={shader.reflection} />}
        {view === "source" && <Editor label="Translated source" text={text} />}
        {view === "json" && <Editor label="Reflection as JSON" language="json" text={text} />}
      </div>
    </section>
  );
}
