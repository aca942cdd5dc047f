// What a file that is dropped or opened does to the project.

import type { EntryPoint, Stage } from "spv2sl";
import { toBase64 } from "./base64";
import { NEW_VERTEX_STAGE } from "./examples";
import type { Project } from "./project";

const MOST_BYTES = 16 << 20;
const SPIRV_MAGIC = ["3,2,35,7", "7,35,2,3"];
const GLSL_NAME = /\.(frag|vert|glsl|fs|vs)$/i;
const VERTEX_NAME = /(^|[._-])(vert|vertex|vs)(\.glsl)?$/i;

export interface Opened {
  /** The stage to show. */
  stage: Stage;
  change(project: Project): Partial<Project>;
}

/** Errors continue the sentence "`name` was not opened: …". */
export async function openShader(
  file: File,
  entryPoints: (module: Uint8Array) => Promise<EntryPoint[]>,
): Promise<Opened> {
  if (file.size > MOST_BYTES) throw new Error(`it is larger than ${MOST_BYTES >> 20} MiB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const isModule = /\.spv$/i.test(file.name) || SPIRV_MAGIC.includes(bytes.subarray(0, 4).join());
  return isModule ? openModule(file.name, bytes, await entryPoints(bytes)) : openGlsl(file.name, bytes);
}

const stemOf = (name: string): string => name.replace(/(\.(frag|vert|glsl|fs|vs|spv))+$/i, "") || "shader";

function openModule(name: string, bytes: Uint8Array, entries: EntryPoint[]): Opened {
  const base64 = toBase64(bytes);
  const [vertex, fragment] = ["vertex", "fragment"].map((stage) => entries.find((entry) => entry.stage === stage));
  if (!vertex && !fragment) throw new Error("it has no vertex or fragment shader");
  const moduleFor = (entry: EntryPoint) => ({ name, base64, entry: entry.name });
  return {
    stage: fragment ? "fragment" : "vertex",
    change: (project) => ({
      ...(vertex && { vertex: { ...(project.vertex ?? NEW_VERTEX_STAGE), module: moduleFor(vertex) } }),
      ...(fragment && { name: stemOf(name), fragment: { ...project.fragment, module: moduleFor(fragment) } }),
    }),
  };
}

function openGlsl(name: string, bytes: Uint8Array): Opened {
  const glsl = new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
  if (!GLSL_NAME.test(name) && !/^\s*#\s*version\s/m.test(glsl)) throw new Error("it is neither SPIR-V nor GLSL");
  if (glsl.includes("\0")) throw new Error("it is not UTF-8 text");
  if (VERTEX_NAME.test(name)) return { stage: "vertex", change: () => ({ vertex: { glsl } }) };
  return { stage: "fragment", change: () => ({ name: stemOf(name), fragment: { glsl } }) };
}
