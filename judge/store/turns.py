"""Lets the threads of one process write in turn."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock


class Turns:
    """SQLite's own waiting is by sleeps and retries, so a thread that writes again and again starves the others."""

    def __init__(self) -> None:
        self._next, self._writing = Lock(), Lock()

    @contextmanager
    def take(self) -> Iterator[None]:
        # Whoever waits holds `_next`, so the thread that has just written cannot go straight back in.
        with self._next:
            self._writing.acquire()
        try:
            yield
        finally:
            self._writing.release()
