import assert from "node:assert/strict";
import { test } from "node:test";
import { fragment, inPage, linked, redsOf } from "./harness.js";

test("a filter gets its area as a whole picture, wherever that lies @pixi", async () => {
  const glsl = `layout(binding = 0) uniform sampler2D mask; layout(binding = 1) uniform sampler2D picture;
    void main() { color = vec4(texture(picture, vec2(1.0 - uv.x, uv.y)).r + texture(mask, uv).r, vec2(gl_FragCoord.x * 2.0, textureSize(picture, 0).x) / 255.0, 1); }`;
  const frames = await inPage("pixi", fragment("pixi", glsl), ({ create, render }, shader) => {
    const textureOf = (width, resource) =>
      new PIXI.Texture({
        source: new PIXI.BufferImageSource({
          resource,
          width,
          height: resource.length / 4 / width,
          format: "rgba8unorm",
        }),
      });
    const filter = create(shader).setTexture("mask", textureOf(1, reds(100)));
    const frame = (...levels) =>
      render(new PIXI.Sprite({ texture: textureOf(3, reds(...levels)), x: 2, filters: [filter] }));
    return [frame(1, 2, 3, 4, 5, 6), frame(11, 12, 13, 14, 15, 16)];
  });
  assert.deepEqual(frames[0].map(redsOf), [
    [0, 0, 103, 102, 101, 0, 0, 0],
    [0, 0, 106, 105, 104, 0, 0, 0],
  ]);
  assert.deepEqual(frames[1][0][2], [113, 1, 3, 255]);
});

test("a mesh gets PixiJS's matrices in a block @pixi", async () => {
  const vertex = `layout(location = 0) in vec2 aPosition;
    layout(binding = 0) uniform Scene { mat3 uProjectionMatrix; mat3 uWorldTransformMatrix; mat3 uTransformMatrix; };
    void main() { gl_Position = vec4((uProjectionMatrix * uWorldTransformMatrix * uTransformMatrix * vec3(aPosition, 1)).xy, 0, 1); }`;
  const program = linked(
    "pixi",
    vertex,
    "layout(binding = 1) uniform Look { vec3 tint; }; void main() { color = vec4(tint, 1); }",
  );
  const rows = await inPage("pixi", program, ({ renderer, render }, program) => {
    const shader = createShader(renderer, program).setUniforms({ tint: new PIXI.Color(0x090000) });
    const geometry = new PIXI.Geometry({
      attributes: { aPosition: [0, 0, 1, 0, 1, 1, 0, 1] },
      indexBuffer: [0, 1, 2, 0, 2, 3],
    });
    return render(new PIXI.Mesh({ geometry, shader, x: 1 }), new PIXI.Mesh({ geometry, shader, x: 6 }));
  });
  assert.deepEqual(rows.map(redsOf), [[0, 9, 0, 0, 0, 0, 9, 0], Array(8).fill(0)]);
});

test("filters chain with PixiJS's own, at any resolution, under PixiJS's own names too @pixi", async () => {
  const glsl = `layout(binding = 0) uniform sampler2D uTexture; layout(binding = 1) uniform Step { float add; };
    void main() { color = vec4(texture(uTexture, uv).r + add / 255.0, uv.x * 16.0 / 255.0, float(textureSize(uTexture, 0).x) / 255.0, 1); }`;
  const frames = await inPage("pixi", fragment("pixi", glsl), ({ create, render }, shader) =>
    [1, 2].map((resolution) => {
      const adding = (add) => create(shader, { resolution }).setUniforms({ add });
      const filters = [adding(1), new PIXI.AlphaFilter({ alpha: 1, resolution }), adding(10)];
      return render(
        new PIXI.Sprite({ texture: PIXI.Texture.WHITE, tint: 0x640000, x: 4, width: 4, height: 2, filters }),
      )[1];
    }),
  );
  assert.deepEqual(
    frames.map((row) => [row[3][0], ...row[5]]),
    [
      [0, 111, 6, 4, 255],
      [0, 111, 6, 8, 255],
    ],
  );
});

test("a member that only shares a name with PixiJS's own stays the user's @pixi", async () => {
  const vertex = "layout(location = 0) in vec2 aPosition; void main() { gl_Position = vec4(aPosition, 0, 1); }";
  const glsl = `layout(binding = 0) uniform Look { vec4 uColor; float uResolution; };
    void main() { color = vec4(uColor.r, uResolution, 0, 255) / 255.0; }`;
  const rows = await inPage("pixi", linked("pixi", vertex, glsl), ({ renderer, render }, program) => {
    const geometry = new PIXI.Geometry({ attributes: { aPosition: [-1, -1, 3, -1, -1, 3] } });
    return render(
      new PIXI.Mesh({ geometry, shader: createShader(renderer, program).setUniforms({ uColor: [9, 0, 0, 0] }) }),
    );
  });
  assert.deepEqual(rows[0][0], [9, 0, 0, 255]);
});
