"""Sampled odds. Runs that are in the same position move as one crowd, which the dice split.

The result is that of independent runs, and costs one run of a rule for each distinct path taken.
"""

from bisect import bisect
from collections import defaultdict
from random import Random
from typing import Any

import numpy as np

from hotsim.analysis.branches import Explorer, Midway
from hotsim.analysis.budget import Progress
from hotsim.analysis.tactics import Tactics
from hotsim.analysis.totals import IDLE, STALLED, Origin, Totals
from hotsim.core.commands import END
from hotsim.core.dice import Bands
from hotsim.core.ruleset import OUT_OF_TIME, Rules

NOBODY: frozenset[str] = frozenset()
# Play that goes on longer than this, in rounds or in moves within one, has stalled.
LONGEST = 2000
# Runs are played in batches, which bounds the memory.
BATCH = 200_000

Crowd = dict[tuple[Any, frozenset[str], Any], float]


class Splitter(Explorer):
    """Dice that share out a number of runs, and follow only the bands that get any."""

    def __init__(self, rules: Rules, seed: int) -> None:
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
    rules: Rules, tactics: Tactics, origin: Origin, runs: int, seed: int, progress: Progress
) -> Totals:
    totals, dice = Totals(), Splitter(rules, seed)
    for done in range(0, runs, BATCH):
        crowd: Crowd = {(origin.node, origin.acted, origin.memory): min(BATCH, runs - done)}
        last = (origin.left or LONGEST) - 1
        for round in range(last + 1):
            playing = sum(crowd.values())
            progress("Sampling", min(done + BATCH, runs) - int(playing), runs)
            totals.rounds += playing
            left = origin.left - round if origin.left and tactics.watches_clock else None
            crowd = _play_round(dice, tactics, crowd, round, left, totals, endless=not origin.left)
            if not crowd:
                break
        totals.endings[last, OUT_OF_TIME if origin.left else STALLED] += sum(crowd.values())
    totals.rounds /= runs
    for key in totals.tallies:
        totals.tallies[key] /= runs
    for ending in totals.endings:
        totals.endings[ending] /= runs
    return totals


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
