"""Serves jobs from standard input on Skia's native CPU back end. src/job.rs describes a job."""

import faulthandler
import json
import struct
import sys
from typing import Any

import numpy as np
import skia

TIME_LIMIT_SECONDS = 120
PIXELS = {"colorType": skia.kRGBA_8888_ColorType, "alphaType": skia.kPremul_AlphaType}

Json = dict[str, Any]


def uniform_data(job: Json) -> skia.Data:
    data = bytearray(4 * job["uniform_float_count"])
    for uniform in job["uniforms"]:
        numbers = uniform["numbers"]
        code, values = ("i", map(int, numbers)) if uniform["type"].startswith("i") else ("f", numbers)
        struct.pack_into(f"={len(numbers)}{code}", data, 4 * uniform["float_index"], *values)
    return skia.Data.MakeWithCopy(bytes(data))


def child(texture: Json) -> skia.RuntimeEffectChildPtr:
    level = texture["levels"][0]
    width, height, _ = level["size"]
    image = skia.Image.fromarray(np.array(level["texels"], np.uint8).reshape(height, width, 4), **PIXELS)
    sampling = skia.SamplingOptions(skia.FilterMode.kLinear if texture["linear"] else skia.FilterMode.kNearest)
    tile = skia.TileMode.kRepeat if texture["repeat"] else skia.TileMode.kClamp
    return skia.RuntimeEffectChildPtr(image.makeShader(tile, tile, sampling))


def paint_for(job: Json) -> skia.Paint:
    kind = job["sksl_kind"].title().replace("-", "")
    effect = getattr(skia.RuntimeEffect, f"MakeFor{kind}")(job["fragment"])
    textures = sorted(job["textures"], key=lambda texture: texture["index"])
    children = skia.VectorRuntimeEffectChildPtr([child(texture) for texture in textures])
    made = getattr(effect, f"make{kind}")(uniform_data(job), skia.SpanRuntimeEffectChildPtr(children))
    if made is None:
        raise RuntimeError("the uniforms or the children do not fit the effect")

    if kind == "Shader":
        # With `setShader`, a child's colours come out no greater than its alpha, which spoils a buffer's bytes.
        return skia.Paint(BlendMode=skia.BlendMode.kSrc, Shader=made)
    paint = skia.Paint(BlendMode=skia.BlendMode.kSrc)
    if kind == "ColorFilter":
        paint.setColor4f(skia.Color4f(*job["paint_color"]))
    getattr(paint, f"set{kind}")(made)
    return paint


def draw(job: Json) -> list[int]:
    width, height = job["size"]
    pixels = np.zeros((height, width, 4), np.uint8)
    with skia.Surface(pixels, **PIXELS) as canvas:
        canvas.drawPaint(paint_for(job))
    return list(pixels.tobytes())


def main() -> None:
    for request in sys.stdin:
        faulthandler.dump_traceback_later(TIME_LIMIT_SECONDS, exit=True)
        reply: Json
        try:
            reply = {"outputs": {0: draw(json.loads(request)["job"])}}
        except RuntimeError as error:
            reply = {"error": str(error)}
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
