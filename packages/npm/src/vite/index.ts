// The Vite plugin: importing a shader gives its translation, made at build time.

import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import * as vite from "vite";
import { refusal, Spv2slError } from "../diagnostic.js";
import type { Options, Program, Shader } from "../types.js";
import { Declarations } from "./declarations.js";
import { isShaderId, shaderId, withoutQuery } from "./ids.js";
import { toMessage } from "./messages.js";
import { moduleText } from "./module-text.js";
import { combine, parseRequest } from "./request.js";
import { linkFiles, translateFile } from "./translation.js";
import { typeOf } from "./uniform-types.js";

/** The options of every import, which its own query overrides. The default `target` is `es300`. */
export interface PluginOptions extends Partial<Options> {
  /** Where `#include` looks after the including file's own folder, from the project's root. */
  includePaths?: string[];
  /** The `.d.ts` file to keep, from the project's root. The default is `spv2sl.d.ts`, in `src` if there is one. */
  types?: string | false;
}

export default function spv2sl({ includePaths = [], types, ...shared }: PluginOptions = {}): vite.Plugin {
  if (Number.parseInt(vite.version, 10) < 6) throw new Error(`spv2sl needs Vite 6 or later, not ${vite.version}`);
  let root = "";
  let declarations: Declarations | undefined;
  /** By module id: how imports spell it, and its type once that is known. */
  const spellings = new Map<string, Set<string>>();
  const knownTypes = new Map<string, string>();
  /** By file: the ids of the modules that read it, or looked for it. Vite forgets this when a load fails. */
  const readers = new Map<string, Set<string>>();
  let watch = (_file: string): void => {};

  function declare(id: string): void {
    const type = knownTypes.get(id);
    if (type) for (const specifier of spellings.get(id) ?? []) declarations?.add(specifier, withoutQuery(id), type);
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
      // The scan for dependencies would take the id at its word, and parse the shader as JavaScript.
      if (!request || Reflect.get(options, "scan")) return undefined;
      const resolved = await this.resolve(request.file, importer, { ...options, skipSelf: true });
      if (!resolved || resolved.external) return resolved;
      const file = withoutQuery(resolved.id);
      const { query, link } = request;
      if (isShaderId(specifier)) return shaderId(file, query);
      if (link) {
        // As any other path in the importing file, and else from the first stage's folder.
        const from = (origin?: string) => this.resolve(link, origin, { skipSelf: true });
        const other = (await from(importer)) ?? (await from(file));
        if (other) query.set("link", vite.normalizePath(relative(dirname(file), withoutQuery(other.id))));
      }
      const id = shaderId(file, query);
      remember(spellings, id, specifier);
      declare(id);
      return id;
    },

    async load(id) {
      const request = isShaderId(id) ? parseRequest(id) : undefined;
      if (!request) return undefined;
      const { file, link } = request;
      const other = link ? resolve(dirname(file), link) : file;
      const around = {
        includePaths: includePaths.map((folder) => resolve(root, folder)),
        watch: (path: string) => {
          remember(readers, vite.normalizePath(path), id);
          watch(path);
          if (this.environment.mode === "build" && existsSync(path)) this.addWatchFile(path);
        },
      };
      const isCompiledHere = ![file, other].some((path) => /\.spv$/i.test(path));
      let result: Shader | Program;
      try {
        for (const path of [file, other]) requireServable(this.environment, path);
        if (link && !existsSync(other)) {
          around.watch(other);
          throw refusal("io", `cannot find ${link}, to link with`, "give its path as you would import it");
        }
        const options = combine(shared, request.options);
        result = await (link === undefined
          ? translateFile(file, options, around)
          : linkFiles([file, other], options, around));
      } catch (error) {
        if (!(error instanceof Spv2slError)) throw error;
        const { message, ...place } = toMessage(error.diagnostics, file, isCompiledHere);
        // The plugin's own stack would only bury the shader's line.
        throw Object.assign(new Error(message), place, { plugin: "spv2sl", stack: "" });
      }
      for (const { warnings } of "vertex" in result ? [result.vertex, result.fragment] : [result]) {
        for (const warning of warnings) this.warn(toMessage([warning], file, isCompiledHere).message);
      }
      knownTypes.set(id, typeOf(result));
      declare(id);
      return { code: moduleText(result), map: { mappings: "" }, moduleType: "js" };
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

/** A browser can ask for any id, and an error quotes the file. Vite checks only the files that it reads itself. */
function requireServable({ mode, config }: vite.Environment, path: string): void {
  if (mode === "dev" && config.consumer === "client" && !vite.isFileLoadingAllowed(config, vite.normalizePath(path))) {
    throw refusal("io", `Vite's server may not read ${path}`, "add its folder to `server.fs.allow`");
  }
}
