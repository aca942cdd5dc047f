// The id of a shader's module: its file, the import's query in one spelling, and an ending that says "JavaScript".

import { ADDED_BY_VITE } from "./request.js";

export const isShaderId = (id: string): boolean => /[?&]lang\.js(&|$)/.test(id);

export const withoutQuery = (id: string): string => id.replace(/\?.*/s, "");

export function shaderId(file: string, query: URLSearchParams): string {
  const own = new URLSearchParams([...query].filter(([key]) => !ADDED_BY_VITE.includes(key)));
  return `${file}?${own.size ? `${own}&`.replaceAll("+", "%20") : ""}lang.js`;
}
