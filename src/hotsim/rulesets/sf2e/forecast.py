"""The party's own reckoning of one access point: what each move adds to the chance of getting in.

It is built from hunches and from what players are shown, and is no part of the rules. A spot is
(successes, failures, vulnerabilities exploited, what the search has found, the round's pace).
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hotsim.core.commands import Command
from hotsim.rulesets.sf2e import hunches
from hotsim.rulesets.sf2e.briefing import DAWDLING, IDLE, PRESSING, Threat, Try, Way
from hotsim.rulesets.sf2e.hunches import SEARCHES, best_tries, chances, margin

Vector = NDArray[Any]

# The search is a place in SEARCHES, or one of these. SPOTTED + 1 is two dangers spotted.
DEFUSED, SPOTTED = len(SEARCHES), len(SEARCHES) + 1
# One fatal countermeasure is not always the last.
DANGER_AFTER = 0.15
# A round that gains nothing costs a little, so that a party with no deadline still gets on.
PATIENCE = 0.999


class Move(NamedTuple):
    """For each spot, the chance of winning at once, and of each next spot."""

    command: Command | None  # None for disabling what has not been found yet
    wins: Vector
    onward: Sequence[tuple[Vector, Vector]]

    def worth(self, values: Vector) -> Vector:
        return sum((chance * values.take(place) for chance, place in self.onward), self.wins)


# A move from one spot: its command, the chance of winning at once, and of each next spot.
Step = tuple[Command, float, list[tuple[float, int]]]


class Forecast:
    """`eased` is what has come off the Hack DC, besides the way's own flaws."""

    def __init__(
        self, way: Way, order: tuple[str, ...], hack_dc: int, eased: float, threat: Threat | None
    ) -> None:
        self.way, self.order, self.hack_dc, self.threat = way, order, hack_dc, threat
        needs = _certain(way.successes) or hunches.SUCCESSES
        limits = _certain(threat and threat.failures) or hunches.FAILURES
        paces = 3 if way.flaws else 1
        self.shape = len(needs), len(limits), 2 ** len(way.flaws), SPOTTED + 2, paces
        self.axes = np.indices(self.shape).reshape(5, -1)
        successes, failures, _, search, pace = self.axes
        self.never = np.zeros(len(search))

        lowers = list(map(hunches.likely_lowers, way.flaws))
        self.eased = [
            eased + sum(each for bit, each in enumerate(lowers) if done >> bit & 1)
            for done in range(self.shape[2])
        ]
        dangers, *self.findable = zip(*map(hunches.suspicions, SEARCHES), strict=True)
        danger = np.array([*dangers, DANGER_AFTER, 1.0, 1.0])[search]
        more_needed, unfired = _tail(needs), _tail(limits)
        quiet = [unfired[failures + more] ** (1 + (search > SPOTTED)) for more in range(3)]
        safe = [1 - danger + danger * each for each in quiet]
        self.danger = danger * quiet[0] / safe[0]
        # For 1 and for 2 more of each: the chance that play goes on, and from which spot.
        self.gains = [
            (
                more_needed[successes + n] / more_needed[successes],
                self.at(0, successes + n, PRESSING),
            )
            for n in (1, 2)
        ]
        self.slips = [(safe[n] / safe[0], self.at(1, failures + n, PRESSING)) for n in (1, 2)]
        dawdled = pace == DAWDLING
        self.closing = (
            PATIENCE * np.where(dawdled, self.slips[0][0], 1.0),
            self.at(1, failures + dawdled, IDLE),
        )
        self.moves = {who: list(self._moves(who)) for who in order}
        self._steps: dict[tuple[str, int], list[Step]] = {}
        self._rounds: list[list[Vector]] = []

    def spot(self, *place: int) -> int:
        spot = 0
        for value, size in zip(place, self.shape, strict=True):
            spot = spot * size + min(value, size - 1)
        return spot

    def at(self, axis: int, value: Vector | int, pace: Vector | int) -> Vector:
        """For each spot, the one that differs in one axis and in pace."""
        place = [*self.axes[:axis], value, *self.axes[axis + 1 : 4], pace]
        return np.asarray(np.ravel_multi_index(place, self.shape, mode="clip"))

    def values(self, rounds_left: int, turn: int) -> Vector:
        """The chance of getting in from each spot, with `order[turn:]` still to act this round."""
        while len(self._rounds) < rounds_left:
            later = self._rounds[-1][0] if self._rounds else self.never
            turns = [self.closing[0] * later[self.closing[1]]]
            for who in reversed(self.order):
                worths = (move.worth(turns[0]) for move in self.moves[who])
                turns.insert(0, np.maximum.reduce([turns[0], *worths]))
            self._rounds.append(turns)
        return self._rounds[rounds_left - 1][turn]

    def steps(self, who: str, spot: int) -> list[Step]:
        if (steps := self._steps.get((who, spot))) is None:
            steps = self._steps[who, spot] = []
            for command, wins, onward in self.moves[who]:
                leads = [(c, to.item(spot)) for odds, to in onward if (c := odds.item(spot))]
                if command and (leads or wins.item(spot)):
                    steps.append((command, wins.item(spot), leads))
        return steps

    def _moves(self, who: str) -> Iterator[Move]:
        way, dc = self.way, self.hack_dc
        yield from map(self._hack, best_tries(way.hacks, who, dc))
        for bit, flaw in enumerate(way.flaws):
            for each in best_tries(flaw.tries, who, dc):
                yield self._exploit(each, 1 << bit)
        if self.threat:
            for each in best_tries(self.threat.tries, who, dc):
                yield self._disable(each.command, chances(margin(each, dc), each.assured))
        elif (hope := hunches.likely_disable(way, who, dc)) is not None:
            yield self._disable(None, chances(hope))
        for kind in (0, 1):
            looks = (each for each in way.looks if hunches.kind_of_look(way, each.skill) == kind)
            for each in best_tries(looks, who, dc):
                yield self._look(each, kind)

    def _failing(self, slip: Vector, fumble: Vector) -> list[tuple[Vector, Vector]]:
        pairs = zip((slip, fumble), self.slips, strict=True)
        return [(chance * safe, place) for chance, (safe, place) in pairs]

    def _hack(self, each: Try) -> Move:
        table = [chances(margin(each, self.hack_dc) + n, each.assured) for n in self.eased]
        fumble, slip, *good = np.array(table).T[:, self.axes[2]]
        pairs = zip(good, self.gains, strict=True)
        onward = [(chance * short, place) for chance, (short, place) in pairs]
        wins = good[0] + good[1] - onward[0][0] - onward[1][0]
        return Move(each.command, wins, onward + self._failing(slip, fumble))

    def _exploit(self, each: Try, bit: int) -> Move:
        done, pace = self.axes[2], np.maximum(self.axes[4], DAWDLING)
        open, chance = done & bit == 0, hunches.chance(each, self.hack_dc)
        onward = [
            (open * chance, self.at(2, done | bit, pace)),
            (open * (1 - chance), self.at(2, done, pace)),
        ]
        return Move(each.command, self.never, onward)

    def _disable(self, command: Command | None, odds: hunches.Chances) -> Move:
        spotted = self.axes[3] >= SPOTTED
        failing = self._failing(spotted * odds[1], spotted * odds[0])
        onward = [(spotted * (odds[2] + odds[3]), self.at(3, self.axes[3] - 1, PRESSING)), *failing]
        return Move(command, self.never, onward)

    def _look(self, each: Try, kind: int) -> Move:
        search, pace = self.axes[3:]
        further = [SEARCHES.index(hunches.after_look(now, kind)) for now in SEARCHES]
        after = np.array([*further, DEFUSED, SPOTTED, SPOTTED + 1])[search]
        findable = np.array([*self.findable[kind], 0, 0, 0])[search] * (after != search)
        finds = hunches.chance(each, self.hack_dc) * findable * self.danger
        onward = [
            (finds, self.at(3, SPOTTED, pace)),
            ((after != search) * (1 - finds), self.at(3, after, pace)),
        ]
        return Move(each.command, self.never, onward)


def _certain(count: int | None) -> tuple[float, ...]:
    return (*(0.0,) * (min(count, 8) - 1), 1.0) if count else ()


def _tail(chances: Sequence[float]) -> Vector:
    """For each count from 0, the chance that the true number is higher."""
    return np.array([sum(chances[count:]) for count in range(len(chances) + 2)])
