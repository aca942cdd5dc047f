// What all the adapters do alike.

import assert from "node:assert/strict";
import { test } from "node:test";
import { translate } from "../../../packages/npm/dist/node.js";
import { fragmentCases, glslOf } from "./fragment-cases.js";
import { compile, fragment, inPage, linked, TARGETS } from "./harness.js";

const ADAPTERS = ["webgl1", "webgl2", "three", "pixi", "canvaskit-cpu"];

for (const [name, it] of Object.entries(fragmentCases)) {
  const module = compile(glslOf(it), "frag", it.opengl ? "-G" : "-V");
  for (const [consumer, target] of Object.entries(TARGETS).filter(
    ([, target]) => it.targets?.includes(target) ?? true,
  )) {
    test(`${name} @${consumer}`, async () => {
      const rows = await inPage(
        consumer,
        translate(module, { target, ...it.options }),
        ({ create, draw }, shader, name) => {
          const made = create(shader);
          fragmentCases[name].set(made, shader.reflection.target);
          return draw(made);
        },
        name,
      );
      for (const row of rows) {
        const found = Object.keys(it.checks).map((check, column) => [check, row[column].slice(0, 3)]);
        assert.deepEqual(Object.fromEntries(found), it.checks);
      }
    });
  }
}

const MISTAKES = `layout(binding = 0) uniform Scene { vec3 tint; int steps; };
  layout(binding = 1) uniform samplerCube sky;
  layout(binding = 2) readonly buffer Lamps { float powers[]; } lamps;
  void main() { color = vec4(tint * float(steps) / 255.0, 1) + texture(sky, vec3(uv, 1)) * lamps.powers[0]; }`;

for (const consumer of ADAPTERS) {
  test(`mistakes are named, and change nothing @${consumer}`, async () => {
    const { messages, rows } = await inPage(consumer, fragment(consumer, MISTAKES), ({ create, draw }, shader) => {
      const made = create(shader).setUniforms({ tint: [1, 2, 3], steps: 2 });
      made.setTexture("sky", { data: reds(0, 0, 0, 0, 0, 0), width: 1 }).setTexture("lamps", new Float32Array(1));
      const messages = [
        () => made.setUniforms({ steps: 9, tnit: [1, 1, 1] }),
        () => made.setUniforms({ steps: 9, tint: [1, 1] }),
        () => made.setUniforms({ tint: "red" }),
        () => made.setUniforms({ tint: [1, undefined, 1] }),
        () => made.setUniforms({ steps: 1.5 }),
        () => made.setTexture("skye", new Float32Array(1)),
        () => made.setTexture("sky", { data: reds(1, 1), width: 1 }),
        () => made.setTexture("sky", { data: new Uint8Array(5), width: 1 }),
        () => made.setTexture("sky", reds(1)),
        () => made.setTexture("sky", new Image()),
        () => made.setTexture("sky", undefined),
        () => made.setTexture("lamps", { data: reds(1), width: 1 }),
        () =>
          create({
            ...shader,
            reflection: { ...shader.reflection, target: shader.reflection.target === "sksl" ? "es300" : "sksl" },
          }),
        () => create(shader.source),
      ].map((mistake) => {
        try {
          return `accepted: ${mistake()}`;
        } catch (error) {
          return error.message;
        }
      });
      return { messages, rows: draw(made) };
    });
    const expected = [
      /no uniform `tnit`; it has tint, steps$/,
      /`tint` is a vec3, and takes 3 numbers, not 2/,
      /`tint` is a vec3, and takes numbers, not string/,
      /`tint` is a vec3, and takes numbers, not undefined/,
      /`steps` is .* takes 32-bit integers, not 1.5/,
      /no texture `skye`; it has sky, lamps/,
      /`sky` is cube, and cannot have 2 layers/,
      /`sky` takes 4 numbers for 1 by 1 by 1, not 5/,
      /`sky` is an image, and needs its size/,
      /`sky` takes a picture that has loaded/,
      /`sky` cannot be set to undefined/,
      /`lamps` is a storage buffer/,
      /cannot run (sksl|es300): translate with the target/,
      /needs a translated shader/,
    ];
    for (const [index, pattern] of expected.entries()) assert.match(messages[index], pattern);
    assert.deepEqual(rows[0][0], [2, 4, 6, 255]);
  });

  test(`values change between draws, and two objects keep their own @${consumer}`, async () => {
    const glsl = `layout(binding = 0) uniform Scene { float red; }; layout(push_constant) uniform Push { float green; };
      void main() { color = vec4(red, green, 0, 255) / 255.0; }`;
    const pixels = await inPage(
      consumer,
      fragment(consumer, glsl, { minify: true, omitVersion: true }),
      ({ create, draw }, shader) => {
        const [a, b] = [
          create(shader).setUniforms({ red: 1, green: 2 }),
          create(shader).setUniforms({ red: 3, green: 4 }),
        ];
        const pixels = [draw(a), draw(b), draw(a), draw(a.setUniforms({ red: 5 })), draw(a.setUniforms({ green: 6 }))];
        (a.dispose ?? a.destroy).call(a);
        return [...pixels, draw(b)].map((rows) => rows[0][0].slice(0, 2).join());
      },
    );
    assert.deepEqual(pixels, ["1,2", "3,4", "1,2", "5,2", "5,6", "3,4"]);
  });

  test(`where uv and FragCoord start @${consumer}`, async () => {
    const glsl = "void main() { color = vec4(uv * vec2(16, 4), gl_FragCoord.y * 2.0, 255) / 255.0; }";
    const flipY = /webgl|three/.test(consumer);
    const rows = await inPage(consumer, fragment(consumer, glsl, { flipY }), ({ create, draw }, shader) =>
      draw(create(shader)),
    );
    assert.deepEqual(rows[0][0], [1, consumer === "three" ? 3 : 1, 1, 255]);
  });
}

for (const consumer of ["webgl1", "webgl2", "canvaskit-cpu"]) {
  test(`a texture that is not set is named @${consumer}`, async () => {
    const drawn = inPage(consumer, fragment(consumer, MISTAKES), ({ create, draw }, shader) => draw(create(shader)));
    await assert.rejects(drawn, /the texture `sky` is not set/);
    const measured =
      "layout(binding = 0) uniform sampler2D grid; void main() { color = vec4(textureSize(grid, 0), 0, 1); }";
    const sized = inPage(consumer, fragment(consumer, measured), ({ create, draw }, shader) => draw(create(shader)));
    await assert.rejects(sized, /the texture `grid` is not set/);
  });
}

const BOTH_STAGES = [
  `layout(location = 0) in vec3 position;
  layout(location = 0) out vec3 fromVertex;
  layout(binding = 0) uniform Shared { float shift; };
  layout(binding = 1) uniform VertexOnly { float level; };
  layout(binding = 2) uniform sampler2D heights;
  layout(binding = 3) uniform sampler2D both;
  layout(binding = 4) readonly buffer Bones { float weights[]; } bones;
  void main() {
    gl_Position = vec4(position.xy, 0, 1);
    fromVertex = vec3(textureLod(heights, vec2(0), 0).r + textureLod(both, vec2(0), 0).r, vec2(shift + level, bones.weights[1]) / 255.0);
  }`,
  `layout(location = 0) in vec3 shade;
  layout(binding = 0) uniform Shared { float shift; };
  layout(binding = 5) uniform FragmentOnly { float lift; };
  layout(binding = 6) uniform sampler2D skin;
  layout(binding = 3) uniform sampler2D both;
  void main() { color = vec4(shade + vec3(texture(skin, vec2(0)).r + texture(both, vec2(0)).r, (shift + lift) / 255.0, 0), 1); }`,
];

for (const consumer of ["webgl1", "webgl2", "three", "pixi"]) {
  test(`textures and blocks in both stages @${consumer}`, async () => {
    const rows = await inPage(
      consumer,
      linked(consumer, ...BOTH_STAGES),
      ({ gl, renderer, create, draw, render }, program) => {
        const isPixi = renderer instanceof PIXI.WebGLRenderer;
        const made = isPixi ? createShader(renderer, program) : create(program);
        made.setUniforms({ shift: 1, level: 10, lift: 100 }).setTexture("bones", new Float32Array([0, 77]));
        for (const [name, red] of Object.entries({ heights: 1, both: 10, skin: 100 }))
          made.setTexture(name, { data: reds(red), width: 1 });
        const position = [-1, -1, 0, 3, -1, 0, -1, 3, 0];
        if (gl) made.setAttribute("position", position);
        if (!isPixi) return draw(made);
        return render(new PIXI.Mesh({ geometry: new PIXI.Geometry({ attributes: { position } }), shader: made }));
      },
    );
    assert.deepEqual(rows[1][3], [121, 112, 77, 255]);
  });
}
