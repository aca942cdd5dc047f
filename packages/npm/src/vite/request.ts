// What an import such as `./glow.frag?target=sksl&flipY` asks for.

import { badOption } from "../arguments.js";
import type { Options } from "../types.js";

export interface Request {
  file: string;
  query: URLSearchParams;
  /** The other stage, as written after `link=`. Empty if `file` holds both. */
  link: string | undefined;
  options: Partial<Options>;
}

const SHADER = /\.(spv|wgsl|vert|frag|glsl|vs|fs)$/i;
/** These ask Vite itself for the file's text or address. */
const LEFT_TO_VITE = ["raw", "url", "inline", "no-inline"];
/** Vite, or the plugin, adds these to an import. */
export const ADDED_BY_VITE = ["import", "t", "v", "used", "lang.js"];
const TEXT_OPTIONS = ["entry", "colorUniform", "rename"];
const SKIA_OPTIONS = ["input", "skslKind", "colorOutput", "colorUniform"];

/** Gives nothing for an import that is not ours. */
export function parseRequest(id: string): Request | undefined {
  const [file = "", search = ""] = id.split(/\?(.*)/s);
  if (id.startsWith("\0") || !SHADER.test(file)) return undefined;
  const query = new URLSearchParams(search.replaceAll("+", "%2B"));
  if (LEFT_TO_VITE.some((key) => query.has(key))) return undefined;
  const options: Record<string, unknown> = Object.create(null);
  for (const [path, text] of query) {
    if (path === "link" || ADDED_BY_VITE.includes(path)) continue;
    const [key = "", name] = path.split(/\.(.*)/s);
    const value = TEXT_OPTIONS.includes(key) ? text : literal(text);
    if (name) options[key] = { ...Object(options[key]), [name]: value };
    else if (key === "colorUniform") options[key] = [options[key] ?? [], text.split(",")].flat();
    else options[key] = value;
  }
  return { file, query, link: query.get("link") ?? undefined, options: { ...options } };
}

function literal(text: string): unknown {
  if (/^(|true|false)$/i.test(text)) return text.toLowerCase() !== "false";
  return /^\d+$/.test(text) ? Number(text) : text;
}

/** The plugin's options for Skia reach only those targets, so that one project can have both kinds. */
export function combine(shared: Partial<Options>, own: Partial<Options>): Options {
  const target = own.target ?? shared.target ?? "es300";
  if (typeof target !== "string") throw badOption("`target` needs a value", "write, say, `?target=es300`");
  const isSkia = /sksl|agsl/i.test(target);
  const fitting = Object.entries(shared).filter(([key]) => isSkia || !SKIA_OPTIONS.includes(key));
  const options = { ...Object.fromEntries(fitting), ...own, target };
  for (const key of ["spec", "rename", "wrap", "input"] as const) {
    if (options[key] !== shared[key] && fitting.some(([name]) => name === key) && typeof own[key] === "object") {
      Object.assign(options, { [key]: { ...shared[key], ...own[key] } });
    }
  }
  return options;
}
