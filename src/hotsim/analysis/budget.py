"""Limits on analysis. Time is counted in work and not in seconds, so that any machine agrees."""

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
# Less work than this cannot fill the memory.
WATCHED = 50_000
# Bytes for the program and its first work, and the share of the rest that is left for solving.
PROGRAM, SOLVING = 120e6, 0.15


class Budget:
    """`memory` is in GB."""

    def __init__(self, units: int, progress: Progress | None = None, memory: float = 1) -> None:
        self.units = units
        self.progress = progress or (lambda doing, done, total: None)
        self._room, self._ceiling = (memory * 1e9 - PROGRAM) * (1 - SOLVING), 0.0

    def check(self, used: int) -> None:
        """Positions differ too much in size for a count of them to bound the memory."""
        if used > self.units:
            raise too_large()
        if used > WATCHED:
            from psutil import Process

            size = Process().memory_info().rss
            self._ceiling = self._ceiling or size + self._room
            if size > self._ceiling:
                raise too_large()

    def spend(self, doing: str, used: int, done: int = 1, waiting: int = 0) -> None:
        """`used` is the running total, for `done` positions.

        Those already `waiting` will cost at least half as much each, so a job that cannot fit is
        stopped long before it has spent everything.
        """
        # The first few positions are a poor guide to the cost of the rest.
        counted = max(done, min(1000, 1 + self.units // 20))
        if used + used * waiting // (2 * counted) > self.units:
            raise too_large()
        self.check(used)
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
