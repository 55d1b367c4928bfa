"""HTML mail as the text that its writer saw, with quotations marked by `>`."""

import re

import lxml.etree
import lxml.html
from inscriptis.css_profiles import CSS_PROFILES
from inscriptis.html_engine import Inscriptis
from inscriptis.model.config import ParserConfig

# Private-use characters carry the edges of a quotation through the layout.
_OPEN, _CLOSE = "\ue000", "\ue001"
_QUOTE_CLASSES = ("yahoo_quoted", "protonmail_quote")
_WINGDINGS_ARROWS = str.maketrans(dict.fromkeys("\u00e0\u00e8\uf0e0\uf0e8", "->"))


def html_to_text(markup: str) -> str:
    markup = re.sub(f"[{_OPEN}{_CLOSE}\x00-\x08\x0b\x0c\x0e-\x1f]", "", markup)
    try:
        root = lxml.html.document_fromstring(markup.encode(), parser=lxml.html.HTMLParser(encoding="utf-8"))
    except lxml.etree.ParserError:  # There is nothing in it.
        return ""
    for element in list(root.iter(lxml.etree.Element)):
        style = element.get("style", "").lower()
        if element.text and "wingdings" in style + element.get("face", "").lower():
            element.text = element.text.translate(_WINGDINGS_ARROWS)
        # Only these styles change what is read; a huge margin would have the layout pad without end.
        element.set("style", ";".join(re.findall(r"(?:display|white-space)\s*:\s*[a-z-]+", style)))
        if element.tag in ("table", "tr", "td", "th"):  # Laying out columns would mix their lines.
            element.tag = "span" if element.tag in ("td", "th") and not _has_blocks(element) else "div"
            element.tail = f" {element.tail or ''}"
        if _is_quotation(element):
            _mark(element)
    text: str = Inscriptis(root, ParserConfig(css=CSS_PROFILES["strict"])).get_text()
    return _quoted(text)


def _has_blocks(element: lxml.html.HtmlElement) -> bool:
    return any(child.tag in ("div", "p", "br", "table") for child in element)


def _is_quotation(element: lxml.html.HtmlElement) -> bool:
    return element.tag == "blockquote" or any(name in element.get("class", "") for name in _QUOTE_CLASSES)


def _mark(element: lxml.html.HtmlElement) -> None:
    opening, closing = lxml.html.Element("div"), lxml.html.Element("div")
    opening.text, closing.text = _OPEN, _CLOSE
    opening.tail, element.text = element.text, None
    element.insert(0, opening)
    element.append(closing)


def _quoted(text: str) -> str:
    lines, depth = [], 0
    for line in text.split("\n"):
        if _OPEN in line or _CLOSE in line:
            depth += line.count(_OPEN) - line.count(_CLOSE)
        else:
            lines.append(f"{'>' * depth} {line.strip()}" if depth > 0 else line)
    return "\n".join(lines)
