"""Keeps compiled templates between runs, since compiling them is much of what one `judge deliver` costs."""

from contextlib import suppress

from jinja2 import BytecodeCache, FileSystemBytecodeCache
from jinja2.bccache import Bucket


class _Forgiving(FileSystemBytecodeCache):
    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):  # A full disk must not fail a report.
            super().dump_bytecode(bucket)


def template_cache() -> BytecodeCache | None:
    """In the user's own temporary folder, keyed by each template's path and content."""
    with suppress(OSError, RuntimeError):
        return _Forgiving(pattern="judge-%s.cache")
    return None
