"""Times the renderer on a module beside Skia's CPU back end on the module's SkSL, each on one thread."""

import argparse
import json
import math
import resource
import statistics
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import skia

TEXTURE_SIDE = 256
ROUNDS = 3
ROUND_SECONDS = 0.3
TOLERANCE = 5

# Draws so many frames, and returns the processor time for each and the last one's pixels.
Drawer = Callable[[int], tuple[float, bytes]]


def draw_with_renderer(tool: Path, module: Path, side: int, frames: int) -> tuple[float, bytes]:
    """The time includes reading and compiling the module for every frame, and starting the process."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    pixels = subprocess.check_output([tool, module, str(side), str(frames)])
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime) / frames, pixels


def draw_with_skia(paint: skia.Paint, side: int, frames: int) -> tuple[float, bytes]:
    pixels = np.zeros((side, side, 4), np.uint8)
    surface = skia.Surface(pixels, skia.kRGBA_8888_ColorType, skia.kPremul_AlphaType)
    start = time.process_time()
    for _ in range(frames):
        surface.getCanvas().drawPaint(paint)
    return (time.process_time() - start) / frames, pixels.tobytes()


def skia_paint(tool: Path, module: Path, side: int) -> skia.Paint:
    """The same inputs as in src/main.rs."""
    shader = json.loads(subprocess.check_output([tool, module]))
    builder = skia.RuntimeShaderBuilder(skia.RuntimeEffect.MakeForShader(shader["source"]))
    for uniform in shader["reflection"]["uniforms"]:
        is_texture_size = (uniform["added"] or {}).get("kind") == "texture_size"
        size = float(TEXTURE_SIDE if is_texture_size else side)
        builder.setUniform(uniform["name"], 2.0 if uniform["name"] == "time" else [size, size])
    y, x = np.mgrid[:TEXTURE_SIDE, :TEXTURE_SIDE]
    image = skia.Image.fromarray(np.dstack([x, y, x ^ y, x | 255]).astype(np.uint8), skia.kRGBA_8888_ColorType)
    for texture in shader["reflection"]["textures"]:
        builder.setChild(texture["name"], image.makeShader(skia.SamplingOptions(skia.FilterMode.kLinear)))
    return skia.Paint(Shader=builder.makeShader(), BlendMode=skia.BlendMode.kSrc)


def measure(draw: Drawer) -> tuple[float, bytes]:
    seconds, pixels = draw(1)
    frames = math.ceil(ROUND_SECONDS / max(seconds, 1e-3))
    return min(draw(frames)[0] for _ in range(ROUNDS)), pixels


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tool", type=Path)
    parser.add_argument("modules", type=Path, nargs="+")
    parser.add_argument("--side", type=int, default=256)
    args = parser.parse_args()

    print("| Shader | render, ms | Skia, ms | render / Skia | Pixels that agree |\n|---|---:|---:|---:|---:|")
    ratios: list[float] = []
    for module in args.modules:
        ours, our_pixels = measure(partial(draw_with_renderer, args.tool, module, args.side))
        theirs, their_pixels = measure(partial(draw_with_skia, skia_paint(args.tool, module, args.side), args.side))
        difference = np.frombuffer(our_pixels, np.uint8).astype(int) - np.frombuffer(their_pixels, np.uint8)
        agreeing = (abs(difference).reshape(-1, 4).max(axis=1) <= TOLERANCE).mean()
        ratios.append(ours / theirs)
        name = module.name.split(".")[0]
        print(f"| {name} | {ours * 1e3:.1f} | {theirs * 1e3:.1f} | {ratios[-1]:.3f} | {agreeing:.1%} |", flush=True)
    print(f"\nGeometric mean {statistics.geometric_mean(ratios):.3f}, worst {max(ratios):.3f}")


if __name__ == "__main__":
    main()
