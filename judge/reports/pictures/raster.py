"""Turns SVG into a PNG that is small enough to mail."""

import math
import re
from io import BytesIO

import resvg_py
from PIL import Image, ImageColor

from judge.reports.pictures.areas import AREAS, painted
from judge.reports.pictures.lettering import outlined

# A larger picture is shrunk, since time and bytes go by the pixel, but not so far that its labels blur.
WANTED_PIXELS, LEAST_SCALE = 1_600_000, 0.68
# Past this many bytes, it is worth the time to compress harder.
WANTED_SIZE = 200_000
# For the soft edges of lines and letters.
_SOFT = ("#fff", "#8a877e", "#c4c0b2", "#9dbfd7", "#000")


def as_png(svg: str) -> bytes:
    width, height = map(int, re.findall(r'viewBox="0 0 (\d+) (\d+)"', svg)[0])
    shrink = min(1, max(LEAST_SCALE, math.sqrt(WANTED_PIXELS / (width * height))))
    rest = outlined(AREAS.sub("", svg))
    over = Image.open(BytesIO(resvg_py.svg_to_bytes(rest, width=round(width * shrink), skip_system_fonts=True)))
    image = painted("".join(AREAS.findall(svg)), over.size, over.width / width)
    image.paste(over, mask=over)
    image = image.quantize(palette=_palette(svg), dither=Image.Dither.NONE)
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
