"""Limits on analysis, counted in work and not in seconds, so that any machine agrees."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from hotsim.core.errors import TooLargeError

# Told what is going on, how much is done, and out of how much if that is known.
Progress = Callable[[str, int, int | None], None]

# A unit is one run of a rule, or one position stored.
QUICK = 6000
PATIENT = 60_000
UTMOST = 4_000_000  # for each GB


class Budget:
    def __init__(self, units: int, progress: Progress | None = None) -> None:
        self.units = units
        self.progress = progress or (lambda doing, done, total: None)

    def spend(self, doing: str, used: int, done: int = 1, waiting: int = 0) -> None:
        """`used` is the running total, for `done` positions.

        Those already `waiting` will cost at least half as much each, so a job that cannot fit is
        stopped long before it has spent everything.
        """
        if used + used * waiting // (2 * max(done, 1000)) > self.units:
            raise too_large()
        self.progress(doing, used, None)


def too_large() -> TooLargeError:
    return TooLargeError(
        "This scene is too large to solve exactly. Fewer rounds, characters or things to choose "
        "between would fit, or it may with more --memory. Or sample it with --runs, under "
        "sensible tactics or a plan."
    )


@contextmanager
def uncollected() -> Iterator[None]:
    """Analysis keeps millions of tuples and no cycles. Searching them would take half its time."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()
