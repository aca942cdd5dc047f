// The Vite plugin: importing a shader gives its translation, made at build time.

import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { normalizePath, type Plugin } from "vite";
import { refusal, Spv2slError } from "../diagnostic.js";
import type { Options, Program, Shader } from "../types.js";
import { Declarations } from "./declarations.js";
import { toMessage } from "./messages.js";
import { combine, parseRequest } from "./request.js";
import { forBundle, linkFiles, translateFile } from "./translation.js";
import { typeOf } from "./uniform-types.js";

/** The options of every import, which its own query overrides. The default `target` is `es300`. */
export interface PluginOptions extends Partial<Options> {
  /** Where `#include` looks after the including file's own folder, from the project's root. */
  includePaths?: string[];
  /** The `.d.ts` file to keep, from the project's root. The default is `spv2sl.d.ts`, in `src` if there is one. */
  types?: string | false;
}

export default function spv2sl({ includePaths = [], types, ...shared }: PluginOptions = {}): Plugin {
  let root = "";
  let declarations: Declarations | undefined;
  /** By module id: how imports spell it, and its type once that is known. */
  const spellings = new Map<string, Set<string>>();
  const knownTypes = new Map<string, string>();
  /** By file: the ids of the modules that read it, or looked for it. Vite forgets this when a load fails. */
  const readers = new Map<string, Set<string>>();
  let watch = (_file: string): void => {};

  function declare(id: string, file: string): void {
    const type = knownTypes.get(id);
    if (type) for (const specifier of spellings.get(id) ?? []) declarations?.add(specifier, file, type);
  }

  return {
    name: "spv2sl",
    enforce: "pre",

    configResolved(config) {
      root = config.root;
      const usual = join(existsSync(join(root, "src")) ? "src" : "", "spv2sl.d.ts");
      if (types !== false) declarations = new Declarations(resolve(root, types ?? usual));
    },

    configureServer({ watcher }) {
      watch = (file) => watcher.add(file);
    },

    async resolveId(specifier, importer, options) {
      const request = parseRequest(specifier);
      if (!request || isOurs(specifier)) return undefined;
      const resolved = await this.resolve(request.file, importer, { ...options, skipSelf: true });
      if (!resolved || resolved.external) return resolved;
      const file = resolved.id.replace(/\?.*/s, "");
      const query = new URLSearchParams(specifier.slice(request.file.length).replaceAll("+", "%2B"));
      if (request.link) {
        // As any other path in the importing file, and else from the first stage's folder.
        const from = (origin?: string) => this.resolve(request.link as string, origin, { skipSelf: true });
        const other = (await from(importer)) ?? (await from(file));
        query.set("link", other ? other.id.replace(/\?.*/s, "") : request.link);
      }
      const id = ours(file, query);
      remember(spellings, id, specifier);
      declare(id, file);
      return id;
    },

    async load(id) {
      const request = isOurs(id) ? parseRequest(id) : undefined;
      if (!request) return undefined;
      const { file, link } = request;
      const around = {
        includePaths: includePaths.map((folder) => resolve(root, folder)),
        watch: (path: string) => {
          remember(readers, normalizePath(path), id);
          watch(path);
          if (this.environment.mode === "build" && existsSync(path)) this.addWatchFile(path);
        },
      };
      const isCompiledHere = ![file, link].some((path) => /\.spv$/i.test(path ?? ""));
      let result: Shader | Program;
      try {
        const options = combine(shared, request.options);
        const other = link && resolve(file, "..", link);
        if (other && !existsSync(other)) {
          around.watch(other);
          throw refusal("io", `cannot find ${link}, to link with`, "give its path as you would import it");
        }
        result = await (link === undefined
          ? translateFile(file, options, around)
          : linkFiles([file, other || file], options, around));
      } catch (error) {
        if (!(error instanceof Spv2slError)) throw error;
        const { message, ...place } = toMessage(error.diagnostics, file, isCompiledHere);
        // The plugin's own stack would only bury the shader's line.
        throw Object.assign(new Error(message), place, { plugin: "spv2sl", stack: "" });
      }
      const shaders = "vertex" in result ? { vertex: result.vertex, fragment: result.fragment } : undefined;
      for (const warning of Object.values(shaders ?? [result as Shader]).flatMap((shader) => shader.warnings)) {
        this.warn(toMessage([warning], file, isCompiledHere).message);
      }
      knownTypes.set(id, typeOf(result));
      declare(id, file);
      const parts = shaders
        ? { vertex: forBundle(shaders.vertex), fragment: forBundle(shaders.fragment) }
        : forBundle(result as Shader);
      return { code: moduleText(parts), map: { mappings: "" }, moduleType: "js" };
    },

    hotUpdate({ file, modules }) {
      const ids = [...(readers.get(file) ?? [])];
      if (!ids.length) return undefined;
      const stale = ids.flatMap((id) => this.environment.moduleGraph.getModuleById(id) ?? []);
      return [...new Set([...modules, ...stale])];
    },
  };
}

function remember(map: Map<string, Set<string>>, key: string, value: string): void {
  map.set(key, (map.get(key) ?? new Set<string>()).add(value));
}

/** The ending tells Vite, and other plugins, that the module is JavaScript now. */
const ours = (file: string, query: URLSearchParams): string =>
  `${file}?${query.size ? `${query}&`.replaceAll("+", "%20") : ""}lang.js`;
const isOurs = (id: string): boolean => /[?&]lang\.js(&|$)/.test(id);

/** Each part is a named export too, so that a bundler can drop what is not used. */
function moduleText(parts: object): string {
  const constants = Object.entries(parts).map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};\n`);
  return `${constants.join("")}export default { ${Object.keys(parts).join(", ")} };\n`;
}
