// Draws a job as a Skia runtime effect, on the CPU or on WebGL 2.
{
  let kit;
  let gpu;
  // When the GPU back end cannot compile an effect, it drops the draw and only prints why.
  const printed = [];
  console.log = console.warn = console.error = (line) => printed.push(line);

  globalThis.loadCanvasKit = async (base64) => {
    const wasm = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], {
      type: "application/wasm",
    });
    kit = await CanvasKitInit({ locateFile: () => URL.createObjectURL(wasm) });
    const canvas = document.createElement("canvas");
    gpu = kit.MakeWebGLContext(kit.GetWebGLContext(canvas));
    watched(canvas.getContext("webgl2"));
  };

  /** For the CPU alone. */
  globalThis.useCanvasKit = (loaded) => {
    kit = loaded;
  };

  function imageInfo([width, height]) {
    const colorSpace = kit.ColorSpace.SRGB;
    return { width, height, colorType: kit.ColorType.RGBA_8888, alphaType: kit.AlphaType.Premul, colorSpace };
  }

  function uniformData(effect, job) {
    const slots = [...Array(effect.getUniformCount()).keys()].map(
      (index) => `${effect.getUniformName(index)}@${effect.getUniform(index).slot}`,
    );
    const skia = [...slots, effect.getUniformFloatCount()].join(" ");
    const ours = [...job.uniforms.map((u) => `${u.name}@${u.float_index}`), job.uniform_float_count].join(" ");
    if (skia !== ours) throw new Rejection(`Skia has the uniforms ${skia}, and the reflection ${ours}`);
    return job.uniforms.flatMap((uniform) => uniform.numbers);
  }

  function children(job) {
    const shaders = [];
    for (const { index, linear, repeat, levels } of job.textures) {
      const { size, texels } = levels[0];
      const image = kit.MakeImage(imageInfo(size), new Uint8Array(texels), 4 * size[0]);
      const filter = linear ? kit.FilterMode.Linear : kit.FilterMode.Nearest;
      const tile = repeat ? kit.TileMode.Repeat : kit.TileMode.Clamp;
      shaders[index] = image.makeShaderOptions(tile, tile, filter, kit.MipmapMode.None);
      image.delete();
    }
    return shaders;
  }

  globalThis.drawInCanvasKit = (api, job) => {
    printed.length = 0;
    const isBlender = job.sksl_kind === "blender";
    const effect = kit.RuntimeEffect[isBlender ? "MakeForBlender" : "Make"](job.fragment, (log) => printed.push(log));
    if (!effect) throw new Rejection(printed.join("\n"));
    if (api === "canvaskit-load") {
      effect.delete();
      return {};
    }

    const paint = new kit.Paint();
    if (isBlender) {
      paint.setColor(job.paint_color);
      paint.setBlender(effect.makeBlender(uniformData(effect, job)));
    } else {
      // Only 0.33 asks whether the shader is opaque.
      const isOpaque = effect.makeShaderWithChildren.length === 4 ? [false] : [];
      const shader = effect.makeShaderWithChildren(uniformData(effect, job), ...isOpaque, children(job));
      if (!shader) throw new Rejection("the uniforms or the children do not fit the effect");
      paint.setShader(shader);
      paint.setBlendMode(kit.BlendMode.Src);
    }

    // MakeSurface would be unpremultiplied, and change the colours on their way in and out.
    const [width, height] = job.size;
    const memory = kit.Malloc(Uint8Array, 4 * width * height);
    const surface =
      api === "canvaskit-gpu"
        ? kit.MakeRenderTarget(gpu, imageInfo(job.size))
        : kit.MakeRasterDirectSurface(imageInfo(job.size), memory, 4 * width);
    const canvas = surface.getCanvas();
    canvas.clear(job.backdrop);
    canvas.drawPaint(paint);
    const pixels = Array.from(canvas.readPixels(0, 0, imageInfo(job.size)));
    for (const object of [surface, paint, effect]) object.delete();
    kit.Free(memory);
    // The GPU back end prints the whole program before its errors.
    const firstError = printed.findIndex((line) => line.startsWith("error"));
    if (printed.length > 0) throw new Rejection(printed.slice(firstError < 0 ? -8 : firstError).join("\n"));
    return { 0: pixels };
  };
}
