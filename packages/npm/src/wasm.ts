// Calls a module that `wasm/src/lib.rs` describes: each side hands the other a list of byte strings.

import { type Diagnostic, refusal, Spv2slError } from "./diagnostic.js";

export type Bytes = Uint8Array<ArrayBuffer>;
export type Argument = Uint8Array | string;

interface Exports {
  memory: WebAssembly.Memory;
  receive(length: number): number;
}

/** An instance's memory never shrinks, so one that a huge module has swollen is let go. */
const MOST_KEPT_BYTES = 128 << 20;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export const text = (bytes: Bytes | undefined): string => decoder.decode(bytes);
export const json = <T>(bytes: Bytes | undefined): T => JSON.parse(text(bytes));

export class Wasm {
  #exports: Exports | undefined;
  #replies: Bytes[] = [];

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly answer: (question: Bytes[]) => Argument[] = () => [],
  ) {}

  /** Gives the function's replies, or throws its refusal. */
  call(name: string, given: Argument[]): Bytes[] {
    const { status, replies } = this.run(name, given);
    if (status) return replies;
    const usual = { help: "correct or remove the option", location: null, stage: null };
    throw new Spv2slError({ ...usual, ...json<Pick<Diagnostic, "code" | "message">>(replies.at(-1)) });
  }

  run(name: string, given: Argument[]): { status: number; replies: Bytes[] } {
    const exports = this.#exports ?? this.#instantiate();
    // It is kept only if it returns: a trap leaves its stack and its heap in any state.
    this.#exports = undefined;
    try {
      write(exports, given);
      const status: number = Reflect.get(exports, name)();
      if (exports.memory.buffer.byteLength <= MOST_KEPT_BYTES) this.#exports = exports;
      return { status, replies: this.#replies };
    } catch (trap) {
      const message = `the translation went wrong: ${trap}`;
      throw refusal("internal", message, "this is a bug in spv2sl: please report it with the module");
    } finally {
      this.#replies = [];
    }
  }

  #instantiate(): Exports {
    const host = {
      send: (start: number, length: number) => {
        this.#replies.push(new Uint8Array(exports.memory.buffer, start >>> 0, length >>> 0).slice());
      },
      ask: () => write(exports, this.answer(this.#replies.splice(0))),
    };
    const exports = new WebAssembly.Instance(this.module, { host }).exports as unknown as Exports;
    return exports;
  }
}

function write(exports: Exports, given: Argument[]): void {
  for (const argument of given) {
    const bytes = typeof argument === "string" ? encoder.encode(argument) : argument;
    // First, since it may grow the memory and so replace the buffer.
    const start = exports.receive(bytes.length) >>> 0;
    new Uint8Array(exports.memory.buffer).set(bytes, start);
  }
}
