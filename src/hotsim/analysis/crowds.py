"""Playing many runs at once. Those in the same position move as one crowd, which the dice split.

That costs one run of a rule for each distinct path taken.
"""

from collections import defaultdict
from typing import Any

from hotsim.analysis.branches import Midway
from hotsim.analysis.budget import Progress, uncollected
from hotsim.analysis.splitter import Runs, Splitter
from hotsim.analysis.tactics import Tactics
from hotsim.analysis.totals import IDLE, NOBODY, STALLED, Origin, Totals
from hotsim.core.commands import END
from hotsim.core.ruleset import OUT_OF_TIME, Outcome, Rules

# Play that goes on longer than this, in rounds or in moves within one, has stalled.
LONGEST = 2000

Crowd = dict[tuple[Any, frozenset[str], Any], Runs]


@uncollected()
def play_out(
    rules: Rules,
    tactics: Tactics,
    origin: Origin,
    runs: Runs,
    seed: str,
    progress: Progress | None = None,
) -> tuple[Totals, Runs, Runs]:
    """What was counted, the runs that were won, and those that were clean."""
    batch = _Batch(Splitter(rules, seed), tactics)
    batch.play(origin, runs, progress)
    won: Runs = []
    clean: Runs = []
    for (round, outcome), ended in batch.endings.items():
        batch.counts.endings[round, outcome] = len(ended)
        won += ended * outcome.won
        clean += ended * outcome.clean
    batch.counts.work = batch.dice.runs
    return batch.counts, won, clean


class _Batch:
    def __init__(self, dice: Splitter, tactics: Tactics) -> None:
        self.dice, self.tactics, self.counts = dice, tactics, Totals()
        self.endings: dict[tuple[int, Outcome], Runs] = defaultdict(list)

    def play(self, origin: Origin, runs: Runs, progress: Progress | None) -> None:
        crowd: Crowd = {(origin.node, origin.acted, origin.memory): runs}
        for round in range(origin.left or LONGEST):
            playing, rolls = sum(map(len, crowd.values())), self.dice.rolls
            if not playing:
                break
            if progress:
                progress("Sampling", len(runs) - playing, len(runs))
            self.counts.rounds += playing
            left = origin.left - round if origin.left and self.tactics.watches_clock else None
            opening, crowd = crowd, self._round(crowd, round, left)
            if not origin.left and self.dice.rolls == rolls and crowd == opening:
                break  # No die was rolled and nothing changed, so nothing ever will.
        self._end(crowd, round, OUT_OF_TIME if origin.left else STALLED)

    def _round(self, crowd: Crowd, round: int, left: int | None) -> Crowd:
        dice, rules, tallies = self.dice, self.dice.rules, self.counts.tallies
        choose, branches, outcome_of = self.tactics.move, dice.branches, rules.outcome
        next_round: Crowd = defaultdict(list)
        moved: Crowd = defaultdict(list)
        for _ in range(LONGEST):
            asked: Crowd = defaultdict(list)
            dice.next_move()
            for (node, acted, memory), runs in crowd.items():
                move, memory = choose(node, acted, left, memory)
                if move == END:
                    for who in rules.waiting(node, acted):
                        tallies[IDLE, who] += len(runs)
                for after, spent, ended, share, counted in branches(node, move, runs):
                    for key, amount in counted:
                        tallies[key] += len(share) * amount
                    if not (midway := type(after) is Midway) and (outcome := outcome_of(after)):
                        self.endings[round, outcome].extend(share)
                    elif ended:
                        next_round[after, NOBODY, memory].extend(share)
                    elif midway:
                        asked[after, acted | {spent} if spent else acted, memory].extend(share)
                    else:
                        moved[after, acted | {spent} if spent else acted, memory].extend(share)
            # Those who stopped for a question catch up, so that they can merge with the rest.
            crowd, moved = (asked, moved) if asked else (moved, asked)
            if not crowd:
                break
        self._end(crowd, round, STALLED)
        self._end(moved, round, STALLED)
        return next_round

    def _end(self, crowd: Crowd, round: int, outcome: Outcome) -> None:
        for runs in crowd.values():
            self.endings[round, outcome] += runs
