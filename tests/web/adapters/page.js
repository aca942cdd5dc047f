// The page that the adapters' tests run in. Each consumer makes its adapter's object, and draws it into rows of RGBA,
// the top one first.

import CanvasKitInit from "canvaskit-wasm";
import wasmUrl from "canvaskit-wasm/bin/canvaskit.wasm?url";
import * as PIXI from "pixi.js";
import { createFilter, createShader } from "spv2sl/pixi";
import { createEffect, createInputs } from "spv2sl/skia";
import { createMaterial } from "spv2sl/three";
import { createProgram } from "spv2sl/webgl";
import * as THREE from "three";
import { fragmentCases, HEIGHT, WIDTH } from "./fragment-cases.js";

const newCanvas = () => Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });

function read(gl) {
  const pixels = new Uint8Array(4 * WIDTH * HEIGHT);
  gl.readPixels(0, 0, WIDTH, HEIGHT, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  const error = gl.getError();
  if (error) throw new Error(`GL error 0x${error.toString(16)}`);
  return rows(pixels).reverse();
}

function rows(bytes) {
  const pixel = (x, y) => [...bytes.slice(4 * (y * WIDTH + x)).slice(0, 4)];
  return Array.from({ length: HEIGHT }, (_, y) => Array.from({ length: WIDTH }, (_, x) => pixel(x, y)));
}

function webGl(api) {
  const gl = newCanvas().getContext(api, { antialias: false });
  // As a page that shares its context might leave it.
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  return {
    gl,
    create: (shader) => createProgram(gl, shader),
    read: () => read(gl),
    draw(program, options) {
      gl.clear(gl.COLOR_BUFFER_BIT);
      program.draw(options);
      return read(gl);
    },
  };
}

function three() {
  const renderer = new THREE.WebGLRenderer({ canvas: newCanvas() });
  const camera = new THREE.OrthographicCamera(-1, 1, 1, -1, -1, 1);
  const render = (...meshes) => {
    renderer.render(new THREE.Scene().add(...meshes), camera);
    return read(renderer.getContext());
  };
  return {
    renderer,
    render,
    create: createMaterial,
    draw: (material) => render(new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material)),
  };
}

async function pixi() {
  const renderer = new PIXI.WebGLRenderer();
  await renderer.init({ canvas: newCanvas(), width: WIDTH, height: HEIGHT });
  const render = (...children) => {
    renderer.render(new PIXI.Container({ children }));
    return read(renderer.gl);
  };
  const draw = (filter) =>
    render(new PIXI.Sprite({ texture: PIXI.Texture.WHITE, width: WIDTH, height: HEIGHT, filters: [filter] }));
  return { renderer, render, draw, create: (shader, options) => createFilter(renderer, shader, options) };
}

const kit = await CanvasKitInit({ locateFile: () => wasmUrl });

function skia(surface) {
  const paintWith = (change) => {
    const paint = new kit.Paint();
    change(paint);
    surface.getCanvas().clear(kit.BLUE);
    surface.getCanvas().drawPaint(paint);
    const info = {
      width: WIDTH,
      height: HEIGHT,
      colorType: kit.ColorType.RGBA_8888,
      alphaType: kit.AlphaType.Premul,
      colorSpace: kit.ColorSpace.SRGB,
    };
    return rows(surface.getCanvas().readPixels(0, 0, info));
  };
  return {
    paintWith,
    create: (shader) => createEffect(kit, shader).setSize(WIDTH, HEIGHT),
    draw: (effect) => paintWith((paint) => paint.setShader(effect.makeShader())),
  };
}

/** Does what the manual tells a user of React Native Skia to do, with CanvasKit in its place. */
function plainArrays() {
  const { paintWith } = skia(kit.MakeSurface(WIDTH, HEIGHT));
  const create = (shader) => {
    const inputs = createInputs(shader).setSize(WIDTH, HEIGHT);
    const children = inputs.children.map(() => kit.Shader.MakeColor(kit.BLACK, kit.ColorSpace.SRGB));
    const setTexture = (name, input, options) => {
      const { data, width, height, colorType, bytesPerRow, filter, wrap } = inputs.layOutTexture(name, input, options);
      const info = {
        width,
        height,
        colorType: kit.ColorType[colorType],
        alphaType: kit.AlphaType.Premul,
        colorSpace: kit.ColorSpace.SRGB,
      };
      const image = kit.MakeImage(info, data, bytesPerRow);
      const tile = kit.TileMode[wrap === "repeat" ? "Repeat" : "Clamp"];
      const mode = kit.FilterMode[filter === "linear" ? "Linear" : "Nearest"];
      children[inputs.childIndex(name)] = image.makeShaderOptions(tile, tile, mode, kit.MipmapMode.None);
    };
    return { inputs, children, setTexture, setUniforms: (values) => inputs.setUniforms(values) };
  };
  const draw = ({ inputs, children }) => {
    const effect = kit.RuntimeEffect.Make(inputs.source);
    const record = inputs.toRecord();
    const byName = Array.from(
      { length: effect.getUniformCount() },
      (_, index) => record[effect.getUniformName(index)],
    ).flat();
    const numbers = inputs.toArray();
    if (!Array.isArray(numbers) || `${byName}` !== `${numbers}`)
      throw new Error(`${byName} by name, but ${numbers} in order`);
    return paintWith((paint) => paint.setShader(effect.makeShaderWithChildren(numbers, children)));
  };
  return { create, draw };
}

const consumers = {
  webgl1: webGl("webgl"),
  webgl2: webGl("webgl2"),
  three: three(),
  pixi: await pixi(),
  "canvaskit-cpu": skia(kit.MakeSurface(WIDTH, HEIGHT)),
  "canvaskit-gpu": skia(kit.MakeWebGLCanvasSurface(newCanvas())),
  "plain arrays": plainArrays(),
};

const reds = (...levels) => new Uint8Array(levels.flatMap((level) => [level, 0, 0, 255]));
Object.assign(globalThis, {
  PIXI,
  THREE,
  kit,
  createShader,
  createEffect,
  createProgram,
  consumers,
  fragmentCases,
  reds,
  ready: true,
});
