"""A line on standard error that shows long work going on."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from hotsim.core.text import progress_in_words

WIDTH = 70


@contextmanager
def progress_line() -> Iterator[Callable[[str, int, int | None], None]]:
    due, shown = monotonic() + 0.7, False

    def show(doing: str, done: int, total: int | None) -> None:
        nonlocal due, shown
        if monotonic() >= due and sys.stderr.isatty():
            due, shown = monotonic() + 0.1, True
            line = progress_in_words(doing, done, total)
            print(f"\r{line} (Ctrl-C stops)".ljust(WIDTH), end="", file=sys.stderr)

    try:
        yield show
    finally:
        if shown:
            print("\r".ljust(WIDTH), end="\r", file=sys.stderr)
