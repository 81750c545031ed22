"""A roll as a few forks, each between its lower results and its higher."""

from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from hotsim.core.dice import Bands


class Fork(NamedTuple):
    """Each side is another fork, or a result. `place` tells it from the roll's other forks."""

    place: int
    chance_of_low: float
    low: Any
    high: Any


@lru_cache(maxsize=20_000)
def forks(roll: Bands) -> Any:
    """Each is as near even as can be, so that a run passes few of them."""
    ends = [0.0, *accumulate(roll.chances)]

    def fork(first: int, stop: int, place: int) -> Any:
        if stop - first == 1 or ends[stop] == ends[first]:
            return roll.values[first]
        half = (ends[first] + ends[stop]) / 2
        cut = min(range(first + 1, stop), key=lambda cut: abs(ends[cut] - half))
        chance = (ends[cut] - ends[first]) / (ends[stop] - ends[first])
        return Fork(place, chance, fork(first, cut, 2 * place), fork(cut, stop, 2 * place + 1))

    return fork(0, len(roll.values), 1)
