import type { Notify } from "./notice";

export async function copy(text: string, what: string, notify: Notify): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify({ text: `Copied ${what}.`, isBrief: true });
  } catch {
    notify({ text: `This browser does not let the page copy. Select ${what} and copy it yourself.` });
  }
}

export function download(text: string, name: string): void {
  // With a type of text, browsers add `.txt` to the name.
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
