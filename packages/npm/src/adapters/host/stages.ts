import type { Program, Shader, Target } from "../../types.js";

/** What an import gives: a fragment shader, or a linked program. */
export type Translated<Uniforms, TextureName extends string> =
  Shader<Uniforms, TextureName> | Program<Uniforms, TextureName>;

export type Stage = Pick<Shader, "source" | "reflection">;

export interface Stages {
  vertex?: Stage;
  fragment: Stage;
}

/** Checks that `consumer` can run what it was given. The first of `targets` is the one to suggest. */
export function stagesOf(translated: Stage | Required<Stages>, consumer: string, targets: Target[]): Stages {
  const { vertex, fragment = translated as Stage } = Object(translated) as Partial<Stages>;
  if (!fragment?.reflection) {
    throw new Error(`${consumer} needs a translated shader, with its \`source\` and \`reflection\``);
  }
  const { target, stage } = fragment.reflection;
  if (stage !== "fragment") {
    throw new Error("a vertex shader cannot draw alone: link it, as in `./a.vert?link=./a.frag`");
  }
  if (!targets.includes(target)) {
    throw new Error(`${consumer} cannot run ${target}: translate with the target ${targets.join(" or ")}`);
  }
  return vertex ? { vertex, fragment } : { fragment };
}

/** Whether the source does more than declare `name`. */
export function isUsed({ source }: Stage, name: string): boolean {
  return source.split(new RegExp(`\\b${name.replace(/\W/g, "\\$&")}\\b`), 3).length > 2;
}

export function withoutVersion(source: string): string {
  return source.replace(/^#version.*\n/, "");
}

/** Undoes `omitVersion`. */
export function withVersion({ source, reflection }: Stage): string {
  return reflection.target === "es300" ? `#version 300 es\n${withoutVersion(source)}` : source;
}

export function unknownName(what: string, name: string, known: Iterable<string>): Error {
  const names = [...known];
  const list = names.slice(0, 24).join(", ") + (names.length > 24 ? ` and ${names.length - 24} more` : "");
  return new Error(`the shader has no ${what} \`${name}\`; it has ${list || "none"}`);
}
