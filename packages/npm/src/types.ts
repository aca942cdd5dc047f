// Importing these loads no WebAssembly.

export type { Module } from "./arguments.js";
export type { Diagnostic, Location } from "./diagnostic.js";
export type * from "./options.js";
export type * from "./reflection.js";
export type * from "./scene.js";
export type * from "./shader.js";
