import { useEffect, useRef, useState } from "preact/hooks";

/** Takes files that are dropped anywhere on the page. Tells whether some are being dragged over it. */
export function useDrop(onFiles: (files: File[]) => void): boolean {
  const [depth, setDepth] = useState(0);
  const latest = useRef(onFiles);
  latest.current = onFiles;

  useEffect(() => {
    const gone = new AbortController();
    const on = (type: "dragenter" | "dragleave" | "dragover" | "drop", handle: (transfer: DataTransfer) => void) => {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        handle(event.dataTransfer);
      };
      addEventListener(type, listener, { signal: gone.signal });
    };
    on("dragenter", () => setDepth((depth) => depth + 1));
    on("dragleave", () => setDepth((depth) => Math.max(depth - 1, 0)));
    on("dragover", () => {});
    on("drop", ({ files }) => {
      setDepth(0);
      latest.current([...files]);
    });
    return () => gone.abort();
  }, []);

  return depth > 0;
}
