// Usage: node order.js FILE.wasm, which has no names yet.
// gzip looks back only 32 kB, so it gains from similar functions lying together. This names each function after its
// best place, for `wasm-opt --reorder-functions-by-name`.

import { appendFileSync, readFileSync } from "node:fs";

const CODE_SECTION = 10;
const FUNCTION_NAMES = 1;
const PHRASE_BYTES = 8;
/** A phrase in more functions than this says nothing about which are alike. */
const MOST_SHARERS = 40;
const RECENT_BYTES = 12_000;

/** @param {Buffer} wasm */
function functionBodies(wasm) {
  let at = 8;
  const byte = () => wasm.readUInt8(at++);
  /** @returns {number} */
  const number = (first = byte()) => (first < 128 ? first : first - 128 + 128 * number());
  const sized = (length = number()) => {
    at += length;
    return wasm.subarray(at - length, at);
  };
  while (byte() !== CODE_SECTION) sized();
  number();
  return Array.from({ length: number() }, () => sized());
}

/** @typedef {{ index: number, size: number, phrases: Phrase[], distinct: number, recent: number }} Body */
/** @typedef {{ sharers: Body[], recent: number }} Phrase */

/** @param {Buffer[]} codes */
function analyse(codes) {
  /** @type {Map<string, Phrase>} */
  const known = new Map();
  const bodies = codes.map((code, index) => {
    const text = code.toString("latin1");
    const own = new Set(Array.from(text.slice(PHRASE_BYTES - 1), (_, at) => text.slice(at, at + PHRASE_BYTES)));
    /** @type {Body} */
    const body = { index, size: code.length, phrases: [], distinct: own.size, recent: 0 };
    for (const key of own) {
      if (!known.has(key)) known.set(key, { sharers: [], recent: 0 });
      known.get(key)?.sharers.push(body);
    }
    return body;
  });
  for (const phrase of known.values()) {
    if (phrase.sharers.length <= MOST_SHARERS) for (const body of phrase.sharers) body.phrases.push(phrase);
  }
  return bodies;
}

/**
 * Next comes the body with the largest share of phrases that were placed recently.
 * @param {Body[]} bodies
 */
function order(bodies) {
  /** @type {(body: Body, step: number) => void} */
  const count = (body, step) => {
    for (const phrase of body.phrases) {
      phrase.recent += step;
      if (phrase.recent === Math.max(step, 0)) for (const sharer of phrase.sharers) sharer.recent += step;
    }
  };
  /** @param {Body} body */
  const likeness = (body) => body.recent / (body.distinct + 20);
  const left = new Set(bodies);
  /** @type {Body[]} */
  const recent = [];
  return bodies.map(() => {
    const next = [...left].reduce((best, body) => (likeness(body) > likeness(best) ? body : best));
    left.delete(next);
    while (recent.reduce((sum, { size }) => sum + size, next.size) > RECENT_BYTES && recent[0]) {
      count(recent[0], -1);
      recent.shift();
    }
    recent.push(next);
    count(next, 1);
    return next.index;
  });
}

/** @type {(value: number) => number[]} */
const leb = (value) => (value < 128 ? [value] : [128 + (value % 128), ...leb(value >> 7)]);
/** @param {number[]} bytes */
const withSize = (bytes) => [...leb(bytes.length), ...bytes];
/** @param {string} text */
const name = (text) => withSize([...Buffer.from(text)]);

const path = process.argv[2] ?? "";
const wasm = readFileSync(path);
const imported = WebAssembly.Module.imports(new WebAssembly.Module(wasm)).length;
const places = order(analyse(functionBodies(wasm))).map((index, place) => ({ index, place }));
const names = places
  .sort((a, b) => a.index - b.index)
  .flatMap(({ index, place }) => [...leb(imported + index), ...name(String(place).padStart(6, "0"))]);
const section = [...name("name"), FUNCTION_NAMES, ...withSize([...leb(places.length), ...names])];
appendFileSync(path, Buffer.from([0, ...withSize(section)]));
