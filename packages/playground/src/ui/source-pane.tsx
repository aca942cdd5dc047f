import { useMemo, useState } from "preact/hooks";
import type { EntryPoint, Stage } from "spv2sl";
import { NEW_VERTEX_STAGE } from "../project/examples";
import { isSkia, type StageSource } from "../project/project";
import type { Finding, Outcome } from "../translation/outcome";
import { Editor } from "./editor";
import { download } from "./export";
import { Findings } from "./findings";
import { Icon } from "./icon";
import type { ProjectState } from "./use-project";
import { Segments, Select } from "./widgets";

interface Props extends ProjectState {
  stage: Stage;
  onStage(stage: Stage): void;
  outcome: Outcome | undefined;
}

const STAGES: [Stage, string][] = [
  ["fragment", "Fragment"],
  ["vertex", "Vertex"],
];

export function SourcePane({ project, change, replace, stage, onStage, outcome }: Props) {
  const [goTo, setGoTo] = useState<{ stage: Stage; line: number }>();
  const stages = STAGES.filter(([it]) => project[it]);
  const findings = useMemo(() => {
    const of = (stage: Stage) => outcome?.findings.filter((finding) => finding.stage === stage);
    return { vertex: of("vertex"), fragment: of("fragment") };
  }, [outcome]);
  const edit = (stage: Stage, edited: Partial<StageSource>) =>
    change((now) => ({ [stage]: { ...now[stage], ...edited } }));
  const source = project[stage] as StageSource;

  const addVertexStage = () => {
    change(() => ({ vertex: NEW_VERTEX_STAGE }));
    onStage("vertex");
  };
  const show = ({ stage, location }: Finding) => {
    if (!stage || !location?.line) return;
    onStage(stage);
    setGoTo({ stage, line: location.line });
  };

  return (
    <section class="pane source" aria-label="Your shader">
      <div class="bar">
        <Segments look="tabs" label="Stage" items={stages} value={stage} onChange={onStage} />
        {!project.vertex && (
          <button type="button" class="quiet" onClick={addVertexStage}>
            <Icon name="plus" /> Vertex stage
          </button>
        )}
        {stage === "vertex" && (
          <button
            type="button"
            class="quiet"
            onClick={() => replace(() => ({ vertex: undefined }), "Removed the vertex stage.")}
          >
            <Icon name="close" /> Remove
          </button>
        )}
        <span class="caption">
          <span class="roomy">{source.module ? "SPIR-V" : "Vulkan GLSL"}</span>
        </span>
        {!source.module && (
          <button
            type="button"
            class="quiet"
            title="Download your GLSL"
            aria-label="Download your GLSL"
            onClick={() => download(source.glsl, `${project.name}.${stage.slice(0, 4)}`)}
          >
            <Icon name="download" />
          </button>
        )}
      </div>
      {stage === "vertex" && isSkia(project.target) && (
        <p class="banner">Skia has no vertex stage, so this one is left out.</p>
      )}
      {/* Both editors stay, so that each keeps its own history. */}
      {stages.map(([it, name]) => (
        <div key={it} class="fill" hidden={it !== stage || Boolean(source.module)}>
          <Editor
            label={`${name} shader`}
            text={project[it]?.glsl ?? ""}
            findings={project[it]?.module ? undefined : findings[it]}
            goTo={goTo?.stage === it ? goTo : undefined}
            onChange={(glsl) => edit(it, { glsl })}
          />
        </div>
      ))}
      {source.module && (
        <ModuleCard
          module={source.module}
          entries={outcome?.entryPoints.filter((entry) => entry.stage === stage) ?? []}
          onChange={(module) => edit(stage, { module })}
        />
      )}
      <Findings
        findings={outcome?.findings}
        isEditable={(finding) => finding.stage !== null && !project[finding.stage]?.module}
        onGoTo={show}
      />
    </section>
  );
}

type Module = NonNullable<StageSource["module"]>;

function ModuleCard({
  module,
  entries,
  onChange,
}: {
  module: Module;
  entries: EntryPoint[];
  onChange(module?: Module): void;
}) {
  const bytes = Math.floor((module.base64.replace(/=+$/, "").length * 3) / 4);
  return (
    <div class="fill module">
      <h2>{module.name}</h2>
      <p>A SPIR-V module of {bytes.toLocaleString("en")} bytes</p>
      <div class="row">
        Entry point
        <Select
          label="Entry point"
          items={entries.map((entry) => entry.name)}
          value={module.entry}
          onChange={(entry) => onChange({ ...module, entry })}
        />
      </div>
      <button type="button" onClick={() => onChange(undefined)}>
        Back to your GLSL
      </button>
    </div>
  );
}
