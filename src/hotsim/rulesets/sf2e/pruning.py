"""What analysis may leave out: parts of the state, and commands, that can change no odds."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from typing import Any, NamedTuple

from hotsim.core.commands import Command
from hotsim.core.ruleset import Ruleset, put
from hotsim.rulesets.sf2e.parts import Countermeasure
from hotsim.rulesets.sf2e.scene import Scene
from hotsim.rulesets.sf2e.state import (
    NOTHING_YET,
    PRESSED_ON,
    State,
    armed,
    blank,
    known_countermeasures,
    knows_countermeasure,
    knows_vulnerability,
    locked_for_good,
    running,
)

# Players stop counting an access point's failures here.
MANY_FAILURES = 4
FIRST_SET = State._fields.index("exploited")


def of_sets(*sets: frozenset[str]) -> State:
    """A state with only what is exploited, noticed, disabled and triggered. Few of these occur."""
    exploited, noticed, disabled, triggered = sets
    return State((), (), (), exploited, noticed, disabled, triggered)


def failures_in_mind(scene: Scene, state: State, place: int) -> int:
    """The most failures that the party keeps count of: none once the danger is over."""
    known = known_countermeasures(scene, state, place)
    defused = any(each.fatal for each in known) and not any(armed(state, each) for each in known)
    over = defused or locked_for_good(scene, state, place)
    return 0 if over or not scene.open_degrees else MANY_FAILURES


def can_dawdle(scene: Scene, state: State) -> bool:
    return any(
        id not in state.exploited
        and knows_vulnerability(scene, each)
        and not locked_for_good(scene, state, scene.place[id])
        for id, each in scene.vulnerability.items()
    )


def worth_disabling(scene: Scene, state: State, each: Countermeasure, *, dawdling: bool) -> bool:
    """A harmless one, once the hack is not clean, serves only to ward off a dawdling failure."""
    if not (armed(state, each) or running(state, each)):
        return False
    at_risk = any(armed(state, other) and other.fatal for other in scene.countermeasure.values())
    return each.fatal or not state.triggered or (dawdling and at_risk)


class Trim(NamedTuple):
    """How to compact any state that has the same things exploited, noticed and so on."""

    sets: tuple[frozenset[str], ...]
    shut: list[int]  # the access points that are locked out for good
    most_failures: list[int]
    useless_points: list[int]  # each character's Hero Points, if they have no check left to make
    can_dawdle: bool


class Compactor:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._trim = cache(partial(_trim, scene))

    def compact(self, state: State) -> State:
        successes, failures, spent, exploited, noticed, disabled, triggered, dawdling, *rest = state
        sets, shut, most, useless, careful = self._trim(exploited, noticed, disabled, triggered)
        for place in shut:
            if successes[place] < self.scene.needed[place]:
                successes = put(successes, place, 0)
        if dawdling == PRESSED_ON and not careful:
            dawdling = ""
        if any(useless) and (careful or not dawdling):
            spent = (*map(max, spent, useless),)
        rest[-1] = NOTHING_YET
        return State._make((successes, (*map(min, failures, most),), spent, *sets, dawdling, *rest))


def _trim(scene: Scene, *sets: frozenset[str]) -> Trim:
    state, places = of_sets(*sets), range(len(scene.points))
    careful = can_dawdle(scene, state)
    shut = [place for place in places if locked_for_good(scene, state, place)]
    # Behind a lockout, all that can still be done is to disable what is persistent.
    beyond_reach = {id for id, place in scene.place.items() if place in shut} - {
        id for id, each in scene.countermeasure.items() if each.persistent
    }
    most = [
        max(
            [
                failures_in_mind(scene, state, place),
                *(each.failures for each in point.countermeasures if armed(state, each)),
            ]
        )
        for place, point in enumerate(scene.points)
    ]
    jobs = (scene.point.keys() | scene.vulnerability.keys()) - state.exploited - beyond_reach
    jobs |= {
        id
        for id, each in scene.countermeasure.items()
        if worth_disabling(scene, state, each, dawdling=careful)
    }
    useless = [
        0
        if not who.hero_points
        or scene.quick
        or any(who.can_try(skill, scene.checks[id]) for id in jobs for skill in scene.checks[id])
        else who.hero_points
        for who in scene.party
    ]
    # Once a clean success is gone, it is all one how a harmless countermeasure was spent.
    spent = {
        id
        for id, each in scene.countermeasure.items()
        if state.triggered and not (each.fatal or armed(state, each) or running(state, each))
    }
    triggered, disabled = state.triggered | spent, state.disabled | spent
    noticed = state.noticed - triggered - disabled - beyond_reach
    kept = state.exploited - beyond_reach, noticed, disabled, triggered
    return Trim(kept, shut, most, useless, careful)


class Shortlist:
    """The commands that `best` has to weigh."""

    def __init__(self, rules: Ruleset[Scene, State]) -> None:
        self.scene = rules.scene
        self.refusal = rules.refusal
        rivals: dict[tuple[str, ...], list[Command]] = defaultdict(list)
        for each in rules.all_commands:
            if each.verb not in ("recall", "command"):
                rivals[each.actor, each.verb, *each.args[:-2], each.args[-1]].append(each)
        self.commands = [command for group in rivals.values() for command in self._unbeaten(group)]
        self._legal = cache(self._legal_commands)

    def _failing_may_help(self, command: Command) -> bool:
        scene = self.scene
        # It can pay to set off a persistent lockout early, while someone is free to lift it.
        if any(each.persistent for each in sum(scene.lockouts, ())):
            return command.verb != "notice"
        # A job left undone can draw the dawdling failure from another access point again.
        return command.verb in ("exploit", "disable") and any(
            scene.place[id] != scene.place[command.args[0]] for id in scene.vulnerability
        )

    def _unbeaten(self, group: list[Command]) -> Iterator[Command]:
        """Of one character's skills for one job, those that no other is as good as throughout."""
        if self._failing_may_help(group[0]):
            yield from group
            return
        margins = {command: self._margins(command) for command in group}
        kept: list[dict[str, int]] = []
        for command in sorted(group, key=lambda c: (-len(margins[c]), -sum(margins[c].values()))):
            own = margins[command]
            if not any(all(id in other and other[id] >= own[id] for id in own) for other in kept):
                kept.append(own)
                yield command

    def _margins(self, command: Command) -> dict[str, int]:
        """The modifier less the DC, for each thing that the roll is compared with."""
        scene, (*aim, skill, assured) = self.scene, command.args
        character = scene.character[command.actor]
        bonus = character.assured(skill) if assured else character.skills[skill]
        if command.verb == "support":
            return {"": bonus}
        if command.verb == "notice":
            return {
                each.id: bonus - each.notice[skill].dc
                for each in scene.point[aim[0]].countermeasures
                if character.can_try(skill, each.notice)
            }
        return {aim[0]: bonus - scene.checks[aim[0]][skill].dc}

    def legal(self, state: State) -> list[Command]:
        # No counter bears on the list, save that a scene is over at the goal.
        return self._legal(state[FIRST_SET:])

    def _legal_commands(self, fields: tuple[Any, ...]) -> list[Command]:
        state = State._make((*blank(self.scene)[:FIRST_SET], *fields))
        scene, pressed_on = self.scene, state.dawdling == PRESSED_ON
        dawdling = state.dawdling in scene.point

        def wanted(each: Countermeasure, *, now: bool) -> bool:
            may_dawdle = dawdling or (can_dawdle(scene, state) and not (now and pressed_on))
            return worth_disabling(scene, state, each, dawdling=may_dawdle)

        def helps(command: Command) -> bool:
            if command.verb == "disable":
                return wanted(scene.countermeasure[command.args[0]], now=True)
            if command.verb == "notice":
                return any(
                    not knows_countermeasure(scene, state, each) and wanted(each, now=False)
                    for each in map(scene.countermeasure.__getitem__, self._margins(command))
                )
            return True

        return [each for each in self.commands if helps(each) and not self.refusal(state, each)]
