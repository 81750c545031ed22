"""What the players know, gathered for `sensible`. No secret may pass through here."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from hotsim.core.commands import Command
from hotsim.rulesets.sf2e.parts import AccessPoint, Countermeasure, Part
from hotsim.rulesets.sf2e.pruning import can_dawdle, failures_in_mind, of_sets
from hotsim.rulesets.sf2e.scene import Scene
from hotsim.rulesets.sf2e.state import (
    PRESSED_ON,
    State,
    armed,
    known_countermeasures,
    locks,
)

# The pace of a round, at one way in: nothing tried, only its flaws tried, or no failure owed to it.
IDLE, DAWDLING, PRESSING = range(3)


class Try(NamedTuple):
    """A command on the players' menu: its modifier or Assurance result, and its DC if shown."""

    command: Command
    bonus: int
    dc: int | None = None

    @property
    def skill(self) -> str:
        return self.command.args[-2]

    @property
    def assured(self) -> bool:
        return bool(self.command.args[-1])


class Flaw(NamedTuple):
    """A vulnerability. Here and below, None is a number that players are not shown."""

    id: str
    lowers: int | None
    tries: tuple[Try, ...]


class Way(NamedTuple):
    """An access point, as the players see it at the start."""

    id: str
    successes: int | None
    hacks: tuple[Try, ...]
    flaws: tuple[Flaw, ...]
    looks: tuple[Try, ...]


class Briefing(NamedTuple):
    party: tuple[str, ...]
    ways: tuple[Way, ...]
    supports: tuple[Try, ...]
    best_modifier: int


class Threat(NamedTuple):
    """A countermeasure that the party knows of and could still disable."""

    fatal: bool
    failures: int | None
    tries: tuple[Try, ...]


class Defences(NamedTuple):
    """What the party knows of one access point's countermeasures."""

    armed: tuple[Threat, ...]
    lock: Threat | None  # a lockout that could be lifted
    defused: bool  # a fatal one has been dealt with


class Footing(NamedTuple):
    """All that bears on one way in."""

    successes: int  # 0 if the degrees are hidden
    failures: int
    pace: int
    exploited: frozenset[str]
    defences: Defences
    clean: bool
    support: int
    supporters: frozenset[str]
    assured: frozenset[tuple[str, str, str]]


class Known(NamedTuple):
    ways: tuple[Footing | None, ...]  # None if shut, by a lockout that nobody can lift
    follow_ups: frozenset[tuple[str, str]]


# Of one way in: its defences, the flaws exploited, and the most failures that are counted.
Sight = tuple[Defences | None, frozenset[str], int]


class Players:
    def __init__(self, scene: Scene, menu: Iterable[Command]) -> None:
        """`menu` has each command that its character could take once its target is known."""
        self.scene = scene
        self.menu: dict[tuple[str, ...], list[Command]] = defaultdict(list)
        for command in menu:
            self.menu[command.verb, *command.args[:-2]].append(command)
        self.open = [(place, point) for place, point in enumerate(scene.points) if not point.hidden]
        self._seen = cache(self._see)

    def briefing(self) -> Briefing:
        scene = self.scene
        ways = tuple(
            Way(
                point.id,
                point.successes if scene.shows("successes", point) else None,
                self._tries("hack", point),
                tuple(
                    Flaw(
                        each.id,
                        each.lowers if scene.shows("dcs", each) else None,
                        self._tries("exploit", each),
                    )
                    for each in point.vulnerabilities
                    if not each.hidden
                ),
                tuple(map(self._try, self.menu["notice", point.id])),
            )
            for _, point in self.open
        )
        return Briefing(
            tuple(each.id for each in scene.active),
            ways,
            tuple(map(self._try, self.menu["support",])),
            max((bonus for each in scene.active for bonus in each.skills.values()), default=0),
        )

    def _try(self, command: Command) -> Try:
        character, (*_, skill, assured) = self.scene.character[command.actor], command.args
        return Try(command, character.assured(skill) if assured else character.skills[skill])

    def _tries(self, verb: str, part: Part) -> tuple[Try, ...]:
        tries = map(self._try, self.menu[verb, part.id])
        if self.scene.shows("dcs", part):
            checks = self.scene.checks[part.id]
            return tuple(each._replace(dc=checks[each.skill].dc) for each in tries)
        return tuple(tries)

    def known(self, state: State) -> Known:
        counts = self.scene.open_degrees
        sights, careful = self._seen(
            state.exploited, state.noticed, state.disabled, state.triggered
        )
        dawdling = state.dawdling if careful or state.dawdling != PRESSED_ON else ""
        ways = [
            defences
            and Footing(
                state.successes[place] * counts,
                min(state.failures[place], most),
                DAWDLING if dawdling == point.id else PRESSING if dawdling else IDLE,
                exploited,
                defences,
                not state.triggered,
                state.support * counts,
                state.supporters,
                state.assured,
            )
            for place, point, (defences, exploited, most) in sights
        ]
        return Known(tuple(ways), state.follow_ups)

    def _see(self, *sets: frozenset[str]) -> tuple[list[tuple[int, AccessPoint, Sight]], bool]:
        scene, state = self.scene, of_sets(*sets)

        def sight(place: int, point: AccessPoint) -> Sight:
            exploited = state.exploited.intersection(each.id for each in point.vulnerabilities)
            return self._defences(state, place), exploited, failures_in_mind(scene, state, place)

        return [(*each, sight(*each)) for each in self.open], can_dawdle(scene, state)

    def _defences(self, state: State, place: int) -> Defences | None:
        held = locks(self.scene, state, place)
        if not all(each.persistent and self.menu["disable", each.id] for each in held):
            return None
        found = known_countermeasures(self.scene, state, place)
        return Defences(
            tuple(self._threat(each) for each in found if armed(state, each)),
            self._threat(held[0]) if held else None,
            any(each.fatal and not armed(state, each) for each in found),
        )

    def _threat(self, each: Countermeasure) -> Threat:
        failures = each.failures if self.scene.shows("failures", each) else None
        return Threat(each.fatal, failures, self._tries("disable", each))
