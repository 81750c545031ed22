"""Playing many runs at once. Those in the same position move as one crowd, which the dice split.

That costs one run of a rule for each distinct path taken.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any

from hotsim.analysis.branches import Midway, Move, Node, state_at
from hotsim.analysis.budget import Progress, uncollected
from hotsim.analysis.splitter import Runs, Splitter
from hotsim.analysis.tactics import Partial, Tactics
from hotsim.analysis.totals import IDLE, NOBODY, STALLED, Origin, Totals
from hotsim.core.commands import END, Command
from hotsim.core.ruleset import OUT_OF_TIME, Outcome, Rules, Ruleset

# Play that goes on longer than this, in rounds or in moves within one, has stalled.
LONGEST = 2000
ALIKE = attrgetter("verb", "args", "actor")

Mover = tuple[Node, Move, frozenset[str], Any, Runs]
Crowd = dict[tuple[Any, frozenset[str], Any], Runs]


@uncollected()
def play_out(
    rules: Rules,
    tactics: Tactics,
    origin: Origin,
    groups: list[int],
    seed: str,
    progress: Progress | None = None,
) -> tuple[Totals, Counter[int], Counter[int]]:
    """Given each run's group: what was counted, and by group the runs won and those won cleanly."""
    aside = rules.aside if isinstance(tactics, Partial) else ""
    batch = _Batch(Splitter(rules, seed, aside), tactics)
    batch.play(origin, groups, progress)
    won: Counter[int] = Counter()
    clean: Counter[int] = Counter()
    for (round, outcome), ended in batch.endings.items():
        batch.counts.endings[round, outcome] = len(ended)
        won.update(group for group, _ in ended * outcome.won)
        clean.update(group for group, _ in ended * outcome.clean)
    batch.counts.work = batch.dice.runs
    return batch.counts, won, clean


class _Batch:
    def __init__(self, dice: Splitter, tactics: Tactics) -> None:
        self.dice, self.tactics, self.counts = dice, tactics, Totals()
        self.endings: dict[tuple[int, Outcome], Runs] = defaultdict(list)

    def play(self, origin: Origin, groups: list[int], progress: Progress | None) -> None:
        node, runs = self.dice.crowd_at(origin.node, groups)
        crowd: Crowd = {(node, origin.acted, origin.memory): runs}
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
        branches, outcome_of = dice.branches, rules.outcome
        next_round: Crowd = {}
        moved: Crowd = {}
        for _ in range(LONGEST):
            asked: Crowd = {}
            for node, move, acted, memory, runs in self._lined_up(crowd, left):
                for after, spent, ended, share, counted in branches(node, move, runs):
                    for key, amount in counted:
                        tallies[key] += len(share) * amount
                    if not (midway := type(after) is Midway) and (outcome := outcome_of(after)):
                        self.endings[round, outcome].extend(share)
                    elif ended:
                        next_round.setdefault((after, NOBODY, memory), []).extend(share)
                    else:
                        spot = after, acted | {spent} if spent else acted, memory
                        (asked if midway else moved).setdefault(spot, []).extend(share)
            # Those who stopped for a question catch up, so that they can merge with the rest.
            crowd, moved = (asked, moved) if asked else (moved, asked)
            if not crowd:
                break
        self._end(crowd, round, STALLED)
        self._end(moved, round, STALLED)
        return next_round

    def _lined_up(self, crowd: Crowd, left: int | None) -> Iterator[Mover]:
        """Like moves side by side, so that one run's bad luck is made up for in a run like it."""
        choose, rules = self.tactics.move, self.dice.rules
        gauged = type(rules).gauge is not Ruleset.gauge
        doing: dict[Command, list[Mover]] = defaultdict(list)
        for (node, acted, memory), runs in crowd.items():
            move, memory = choose(node, acted, left, memory)
            command: Any = node.command if type(node) is Midway else move
            doing[command].append((node, move, acted, memory, runs))
            if move == END:
                for who in rules.waiting(node, acted):
                    self.counts.tallies[IDLE, who] += len(runs)
        for _, commands in groupby(sorted(doing, key=ALIKE), attrgetter("verb")):
            self.dice.fresh_dials()
            for command in commands:
                yield from sorted(doing[command], key=self._gauge) if gauged else doing[command]

    def _gauge(self, mover: Mover) -> Any:
        return self.dice.rules.gauge(state_at(mover[0]))

    def _end(self, crowd: Crowd, round: int, outcome: Outcome) -> None:
        for runs in crowd.values():
            self.endings[round, outcome] += runs
