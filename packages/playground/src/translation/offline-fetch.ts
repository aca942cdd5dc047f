// All that the worker fetches is WebAssembly in data URLs, and Firefox refuses a worker even those while it is offline.

import { fromBase64 } from "../project/base64";

globalThis.fetch = async (url) => new Response(fromBase64(String(url).split(",")[1] ?? "") as Uint8Array<ArrayBuffer>);
