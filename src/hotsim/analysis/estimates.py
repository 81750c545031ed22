"""The chance of `success` under sensible tactics, for many scenes of about one size."""

from math import sqrt
from typing import NamedTuple

from hotsim.analysis.budget import Budget
from hotsim.analysis.chain import Chain
from hotsim.analysis.exact import Solver
from hotsim.analysis.graph import Graph
from hotsim.analysis.odds import origin_of
from hotsim.analysis.sampled import sample
from hotsim.analysis.tactics import Competent
from hotsim.core.errors import TooLargeError

# Past this, a sample is much the cheaper.
UNITS = 3000
# Independent runs that one of ours is worth. Samples this small cannot measure it, and it is
# seldom much less.
WORTH = 2.5


class Reading(NamedTuple):
    """A chance of success, exact if `runs` is 0."""

    chance: float
    runs: int

    @property
    def error(self) -> float:
        spread = max(self.chance * (1 - self.chance), 0.02)
        return sqrt(spread / (WORTH * self.runs)) if self.runs else 0.0


class Estimator:
    def __init__(self, seed: int) -> None:
        self._seed, self._too_large = seed, False
        # The rules run so far, which is a measure of the time taken.
        self.work = 0

    def read(self, tactics: Competent, runs: int, had: Reading | None = None) -> Reading:
        """Exact if that is about as cheap, or else from `runs` in all, with those it `had`."""
        rules = tactics.rules
        origin = origin_of(rules, None)._replace(memory=tactics.first_memory)
        if not self._too_large:
            graph = Graph(rules)
            try:
                chain = Chain(graph, tactics, origin, Budget(UNITS))
                return Reading(Solver(chain).totals().success, 0)
            except TooLargeError:
                self._too_large = True
            finally:
                self.work += graph.explorer.runs
        self._seed += 1
        chance, before = had or (0.0, 0)
        totals = sample(rules, tactics, origin, runs - before, self._seed)
        self.work += totals.work
        return Reading((chance * before + totals.success * totals.runs) / runs, runs)
