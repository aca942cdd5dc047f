import { fieldsFor, importLine, type OptionField, optionsOf, shownValue } from "../project/options";
import type { Change, Project } from "../project/project";
import { copy } from "./export";
import { Icon } from "./icon";
import type { Notify } from "./notice";
import { Select } from "./widgets";

export function OptionsForm({ project, change, notify }: { project: Project; change: Change; notify: Notify }) {
  const set = (key: string, value: string | boolean) =>
    change(({ options }) => ({ options: { ...options, [key]: value } }));
  const fields = fieldsFor(project.target);
  const inUse = Object.keys(optionsOf(project)).filter((key) => key !== "target");

  function control(field: OptionField) {
    const { key, kind, label, example } = field;
    const value = shownValue(project, field);
    if (typeof kind !== "string") {
      return <Select label={label} items={kind} value={String(value || kind[0])} onChange={(it) => set(key, it)} />;
    }
    return (
      <input
        type="text"
        spellcheck={false}
        aria-label={label}
        placeholder={example}
        value={String(value)}
        onInput={(event) => set(key, event.currentTarget.value)}
      />
    );
  }

  return (
    <details class="options">
      <summary>
        Options <span class="caption">{inUse.join(", ")}</span>
      </summary>
      <div class="flags">
        {fields
          .filter((field) => field.kind === "flag")
          .map((field) => (
            <label key={field.key}>
              <input
                type="checkbox"
                checked={shownValue(project, field) === true}
                onChange={(event) => set(field.key, event.currentTarget.checked)}
              />
              {field.label}
            </label>
          ))}
      </div>
      <div class="fields">
        {fields
          .filter((field) => field.kind !== "flag")
          .map((field) => (
            <div key={field.key}>
              <span>{field.label}</span>
              {control(field)}
            </div>
          ))}
      </div>
      <div class="import">
        <code>{importLine(project)}</code>
        <button
          type="button"
          class="quiet"
          title="Copy the import for Vite"
          aria-label="Copy the import for Vite"
          onClick={() => copy(importLine(project), "the import", notify)}
        >
          <Icon name="copy" />
        </button>
      </div>
    </details>
  );
}
