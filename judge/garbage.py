"""Python's collector, set for a program that makes many objects and little cyclic garbage."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_NEW_OBJECTS_TO_A_COLLECTION = 5_000


@contextmanager
def loading() -> Iterator[None]:
    """What is made in here lasts as long as the process, so no collection need look at it, now or later."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(_NEW_OBJECTS_TO_A_COLLECTION)
        gc.enable()
