"""Loads mail_templates/, and keeps them compiled between runs, as compiling is much of what `judge deliver` costs."""

from collections.abc import MutableMapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from jinja2 import BytecodeCache, Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket

from judge.resources import search_path


def templates_for(home: Path) -> Environment:
    return _Templates(
        loader=FileSystemLoader(search_path("mail_templates", home), encoding="utf-8-sig"),
        # The rest are plain text, with nothing to escape. Users' words are only ever values.
        autoescape=lambda name: bool(name and name.endswith(".html")),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        bytecode_cache=_cache(),
    )


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Ours are set before any template loads, and the library's ChainMap costs a tenth of a phase's time."""
        return {**self.globals, **(d or {})}


class _Forgiving(FileSystemBytecodeCache):
    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):  # A full disk must not fail a report.
            super().dump_bytecode(bucket)


def _cache() -> BytecodeCache | None:
    """In the user's own temporary folder, keyed by each template's path and content."""
    with suppress(OSError, RuntimeError):
        return _Forgiving(pattern="judge-%s.cache")
    return None
