// Draws a job in WebGL 1 or 2. Whatever the program uses, the job must have bound.
{
  const CLEAR_DEPTH = 0.75;
  const contexts = new Map();

  // An extension cannot be turned off, so each set of them has its own context: a missing one then shows.
  function contextFor(api, extensions) {
    const key = [api, ...new Set(extensions)].sort().join();
    if (!contexts.has(key)) {
      const gl = watched(document.createElement("canvas").getContext(api === "webgl1" ? "webgl" : "webgl2"));
      for (const name of extensions) {
        if (!gl.getExtension(name)) throw new Rejection(name, "no_extension");
      }
      contexts.set(key, gl);
    }
    return contexts.get(key);
  }

  // WebGL 1 has these functions in an extension, under a suffix.
  function call(gl, name, extension, ...args) {
    if (gl[name]) return gl[name](...args);
    return gl.getExtension(extension)[name + extension.split("_")[0]](...args);
  }

  function link(gl, job) {
    const program = gl.createProgram();
    const shaders = [gl.createShader(gl.VERTEX_SHADER), gl.createShader(gl.FRAGMENT_SHADER)];
    for (const [index, shader] of shaders.entries()) {
      gl.shaderSource(shader, [job.vertex, job.fragment][index]);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
      const logs = shaders.map((shader) => gl.getShaderInfoLog(shader));
      throw new Rejection(logs.join("") + gl.getProgramInfoLog(program));
    }
    for (const shader of shaders) gl.deleteShader(shader);
    gl.useProgram(program);
    return program;
  }

  function requireEverythingBound(gl, program, job) {
    const range = (what) => [...Array(gl.getProgramParameter(program, what)).keys()];
    const used = [
      ...range(gl.ACTIVE_ATTRIBUTES).map((index) => gl.getActiveAttrib(program, index).name),
      ...range(gl.ACTIVE_UNIFORMS)
        .map((index) => gl.getActiveUniform(program, index).name)
        .filter((name) => gl.getUniformLocation(program, name)),
      ...(gl.UNIFORM_BUFFER ? range(gl.ACTIVE_UNIFORM_BLOCKS) : []).map((index) =>
        gl.getActiveUniformBlockName(program, index),
      ),
    ];
    const lists = [job.attributes, job.uniforms, job.textures, job.blocks];
    const bound = lists.flat().flatMap(({ name }) => [name, `${name}[0]`]);
    const unbound = used.filter((name) => !name.startsWith("gl_") && !bound.includes(name));
    if (unbound.length > 0) throw new Rejection(`the reflection does not list ${unbound.join(", ")}`);
  }

  function setUniform(gl, program, { name, type, numbers }) {
    const location = gl.getUniformLocation(program, name);
    if (type.startsWith("mat")) {
      gl[`uniformMatrix${type.slice(3)}fv`](location, false, numbers);
    } else {
      const suffix = { i: "i", b: "i", u: "ui" }[type[0]] ?? "f";
      gl[`uniform${type.match(/\d/) ?? 1}${suffix}v`](location, numbers);
    }
  }

  function setBlock(gl, program, { name, binding_point, words }) {
    const index = gl.getUniformBlockIndex(program, name);
    if (index === gl.INVALID_INDEX) return;
    gl.uniformBlockBinding(program, index, binding_point);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, binding_point, gl.createBuffer());
    gl.bufferData(gl.UNIFORM_BUFFER, new Uint32Array(words), gl.STATIC_DRAW);
  }

  function texelFormat(gl, type, words) {
    if (words) return [gl.RGBA32UI, gl.RGBA_INTEGER, gl.UNSIGNED_INT, Uint32Array];
    if (type.includes("Shadow")) return [gl.DEPTH_COMPONENT32F, gl.DEPTH_COMPONENT, gl.FLOAT, Float32Array];
    if (type.startsWith("u")) return [gl.RGBA8UI, gl.RGBA_INTEGER, gl.UNSIGNED_BYTE, Uint8Array];
    if (type.startsWith("i")) return [gl.RGBA8I, gl.RGBA_INTEGER, gl.BYTE, Int8Array];
    return [gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, Uint8Array];
  }

  function setTexture(gl, program, { name, type, unit, linear, repeat, mipmaps, words, levels }) {
    const shapes = { Cube: gl.TEXTURE_CUBE_MAP, "3D": gl.TEXTURE_3D, Array: gl.TEXTURE_2D_ARRAY };
    const target = shapes[type.match(/Cube|3D|Array/)] ?? gl.TEXTURE_2D;
    const [internal, format, number, Texels] = texelFormat(gl, type, words);
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(target, gl.createTexture());
    for (const [level, { size, texels }] of levels.entries()) {
      const [width, height, layers] = size;
      if (/3D|Array/.test(type)) {
        gl.texImage3D(target, level, internal, width, height, layers, 0, format, number, new Texels(texels));
        continue;
      }
      const perFace = texels.length / layers;
      for (let face = 0; face < layers; face++) {
        const own = texels.slice(face * perFace, (face + 1) * perFace);
        const data = new Texels(words ? new Uint8Array(own).buffer : own);
        const part = target === gl.TEXTURE_2D ? target : gl.TEXTURE_CUBE_MAP_POSITIVE_X + face;
        gl.texImage2D(part, level, internal, width, height, 0, format, number, data);
      }
    }
    const filter = linear ? "LINEAR" : "NEAREST";
    gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl[mipmaps ? `${filter}_MIPMAP_NEAREST` : filter]);
    gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, gl[filter]);
    for (const axis of type.includes("3D") ? "STR" : "ST") {
      gl.texParameteri(target, gl[`TEXTURE_WRAP_${axis}`], repeat ? gl.REPEAT : gl.CLAMP_TO_EDGE);
    }
    if (type.includes("Shadow")) gl.texParameteri(target, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    gl.uniform1i(gl.getUniformLocation(program, name), unit);
  }

  function setAttribute(gl, program, { name, type, rows, columns, per_instance, numbers }, firstVertex) {
    const first = gl.getAttribLocation(program, name);
    if (first < 0) return;
    const [number, Numbers] = { i: [gl.INT, Int32Array], u: [gl.UNSIGNED_INT, Uint32Array] }[type[0]] ?? [];
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    const skipped = Array(per_instance ? 0 : firstVertex * rows * columns).fill(0);
    gl.bufferData(gl.ARRAY_BUFFER, new (Numbers ?? Float32Array)([...skipped, ...numbers]), gl.STATIC_DRAW);
    for (let column = 0; column < columns; column++) {
      const layout = [4 * rows * columns, 4 * rows * column];
      gl.enableVertexAttribArray(first + column);
      if (number) gl.vertexAttribIPointer(first + column, rows, number, ...layout);
      else gl.vertexAttribPointer(first + column, rows, gl.FLOAT, false, ...layout);
      call(gl, "vertexAttribDivisor", "ANGLE_instanced_arrays", first + column, Number(per_instance));
    }
  }

  // New textures are transparent black, as Skia's surfaces are.
  function setFramebuffer(gl, { size, outputs }) {
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    const buffers = [];
    const textures = outputs.map(({ location, unsigned }) => {
      const texture = gl.createTexture();
      const [internal, format, number] = texelFormat(gl, unsigned ? "u" : "");
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texImage2D(gl.TEXTURE_2D, 0, internal, ...size, 0, format, number, null);
      buffers[location] = gl.COLOR_ATTACHMENT0 + location;
      gl.framebufferTexture2D(gl.FRAMEBUFFER, buffers[location], gl.TEXTURE_2D, texture, 0);
      return texture;
    });
    gl.bindTexture(gl.TEXTURE_2D, null);
    const withGaps = Array.from(buffers, (buffer) => buffer ?? gl.NONE);
    if (buffers.length > 1) call(gl, "drawBuffers", "WEBGL_draw_buffers", withGaps);

    const depth = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, depth);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT16, ...size);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, depth);
    gl.viewport(0, 0, ...size);
    gl.enable(gl.DEPTH_TEST);
    gl.clearDepth(CLEAR_DEPTH);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    return textures;
  }

  function read(gl, texture, unsigned, [width, height]) {
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    const pixels = new (unsigned ? Uint32Array : Uint8Array)(4 * width * height);
    const format = unsigned ? [gl.RGBA_INTEGER, gl.UNSIGNED_INT] : [gl.RGBA, gl.UNSIGNED_BYTE];
    gl.readPixels(0, 0, width, height, ...format, pixels);
    return Array.from(pixels);
  }

  globalThis.drawInWebGl = (api, job) => {
    const gl = contextFor(api, job.extensions);
    const program = link(gl, job);
    requireEverythingBound(gl, program, job);
    const targets = setFramebuffer(gl, job);
    for (let index = 0; index < 16; index++) gl.disableVertexAttribArray(index);
    for (const attribute of job.attributes) setAttribute(gl, program, attribute, job.first_vertex);
    for (const uniform of job.uniforms) setUniform(gl, program, uniform);
    for (const block of job.blocks) setBlock(gl, program, block);
    for (const texture of job.textures) setTexture(gl, program, texture);

    const mode = job.points ? gl.POINTS : gl.TRIANGLES;
    // WebGL 1 refuses an instanced draw with no attribute.
    if (job.instances === 1) gl.drawArrays(mode, job.first_vertex, 3);
    else call(gl, "drawArraysInstanced", "ANGLE_instanced_arrays", mode, job.first_vertex, 3, job.instances);
    const pictures = job.outputs.map(({ location, unsigned }, n) => [
      location,
      read(gl, targets[n], unsigned, job.size),
    ]);
    gl.deleteProgram(program);

    const errors = [];
    for (let error = gl.getError(); error; error = gl.getError()) errors.push(`0x${error.toString(16)}`);
    if (errors.length > 0) throw new Rejection(`GL error ${errors.join(", ")}`);
    return Object.fromEntries(pictures);
  };
}
