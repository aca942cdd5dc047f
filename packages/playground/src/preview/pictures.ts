// Pictures for textures. Each is drawn in a square from 0 to 1, and `layer` makes it differ from its neighbours.

import type { TextureChoice } from "../project/project";

type Context = OffscreenCanvasRenderingContext2D;
type Pattern = Exclude<NonNullable<TextureChoice["picture"]>, "own">;

function fillDown(context: Context, colors: string[]): void {
  const gradient = context.createLinearGradient(0, 0, 0, 1);
  for (const [index, color] of colors.entries()) gradient.addColorStop(index / (colors.length - 1), color);
  context.fillStyle = gradient;
  context.fillRect(0, 0, 1, 1);
}

function cells(context: Context, side: number, colorAt: (x: number, y: number) => string): void {
  for (let cell = 0; cell < side * side; cell++) {
    const [x, y] = [cell % side, Math.floor(cell / side)];
    context.fillStyle = colorAt(x, y);
    context.fillRect(x / side, y / side, 1 / side, 1 / side);
  }
}

const PATTERNS: Record<Pattern, (context: Context, layer: number) => void> = {
  landscape(context, layer) {
    fillDown(context, ["#27206b", "#b2448c", "#ff9d5c", "#ffe3a3", "#ffe3a3"]);
    context.fillStyle = "#fff6dc";
    context.ellipse(0.64 - 0.07 * layer, 0.42, 0.11, 0.11, 0, 0, 2 * Math.PI);
    context.fill();
    for (const [ridge, color] of ["#d9668a", "#9a4487", "#5c2f78", "#2a1c52"].entries()) {
      context.beginPath();
      context.moveTo(0, 1);
      for (let x = 0; x <= 1; x += 1 / 128) {
        const angle = 2 * Math.PI * x + 2.1 * ridge;
        context.lineTo(x, 0.56 + 0.11 * ridge + 0.04 * Math.sin(angle) + 0.018 * Math.sin(3 * angle + ridge));
      }
      context.lineTo(1, 1);
      context.fillStyle = color;
      context.fill();
    }
  },
  checks: (context, layer) =>
    cells(context, 8, (x, y) => ((x + y) % 2 ? "#f6f3ea" : `hsl(${230 + 60 * layer} 60% 40%)`)),
  gradient: (context, layer) => cells(context, 128, (x, y) => `rgb(${2 * x} ${2 * y} ${50 * layer})`),
  noise(context, layer) {
    let state = 1 + layer;
    const next = () => {
      state = (state * 48271) % 0x7fffffff;
      return state & 255;
    };
    cells(context, 128, () => `rgb(${next()} ${next()} ${next()})`);
  },
};

/** The user's own picture is cropped to a square. */
export function paint(picture: Pattern | ImageBitmap, width: number, height: number, layer: number): ImageData {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true }) as Context;
  context.scale(width, height);
  if (typeof picture === "string") {
    PATTERNS[picture](context, layer);
  } else {
    const side = Math.min(picture.width, picture.height);
    context.drawImage(picture, (picture.width - side) / 2, (picture.height - side) / 2, side, side, 0, 0, 1, 1);
  }
  return context.getImageData(0, 0, width, height);
}
