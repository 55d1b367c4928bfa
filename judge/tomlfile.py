"""Reads hand-edited TOML into typed records, with errors that name the key."""

import re
import tomllib
from typing import Any, TypeVar

import msgspec

from judge.errors import Refusal

Record = TypeVar("Record")


def parse(text: str, source: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"{source} is not valid TOML: {error}.{_likely_cause(text, str(error))}") from None


def convert(table: object, shape: type[Record], source: str) -> Record:
    try:
        return msgspec.convert(table, shape)
    except msgspec.ValidationError as error:
        message = str(error).replace("Object contains unknown field", "there is no key")
        message = message.replace("Object missing required field", "it lacks the key")
        raise Refusal(f"{source}: {message.replace(' - at `$.', ' in `')}.") from None


def _likely_cause(text: str, error: str) -> str:
    place = re.search(r"at line (\d+)", error)
    line = text.split("\n")[int(place[1]) - 1] if place else ""
    if re.search("[\u2018\u2019\u201c\u201d]", line):
        return ' That line has curly quotes: use straight ones (").'
    if re.search("[\u00a0\u200b\ufeff]", line):
        return " That line has a non-breaking or invisible space: type it again."
    return ' Each setting reads key = value, with text in "quotes".'
