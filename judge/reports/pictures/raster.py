"""Turns SVG into a PNG that is small enough to mail."""

import re
from importlib.resources import files
from io import BytesIO

import resvg_py
from PIL import Image, ImageColor

COLOURS = 128
MAIL_BYTES = 200_000


def as_png(svg: str) -> bytes:
    # Without a font resvg leaves the text out, and says nothing.
    font = files("font_roboto") / "files" / "Roboto-Medium.ttf"
    full = resvg_py.svg_to_bytes(svg_string=svg, font_files=[str(font)], skip_system_fonts=True)
    image = Image.open(BytesIO(full)).convert("RGB")
    png = _encode(image.quantize(COLOURS, Image.Quantize.FASTOCTREE))
    named = sorted(set(re.findall(r'"(#[0-9a-f]{6}|#[0-9a-f]{3})"', svg)))
    if len(png) < MAIL_BYTES or not 0 < len(named) <= COLOURS:
        return png
    # A large map gives up the shades that smooth its lines. A smaller octree would merge the powers' tints instead.
    palette = Image.new("P", (1, 1))
    palette.putpalette([level for colour in named for level in ImageColor.getrgb(colour)])
    return _encode(image.quantize(palette=palette, dither=Image.Dither.NONE))


def _encode(image: Image.Image) -> bytes:
    png = BytesIO()
    image.save(png, "PNG")
    return png.getvalue()
