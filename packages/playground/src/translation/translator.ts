// The compiler and the translator run in a worker, so that neither a slow shader nor a crash takes the page with it.

import type { EntryPoint } from "spv2sl";
import type { Project } from "../project/project";
import { unpack } from "../unpack";
import { failure, type Outcome } from "./outcome";
import type { Reply, Services } from "./worker";
import packedWorker from "./worker?packed-script";

const MOST_SECONDS = 30;
/** glslang leaks whenever it fails. */
const MOST_FAILURES = 50;

const workerUrl = unpack(packedWorker, "text/javascript");
let worker: Worker | undefined;
let failures = 0;
let queue: Promise<unknown> = Promise.resolve();

function stop(): void {
  worker?.terminate();
  worker = undefined;
  failures = 0;
}

async function ask(name: keyof Services, argument: unknown): Promise<unknown> {
  const url = await workerUrl;
  let timer: number;
  return new Promise((resolve, reject) => {
    const abandon = (reason: string) => {
      stop();
      reject(new Error(reason));
    };
    const send = () => worker?.postMessage([name, argument]);
    timer = window.setTimeout(() => abandon(`it took more than ${MOST_SECONDS} seconds`), 1000 * MOST_SECONDS);
    if (worker) send();
    worker ??= new Worker(url);
    worker.onerror = (event) => abandon(event.message ?? "this browser could not start the translator");
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (data === "ready") send();
      else if ("error" in data) abandon(data.error);
      else resolve(data.result);
    };
  }).finally(() => clearTimeout(timer));
}

function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

export function entryPoints(module: Uint8Array): Promise<EntryPoint[]> {
  return inTurn(() => ask("entryPoints", module) as Promise<EntryPoint[]>);
}

/** Gives nothing if `signal` says, by its turn, that the project has changed again. */
export function translateProject(project: Project, signal: AbortSignal): Promise<Outcome | undefined> {
  return inTurn(async () => {
    if (signal.aborted) return undefined;
    try {
      const outcome = (await ask("translateProject", project)) as Outcome;
      const mistakes = outcome.findings.filter((finding) => finding.code === "compile");
      const hasCrashed = mistakes.some((mistake) => !mistake.location);
      if (mistakes.length > 0 && (hasCrashed || ++failures > MOST_FAILURES)) stop();
      return outcome;
    } catch (error) {
      const message = `the translation was stopped: ${(error as Error).message}`;
      return {
        shaders: {},
        entryPoints: [],
        findings: [failure("stopped", message, "your source is untouched: edit it to try again")],
      };
    }
  });
}
