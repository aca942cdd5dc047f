// Runs in a browser's page, and answers one request. Text crosses into a page much faster than objects do.

/** A complaint about a job. Any other error may have left the page broken. */
globalThis.Rejection = class extends Error {
  constructor(message, kind = "error") {
    super(message);
    this.kind = kind;
  }
};

{
  const contexts = [];

  globalThis.watched = (gl) => {
    contexts.push(gl);
    return gl;
  };

  function draw(api, job) {
    try {
      return { outputs: globalThis[api.startsWith("webgl") ? "drawInWebGl" : "drawInCanvasKit"](api, job) };
    } catch (error) {
      if (error instanceof Rejection) return { [error.kind]: error.message };
      if (!anyIsLost()) throw error;
    }
  }

  // A browser that has lost a context may refuse to make another.
  const anyIsLost = () => contexts.some((gl) => !gl || gl.isContextLost());

  globalThis.answer = (request) => {
    const { api, job } = JSON.parse(request);
    if (api === "lose-contexts") {
      for (const gl of contexts) gl.getExtension("WEBGL_lose_context").loseContext();
      return JSON.stringify(contexts.length);
    }
    // A lost context draws nothing and compiles nothing, without a word.
    const reply = draw(api, job);
    return JSON.stringify(anyIsLost() ? "context_lost" : reply);
  };
}

/** A browser that cannot use a driver takes another without a word. */
globalThis.requireDriver = (name) => {
  const gl = document.createElement("canvas").getContext("webgl2");
  const renderer = gl?.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL);
  if (!renderer?.includes(name)) throw new Error(`WebGL draws on ${renderer ?? "nothing"}, not on ${name}`);
};
