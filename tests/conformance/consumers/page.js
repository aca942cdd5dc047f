// Runs in a browser's page, and answers one request. Text crosses into a page much faster than objects do.

/** A complaint about a job. Any other error may have left the page broken. */
globalThis.Rejection = class extends Error {
  constructor(message, kind = "error") {
    super(message);
    this.kind = kind;
  }
};

globalThis.answer = (request) => {
  const { api, job } = JSON.parse(request);
  try {
    const outputs = globalThis[api.startsWith("webgl") ? "drawInWebGl" : "drawInCanvasKit"](api, job);
    return JSON.stringify({ outputs });
  } catch (error) {
    if (!(error instanceof Rejection)) throw error;
    return JSON.stringify({ [error.kind]: error.message });
  }
};

/** A browser that cannot use a driver takes another without a word. */
globalThis.requireDriver = (name) => {
  const gl = document.createElement("canvas").getContext("webgl2");
  const renderer = gl?.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL);
  if (!renderer?.includes(name)) throw new Error(`WebGL draws on ${renderer ?? "nothing"}, not on ${name}`);
};
