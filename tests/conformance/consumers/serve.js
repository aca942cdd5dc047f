import { createInterface } from "node:readline";

const TIME_LIMIT_MS = 60_000;

/** Ends the process unless `promise` settles in time. */
export async function inTime(what, promise) {
  const timer = setTimeout(() => {
    throw new Error(`${what} took more than ${TIME_LIMIT_MS} ms`);
  }, TIME_LIMIT_MS);
  const result = await promise;
  clearTimeout(timer);
  return result;
}

/** Prints one line of `answer` for each line of standard input. src/job.rs describes a job. */
export async function serve(answer) {
  for await (const request of createInterface({ input: process.stdin })) {
    process.stdout.write(`${await inTime("the draw", answer(request))}\n`);
  }
}
