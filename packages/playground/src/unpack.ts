/** An address for what a `?packed` import holds. */
export async function unpack(dataUrl: string, type: string): Promise<string> {
  const bytes = (await fetch(dataUrl)).body?.pipeThrough(new DecompressionStream("gzip"));
  return URL.createObjectURL(await new Response(bytes, { headers: { "content-type": type } }).blob());
}
