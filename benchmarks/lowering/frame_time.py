"""Draws lowered SkSL and a direct port of the same shader on Skia's CPU back end, and compares their frame times."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import skia

HERE = Path(__file__).parent
SIZE = 256
ROUNDS = 100
UNIFORMS = {
    "uniform-loop": np.array([12], np.int32).tobytes(),
    "palette-index": (np.arange(32, dtype=np.float32) * 7 % 11 / 10).tobytes(),
    "bit-mask": np.array([13], np.int32).tobytes(),
}


class Frame:
    """One effect, its picture, and its best time so far."""

    def __init__(self, source: str, uniforms: bytes) -> None:
        shader = skia.RuntimeEffect.MakeForShader(source).makeShader(skia.Data.MakeWithCopy(uniforms))
        self.paint = skia.Paint(Shader=shader, BlendMode=skia.BlendMode.kSrc)
        self.pixels = np.zeros((SIZE, SIZE, 4), np.uint8)
        self.surface = skia.Surface(self.pixels, alphaType=skia.kPremul_AlphaType)
        self.best_ms = float("inf")

    def draw(self) -> None:
        start = time.perf_counter()
        self.surface.getCanvas().drawPaint(self.paint)
        self.best_ms = min(self.best_ms, 1000 * (time.perf_counter() - start))


def translate(tool: str, glsl: Path) -> str:
    with tempfile.TemporaryDirectory() as folder:
        module = Path(folder, "module.spv")
        subprocess.run(["glslangValidator", "--quiet", "-V", glsl, "-o", module], check=True)
        return subprocess.check_output([tool, module, "--target", "sksl"], text=True)


def main(tool: str) -> None:
    sources = {name: translate(tool, HERE / f"{name}.frag") for name in UNIFORMS}
    print(f"{'':16}{'lowered':>12}{'port':>12}{'ratio':>9}")
    for name, uniforms in UNIFORMS.items():
        lowered = Frame(sources[name], uniforms)
        port = Frame((HERE / f"{name}.sksl").read_text(), uniforms)
        for _ in range(ROUNDS):
            lowered.draw()
            port.draw()
        if not lowered.pixels.any() or abs(lowered.pixels.astype(int) - port.pixels).max() > 1:
            sys.exit(f"{name}: the two pictures differ, or are empty")
        print(f"{name:16}{lowered.best_ms:9.2f} ms{port.best_ms:9.2f} ms{lowered.best_ms / port.best_ms:8.2f}x")


if __name__ == "__main__":
    main(sys.argv[1])
