import assert from "node:assert/strict";
import { test } from "node:test";
import { translate } from "../../../packages/npm/dist/node.js";
import { COLOR, compile, fragment, inPage } from "./harness.js";

test("Skia's own images and shaders as children @canvaskit-cpu", async () => {
  const glsl = `layout(binding = 0) uniform sampler2DArray pages; layout(binding = 1) uniform sampler2D wash;
    void main() { color = vec4(texture(pages, vec3(uv, 1)).r, texture(wash, uv).g, float(textureSize(wash, 0).x) / 255.0, 1); }`;
  const rows = await inPage("canvaskit-cpu", fragment("canvaskit-cpu", glsl), ({ create, draw }, shader) => {
    const info = {
      width: 1,
      height: 2,
      colorType: kit.ColorType.RGBA_8888,
      alphaType: kit.AlphaType.Premul,
      colorSpace: kit.ColorSpace.SRGB,
    };
    const effect = create(shader).setTexture("pages", kit.MakeImage(info, reds(5, 6), 4), { layers: 2 });
    return draw(
      effect.setTexture("wash", { shader: kit.Shader.MakeColor(kit.GREEN, kit.ColorSpace.SRGB), width: 7, height: 7 }),
    );
  });
  assert.deepEqual(rows[0][0], [6, 255, 7, 255]);
});

test("a blender, and what Skia cannot be given @canvaskit-cpu", async () => {
  const blender = translate(
    compile(`layout(location = 0) in vec4 over; layout(location = 1) in vec4 under; ${COLOR}
      layout(binding = 0) uniform Mix { float share; int steps; };
      void main() { color = mix(under, over, share * float(steps)); }`),
    { target: "sksl", skslKind: "blender" },
  );
  const blend = ({ create, paintWith }, shader, steps) =>
    paintWith((paint) => {
      paint.setColor(kit.RED);
      paint.setBlender(create(shader).setUniforms({ share: 0.1, steps }).makeBlender());
    });
  assert.deepEqual((await inPage("canvaskit-cpu", blender, blend, 2))[0][0], [51, 0, 204, 255]);
  await assert.rejects(inPage("canvaskit-cpu", blender, blend, 2 ** 24 + 1), /`steps` cannot hold 16777217/);
  const unsized = fragment("canvaskit-cpu", "void main() { color = uv.xyxy; }");
  await assert.rejects(
    inPage("canvaskit-cpu", unsized, (_, it) => createEffect(kit, it).makeShader()),
    /`uv_size` needs the size/,
  );
});
