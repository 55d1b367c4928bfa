"""Paints a picture's land and sea with Pillow. resvg takes a second over the coastlines of a large map."""

import re
from itertools import chain

from PIL import Image, ImageDraw

from judge.reports.pictures.ground import HATCHED, HATCHING, IMPASSABLE

# As ground.terrain writes them.
AREAS = re.compile('<g id="areas">(.*?)</g>')
_AREA = re.compile('<path d="([^"]+)" fill="([^"]+)" stroke="([^"]+)" stroke-width="([^"]+)"/>')
# Pillow's edges are hard, so they are painted this many times too large and then shrunk.
_FINER = 2

Ring = list[tuple[int, int]]


def painted(areas: str, size: tuple[int, int], scale: float) -> Image.Image:
    image = Image.new("RGB", (size[0] * _FINER, size[1] * _FINER), "#fff")
    pen, scale = ImageDraw.Draw(image), scale * _FINER
    for path, fill, stroke, width in _AREA.findall(areas):
        rings = [_ring(line, scale) for line in path[1:-1].split("ZM")]
        if len(rings) == 1 and fill != HATCHED:
            pen.polygon(rings[0], fill)
        else:
            corner, mask = _mask(rings)
            image.paste(_hatching(mask.size) if fill == HATCHED else fill, corner, mask)
        for ring in rings:
            pen.line([*ring, ring[0]], stroke, max(1, round(float(width) * scale)))
    return image.reduce(_FINER)


def _ring(line: str, scale: float) -> Ring:
    numbers = [int(float(number) * scale) for number in line.replace(",", " ").split()]
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _mask(rings: list[Ring]) -> tuple[tuple[int, int], Image.Image]:
    """A ring inside another is a hole."""
    across, down = zip(*chain(*rings), strict=True)
    left, top = min(across), min(down)
    mask = Image.new("1", (max(across) - left + 1, max(down) - top + 1))
    pen = ImageDraw.Draw(mask)
    for ring in sorted(rings, key=lambda ring: min(ring)[0] - max(ring)[0]):
        moved = [(x - left, y - top) for x, y in ring]
        samples = moved[:: 1 + len(moved) // 8]
        pen.polygon(moved, 0 if all(map(mask.getpixel, samples)) else 1)
    return (left, top), mask


def _hatching(size: tuple[int, int]) -> Image.Image:
    image = Image.new("RGB", size, IMPASSABLE)
    pen = ImageDraw.Draw(image)
    for x in range(0, sum(size), 6 * _FINER):
        pen.line([(x, 0), (x - size[1], size[1])], HATCHING, _FINER)
    return image
