"""Turns SVG into a PNG that is small enough to mail."""

import re
from importlib.resources import files
from io import BytesIO

import resvg_py
from PIL import Image, ImageColor

# Past this many bytes, it is worth the time to compress harder.
WANTED_SIZE = 200_000
# For the soft edges of lines and letters.
_SOFT = ("#fff", "#8a877e", "#c4c0b2", "#9dbfd7", "#000")


def as_png(svg: str) -> bytes:
    # Without a font resvg leaves the text out, and says nothing.
    font = files("font_roboto") / "files" / "Roboto-Medium.ttf"
    full = resvg_py.svg_to_bytes(svg_string=svg, font_files=[str(font)], skip_system_fonts=True)
    image = Image.open(BytesIO(full)).convert("RGB").quantize(palette=_palette(svg), dither=Image.Dither.NONE)
    png = _compressed(image, 6)
    return png if len(png) < WANTED_SIZE else _compressed(image, 9)


def _palette(svg: str) -> Image.Image:
    """The picture's own colours. A quantizer left to choose would shift or merge those of small powers."""
    used = re.findall('"(#(?:[0-9a-f]{3}){1,2})"', svg)
    colours = list(dict.fromkeys(ImageColor.getrgb(colour) for colour in (*_SOFT, *used)))[:256]
    palette = Image.new("P", (1, 1))
    palette.putpalette([part for colour in colours for part in colour])
    return palette


def _compressed(image: Image.Image, level: int) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=level)
    return file.getvalue()
