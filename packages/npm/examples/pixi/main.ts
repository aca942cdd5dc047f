import { Application, Graphics } from "pixi.js";
import { createFilter } from "spv2sl/pixi";
import ripple from "./ripple.frag";

async function main() {
  const app = new Application();
  await app.init({
    canvas: document.querySelector("canvas") ?? undefined,
    width: 400,
    height: 400,
    preference: "webgl",
  });

  const board = app.stage.addChild(new Graphics());
  for (let y = 0; y < 8; y++) {
    for (let x = 0; x < 8; x++) board.rect(50 * x, 50 * y, 50, 50).fill((x + y) % 2 ? 0xfac850 : 0x1e3c78);
  }

  // What is filtered goes to the shader's first texture.
  const filter = createFilter(app.renderer, ripple).setUniforms({ strength: 0.02 });
  board.filters = [filter];
  app.ticker.add(() => filter.setUniforms({ time: performance.now() / 1000 }));
}
main();
