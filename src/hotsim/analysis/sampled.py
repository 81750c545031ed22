"""Sampled odds. Runs that are in the same position move as one crowd, which the dice split.

The result is that of independent runs, and costs one run of a rule for each distinct path taken.
"""

from bisect import bisect
from collections import defaultdict
from itertools import starmap
from random import Random
from typing import Any

import numpy as np

from hotsim.analysis.branches import Explorer, Midway
from hotsim.analysis.budget import Progress, uncollected
from hotsim.analysis.cores import spread
from hotsim.analysis.tactics import Tactics
from hotsim.analysis.totals import IDLE, NOBODY, STALLED, Origin, Totals
from hotsim.core.commands import END
from hotsim.core.dice import Bands
from hotsim.core.ruleset import OUT_OF_TIME, Rules

# Play that goes on longer than this, in rounds or in moves within one, has stalled.
LONGEST = 2000
# Large batches merge more runs. Several can use several cores, and bound the memory.
BATCHES, SMALLEST_BATCH, LARGEST_BATCH = 16, 10_000, 200_000

Crowd = dict[tuple[Any, frozenset[str], Any], float]


class Splitter(Explorer):
    """Dice that share out a number of runs, and follow only the bands that get any."""

    def __init__(self, rules: Rules, seed: str) -> None:
        super().__init__(rules)
        random = Random(f"odds {seed}")
        self._uniform = random.random
        self._multinomial = np.random.default_rng(random.getrandbits(64)).multinomial
        self.rolls = 0

    def _fall(self, roll: Bands) -> Any:
        values, chances, cumulative = roll
        path, runs = self._path, int(self._weight)
        self.rolls += len(values) > 1
        if runs == 1:
            value = values[bisect(cumulative, self._uniform())]
        else:
            shares: dict[int, int] = {}
            if runs < 12:
                for _ in range(runs):
                    band = bisect(cumulative, self._uniform())
                    shares[band] = shares.get(band, 0) + 1
            else:
                drawn = self._multinomial(runs, chances).tolist()
                shares = {band: share for band, share in enumerate(drawn) if share}
            band, self._weight = shares.popitem()
            value = values[band]
            for band, share in shares.items():
                self._others.append(((*path, values[band]), share))
        self._path = (*path, value)
        return value


def sample(
    rules: Rules,
    tactics: Tactics,
    origin: Origin,
    runs: int,
    seed: int,
    progress: Progress | None = None,
) -> Totals:
    """The batches and their seeds depend only on `runs`, so any number of cores agrees."""
    size = min(max(-(-runs // BATCHES), SMALLEST_BATCH), LARGEST_BATCH)
    batches = [
        (rules, tactics, origin, min(size, runs - start), f"{seed} {start}")
        for start in range(0, runs, size)
    ]
    totals = Totals()
    if len(batches) == 1:
        totals.add(_batch(*batches[0], progress), 1 / runs)
        return totals
    counts = spread(_batch, batches) if tactics.travels else starmap(_batch, batches)
    for done, counted in enumerate(counts, 1):
        totals.add(counted, 1 / runs)
        if progress:
            progress("Sampling", done, len(batches))
    return totals


@uncollected()
def _batch(
    rules: Rules,
    tactics: Tactics,
    origin: Origin,
    runs: int,
    seed: str,
    progress: Progress | None = None,
) -> Totals:
    counts, dice = Totals(), Splitter(rules, seed)
    crowd: Crowd = {(origin.node, origin.acted, origin.memory): runs}
    last = (origin.left or LONGEST) - 1
    for round in range(last + 1):
        playing = sum(crowd.values())
        if not playing:
            break
        if progress:
            progress("Sampling", runs - int(playing), runs)
        counts.rounds += playing
        left = origin.left - round if origin.left and tactics.watches_clock else None
        crowd = _play_round(dice, tactics, crowd, round, left, counts, endless=not origin.left)
    counts.endings[last, OUT_OF_TIME if origin.left else STALLED] += sum(crowd.values())
    counts.work = dice.runs
    return counts


def _play_round(
    dice: Splitter,
    tactics: Tactics,
    crowd: Crowd,
    round: int,
    left: int | None,
    totals: Totals,
    *,
    endless: bool,
) -> Crowd:
    rules, tallies, endings = dice.rules, totals.tallies, totals.endings
    next_round: Crowd = defaultdict(int)
    opening, rolls = dict(crowd), dice.rolls
    for _ in range(LONGEST):
        moved: Crowd = defaultdict(int)
        for (node, acted, memory), runs in crowd.items():
            move, memory = tactics.move(node, acted, left, memory)
            if move == END:
                for who in rules.waiting(node, acted):
                    tallies[IDLE, who] += runs
            for after, spent, ended, share, counted in dice.branches(node, move, runs):
                for key, amount in counted:
                    tallies[key] += share * amount
                if type(after) is not Midway and (outcome := rules.outcome(after)):
                    endings[round, outcome] += share
                elif ended:
                    next_round[after, NOBODY, memory] += share
                else:
                    moved[after, acted | {spent} if spent else acted, memory] += share
        if not (crowd := moved):
            break
    if endless and dice.rolls == rolls and next_round == opening:
        # No die was rolled and nothing changed, so nothing ever will.
        crowd, next_round = next_round, {}
    endings[round, STALLED] += sum(crowd.values())
    return next_round
