"""Turns SVG into a PNG that is small enough to mail."""

from importlib.resources import files
from io import BytesIO

import resvg_py
from PIL import Image

COLOURS = 128


def as_png(svg: str) -> bytes:
    # Without a font resvg leaves the text out, and says nothing.
    font = files("font_roboto") / "files" / "Roboto-Medium.ttf"
    full = resvg_py.svg_to_bytes(svg_string=svg, font_files=[str(font)], skip_system_fonts=True)
    small = BytesIO()
    Image.open(BytesIO(full)).convert("RGB").quantize(COLOURS, Image.Quantize.FASTOCTREE).save(small, "PNG")
    return small.getvalue()
