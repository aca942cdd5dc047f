// Answers what `wasm/src/cli/system.rs` asks of the system.

import { isatty } from "node:tty";
import { stripVTControlCharacters } from "node:util";
import { type Argument, type Bytes, text } from "../wasm.js";
import * as files from "./files.js";
import { writeAll } from "./streams.js";

const wantsColor = !process.env.NO_COLOR && Boolean(process.env.CLICOLOR_FORCE || isatty(2));

const optional = (value: string | undefined): string[] => (value === undefined ? [] : [value]);

function respond(question: string, given: Bytes[]): Argument[] {
  const subject = text(given[0]);
  switch (question) {
    case "read":
      return [files.read(subject)];
    case "readRegular":
      files.refuseSpecial(subject);
      return [files.read(subject)];
    case "folder":
      return files.isFolder(subject) ? [subject] : [];
    case "list":
      return files.list(subject);
    case "identity":
      return [files.identity(subject)];
    case "regularIdentity":
      return optional(files.regularIdentity(subject));
    case "makeRoom":
      files.makeRoom(subject);
      return [];
    case "write":
      return files.write(given.flatMap((bytes, at) => (at % 2 ? [{ path: text(given[at - 1]), bytes }] : [])));
    case "message":
      writeAll(2, Buffer.from(wantsColor ? subject : stripVTControlCharacters(subject)));
      return [];
    case "exit":
      return process.exit(Number(subject));
    default:
      throw new Error(`unknown question ${question}`);
  }
}

/** An answer starts with an empty string, or else is an error's code, its message and its path. */
export function answer([question, ...given]: Bytes[]): Argument[] {
  try {
    return ["", ...respond(text(question), given)];
  } catch (error) {
    const { code, message, path } = error as NodeJS.ErrnoException;
    if (!code) throw error;
    // Node writes "ENOENT: no such file or directory, open 'a.spv'".
    return [code, message.replace(/^\w+: ([^,]*),.*/s, "$1"), path ?? text(given[0])];
  }
}
