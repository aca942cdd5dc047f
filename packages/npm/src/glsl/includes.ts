// Expands `#include`, which this build of glslang lacks, and remembers where each line came from.

import { refusal } from "../diagnostic.js";

export interface SourceFile {
  /** What diagnostics call it. Two files of one name are the same file. */
  file: string;
  text: string;
}

/** Finds what the file `from` includes as `name`. Gives nothing if there is no such file. */
export type Includer = (name: string, from: string) => SourceFile | undefined;

export interface Line {
  file: string;
  /** From 1. */
  line: number;
  text: string;
}

export interface Expansion {
  text: string;
  /** One for each line of `text`. */
  origins: Line[];
}

/** glslang copies the text onto a stack of 5 MiB, at four bytes for each character. */
const MOST_CHARACTERS = 1_000_000;
const MOST_DEPTH = 100;

const INCLUDE = /^\s*#\s*include\s*(?:"([^"]+)"|<([^>]+)>)\s*$/;
const ONCE = /^\s*#\s*pragma\s+once\s*$/;
/** `#line` would break the way back from an error to its file. */
const DROPPED = /^\s*#\s*(?:line\s|extension\s+GL_(?:GOOGLE_include_directive|ARB_shading_language_include)\b)/;
const NAME_OR_COMMENT =
  /^[ \t]*#[ \t]*include[ \t]*(?:"[^"\n]*"|<[^>\n]*>)|(\/\/(?:\\\n|.)*|\/\*[\s\S]*?(?:\*\/|$(?![\s\S])))/gm;

/**
 * Conditions are left to the compiler. So `#pragma once` becomes an include guard, and what cannot be included becomes
 * an `#error`, which an `#if` may well skip.
 */
export function expandIncludes(main: SourceFile, include: Includer): Expansion {
  const expander = new Expander(include);
  expander.expand(main);
  return { text: `${expander.lines.join("\n")}\n`, origins: expander.origins };
}

class Expander {
  readonly lines: string[] = [];
  readonly origins: Line[] = [];
  #characters = 0;
  #openConditions = 0;
  readonly #openFiles: string[] = [];
  /** The files with `#pragma once`, and whether each has been included for certain. */
  readonly #once = new Map<string, { guard: string; isCertain: boolean }>();

  constructor(private readonly find: Includer) {}

  expand({ file, text }: SourceFile): void {
    const plain = text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
    const blank = (whole: string, comment?: string) => (comment ? whole.replace(/[^\n]/g, " ") : whole);
    const codeLines = plain.replace(NAME_OR_COMMENT, blank).split("\n");
    const isGuarded = this.#openFiles.length > 0 && codeLines.some((code) => ONCE.test(code));
    const top = { file, line: 1, text: "" };
    if (isGuarded) {
      const guard = this.#once.get(file)?.guard ?? `SPV2SL_ONCE_${this.#once.size}`;
      this.#once.set(file, { guard, isCertain: this.#openConditions === 0 });
      this.#emit(`#ifndef ${guard}`, top);
      this.#emit(`#define ${guard}`, top);
    }
    this.#openFiles.push(file);
    for (const [index, written] of plain.split("\n").entries()) {
      this.#line(codeLines[index] ?? "", { file, line: index + 1, text: written });
    }
    this.#openFiles.pop();
    if (isGuarded) this.#emit("#endif", top);
  }

  /** `code` is the line with spaces for its comments. */
  #line(code: string, origin: Line): void {
    // A directive's line may open or close a comment, so that part of it stays.
    const comments = () => origin.text.replace(/\S/g, (character, at) => (code[at] === " " ? character : " "));
    const [, quoted, bracketed] = INCLUDE.exec(code) ?? [];
    const name = quoted ?? bracketed;
    if (name) {
      const start = code.indexOf("#");
      this.#emit(origin.text.slice(0, start), origin);
      this.#include(name, origin);
      this.#emit(comments().slice(start), origin);
    } else {
      this.#openConditions += Number(/^\s*#\s*if/.test(code)) - Number(/^\s*#\s*endif/.test(code));
      this.#emit(ONCE.test(code) || DROPPED.test(code) ? comments() : origin.text, origin);
    }
  }

  #include(name: string, origin: Line): void {
    const fail = (message: string) => this.#emit(`#error ${JSON.stringify(message)}`, origin);
    const found = this.find(name, origin.file);
    const timesOpen = this.#openFiles.filter((file) => file === found?.file).length;
    const once = found && this.#once.get(found.file);
    if (!found) fail(`cannot find the included file ${name}`);
    else if (once && (once.isCertain || timesOpen)) return;
    else if (timesOpen > 1) fail(`${name} includes itself: give it #pragma once`);
    else if (this.#openFiles.length > MOST_DEPTH) fail(`includes are nested more than ${MOST_DEPTH} deep`);
    else this.expand(found);
  }

  #emit(text: string, origin: Line): void {
    this.#characters += text.length + 1;
    if (this.#characters > MOST_CHARACTERS) {
      const message = `with its includes, ${this.#openFiles[0]} is past the limit of ${MOST_CHARACTERS} characters`;
      throw refusal("limit", message, "put `#pragma once` in shared files, or compile to `.spv` with glslangValidator");
    }
    this.lines.push(text);
    this.origins.push(origin);
  }
}
