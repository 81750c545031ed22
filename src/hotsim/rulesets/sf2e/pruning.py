"""What analysis may leave out: parts of the state, and commands, that can change no odds."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

from hotsim.core.commands import Command
from hotsim.core.ruleset import Ruleset
from hotsim.rulesets.sf2e.scene import Countermeasure, Scene
from hotsim.rulesets.sf2e.state import (
    NOTHING_YET,
    PRESSED_ON,
    State,
    armed,
    blank,
    knows_countermeasure,
    knows_vulnerability,
    running,
)

# Players stop counting an access point's failures here.
MANY_FAILURES = 4
FIRST_SET = State._fields.index("exploited")


def failures_in_mind(scene: Scene, state: State, place: int) -> int:
    """The most failures that the party keeps count of: none once it has defused the danger."""
    known = [
        each
        for each in scene.points[place].countermeasures
        if knows_countermeasure(scene, state, each)
    ]
    defused = any(each.fatal for each in known) and not any(armed(state, each) for each in known)
    return 0 if defused or not scene.open_degrees else MANY_FAILURES


def can_dawdle(scene: Scene, state: State) -> bool:
    return any(
        id not in state.exploited and knows_vulnerability(scene, each)
        for id, each in scene.vulnerability.items()
    )


def worth_disabling(scene: Scene, state: State, each: Countermeasure, *, dawdling: bool) -> bool:
    """A harmless one, once the hack is not clean, serves only to ward off a dawdling failure."""
    if not (armed(state, each) or running(state, each)):
        return False
    at_risk = any(armed(state, other) and other.fatal for other in scene.countermeasure.values())
    return each.fatal or not state.triggered or (dawdling and at_risk)


class Compactor:
    """Few sets of exploited, noticed, disabled and triggered things occur, so each is done once."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._for_sets = cache(self._work_out)

    def compact(self, state: State) -> State:
        successes, failures, spent, exploited, noticed, disabled, triggered, dawdling, *rest = state
        sets, most, gone, careful = self._for_sets(exploited, noticed, disabled, triggered)
        if dawdling == PRESSED_ON and not careful:
            dawdling = ""
        if gone and (careful or not dawdling):
            spent = (*map(max, spent, gone),)
        rest[-1] = NOTHING_YET
        return State._make((successes, (*map(min, failures, most),), spent, *sets, dawdling, *rest))

    def _work_out(
        self, *sets: frozenset[str]
    ) -> tuple[tuple[frozenset[str], ...], tuple[int, ...], tuple[int, ...], bool]:
        """The sets; the most failures that matter; useless Hero Points; whether one can dawdle."""
        scene, (exploited, noticed, disabled, triggered) = self.scene, sets
        state = State((), (), (), exploited, noticed, disabled, triggered)
        careful = can_dawdle(scene, state)
        most = tuple(
            max(
                [
                    failures_in_mind(scene, state, place),
                    *(each.failures for each in point.countermeasures if armed(state, each)),
                ]
            )
            for place, point in enumerate(scene.points)
        )
        jobs = [
            *scene.point,
            *(scene.vulnerability.keys() - exploited),
            *(
                id
                for id, each in scene.countermeasure.items()
                if worth_disabling(scene, state, each, dawdling=careful)
            ),
        ]
        gone = tuple(
            0
            if scene.quick
            or any(who.can_try(s, scene.checks[id]) for id in jobs for s in who.skills)
            else who.hero_points
            for who in scene.party
        )
        if triggered:
            # A clean success is gone, so it is all one how a harmless countermeasure was spent.
            over = {
                id
                for id, each in scene.countermeasure.items()
                if not (each.fatal or armed(state, each) or running(state, each))
            }
            triggered, disabled = triggered | over, disabled | over
        merged = exploited, noticed - triggered - disabled, disabled, triggered
        return merged, most, gone if any(gone) else (), careful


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
