"""Draws each example as two versions of spv2sl translate it, in turns, and compares their best frame times."""

import argparse
import json
import subprocess
import sys
import time
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import skia

HERE = Path(__file__).parent
EXAMPLES = sorted(HERE.parent.parent.glob("shaders/examples/*.frag.spv"))
CPU_SIDE = 48
GPU_SIDE = 256
CPU_ROUNDS = 80
GPU_ROUNDS = 7
TEXTURE_SIDE = 64
# The share of the channels that may differ by more than the tolerance.
TOLERANCE = 5
MOST_DIFFERENT = 0.01


@dataclass
class Effect:
    source: str
    uniforms: dict[str, list[float]]
    children: list[str]


@dataclass
class Timing:
    """For the older effect and the newer."""

    best_ms: list[float]
    pixels: list[bytes]


def translate(tool: Path, module: Path, target: str, side: int) -> Effect:
    def run(*flags: str) -> str:
        done = subprocess.run([tool, module, "--target", target, *flags], capture_output=True, text=True, check=False)
        return done.stdout if done.returncode == 0 else sys.exit(done.stderr)

    reflection = json.loads(run("--reflect"))
    uniforms: dict[str, list[float]] = {}
    for uniform in reflection["uniforms"]:
        is_texture_size = (uniform["added"] or {}).get("kind") == "texture_size"
        size = float(TEXTURE_SIDE if is_texture_size else side)
        uniforms[uniform["name"]] = [2.0] if uniform["name"] == "time" else [size, size]
    return Effect(run(), uniforms, [texture["name"] for texture in reflection["textures"]])


def texels() -> bytes:
    y, x = np.mgrid[:TEXTURE_SIDE, :TEXTURE_SIDE] * (256 // TEXTURE_SIDE)
    return np.dstack([x, y, x ^ y, x | 255]).astype(np.uint8).tobytes()


def paint_of(effect: Effect) -> skia.Paint:
    image = skia.Image.frombytes(texels(), (TEXTURE_SIDE, TEXTURE_SIDE), skia.kRGBA_8888_ColorType)
    builder = skia.RuntimeShaderBuilder(skia.RuntimeEffect.MakeForShader(effect.source))
    for name, numbers in effect.uniforms.items():
        builder.setUniform(name, numbers if len(numbers) > 1 else numbers[0])
    for name in effect.children:
        builder.setChild(name, image.makeShader(skia.SamplingOptions(skia.FilterMode.kLinear)))
    return skia.Paint(Shader=builder.makeShader(), BlendMode=skia.BlendMode.kSrc)


def on_cpu(pair: list[Effect]) -> Timing:
    """In processor time, which other work on the machine disturbs least."""
    paints = [paint_of(effect) for effect in pair]
    pixels = np.zeros((CPU_SIDE, CPU_SIDE, 4), np.uint8)
    surface = skia.Surface(pixels, skia.kRGBA_8888_ColorType, skia.kPremul_AlphaType)
    timing = Timing([float("inf")] * 2, [b""] * 2)
    for _ in range(CPU_ROUNDS):
        for index, paint in enumerate(paints):
            start = time.process_time()
            surface.getCanvas().drawPaint(paint)
            timing.best_ms[index] = min(timing.best_ms[index], 1000 * (time.process_time() - start))
            timing.pixels[index] = pixels.tobytes()
    return timing


def on_gpu(pairs: list[list[Effect]]) -> list[Timing]:
    request = {
        "pairs": [[asdict(effect) for effect in pair] for pair in pairs],
        "side": GPU_SIDE,
        "rounds": GPU_ROUNDS,
        "texture": {"side": TEXTURE_SIDE, "texels": list(texels())},
    }
    answer = subprocess.check_output(["node", HERE / "gpu.js"], input=json.dumps(request), text=True)
    return [Timing(it["best_ms"], [bytes.fromhex(text) for text in it["pixels"]]) for it in json.loads(answer)]


def report(heading: str, pairs: list[list[Effect]], timings: list[Timing]) -> None:
    print(f"\n{heading}\n{'':16}{'older':>12}{'newer':>12}{'speed':>9}")
    for module, pair, timing in zip(EXAMPLES, pairs, timings, strict=True):
        name, (older, newer) = module.name.split(".")[0], timing.best_ms
        before, after = (np.frombuffer(pixels, np.uint8).astype(int) for pixels in timing.pixels)
        if not after.any() or (abs(before - after) > TOLERANCE).mean() > MOST_DIFFERENT:
            sys.exit(f"{name}: the two pictures differ, or are empty")
        remark = "  the same source" if pair[0].source == pair[1].source else ""
        print(f"{name:16}{older:9.2f} ms{newer:9.2f} ms{older / newer:8.2f}x{remark}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("newer", type=Path)
    parser.add_argument("older", type=Path)
    parser.add_argument("--only", choices=["cpu", "gpu"])
    args = parser.parse_args()

    def pairs_for(target: str, side: int) -> list[list[Effect]]:
        return [[translate(args.older, it, "sksl", side), translate(args.newer, it, target, side)] for it in EXAMPLES]

    if args.only != "gpu":
        pairs = pairs_for("sksl", CPU_SIDE)
        report(f"sksl on skia-python's CPU back end, {CPU_SIDE}x{CPU_SIDE}", pairs, [on_cpu(it) for it in pairs])
    if args.only != "cpu":
        pairs = pairs_for("sksl300", GPU_SIDE)
        report(f"The older sksl and sksl300 in CanvasKit on SwiftShader, {GPU_SIDE}x{GPU_SIDE}", pairs, on_gpu(pairs))


if __name__ == "__main__":
    main()
