import type { Stage } from "./options.js";

/** A refusal, a warning or a note. */
export interface Diagnostic {
  /** Stable across releases, such as `capped-loop` or `bad-option`. */
  code: string;
  /** What is wrong, and why. */
  message: string;
  /** What to do about it. */
  help: string;
  location: Location | null;
  /** From `link`: the stage whose module `location` points into. */
  stage: Stage | null;
}

export interface Location {
  /** The instruction's offset from the start of the module, in 32-bit words. 0 in an error of a compiler. */
  word_offset: number;
  instruction: string | null;
  function: string | null;
  /** The source file, if the module has debug information. */
  file: string | null;
  /** From 1. */
  line: number | null;
  /** From 1. */
  column: number | null;
  /** The text of that line, if it is known. */
  source_line: string | null;
}

/** What every function throws when it refuses its input. */
export class Spv2slError extends Error {
  override readonly name = "Spv2slError";
  readonly code: string;
  readonly diagnostic: Diagnostic;
  /** `diagnostic`, and then any others: a compiler may find several mistakes at once. */
  readonly diagnostics: Diagnostic[];

  constructor(diagnostic: Diagnostic, ...others: Diagnostic[]) {
    super([diagnostic, ...others].map(describe).join("\n"));
    this.code = diagnostic.code;
    this.diagnostic = diagnostic;
    this.diagnostics = [diagnostic, ...others];
  }
}

export function refusal(code: string, message: string, help: string): Spv2slError {
  return new Spv2slError({ code, message, help, location: null, stage: null });
}

function describe({ message, location }: Diagnostic): string {
  return location?.line ? `${message} (at ${location.file ?? "<source>"}:${location.line})` : message;
}

/** The same diagnostic, with more known of its place. */
export function placed(diagnostic: Diagnostic, place: Partial<Location>): Diagnostic {
  const inModule = { word_offset: 0, instruction: null, function: null };
  const inSource = { file: null, line: null, column: null, source_line: null };
  return { ...diagnostic, location: { ...inModule, ...inSource, ...diagnostic.location, ...place } };
}
