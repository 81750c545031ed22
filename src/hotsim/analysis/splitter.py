"""Dice that share out a crowd of runs among the results of a roll, as evenly as can be."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Hashable
from functools import reduce
from itertools import product
from random import Random
from typing import Any

from hotsim.analysis.branches import Explorer
from hotsim.core.dice import Bands
from hotsim.core.ruleset import Rules

# The runs that are in one position, each as the number of its group.
Runs = list[int]
# Continued fractions of 1s and 2s, like the golden ratio, spread most evenly round a circle.
STEPS = [reduce(lambda x, n: 1 / (n + x), terms, 0.618034) for terms in product((1, 2), repeat=8)]


class Dial:
    """Numbers from 0 to 1 for one roll. Each alone is fair, and a group's are evenly spread."""

    __slots__ = ("across", "along", "first", "points")

    def __init__(self, random: Random) -> None:
        # With the same steps on every dial, a run that was lucky on one would be on the next.
        self.across, self.along = STEPS[random.getrandbits(8)], STEPS[random.getrandbits(8)]
        self.first = random.random()
        self.points: dict[int, float] = {}

    def turn(self, group: int) -> float:
        if (point := self.points.get(group)) is None:
            point = self.first = (self.first + self.across) % 1
        self.points[group] = (point + self.along) % 1
        return point


class Splitter(Explorer):
    """Follows only the bands that get a run. The weight of a branch is its `Runs`."""

    def __init__(self, rules: Rules, seed: str) -> None:
        super().__init__(rules)
        random = Random(f"odds {seed}")
        self._dials: dict[Hashable, Dial] = defaultdict(lambda: Dial(random))
        self.rolls = 0

    def next_move(self) -> None:
        """A run's rolls would be related if it ever met one dial twice."""
        self._dials.clear()

    def _fall(self, roll: Bands) -> Any:
        values, _, cumulative = roll
        path, runs, band = self._path, self._weight, 0
        if len(values) > 1:
            self.rolls += 1
            dial = self._dials[self._command, len(path), cumulative]
            if len(runs) == 1:
                band = bisect(cumulative, dial.turn(runs[0]))
            else:
                shares: dict[int, Runs] = defaultdict(list)
                for group in runs:
                    shares[bisect(cumulative, dial.turn(group))].append(group)
                band, self._weight = shares.popitem()
                for other, share in shares.items():
                    self._others.append(((*path, values[other]), share))
        self._path = (*path, values[band])
        return values[band]
