"""Playing many runs of a ruleset that can be traced. In each step, all of them make a move."""

from collections import Counter
from collections.abc import Hashable
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from hotsim.analysis.branches import Midway
from hotsim.analysis.budget import Progress, uncollected
from hotsim.analysis.crowds import LONGEST
from hotsim.analysis.tactics import Partial
from hotsim.analysis.totals import IDLE, NOBODY, STALLED, Origin, Totals
from hotsim.analysis.traced.choosing import Chooser
from hotsim.analysis.traced.lockstep import Lockstep, Trees
from hotsim.analysis.traced.lookups import Ints
from hotsim.analysis.traced.tracing import Result, Tracer
from hotsim.core.commands import END, Command
from hotsim.core.ruleset import OUT_OF_TIME, Outcome

# The work after which what has been learned is dropped, to bound the memory.
MOST_LEARNED = 600_000


def _move(
    scene: Any, state: Any, play: Tracer, command: Command, acted: frozenset[str], memory: Hashable
) -> tuple[Any, ...]:
    do, arguments, spender = play.rules.step(command)
    if command == END:
        state = play.apart(_idle, state, (acted,))
    state, outcome = play.apart(_settle, play.apart(do, state, arguments), ())
    if play.round_ended:
        acted = NOBODY
    elif spender and not play.turn_kept:
        acted |= {spender}
    return state, outcome, acted, memory


def _idle(scene: Any, state: Any, play: Tracer, acted: frozenset[str]) -> Any:
    for who in play.rules.waiting(state, acted):
        play.tally(IDLE, who)
    return state


def _settle(scene: Any, state: Any, play: Tracer) -> tuple[Any, Outcome | None]:
    state = play.rules.compact(state)
    return state, play.rules.outcome(state)


def _mind(moved: Result) -> tuple[Any, ...]:
    return moved.answers[1:]


def _stop(moved: Result) -> Outcome | bool:
    """The outcome, or else whether the round is over."""
    return moved.answers[0] or moved.round_ended


class _Learned:
    """Of one scene under one set of tactics. It saves work, and never changes a result."""

    def __init__(self, tactics: Partial) -> None:
        self.tracer = Tracer(tactics.rules)
        self.trees, self.chooser = Trees(self.tracer), Chooser(self.tracer, tactics)
        self._calls = np.zeros(0, np.int64)

    @property
    def work(self) -> int:
        return self.tracer.runs + self.chooser.work

    def calls(self, choices: Ints) -> Ints:
        if new := [*self.chooser.choices][len(self._calls) :]:
            number = self.tracer.probes.values.number
            self._calls = np.append(self._calls, [number((_move, choice)) for choice in new])
        return self._calls.take(choices)


_LEARNED: WeakKeyDictionary[Partial, _Learned] = WeakKeyDictionary()


@uncollected()
def march(
    tactics: Partial, origin: Origin, groups: list[int], seed: str, progress: Progress | None = None
) -> tuple[Totals, Counter[int], Counter[int]]:
    """As `crowds.play_out`."""
    # It is put back only when whole, so that an interruption cannot spoil it.
    learned = _LEARNED.pop(tactics, None) or _Learned(tactics)
    before = learned.work
    batch = _Batch(learned, tactics, origin, np.array(groups), seed)
    batch.play(origin, progress)
    batch.counts.work = learned.work - before
    if learned.work < MOST_LEARNED:
        _LEARNED[tactics] = learned
    return batch.counts, batch.won, batch.clean


class _Batch:
    def __init__(
        self, learned: _Learned, tactics: Partial, origin: Origin, groups: Ints, seed: str
    ) -> None:
        self.learned, self.tactics, self.groups = learned, tactics, groups
        self.probes = probes = learned.tracer.probes
        number = probes.values.number
        state: Any = origin.node.state if type(origin.node) is Midway else origin.node
        self.rows = np.tile([*map(number, state)], (len(groups), 1))
        self.dice = Lockstep(learned.trees, self.rows, groups, seed)
        self.minds = np.full(len(groups), number((origin.acted, origin.memory)))
        self.stops = np.full(len(groups), number(False))
        self._mind, self._stop = (probes.then(probes.whole(0), (f, ())) for f in (_mind, _stop))
        self._gauge = tactics.rules.gauge(learned.tracer.state()).probe
        self.counts = Totals()
        self.won: Counter[int] = Counter()
        self.clean: Counter[int] = Counter()

    def play(self, origin: Origin, progress: Progress | None) -> None:
        runs, dice, number = np.arange(len(self.groups)), self.dice, self.probes.values.number
        if type(origin.node) is Midway:
            first = number((_move, (origin.node.command, origin.acted, origin.memory)))
            self._make(runs, np.full(len(runs), first))
        for round in range(origin.left or LONGEST):
            if not len(runs):
                break
            if progress:
                progress("Sampling", len(self.groups) - len(runs), len(self.groups))
            self.counts.rounds += len(runs)
            left = origin.left - round if origin.left and self.tactics.watches_clock else None
            before = dice.rolls, self._positions(runs)
            runs = self._round(runs, round, left)
            if not origin.left and before == (dice.rolls, self._positions(runs)):
                break  # No die was rolled and nothing changed, so nothing ever will.
        self._end(runs, round, OUT_OF_TIME if origin.left else STALLED)

    def _positions(self, runs: Ints) -> bytes:
        return self.rows[runs].tobytes() + self.minds[runs].tobytes()

    def _round(self, everyone: Ints, round: int, left: int | None) -> Ints:
        """Returns those who play on."""
        chooser, values = self.learned.chooser, self.probes.values
        going, choices = values.number(False), np.empty(len(self.groups), np.int64)
        runs, waiting = everyone[self.stops[everyone] == going], everyone[:0]
        for _ in range(LONGEST):
            if len(runs):
                choices[runs] = chooser.choose(
                    self.tactics, self.rows[runs], self.minds[runs], left
                )
                # Those who would end the round wait for the rest, so that they are evened out.
                acts = chooser.ranks.take(choices[runs]) > 0
                runs, waiting = runs[acts], np.append(waiting, runs[~acts])
            if not len(runs):
                runs, waiting = waiting, runs
            if not len(runs):
                break
            self._line_up(runs, choices[runs])
            self._make(runs, self.learned.calls(choices[runs]))
            runs = runs[self.stops[runs] == going]
        self._end(np.append(runs, waiting), round, STALLED)
        for key, amount in self.dice.tallied().items():
            self.counts.tallies[key] += amount
        stops = self.stops[everyone]
        for stop in dict.fromkeys(stops.tolist()):
            if type(values[stop]) is Outcome:
                self._end(everyone[stops == stop], round, values[stop])
        self.stops[everyone] = going
        return everyone.compress(stops == values.number(True))

    def _line_up(self, runs: Ints, choices: Ints) -> None:
        """Like moves at a like point in the scene, so that one's bad luck is made up for."""
        probes, gauge = self.probes, self._gauge
        fields = self.rows[runs, probes.columns.items[gauge]]
        gauges = probes.of_each(np.full(len(runs), gauge), fields)
        places = np.bincount(gauges)
        in_order = sorted(places.nonzero()[0].tolist(), key=probes.values.__getitem__)
        places[in_order] = np.arange(len(in_order))
        self.dice.likeness[:, runs] = places.take(gauges), self.learned.chooser.ranks.take(choices)

    def _make(self, runs: Ints, calls: Ints) -> None:
        results = self.dice.run(runs, calls)
        self.minds[runs] = self.probes.of_each(np.full(len(runs), self._mind), results)
        self.stops[runs] = self.probes.of_each(np.full(len(runs), self._stop), results)

    def _end(self, runs: Ints, round: int, outcome: Outcome) -> None:
        if len(runs):
            self.counts.endings[round, outcome] += len(runs)
            groups = self.groups[runs].tolist()
            self.won.update(groups * outcome.won)
            self.clean.update(groups * outcome.clean)
