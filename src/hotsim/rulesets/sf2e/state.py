"""Where a hack stands, and what follows from that."""

from collections.abc import Sequence
from operator import ge
from typing import Any, NamedTuple

from hotsim.core.ruleset import Outcome
from hotsim.core.states import quick_replace
from hotsim.rulesets.sf2e.parts import AccessPoint, Countermeasure, Reward, Vulnerability
from hotsim.rulesets.sf2e.scene import Scene

# `State.dawdling` once someone has tried to Hack or disable this round.
PRESSED_ON = "*"

Pairs = frozenset[tuple[str, str]]


class Aftermath(NamedTuple):
    """What the table keeps track of, but the odds do not depend on."""

    culprits: Pairs = frozenset()  # (access point, the character whom its damage hits)
    just_triggered: frozenset[str] = frozenset()
    wounds: frozenset[tuple[str, int]] = frozenset()
    wiped_first: bool = False
    critical: bool = False
    too_late_for_critical: bool = False
    recalled: Pairs = frozenset()  # (character, reward) tried
    appraised: frozenset[str] = frozenset()


NOTHING_YET = Aftermath()


@quick_replace
class State(NamedTuple):
    successes: tuple[int, ...]  # for each access point
    failures: tuple[int, ...]
    hero_points: tuple[int, ...]  # spent, for each character
    exploited: frozenset[str] = frozenset()
    noticed: frozenset[str] = frozenset()
    disabled: frozenset[str] = frozenset()
    triggered: frozenset[str] = frozenset()
    dawdling: str = ""  # the access point of this round's first exploit attempt
    follow_ups: Pairs = frozenset()  # (character, countermeasure) to disable on the same turn
    support: int = 0  # added to the Hack DCs
    supporters: frozenset[str] = frozenset()
    # (character, access point, skill) where an open roll has shown that Assurance would Hack it.
    assured: frozenset[tuple[str, str, str]] = frozenset()
    aftermath: Aftermath = NOTHING_YET


def noted(state: State, **changes: Any) -> State:
    return state._replace(aftermath=state.aftermath._replace(**changes))


def blank(scene: Scene) -> State:
    zeros = (0,) * len(scene.points)
    return State(zeros, zeros, (0,) * len(scene.party))


def hero_points(scene: Scene, state: State, who: str) -> int:
    return max(0, scene.character[who].hero_points - state.hero_points[scene.seat[who]])


def hack_shift(state: State, point: AccessPoint) -> int:
    """What the party's work has added to a point's Hack DCs. Nothing clamps it."""
    shift = state.support
    for each in point.vulnerabilities:
        if each.id in state.exploited:
            shift -= each.lowers
    return shift


def armed(state: State, countermeasure: Countermeasure) -> bool:
    return countermeasure.id not in state.triggered and countermeasure.id not in state.disabled


def running(state: State, countermeasure: Countermeasure) -> bool:
    """Triggered, persistent and not yet shut off."""
    return (
        countermeasure.persistent
        and countermeasure.id in state.triggered
        and countermeasure.id not in state.disabled
    )


def knows_countermeasure(scene: Scene, state: State, countermeasure: Countermeasure) -> bool:
    id = countermeasure.id
    return not scene.points[scene.place[id]].hidden and (
        countermeasure.noticed
        or id in state.noticed
        or id in state.triggered
        or id in state.disabled
    )


def known_countermeasures(scene: Scene, state: State, place: int) -> list[Countermeasure]:
    every = scene.points[place].countermeasures
    return [each for each in every if knows_countermeasure(scene, state, each)]


def knows_vulnerability(scene: Scene, vulnerability: Vulnerability) -> bool:
    return not (vulnerability.hidden or scene.points[scene.place[vulnerability.id]].hidden)


def locks(scene: Scene, state: State, place: int) -> list[Countermeasure]:
    """The countermeasures that hold an access point shut."""
    return [
        each
        for each in scene.lockouts[place]
        if each.id in state.triggered and not (each.persistent and each.id in state.disabled)
    ]


def locked_for_good(scene: Scene, state: State, place: int) -> bool:
    return any(not (each.persistent and each.disable) for each in locks(scene, state, place))


def hacked(scene: Scene, state: State) -> list[AccessPoint]:
    return [
        point
        for point, successes in zip(scene.points, state.successes, strict=True)
        if successes >= point.successes
    ]


def wiped(scene: Scene, state: State) -> bool:
    return not scene.wipes.isdisjoint(state.triggered)


def is_in(scene: Scene, state: State) -> bool:
    """Whether the goal is reached. Successes after a wipe earn nothing."""
    return any(map(ge, state.successes, scene.needed)) and not state.aftermath.wiped_first


def rewards_found(scene: Scene, state: State) -> list[Reward]:
    if not is_in(scene, state):
        return []
    return [each for each in scene.reward.values() if state.aftermath.critical or not each.critical]


def outcome(scene: Scene, state: State) -> Outcome | None:
    if is_in(scene, state):
        return Outcome(True, not state.triggered, "the party is in")
    if not state.triggered:
        return None
    if wiped(scene, state):
        return Outcome(False, False, "the data was wiped")
    return shut_out(scene, state, range(len(scene.points)))


def apparent_outcome(scene: Scene, state: State) -> Outcome | None:
    """Play going on after the last lockout would give away a hidden access point."""
    seen = [place for place, point in enumerate(scene.points) if not point.hidden]
    return outcome(scene, state) or shut_out(scene, state, seen)


def shut_out(scene: Scene, state: State, places: Sequence[int]) -> Outcome | None:
    if places and all(locked_for_good(scene, state, place) for place in places):
        return Outcome(False, False, "every access point is locked out")
    return None
