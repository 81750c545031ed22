"""Sampled odds, and how sure they are."""

from collections import Counter
from dataclasses import replace
from itertools import starmap
from math import ceil
from statistics import variance

from hotsim.analysis.budget import Progress
from hotsim.analysis.cores import spread
from hotsim.analysis.crowds import play_out
from hotsim.analysis.tactics import Partial, Tactics
from hotsim.analysis.totals import Origin, Totals, margin
from hotsim.core.ruleset import Rules

# Luck is evened out within a group, and the differences between groups show how much is left.
GROUP = 250
FEWEST_GROUPS = 10
# More groups cost a traced sample little, as they use what it has learned. So it can look sooner.
FEWEST_TRACED = 6
MARGIN = 0.01
# The variance of a count that is rounded up or down at random, on average.
ROUNDING = 1 / 6
# Large batches merge more runs. Several can use several cores, and bound the memory.
BATCHES, SMALLEST_BATCH, LARGEST_BATCH = 16, 10_000, 200_000
# Fewer runs than this would not repay tracing the rules.
TRACED = 600


class Sample:
    """Plays of one scene, to which more can be added."""

    def __init__(
        self, rules: Rules, tactics: Tactics, origin: Origin, seed: int, group: int = GROUP
    ) -> None:
        self._scene, self._seed, self._travels = (rules, tactics, origin), seed, tactics.travels
        self._group, self._traceable = group, rules.traceable
        self._counts = Totals()
        self._won: Counter[int] = Counter()
        self._clean: Counter[int] = Counter()
        self.runs = 0

    def add(self, runs: int, progress: Progress | None = None) -> None:
        """The batches and their seeds depend only on `runs`, so any number of cores agrees."""
        size = min(max(-(-runs // BATCHES), SMALLEST_BATCH), LARGEST_BATCH)
        numbers = range(self.runs, self.runs + runs)
        batches = [
            (*self._scene, numbers[start : start + size], self._group, self._seed)
            for start in range(0, runs, size)
        ]
        if alone := len(batches) == 1:
            results = iter([_batch(*batches[0], progress)])
        else:
            results = spread(_batch, batches) if self._travels else starmap(_batch, batches)
        for done, (counts, won, clean) in enumerate(results, 1):
            self._counts.add(counts, 1)
            self._won.update(won)
            self._clean.update(clean)
            if progress and not alone:
                progress("Sampling", done, len(batches))
        self.runs += runs

    def begin(self, progress: Progress | None = None) -> None:
        self.add((FEWEST_TRACED if self._traceable else FEWEST_GROUPS) * GROUP, progress)

    def finish(self, progress: Progress | None = None) -> Totals:
        """Add to what was begun, until the margin is 1 point."""
        while (wide := self.margin / MARGIN) > 1:
            groups = self.runs // GROUP
            # So few groups may overstate what is needed, so it is approached in stages.
            more = min(ceil(groups * wide**2) - groups, max(4, groups // 2))
            self.add(max(more, ceil(TRACED / GROUP) * self._traceable) * GROUP, progress)
        # It stops when the groups agree, so what they show then is too flattering to report.
        return replace(self.totals, margin=MARGIN)

    @property
    def totals(self) -> Totals:
        totals = Totals(runs=self.runs)
        totals.add(self._counts, 1 / self.runs)
        return totals

    @property
    def margin(self) -> float:
        """Of `success` or `clean`, whichever is wider. It is known once it has begun."""
        margins, groups = [], self.runs // GROUP
        for counted in (self._won, self._clean):
            chance = counted.total() / self.runs
            # Groups can agree by luck, and by rounding to whole runs. So they count as three fewer,
            # and are never trusted to agree better than rounding would let them.
            between = max(variance(counted[group] for group in range(groups)), ROUNDING)
            worth = chance * (1 - chance) * GROUP**2 * (groups - 3) / between
            margins.append(margin(chance, worth or self.runs))
        return max(margins)


def _batch(
    rules: Rules,
    tactics: Tactics,
    origin: Origin,
    numbers: range,
    group: int,
    seed: int,
    progress: Progress | None = None,
) -> tuple[Totals, Counter[int], Counter[int]]:
    groups = [number // group for number in numbers]
    dice = f"{seed} {numbers[0]}"
    if rules.traceable and isinstance(tactics, Partial) and len(numbers) >= TRACED:
        from hotsim.analysis.traced.marching import march

        return march(tactics, origin, groups, dice, progress)
    return play_out(rules, tactics, origin, groups, dice, progress)


def sample(
    rules: Rules,
    tactics: Tactics,
    origin: Origin,
    runs: int,
    seed: int,
    progress: Progress | None = None,
) -> Totals:
    """With no margin to measure they are all one group, in which most luck cancels."""
    plays = Sample(rules, tactics, origin, seed, group=runs)
    plays.add(runs, progress)
    return plays.totals
