"""The HTML part of a letter. It is made from the text, so the two always say the same."""

import re
from pathlib import Path

from msgspec import Struct

from judge.mail.letter import PICTURE_ID, Letter
from judge.reports.templates import templates_for

# The classic listing ends here, and what follows is written for people, so it comes first.
_FOR_PEOPLE = ("The next phase of", "The game is over", "The deadline for")
# These go below what the reader has to do.
_LONG = ("Special orders", "What happened", "The state of play")
_LABELLED = re.compile(r"([^\W\d][\w'. -]{0,30}): +(\S.*)")
_ANNOTATION = re.compile(r"  \(\* ?([^*]{1,60}?) ?\*\)$")
_WRAPPED = " " * 12


class Row(Struct):
    text: str
    # Such as the power whose order it is.
    label: str = ""
    # Such as `bounce`.
    note: str = ""
    is_item: bool = False


class Section(Struct):
    heading: str = ""
    rows: list[Row] = []


class Pages:
    def __init__(self, home: Path) -> None:
        self._templates = templates_for(home)

    def render(self, letter: Letter) -> str:
        lines = letter.text.strip().splitlines()
        header = [line.removeprefix("::").strip() for line in lines if line.startswith("::")]
        title, *lines = "\n".join(line for line in lines if not line.startswith("::")).strip().splitlines()
        turn = next((at for at, line in enumerate(lines) if line.startswith(_FOR_PEOPLE)), 0)
        return self._templates.get_template("page.html").render(
            subject=letter.subject,
            title=title.partition(".  (")[0].rstrip("."),
            picture=f"cid:{PICTURE_ID}",
            news=sorted(_sections(lines[turn:]), key=lambda section: section.heading in _LONG),
            listing=_sections(lines[:turn]),
            header=header,
        )


def _sections(lines: list[str]) -> list[Section]:
    sections = [Section()]
    for line in lines:
        rows, words = sections[-1].rows, line.strip()
        if not words:
            sections += [Section()] if rows else []
        elif line == words and line.endswith(":"):
            sections.append(Section(words[:-1]))
        elif rows and _continues(rows[-1], line):
            rows[-1].text += f" {words}"
        else:
            note = _ANNOTATION.search(words)
            words = words[: note.start()] if note else words
            label, words = labelled.groups() if (labelled := _LABELLED.fullmatch(words)) else ("", words)
            rows.append(Row(words, label, note[1] if note else "", line.startswith(" ")))
    return [section for section in sections if section.heading or section.rows]


def _continues(row: Row, line: str) -> bool:
    """Lines that were wrapped for a terminal are joined, to wrap again at the reader's width."""
    unfinished = not (row.is_item or row.label or row.text.endswith((".", "!", "?")))
    return line.startswith(_WRAPPED) or (unfinished and not line.startswith(" "))
