import assert from "node:assert/strict";
import { test } from "node:test";
import { fragment, inPage, linked, redsOf } from "./harness.js";

const THREE_MESH = [
  `layout(location = 0) in vec3 position;
  layout(binding = 0) uniform Camera { mat4 projectionMatrix; mat4 modelViewMatrix; };
  void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1); }`,
  `layout(binding = 1) uniform Look { vec3 tint; }; layout(binding = 2) uniform sampler2D map;
  void main() { color = vec4(tint / 255.0 + texture(map, vec2(0.5)).rgb, 1); }`,
];

test("meshes that share a material each get their own matrices in a block @three", async () => {
  const [shared, changed] = await inPage("three", linked("three", ...THREE_MESH), ({ create, render }, program) => {
    const tint = new THREE.Vector3(1, 0, 0);
    const map = Object.assign(new THREE.DataTexture(reds(10), 1, 1), { needsUpdate: true });
    const material = create(program).setUniforms({ tint }).setTexture("map", map);
    const meshAt = (x, material) => new THREE.Mesh(new THREE.PlaneGeometry(0.25, 2), material).translateX(x);
    const shared = render(meshAt(-0.875, material), meshAt(0.875, material))[0];
    const copy = material.clone();
    copy.uniforms.tint.value = [3, 0, 0];
    tint.x = 2;
    return [shared, render(meshAt(-0.875, material), meshAt(0.875, copy))[0]];
  });
  assert.deepEqual(redsOf(shared), [11, 0, 0, 0, 0, 0, 0, 11]);
  assert.deepEqual(redsOf(changed), [12, 0, 0, 0, 0, 0, 0, 13]);
});

test("an attribute that the geometry lacks is named @three", async () => {
  const program = linked(
    "three",
    "layout(location = 0) in vec3 inPos; void main() { gl_Position = vec4(inPos, 1); }",
    "void main() { color = vec4(1); }",
  );
  const drawn = inPage("three", program, ({ create }, it) => {
    const renderer = new THREE.WebGLRenderer();
    renderer.render(new THREE.Mesh(new THREE.PlaneGeometry(), create(it)), new THREE.Camera());
  });
  await assert.rejects(drawn, /no attribute `inPos`; it has position, normal, uv/);
});

test("more meshes than there are binding points, beside three.js's own materials @three", async () => {
  const frames = await inPage("three", linked("three", ...THREE_MESH), ({ create, render }, program) => {
    const see = { transparent: true, side: THREE.DoubleSide };
    const material = create(program, see)
      .setUniforms({ tint: [7, 0, 0] })
      .setTexture("map", { data: reds(0), width: 1 });
    const plane = new THREE.PlaneGeometry(0.25, 2);
    const meshes = Array.from({ length: 200 }, (_, at) =>
      new THREE.Mesh(plane, material).translateX(at < 199 ? -0.875 : 0.875),
    );
    const own = new THREE.Mesh(plane, new THREE.MeshBasicMaterial({ color: 0xff0000 })).translateX(0.125);
    return [render(...meshes, own)[0], render(own, ...meshes)[0]];
  });
  for (const row of frames) assert.deepEqual(redsOf(row), [7, 0, 0, 0, 255, 0, 0, 7]);
});

test("a render target has its own height, and feeds the next pass @three", async () => {
  const shaders = [
    fragment("three", "void main() { color = vec4(gl_FragCoord.y * 2.0 / 255.0, 0, 0, 1); }", { flipY: true }),
    fragment(
      "three",
      "layout(binding = 0) uniform sampler2D drawn; void main() { color = texelFetch(drawn, ivec2(0), 0); }",
    ),
  ];
  const rows = await inPage("three", shaders, ({ renderer, create, draw }, [first, second]) => {
    const target = new THREE.WebGLRenderTarget(8, 16);
    renderer.setRenderTarget(target);
    draw(create(first));
    renderer.setRenderTarget(null);
    return draw(create(second).setTexture("drawn", target.texture));
  });
  assert.deepEqual(rows[0][0], [31, 0, 0, 255]);
});

test("each instance of a mesh is placed, for a fragment shader alone and for a program @three", async () => {
  const vertex = `layout(location = 0) in vec3 position; layout(location = 1) in mat4 instanceMatrix;
    void main() { gl_Position = instanceMatrix * vec4(position, 1); }`;
  const shaders = [
    fragment("three", "void main() { color = vec4(uv.x * 10.0 / 255.0, 0, 0, 1); }"),
    linked("three", vertex, "void main() { color = vec4(1); }"),
  ];
  const [alone, program] = await inPage("three", shaders, ({ create, render }, [shader, program]) => {
    const [plane, material] = [new THREE.PlaneGeometry(0.25, 2), create(shader)];
    const many = new THREE.InstancedMesh(plane, material, 2);
    for (const [at, x] of [-0.875, 0.875].entries()) many.setMatrixAt(at, new THREE.Matrix4().makeTranslation(x, 0, 0));
    const alone = render(many, new THREE.Mesh(plane, material).translateX(0.125));
    return [alone[0], render(Object.assign(many, { material: create(program) }))[0]];
  });
  assert.deepEqual(redsOf(alone), [5, 0, 0, 0, 5, 0, 0, 5]);
  assert.deepEqual(redsOf(program), [255, 0, 0, 0, 0, 0, 0, 255]);
});
