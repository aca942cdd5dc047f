import type { Finding } from "../translation/outcome";

const MOST_LISTED = 50;
const SEVERITIES = { error: "Error", warning: "Warning", info: "Note" };

/** What lies between backticks is code. */
export function Prose({ text }: { text: string }) {
  return <>{text.split("`").map((part, at) => (at % 2 ? <code key={part}>{part}</code> : part))}</>;
}

interface Props {
  findings: Finding[] | undefined;
  /** Whether the finding's lines are those of an editor. */
  isEditable(finding: Finding): boolean;
  onGoTo(finding: Finding): void;
}

export function Findings({ findings, isEditable, onGoTo }: Props) {
  return (
    <section class="findings" aria-label="Diagnostics" aria-live="polite">
      {!findings && <p class="verdict">Starting the translator…</p>}
      {findings?.length === 0 && <p class="verdict exact">Translated exactly, with no warnings</p>}
      {findings?.slice(0, MOST_LISTED).map((finding) => {
        const { severity, code, message, help, location } = finding;
        const place = location?.line ? `${location.file ?? "line "}:${location.line}` : undefined;
        return (
          <article key={JSON.stringify(finding)} class={severity}>
            <header>
              <strong>{SEVERITIES[severity]}</strong>
              <span>{code}</span>
              {place && isEditable(finding) ? (
                <button type="button" class="link" onClick={() => onGoTo(finding)}>
                  {place}
                </button>
              ) : (
                <span>{place ?? (location?.function && `in ${location.function}`)}</span>
              )}
            </header>
            <p>
              <Prose text={message} />
            </p>
            {location?.source_line && !isEditable(finding) && <pre>{location.source_line}</pre>}
            <p class="help">
              <Prose text={help} />
            </p>
          </article>
        );
      })}
      {findings && findings.length > MOST_LISTED && <p class="verdict">And {findings.length - MOST_LISTED} more</p>}
    </section>
  );
}
