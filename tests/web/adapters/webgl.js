import assert from "node:assert/strict";
import { test } from "node:test";
import { fragment, inPage, linked } from "./harness.js";

for (const consumer of ["webgl1", "webgl2"]) {
  test(`vertex and instance indices, and the base vertex @${consumer}`, async () => {
    const vertex = `layout(location = 0) in vec2 place; layout(location = 1) in mat2 extra; layout(location = 0) out vec3 shade;
      void main() {
        gl_Position = vec4((place.x + 4.0 * float(gl_InstanceIndex) + 0.5) / 4.0 - 1.0, 0.5, 0, 1);
        gl_PointSize = 1.0;
        shade = vec3(gl_VertexIndex, gl_BaseVertex, extra[1].y) / 255.0;
      }`;
    const program = linked(
      consumer,
      vertex,
      "layout(location = 0) in vec3 shade; void main() { color = vec4(shade, 1); }",
    );
    const [plain, indexed] = await inPage(consumer, program, ({ gl, create, draw }, program) => {
      const made = create(program).setAttribute("place", [0, 1, 2, 3], { size: 1 });
      made.setAttribute("extra", [0, 0, 0, 8, 0, 0, 0, 9], { perInstance: true });
      return [
        draw(made, { mode: gl.POINTS, first: 2 })[0],
        draw(made.setIndices([0, 3, 1]), { mode: gl.POINTS, first: 1 })[0],
      ];
    });
    const drawn = (row) => row.flatMap((pixel, x) => (pixel[3] ? [`${x}: ${pixel.slice(0, 3)}`] : []));
    assert.deepEqual(drawn(plain), ["2: 2,2,8", "3: 3,2,8", "6: 2,2,9", "7: 3,2,9"]);
    assert.deepEqual(drawn(indexed), ["1: 1,0,8", "3: 3,0,8", "5: 1,0,9", "7: 3,0,9"]);
  });

  test(`attributes that are wrong or missing are named @${consumer}`, async () => {
    const program = linked(
      consumer,
      "layout(location = 0) in vec2 at; void main() { gl_Position = vec4(at, 0, 1); }",
      "void main() { color = vec4(1); }",
    );
    const attempt = (work) => inPage(consumer, program, work);
    await assert.rejects(
      attempt(({ create }, it) => create(it).setAttribute("position", [0, 0])),
      /no attribute `position`; it has at/,
    );
    await assert.rejects(
      attempt(({ create }, it) => create(it).setAttribute("at", [0, 0, 0])),
      /`at` is a vec2, and 3 numbers/,
    );
    await assert.rejects(
      attempt(({ create }, it) => create(it).draw()),
      /the attribute `at` is not set/,
    );
    await assert.rejects(
      attempt(({ create }, it) => create(it.vertex)),
      /a vertex shader cannot draw alone/,
    );
  });

  test(`one pass feeds the next the right way up @${consumer}`, async () => {
    const shaders = [
      fragment(consumer, "void main() { color = vec4(uv.y * 4.0 / 255.0, 0, 0, 1); }"),
      fragment(
        consumer,
        "layout(binding = 0) uniform sampler2D drawn; void main() { color = texture(drawn, uv); color.g = float(textureSize(drawn, 0).x) / 255.0; }",
      ),
    ];
    const rows = await inPage(consumer, shaders, ({ gl, create, draw }, [first, second]) => {
      const texture = gl.createTexture();
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 8, 2, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
      gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
      create(first).draw();
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      return draw(create(second).setTexture("drawn", { texture, width: 8, height: 2 }));
    });
    assert.deepEqual(
      [rows[0][0], rows[1][0]],
      [
        [1, 8, 0, 255],
        [3, 8, 0, 255],
      ],
    );
  });
}

test("flat takes the first vertex in each kind of primitive, with or without the extension @webgl2", async () => {
  const vertex = `layout(location = 0) in vec2 at; layout(location = 0) flat out int id;
    void main() { gl_Position = vec4(at, 0, 1); id = gl_VertexIndex + 10; }`;
  const glsl =
    "layout(location = 0) flat in int id; void main() { color = vec4(float(id) / 255.0, gl_FrontFacing, 0, 1); }";
  const found = await inPage("webgl2", linked("webgl2", vertex, glsl), ({ gl, create, draw }, program) => {
    const shapes = {
      TRIANGLES: [-1, -1, 1, -1, -1, 1, 1, -1, 1, 1, -1, 1],
      TRIANGLE_STRIP: [-1, -1, 1, -1, -1, 1, 1, 1],
      TRIANGLE_FAN: [1, -1, 1, 1, -1, 1, -1, -1],
      LINE_STRIP: [-1.5, -0.5, 0, -0.5, 1.5, -0.5],
    };
    const drawAll = () =>
      Object.entries(shapes).map(([mode, corners]) => {
        const rows = draw(create(program).setAttribute("at", corners), { mode: gl[mode] });
        return [rows[1][0], rows[mode === "LINE_STRIP" ? 1 : 0][7]].map((pixel) => pixel.slice(0, 2).join()).join(" ");
      });
    gl.getExtension = (name) =>
      name === "WEBGL_provoking_vertex" ? null : WebGL2RenderingContext.prototype.getExtension.call(gl, name);
    const without = drawAll();
    delete gl.getExtension;
    return [without, drawAll()];
  });
  const expected = ["10,255 13,255", "10,255 11,255", "12,255 11,255", "10,255 11,255"];
  assert.deepEqual(found, [expected, expected]);
});

test("what WebGL 1 would sample as black is refused @webgl1", async () => {
  const shader = fragment(
    "webgl1",
    "layout(binding = 0) uniform sampler2D image; void main() { color = texture(image, uv); }",
  );
  const set = inPage("webgl1", shader, ({ create }, it) =>
    create(it).setTexture("image", { data: reds(1, 2, 3), width: 3 }, { wrap: "repeat" }),
  );
  await assert.rejects(set, /`image` is 3 by 1, and WebGL 1 needs powers of two/);
});

test("a member of two blocks needs its block's name @webgl2", async () => {
  const glsl = `layout(binding = 0) uniform A { float x; } a; layout(binding = 1) uniform B { float x; } b[2];
    void main() { color = vec4(a.x, b[0].x, b[1].x, 255) / 255.0; }`;
  const shader = fragment("webgl2", glsl);
  await assert.rejects(
    inPage("webgl2", shader, ({ create }, it) => create(it).setUniforms({ x: 1 })),
    /set A.x or B.x/,
  );
  const rows = await inPage("webgl2", shader, ({ create, draw }, it) =>
    draw(create(it).setUniforms({ "A.x": 1, "B[1].x": 3 })),
  );
  assert.deepEqual(rows[0][0], [1, 0, 3, 255]);
});
