"""Dice that share out a crowd of runs among the results of a roll, as evenly as can be."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Hashable
from random import Random
from typing import Any

from hotsim.analysis.branches import Explorer
from hotsim.core.dice import Bands
from hotsim.core.ruleset import Rules

# The runs that are in one position, each as the number of its group.
Runs = list[int]
# Steps of these sizes spread most evenly round a circle, and never fall in with each other.
GOLDEN, SILVER = 5**0.5 / 2 - 0.5, 2**0.5 - 1
FIRST = -1


class Splitter(Explorer):
    """Follows only the bands that get a run. The weight of a branch is its `Runs`.

    A roll is read off a dial that starts anywhere and turns a fixed step for each run. So every run
    meets fair dice, but each result gets very nearly its share of a group, and most luck cancels.
    """

    def __init__(self, rules: Rules, seed: str) -> None:
        super().__init__(rules)
        self._uniform = Random(f"odds {seed}").random
        self._dials: dict[Hashable, dict[int, float]] = {}
        self.rolls = 0

    def next_move(self) -> None:
        """A run's rolls would be related if it ever met one dial twice."""
        self._dials.clear()

    def _fall(self, roll: Bands) -> Any:
        values, _, cumulative = roll
        path, band = self._path, 0
        if len(values) > 1:
            self.rolls += 1
            if (dials := self._dials.get(key := (self._command, len(path), cumulative))) is None:
                dials = self._dials[key] = {FIRST: self._uniform()}
            shares: dict[int, Runs] = defaultdict(list)
            for group in self._weight:
                if (point := dials.get(group)) is None:
                    point = dials[FIRST] = (dials[FIRST] + SILVER) % 1
                dials[group] = (point + GOLDEN) % 1
                shares[bisect(cumulative, point)].append(group)
            band, self._weight = shares.popitem()
            for other, runs in shares.items():
                self._others.append(((*path, values[other]), runs))
        self._path = (*path, values[band])
        return values[band]
