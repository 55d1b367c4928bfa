"""Turns an SVG's text into outlines. resvg would spend longer on shaping each label than on the whole map."""

import re
from functools import cache, lru_cache
from html import unescape
from importlib.resources import files
from io import BytesIO

from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

# As svg.text writes it.
_TEXT = re.compile(r'<text x="([^"]*)" y="([^"]*)" font-size="([^"]*)"([^>]*)>([^<]*)</text>')


def outlined(svg: str) -> str:
    return _TEXT.sub(_outline, svg)


def _outline(text: re.Match[str]) -> str:
    x, y, size = map(float, text.group(1, 2, 3))
    scale, (path, width) = size / _font()["head"].unitsPerEm, _line(unescape(text[5]))
    left = x if 'text-anchor="start"' in text[4] else x - width * scale / 2
    return (
        f'<path d="{path}" transform="matrix({scale} 0 0 {-scale} {left:.1f} {y:.1f})" fill-rule="nonzero"{text[4]}/>'
    )


@lru_cache(maxsize=2048)
def _line(words: str) -> tuple[str, int]:
    pen, width = SVGPathPen(None), 0
    for outline, advance in map(_glyph, words):
        outline.replay(TransformPen(pen, (1, 0, 0, 1, width, 0)))
        width += advance
    return pen.getCommands(), width


@lru_cache(maxsize=1024)
def _glyph(letter: str) -> tuple[DecomposingRecordingPen, int]:
    glyphs = _font().getGlyphSet()
    outline, glyph = DecomposingRecordingPen(glyphs), glyphs[_font().getBestCmap().get(ord(letter), ".notdef")]
    glyph.draw(outline)
    return outline, glyph.width


@cache
def _font() -> TTFont:
    return TTFont(BytesIO((files("font_roboto") / "files" / "Roboto-Medium.ttf").read_bytes()), lazy=True)
