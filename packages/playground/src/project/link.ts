// The project as the part of an address after `#`, which a browser never sends anywhere.

import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { parse } from "valibot";
import { fromBase64, toBase64 } from "./base64";
import { type Project, projectSchema } from "./project";

/** Firefox refuses an address of more than 1 MiB. */
const MOST_CHARACTERS = 1_000_000;
const MOST_JSON_BYTES = 8 << 20;

/** Nothing if it would be too long. */
export function toHash(project: Project): string | undefined {
  const json = strToU8(JSON.stringify(project));
  if (json.length > MOST_JSON_BYTES) return undefined;
  const hash = `#${toBase64(deflateSync(json)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  return hash.length <= MOST_CHARACTERS ? hash : undefined;
}

/** Nothing if the link is damaged. */
export function fromHash(hash: string): Project | undefined {
  try {
    const packed = fromBase64(hash.slice(1).replaceAll("-", "+").replaceAll("_", "/"));
    return parse(projectSchema, JSON.parse(strFromU8(inflateSync(packed, { out: new Uint8Array(MOST_JSON_BYTES) }))));
  } catch {
    return undefined;
  }
}

/** For the address bar, where the GLSL must outlive a reload even beside a module that is too large. */
export function toHashOfWhatFits(project: Project): string | undefined {
  const { fragment, vertex } = project;
  return (
    toHash(project) ??
    toHash({ ...project, fragment: { glsl: fragment.glsl }, vertex: vertex && { glsl: vertex.glsl } })
  );
}
