// Diagnostics as Vite shows them, in its overlay and in the terminal.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Diagnostic } from "../types.js";
import { isFile } from "./sources.js";

export interface Message {
  message: string;
  id: string;
  pluginCode: string;
  loc?: { file: string; line: number; column: number };
  frame?: string;
}

const CONTEXT_LINES = 2;
const MOST_LISTED = 10;

/** Points at the first of `diagnostics`, and lists the others. */
export function toMessage(diagnostics: Diagnostic[], shaderFile: string, isCompiledHere: boolean): Message {
  const [first, ...others] = diagnostics as [Diagnostic, ...Diagnostic[]];
  const { line, column, source_line } = first.location ?? {};
  const file = first.location?.file ?? shaderFile;
  const place = ({ location }: Diagnostic) =>
    location?.line ? `${location.file ?? shaderFile}:${location.line}: ` : "";
  const within = !line && first.location?.function ? ` (in \`${first.location.function}\`)` : "";
  const message = [
    `${place(first) || `${file}: `}${first.message}${within} [${first.code}]`,
    `help: ${first.help}`,
    ...others.slice(0, MOST_LISTED).map((other) => place(other) + other.message),
  ].join("\n");
  if (!line) return { message, id: file, pluginCode: first.code };
  const indent = column ? column - 1 : Math.max(source_line?.search(/\S/) ?? 0, 0);
  // A path in a module's debug information is not ours to open.
  const lines = isCompiledHere && isFile(file) ? readFileSync(file, "utf8").split(/\r\n?|\n/) : [];
  if (source_line) lines[line - 1] = source_line;
  const loc = { file: resolve(shaderFile, "..", file), line, column: indent };
  return { message, id: loc.file, pluginCode: first.code, loc, frame: frame(lines, line, indent) };
}

function frame(lines: (string | undefined)[], line: number, column: number): string {
  const width = String(line + CONTEXT_LINES).length;
  const shown: string[] = [];
  for (let number = line - CONTEXT_LINES; number <= line + CONTEXT_LINES; number++) {
    const text = lines[number - 1]?.replace(/\p{Cc}/gu, " ");
    if (text === undefined) continue;
    shown.push(`${String(number).padEnd(width)} |  ${text}`);
    if (number === line) shown.push(`${" ".repeat(width)} |  ${" ".repeat(Math.min(column, text.length))}^`);
  }
  return shown.join("\n");
}
