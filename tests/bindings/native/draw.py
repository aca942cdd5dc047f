"""Draws the `source` and `uniforms` that a host of panel.frag left in this folder."""

import struct
from pathlib import Path

import skia

COLOR_COLUMN = 5
EXPECTED = [
    (51, 51, 51),
    (102, 153, 204),
    (51, 102, 0),
    (153, 204, 255),
    (102, 153, 51),
    (51, 102, 153),
    (40, 50, 60),
    (60, 0, 0),
    (64, 191, 255),
]


def child(pixels: bytes, width: int) -> skia.Shader:
    height = len(pixels) // (4 * width)
    image = skia.Image.frombytes(pixels, (width, height), skia.kRGBA_8888_ColorType, skia.kPremul_AlphaType)
    return image.makeRawShader(skia.TileMode.kClamp, skia.TileMode.kClamp, skia.SamplingOptions())


def draw(space: skia.ColorSpace) -> list[tuple[int, ...]]:
    effect = skia.RuntimeEffect.MakeForShader(Path("source").read_text())
    image = child(bytes([10, 20, 30, 255, 40, 50, 60, 255]), 2)
    pages = child(b"".join(bytes([10 * texel, 0, 0, 255]) for texel in range(12)), 2)
    lamps = child(struct.pack("<9f", 0, 0, 0, 0, 0.25, 0.75, 1, 1, 0), 3)
    children = skia.VectorRuntimeEffectChildPtr([skia.RuntimeEffectChildPtr(it) for it in (image, pages, lamps)])
    uniforms = skia.Data.MakeWithCopy(Path("uniforms").read_bytes())
    shader = effect.makeShader(uniforms, skia.SpanRuntimeEffectChildPtr(children))
    assert shader is not None, "Skia takes another size of uniforms"
    info = skia.ImageInfo.Make(len(EXPECTED), 1, skia.kRGBA_8888_ColorType, skia.kPremul_AlphaType, space)
    surface = skia.Surface.MakeRaster(info)
    surface.getCanvas().drawPaint(skia.Paint(Shader=shader))
    pixels = surface.makeImageSnapshot().tobytes()
    return [tuple(pixels[at : at + 3]) for at in range(0, len(pixels), 4)]


def to_linear(level: int) -> int:
    return round(255 * float(((level / 255 + 0.055) / 1.055) ** 2.4))


def main() -> None:
    drawn = draw(skia.ColorSpace.MakeSRGB())
    assert drawn == EXPECTED, drawn
    # Only what is declared `layout(color)` follows the surface's colour space.
    linear = [tuple(map(to_linear, rgb)) if at == COLOR_COLUMN else rgb for at, rgb in enumerate(EXPECTED)]
    drawn = draw(skia.ColorSpace.MakeSRGBLinear())
    assert drawn == linear, drawn


main()
