// Fragment shaders that every adapter must draw alike. Each check is an expression and the bytes that it must give.

const bytes = (...numbers) => new Uint8Array(numbers);
const reds = (...levels) => bytes(...levels.flatMap((level) => [level, 0, 0, 255]));
const count = (length, from = 1) => Array.from({ length }, (_, index) => from + index);

function canvasOf(width, data) {
  const canvas = new OffscreenCanvas(width, data.length / 4 / width);
  canvas.getContext("2d").putImageData(new ImageData(new Uint8ClampedArray(data), width), 0, 0);
  return canvas;
}

const MEMBERS = `float gain; vec3 tint; layout(row_major) mat3x2 wide; mat2x3 tall; mat3 turn; float weights[3];
  ivec2 cell; uint masks[2]; bool on;`;
const memberValues = {
  gain: 7,
  tint: [1, 2, 3],
  wide: count(6, 10),
  tall: [count(3, 20), count(3, 23)],
  turn: new Float32Array(count(9, 30)),
  weights: [40, 41, 42],
  cell: [-50, 51],
  masks: [60, 0xffffff00],
  on: true,
};
const memberChecks = {
  "B(gain, tint.x, tint.z)": [7, 1, 3],
  "B(wide[0].y, wide[1].x, wide[2].y)": [13, 11, 15],
  "B(tall[0].y, tall[1].x, tall[1].z)": [21, 23, 25],
  "B(turn[0].z, turn[1].x, turn[2].y)": [32, 33, 37],
  "B(weights[0], weights[1], weights[2])": [40, 41, 42],
  "B(-cell.x, cell.y, on ? 9 : 0)": [50, 51, 9],
  "B(masks[0], masks[1] == 0xffffff00u ? 1 : 0, 0)": [60, 1, 0],
};

export const fragmentCases = {
  "a block's members, in std140": {
    declarations: `layout(binding = 0) uniform Scene { ${MEMBERS} };
      layout(binding = 1) uniform Unused { vec4 nothing; };`,
    set: (it) => it.setUniforms(memberValues),
    checks: memberChecks,
  },

  "push constants": {
    declarations: `layout(push_constant) uniform Push { ${MEMBERS} };`,
    set: (it) => it.setUniforms(memberValues),
    checks: memberChecks,
  },

  "structs, and arrays of blocks": {
    declarations: `struct Lamp { vec2 at; float fades[2]; };
      layout(push_constant) uniform Push { Lamp lamps[2]; };
      layout(binding = 0) uniform Layer { float depth; } layers[2];`,
    set(it, target) {
      const lamps =
        target === "sksl"
          ? { lamps_at: [0, 0, 1, 2], lamps_fades: [0, 0, 3, 4] }
          : { "lamps[1].at": [1, 2], "lamps[1].fades": [3, 4] };
      it.setUniforms({ ...lamps, depth: [5, 6] });
    },
    checks: {
      "B(lamps[1].at.y, lamps[1].fades[1], lamps[0].at.x)": [2, 4, 0],
      "B(layers[0].depth, layers[1].depth, 0)": [5, 6, 0],
    },
  },

  "initialisers, and inputs other than uv": {
    opengl: true,
    declarations: `layout(location = 0) uniform vec3 kept = vec3(1, 2, 3);
      layout(location = 1) uniform float changed = 4.0;
      layout(location = 1) in vec3 normal;
      layout(location = 2) flat in int id;`,
    set: (it) => it.setUniforms({ changed: 5, normal: [6, 7, 8], id: 9 }),
    checks: { "B(kept.x, kept.z, changed)": [1, 3, 5], "B(normal.x, normal.z, id)": [6, 8, 9] },
  },

  "2D textures, their sizes and their samplers": {
    declarations: `layout(binding = 0) uniform sampler2D soft;
      layout(binding = 1) uniform sampler2D pair[2];
      layout(binding = 3) uniform sampler2D sharp;
      layout(binding = 4) uniform sampler2D tiled;
      layout(binding = 5) uniform sampler2D unread;`,
    set(it) {
      it.setTexture("soft", { data: reds(0, 100), width: 2 });
      it.setTexture("sharp", canvasOf(1, reds(10, 20, 30)), { filter: "nearest" });
      it.setTexture("tiled", { data: reds(10, 20, 30, 40), width: 2, height: 2 }, { wrap: "repeat", mipmaps: true });
      it.setTexture("pair[0]", { data: bytes(200, 100, 50, 10), width: 1 });
      it.setTexture("pair[1]", { data: reds(1, 2, 3), width: 3 });
      it.setTexture("pair[1]", { data: reds(1, 2, 3, 4, 5, 6), width: 3, height: 2 });
    },
    checks: {
      "R(texture(soft, vec2(0.5)), texture(soft, vec2(1.25)), texture(sharp, vec2(0.5, 0.3)))": [50, 100, 10],
      "R(texture(tiled, vec2(1.25, 0.75)), texelFetch(pair[1], ivec2(1, 1), 0), texture(pair[0], uv).a)": [30, 5, 10],
      "texture(pair[0], uv).rgb": [200, 100, 50],
      "B(textureSize(pair[1], 0).x, textureSize(sharp, 0).y, textureQueryLevels(tiled))": [3, 3, 2],
    },
  },

  "layers, as strips where the target lacks them": {
    declarations: `layout(binding = 0) uniform sampler2DArray pages;
      layout(binding = 1) uniform sampler3D volume;
      layout(binding = 2) uniform samplerCube sky;
      layout(binding = 3) uniform samplerCubeArray skies;
      layout(binding = 4) uniform sampler1D ramp;
      layout(binding = 5) uniform sampler1DArray ramps;
      layout(binding = 6) uniform sampler2DArray single;`,
    set(it) {
      it.setTexture("pages", [
        canvasOf(1, reds(1, 2)),
        canvasOf(1, reds(3, 4)),
        { data: reds(5, 6), width: 1, height: 2 },
      ]);
      it.setTexture("volume", canvasOf(1, reds(20, 40)), { layers: 2 });
      it.setTexture("sky", { data: reds(...count(6, 50)), width: 1, height: 1 });
      it.setTexture("skies", { data: reds(...count(12, 60)), width: 1, height: 1, layers: 12 });
      it.setTexture("ramp", { data: reds(80, 90), width: 2 });
      it.setTexture("ramps", { data: reds(1, 2, 3, 4), width: 2 });
      it.setTexture("single", { data: reds(99), width: 1 });
    },
    checks: {
      "R(texture(pages, vec3(0.5, 0.0, 1)), texture(pages, vec3(0.5, 1.0, 1)), texture(pages, vec3(0.5, 1.0, 2)))": [
        3, 4, 6,
      ],
      "R(texture(volume, vec3(0.5)), texture(volume, vec3(1)), texture(single, vec3(0)))": [30, 40, 99],
      "R(texture(sky, vec3(1, 0, 0)), texture(sky, vec3(0, -1, 0)), texture(sky, vec3(0, 0, -1)))": [50, 53, 55],
      "R(texture(skies, vec4(0, 1, 0, 1)), texture(ramp, 0.5), texture(ramps, vec2(0.25, 1)))": [68, 85, 3],
      "B(textureSize(pages, 0).y, textureSize(pages, 0).z, textureSize(skies, 0).z)": [2, 3, 2],
    },
  },

  "storage buffers": {
    declarations: `layout(binding = 0) readonly buffer Long { float numbers[]; } many;
      layout(binding = 1) readonly buffer Short { int words[]; } few;`,
    set(it) {
      it.setTexture("many", new Float32Array(count(9001, 0).map((index) => (index % 200) + 0.25)));
      it.setTexture("few", new Int32Array([0, 0, -7, 200, 13]).subarray(2));
    },
    checks: {
      "B(many.numbers[1] * 4.0, many.numbers[8999] - 0.25, many.numbers.length() - 9000)": [5, 199, 1],
      "B(-few.words[0], few.words[1], few.words.length())": [7, 200, 3],
    },
  },

  "depth comparison": {
    declarations: "layout(binding = 0) uniform sampler2DShadow shadow;",
    set: (it) => it.setTexture("shadow", { data: new Float32Array([0.3, 0.302]), width: 2 }, { filter: "nearest" }),
    checks: {
      "vec3(texture(shadow, vec3(0.25, 0.5, 0.301)), texture(shadow, vec3(0.75, 0.5, 0.301)), 0)": [0, 255, 0],
    },
  },

  "integer and float textures": {
    targets: ["es300"],
    declarations: `layout(binding = 0) uniform usampler2D ids;
      layout(binding = 1) uniform isampler2D signs;
      layout(binding = 2) uniform sampler2D light;`,
    set(it) {
      it.setTexture("ids", { data: bytes(9, 0, 0, 0), width: 1 });
      it.setTexture("signs", { data: new Int16Array([-300, 0, 0, 0]), width: 1 });
      it.setTexture("light", { data: new Float32Array([77, 0, 0, 1]), width: 1 }, { filter: "nearest" });
    },
    checks: { "B(texture(ids, uv).r, texture(signs, uv).r + 400, texture(light, uv).r)": [9, 100, 77] },
  },

  "extensions, and the height for flipY": {
    options: { flipY: true },
    declarations: "",
    set() {},
    // Whichever row is read, it is within the picture only if the height is right.
    checks: { "B(gl_FragCoord.y > 0.0 && gl_FragCoord.y < 2.0 ? 1 : 0, 16.0 / SIZE / fwidth(uv.x), 0)": [1, 16, 0] },
  },
};

export const WIDTH = 8;
export const HEIGHT = 2;

/** Each check has a column of its own. */
export function glslOf({ declarations, checks }) {
  return `#version 450
    layout(location = 0) in vec2 uv;
    layout(location = 0) out vec4 color;
    #define SIZE ${WIDTH}.0
    #define B(r, g, b) (vec3(r, g, b) / 255.0)
    #define R(a, b, c) vec3(vec4(a).r, vec4(b).r, vec4(c).r)
    ${declarations}
    void main() {
      color = vec4(0, 0, 0, 1);
      ${Object.keys(checks)
        .map((check, column) => `{ vec3 it = ${check}; if (int(uv.x * SIZE) == ${column}) color.rgb = it; }`)
        .join("\n")}
    }`;
}
