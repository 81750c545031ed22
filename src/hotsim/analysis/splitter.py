"""Dice that share out a crowd of runs among the results of a roll, as evenly as can be.

Each fork of a roll has a dial for each group of runs. A run turns it by the chance of going low,
and goes low if that completes a turn. A dial starts anywhere, so each run meets fair dice, and yet
any stretch of runs gets its share to within one.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import accumulate
from random import Random
from typing import Any, NoReturn

from hotsim.analysis.branches import Explorer, Midway, Node, state_at
from hotsim.analysis.forks import Fork, forks
from hotsim.core.asides import Aside, Call
from hotsim.core.dice import Bands, Throw, as_total, bands, in_rank
from hotsim.core.play import Entrants
from hotsim.core.ruleset import Rules

# The runs that are in one position: for each, its group and its value of the field kept aside.
Runs = list[tuple[int, Any]]


class _Kept(Aside):
    """`ask` splits the crowd by what a series of calls gives."""

    __slots__ = ("ask", "pending")

    def __init__(self, ask: Callable[[tuple[Call, ...]], Any], pending: tuple[Call, ...] = ()):
        self.ask, self.pending = ask, pending

    def after(self, function: Callable[..., Any], args: tuple[Any, ...]) -> Aside:
        return _Kept(self.ask, (*self.pending, (function, args)))

    def value(self) -> Any:
        return self.ask(self.pending)

    def _refused(self, *_: Any) -> NoReturn:
        """Unlike a trace, a crowd could not tell if this came from outside an action."""
        raise TypeError("A field that is kept aside can be read only through `reads`.")

    __bool__ = __iter__ = __getitem__ = _refused
    # It is a part of the crowd's position.
    __hash__, __eq__ = object.__hash__, object.__eq__


class Splitter(Explorer):
    """Follows only the bands that get a run. The weight of a branch is its `Runs`."""

    def __init__(self, rules: Rules, seed: str, aside: str) -> None:
        super().__init__(rules)
        random = Random(f"odds {seed}").random
        self._dials: dict[Hashable, dict[int, float]] = defaultdict(lambda: defaultdict(random))
        self._field, self._aside = aside, _Kept(self._ask)
        self.rolls = 0
        if aside:
            self._settled = self._with_changes_made

    def crowd_at(self, node: Node, groups: Iterable[int]) -> tuple[Node, Runs]:
        """Runs that are all at one node, with the field put aside."""
        value = None
        if self._field:
            state = state_at(node)
            value, state = getattr(state, self._field), state._replace(**{self._field: self._aside})
            node = node._replace(state=state) if type(node) is Midway else state
        return node, [(group, value) for group in groups]

    def fresh_dials(self) -> None:
        """A run's rolls would be related if it ever met one dial twice."""
        self._dials.clear()

    def ranking(self, name: str, throw: Throw, entrants: Entrants) -> Any:
        """There are too many orders for each to get its share, so runs roll in opposite pairs."""
        self._at += 1
        if self._at <= len(self._path):
            return self._path[self._at - 1]
        self.rolls += 1
        totals = []
        for place, (_, parts, _) in enumerate(entrants):
            roll, dial = bands(throw, parts, as_total, None), self._dials[len(self._path), -place]
            ends = [*accumulate(roll.chances[:-1])]
            totals.append(
                [roll.values[bisect(ends, _opposed(dial, run[0]))] for run in self._weight]
            )
        return self._split_by([in_rank(each) for each in zip(*totals, strict=True)])

    def _fall(self, roll: Bands) -> Any:
        path, runs, fork = self._path, self._weight, forks(roll)
        depth = len(path)
        self.rolls += type(fork) is Fork
        put_off: Any = None
        while True:
            while type(fork) is Fork:
                place, chance, low, high = fork
                dial, lows, highs = self._dials[depth, place], [], []
                for run in runs:
                    group = run[0]
                    if (turned := dial[group] + chance) < 1:
                        dial[group] = turned
                        highs.append(run)
                    else:
                        dial[group] = turned - 1
                        lows.append(run)
                if not lows:
                    fork = high
                elif not highs:
                    fork = low
                else:
                    fork, runs, put_off = high, highs, (low, lows, put_off)
            if not put_off:
                self._path, self._weight = (*path, fork), runs
                return fork
            self._others.append(((*path, fork), runs))
            fork, runs, put_off = put_off

    def _ask(self, calls: tuple[Call, ...]) -> Any:
        self._at += 1
        if self._at <= len(self._path):
            return self._path[self._at - 1]
        read, args = calls[-1]
        runs = _changed(self._weight, calls[:-1]) if calls[1:] else self._weight
        return self._split_by([read(value, *args) for _, value in runs])

    def _split_by(self, answers: Sequence[Hashable]) -> Any:
        """Go on with those who have the first run's answer, and come back for the others."""
        if answers.count(answers[0]) < len(answers):
            shares: dict[Hashable, Runs] = defaultdict(list)
            for answer, run in zip(answers, self._weight, strict=True):
                shares[answer].append(run)
            self._weight = shares.pop(answers[0])
            for other in reversed(shares):
                self._others.append(((*self._path, other), shares[other]))
        self._path = (*self._path, answers[0])
        return answers[0]

    def _with_changes_made(self, state: Any) -> Any:
        if pending := getattr(state, self._field).pending:
            self._weight = _changed(self._weight, pending)
            state = state._replace(**{self._field: self._aside})
        return self.rules.compact(state)


def _changed(runs: Runs, calls: tuple[Call, ...]) -> Runs:
    for call, args in calls:
        runs = [(group, call(value, *args)) for group, value in runs]
    return runs


def _opposed(dial: dict[int, float], group: int) -> float:
    """By turns, a new point from 0 to 1 and the one opposite."""
    return 1 - dial.pop(group) if group in dial else dial[group]
