"""Where analysis starts, and what it adds up on the way."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple

from hotsim.analysis.branches import Node
from hotsim.core.ruleset import Outcome

STALLED = Outcome(False, False, "the party ran out of things to try")
IDLE = "idle"
NOBODY: frozenset[str] = frozenset()


class Origin(NamedTuple):
    """`left` is the rounds to go, this one included, or None with no limit."""

    node: Node
    acted: frozenset[str]
    left: int | None
    memory: Hashable


@dataclass
class Totals:
    """Chances and averages for a whole scene. `endings` is keyed by round, from 0, and outcome."""

    endings: dict[tuple[int, Outcome], float] = field(default_factory=lambda: defaultdict(float))
    tallies: dict[tuple[str, str], float] = field(default_factory=lambda: defaultdict(float))
    rounds: float = 0.0
    runs: int = 0  # 0 if exact
    margin: float = 1.0  # what the sample was grown to reach
    work: int = 0  # the runs of a rule that a sample took

    def add(self, other: "Totals", share: float) -> None:
        self.work += other.work
        self.rounds += other.rounds * share
        for ending, amount in other.endings.items():
            self.endings[ending] += amount * share
        for key, amount in other.tallies.items():
            self.tallies[key] += amount * share

    @property
    def success(self) -> float:
        return min(1.0, sum((p for (_, ending), p in self.endings.items() if ending.won), 0.0))

    @property
    def clean(self) -> float:
        return min(1.0, sum((p for (_, ending), p in self.endings.items() if ending.clean), 0.0))


def margin(chance: float, runs: float) -> float:
    """The longer arm of Wilson's 95% interval, which is honest at 0% and 100% too."""
    if not runs:
        return 0.0
    z = 1.959964
    centre = (chance + z * z / (2 * runs)) / (1 + z * z / runs)
    half = z * sqrt(chance * (1 - chance) / runs + (z / (2 * runs)) ** 2) / (1 + z * z / runs)
    return abs(centre - chance) + half
