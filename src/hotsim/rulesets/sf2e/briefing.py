"""What the players know, gathered for `sensible`. No secret may pass through here."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import compress
from typing import NamedTuple

from hotsim.core.commands import Command
from hotsim.rulesets.sf2e.pruning import can_dawdle, failures_in_mind
from hotsim.rulesets.sf2e.scene import AccessPoint, Countermeasure, Part, Scene
from hotsim.rulesets.sf2e.state import (
    PRESSED_ON,
    State,
    armed,
    knows_countermeasure,
    locks,
)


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
    shut: bool  # by a lockout that nobody in the party can lift
    defused: bool  # a fatal one has been dealt with


class Known(NamedTuple):
    successes: tuple[int, ...]  # for each way; zeros if the degrees are hidden
    failures: tuple[int, ...]
    defences: tuple[Defences, ...]
    exploited: frozenset[str]
    clean: bool
    dawdling: str
    follow_ups: frozenset[tuple[str, str]]
    support: int
    supporters: frozenset[str]
    assured: frozenset[tuple[str, str, str]]


class Players:
    def __init__(self, scene: Scene, menu: Iterable[Command]) -> None:
        """`menu` has each command that its character could take once its target is known."""
        self.scene = scene
        self.menu: dict[tuple[str, ...], list[Command]] = defaultdict(list)
        for command in menu:
            self.menu[command.verb, *command.args[:-2]].append(command)
        self.open = [(place, point) for place, point in enumerate(scene.points) if not point.hidden]
        self.visible = [not point.hidden for point in scene.points]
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
        defences, most, careful = self._seen(
            state.exploited, state.noticed, state.disabled, state.triggered
        )
        return Known(
            (*compress(state.successes, self.visible),) if counts else (0,) * len(most),
            (*map(min, compress(state.failures, self.visible), most),),
            defences,
            state.exploited,
            not state.triggered,
            state.dawdling if careful or state.dawdling != PRESSED_ON else "",
            state.follow_ups,
            state.support * counts,
            state.supporters,
            state.assured,
        )

    def _see(self, *sets: frozenset[str]) -> tuple[tuple[Defences, ...], list[int], bool]:
        scene, (exploited, noticed, disabled, triggered) = self.scene, sets
        state = State((), (), (), exploited, noticed, disabled, triggered)
        return (
            tuple(self._defences(state, place, point) for place, point in self.open),
            [failures_in_mind(scene, state, place) for place, _ in self.open],
            can_dawdle(scene, state),
        )

    def _defences(self, state: State, place: int, point: AccessPoint) -> Defences:
        scene = self.scene
        found = [each for each in point.countermeasures if knows_countermeasure(scene, state, each)]
        held = [(each.persistent, self._threat(each)) for each in locks(scene, state, place)]
        return Defences(
            tuple(self._threat(each) for each in found if armed(state, each)),
            held[0][1] if held else None,
            not all(persistent and lock.tries for persistent, lock in held),
            any(each.fatal and not armed(state, each) for each in found),
        )

    def _threat(self, each: Countermeasure) -> Threat:
        failures = each.failures if self.scene.shows("failures", each) else None
        return Threat(each.fatal, failures, self._tries("disable", each))
