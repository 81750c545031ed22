"""Playing many runs of a ruleset that can be traced. In each step, all of them make a move."""

from collections import Counter
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from hotsim.analysis.branches import Midway, state_at
from hotsim.analysis.budget import Progress, uncollected
from hotsim.analysis.crowds import LONGEST
from hotsim.analysis.tactics import Partial
from hotsim.analysis.totals import IDLE, NOBODY, STALLED, Origin, Totals
from hotsim.analysis.traced.choosing import Chooser
from hotsim.analysis.traced.lockstep import Lockstep, Trees
from hotsim.analysis.traced.lookups import Ints, Lookup
from hotsim.analysis.traced.tracing import Result, Tracer
from hotsim.core.ruleset import OUT_OF_TIME, Outcome

# The work after which what has been learned is dropped, to bound the memory.
MOST_LEARNED = 600_000


def _idle(scene: Any, state: Any, play: Tracer, acted: frozenset[str]) -> Any:
    for who in play.rules.waiting(state, acted):
        play.tally(IDLE, who)
    return state


def _settle(scene: Any, state: Any, play: Tracer) -> tuple[Any, Outcome | None]:
    state = play.rules.compact(state)
    return state, play.rules.outcome(state)


class _Learned:
    """Of one scene under one set of tactics. It saves work, and never changes a result."""

    def __init__(self, tactics: Partial) -> None:
        self.tracer = Tracer(tactics.rules)
        self.trees, self.chooser = Trees(self.tracer), Chooser(self.tracer, tactics)
        self._calls = np.zeros((0, 2), np.int64)
        self.minds = Lookup()

    @property
    def work(self) -> int:
        return self.tracer.runs + self.chooser.work

    def calls(self) -> Ints:
        """For each choice: its rule, and the rule that tallies who is idle if it is `end`."""
        if new := self.chooser.choices[len(self._calls) :]:
            number, step = self.tracer.probes.values.number, self.tracer.rules.step
            calls = [(number(step(do)[:2]), number((_idle, (acted,)))) for do, acted, _ in new]
            self._calls = np.concatenate([self._calls, calls])
        return self._calls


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
        self.rows = np.tile([*map(number, state_at(origin.node))], (len(groups), 1))
        self.dice = Lockstep(learned.trees, self.rows, groups, seed)
        self.minds = np.full(len(groups), number((origin.acted, origin.memory)))
        self._settle, self._open = number((_settle, ())), number(Result((None,), False, False))
        # What each run's last move came to, and whether it ended the round.
        self.outcomes = np.full(len(groups), self._open)
        self.ended = np.zeros(len(groups), bool)
        self._gauge = tactics.rules.gauge(learned.tracer.state()).probe
        self.counts = Totals()
        self.won: Counter[int] = Counter()
        self.clean: Counter[int] = Counter()

    def play(self, origin: Origin, progress: Progress | None) -> None:
        runs, dice = np.arange(len(self.groups)), self.dice
        if type(origin.node) is Midway:
            choice = origin.node.command, origin.acted, origin.memory
            first = self.learned.chooser.choices.number(choice)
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
        self.ended[:], choices = False, np.empty(len(self.groups), np.int64)
        runs, waiting = self._going(everyone), everyone[:0]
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
                self.dice.run(runs, self.learned.calls()[choices[runs], 1])
            if not len(runs):
                break
            self._line_up(runs, choices[runs])
            self._make(runs, choices[runs])
            runs = self._going(runs)
        self._end(np.append(runs, waiting), round, STALLED)
        for key, amount in self.dice.tallied().items():
            self.counts.tallies[key] += amount
        outcomes = self.outcomes[everyone]
        for outcome in dict.fromkeys(outcomes[outcomes != self._open].tolist()):
            self._end(everyone[outcomes == outcome], round, *values[outcome].answers)
        return everyone.compress((outcomes == self._open) & self.ended[everyone])

    def _going(self, runs: Ints) -> Ints:
        return runs.compress((self.outcomes[runs] == self._open) & ~self.ended[runs])

    def _line_up(self, runs: Ints, choices: Ints) -> None:
        """Like moves at a like point in the scene, so that one's bad luck is made up for."""
        probes, gauge = self.probes, self._gauge
        fields = self.rows[runs, probes.columns.items[gauge]]
        gauges = probes.of_each(np.full(len(runs), gauge), fields)
        places = np.bincount(gauges)
        in_order = sorted(places.nonzero()[0].tolist(), key=probes.values.__getitem__)
        places[in_order] = np.arange(len(in_order))
        self.dice.likeness[:, runs] = places.take(gauges), self.learned.chooser.ranks.take(choices)

    def _make(self, runs: Ints, choices: Ints) -> None:
        results = self.dice.run(runs, self.learned.calls()[choices, 0])
        self.outcomes[runs] = self.dice.run(runs, np.full(len(runs), self._settle))
        after = self.learned.minds(
            choices + 1, results, lambda at: [*map(self._after, choices[at], results[at])]
        )
        self.minds[runs], self.ended[runs] = np.divmod(after, 2)

    def _after(self, choice: int, result: int) -> int:
        """Twice the number of who has acted and the memory, and 1 more if the round is over."""
        values = self.probes.values
        command, acted, memory = self.learned.chooser.choices[choice]
        _, turn_kept, ended = values[result]
        if ended:
            acted = NOBODY
        elif not turn_kept and (spender := self.tactics.rules.step(command)[2]):
            acted |= {spender}
        return 2 * values.number((acted, memory)) + bool(ended)

    def _end(self, runs: Ints, round: int, outcome: Outcome) -> None:
        if len(runs):
            self.counts.endings[round, outcome] += len(runs)
            groups = self.groups[runs].tolist()
            self.won.update(groups * outcome.won)
            self.clean.update(groups * outcome.clean)
