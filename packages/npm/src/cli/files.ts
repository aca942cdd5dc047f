// Reads and writes files by the native tool's rules. The path `-` is stdin or stdout.

import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { readAll, writeAll } from "./streams.js";

const MOST_MODULE_BYTES = 64 << 20;
const MOST_LINKS = 40;
const DESCRIPTOR = /^\/(?:dev\/(?:std(out|err)|fd\/(\d+))|proc\/self\/fd\/(\d+))$/;

interface Output {
  path: string;
  bytes: Uint8Array;
}

function failure(code: string, message: string, path: string): Error {
  return Object.assign(new Error(message), { code, path });
}

function orUndefined<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

const stat = (path: string) => orUndefined(() => fs.statSync(path, { bigint: true, throwIfNoEntry: false }));

export const isFolder = (path: string): boolean => stat(path)?.isDirectory() ?? false;

export function read(path: string): Uint8Array {
  if (path === "-") return readAll(0, MOST_MODULE_BYTES);
  const descriptor = fs.openSync(path, "r");
  try {
    return readAll(descriptor, MOST_MODULE_BYTES);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** A folder's name ends in `/`. Links to folders are left out. */
export function list(folder: string): string[] {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (entry.isDirectory()) return [`${entry.name}/`];
    return entry.isSymbolicLink() && isFolder(`${folder}/${entry.name}`) ? [] : [entry.name];
  });
}

export function refuseSpecial(path: string): void {
  const found = stat(path);
  if (found && !found.isFile() && !found.isDirectory()) {
    throw failure("ENOTSUP", "it is a pipe, socket or device, not a regular file", path);
  }
}

export function makeRoom(path: string): void {
  refuseSpecial(path);
  fs.mkdirSync(dirname(path), { recursive: true });
}

/** Where `path` leads, though any part of it may be missing. */
function destination(path: string, linksLeft = MOST_LINKS): string {
  const real = orUndefined(() => fs.realpathSync.native(path));
  if (real || dirname(path) === path) return real ?? resolve(path);
  const folder = destination(dirname(path), linksLeft);
  const own = join(folder, basename(path));
  const link = linksLeft ? orUndefined(() => fs.readlinkSync(own)) : undefined;
  return link ? destination(isAbsolute(link) ? link : `${folder}/${link}`, linksLeft - 1) : own;
}

export function regularIdentity(path: string): string | undefined {
  const found = stat(path);
  return found?.isFile() ? `${found.dev}:${found.ino}` : undefined;
}

/** Equal for two paths that lead to one file. */
export function identity(path: string): string {
  const known = regularIdentity(path);
  if (known) return known;
  const place = DESCRIPTOR.test(path) ? path : destination(path);
  return regularIdentity(place) ?? (["win32", "darwin"].includes(process.platform) ? place.toLowerCase() : place);
}

function descriptorOf(path: string): number | undefined {
  const [whole, stream, ...numbers] = DESCRIPTOR.exec(path === "-" ? "/dev/stdout" : path) ?? [];
  return whole ? (stream ? (stream === "out" ? 1 : 2) : Number(numbers.join(""))) : undefined;
}

/** Gives the paths that changed. No file is replaced until all are safely on disk under temporary names. */
export function write(outputs: Output[]): string[] {
  const staged: (Output & { temporary: string; place: string })[] = [];
  const streams: Output[] = [];
  const each = <T extends Output>(list: T[], step: (output: T) => void) => {
    for (const output of list) {
      try {
        step(output);
      } catch (error) {
        throw Object.assign(error as Error, { path: output.path === "-" ? "<stdout>" : output.path });
      }
    }
  };
  try {
    each(outputs, ({ path, bytes }) => {
      const old = path === "-" ? undefined : fs.statSync(path, { throwIfNoEntry: false });
      if (old?.isDirectory()) throw failure("EISDIR", "is a directory", path);
      if (descriptorOf(path) !== undefined || old?.isFile() === false) return void streams.push({ path, bytes });
      if (old?.size === bytes.length && orUndefined(() => fs.readFileSync(path))?.equals(bytes)) return;
      if (old && !(old.mode & 0o222)) throw failure("EACCES", "the file is read-only", path);
      // A link stays a link: the file behind it is replaced, or made.
      const place = destination(path);
      const temporary = join(dirname(place), `.spv2sl-${randomUUID()}`);
      staged.push({ path, bytes, temporary, place });
      fs.writeFileSync(temporary, bytes, { flag: "wx" });
      if (old) fs.chmodSync(temporary, old.mode);
    });
    each(streams, ({ path, bytes }) => {
      const descriptor = descriptorOf(path);
      if (descriptor === undefined) fs.appendFileSync(path, bytes);
      else writeAll(descriptor, bytes);
    });
    each(staged, ({ temporary, place }) => fs.renameSync(temporary, place));
  } catch (error) {
    for (const { temporary } of staged) orUndefined(() => fs.unlinkSync(temporary));
    throw error;
  }
  return [...streams, ...staged].map(({ path }) => path);
}
