// The WebAssembly waits for each answer, so descriptors are read and written in place.

import { readSync, writeSync } from "node:fs";

const CHUNK_BYTES = 1 << 16;

/** A pipe that the parent made non-blocking says "again" where another would wait. */
function patiently(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

/** Stops once it has more than `most` bytes, since a device may never end. */
export function readAll(descriptor: number, most: number): Buffer {
  const chunks: Buffer[] = [];
  for (let total = 0; total <= most; ) {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    const length = patiently(() => readSync(descriptor, chunk));
    if (!length) break;
    chunks.push(chunk.subarray(0, length));
    total += length;
  }
  return Buffer.concat(chunks);
}

export function writeAll(descriptor: number, bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length; ) done += patiently(() => writeSync(descriptor, bytes, done));
}
