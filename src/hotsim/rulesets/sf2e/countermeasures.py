"""Failures, the countermeasures that they trigger, and the end of a round."""

from hotsim.core.events import GM_ONLY, Audience
from hotsim.core.notation import notation
from hotsim.core.play import Play
from hotsim.core.ruleset import put
from hotsim.rulesets.sf2e.checks import Given, attempt
from hotsim.rulesets.sf2e.parts import Countermeasure
from hotsim.rulesets.sf2e.scene import Scene
from hotsim.rulesets.sf2e.state import (
    PRESSED_ON,
    State,
    armed,
    hacked,
    noted,
    running,
)
from hotsim.rulesets.sf2e.tables import CRITICAL_FAILURE, CRITICAL_SUCCESS, FAILURE, SUCCESS, Degree

# A basic save, in halves of the damage rolled.
HALVES_TAKEN = {CRITICAL_SUCCESS: 0, SUCCESS: 1, FAILURE: 2, CRITICAL_FAILURE: 4}


def blame(scene: Scene, state: State, play: Play, place: int, who: str) -> State:
    """Put a character in the way of an access point's damage."""
    if not play.telling:
        return state
    culprits = dict(state.aftermath.culprits) | {scene.points[place].id: who}
    return noted(state, culprits=frozenset(culprits.items()))


def fail(scene: Scene, state: State, play: Play, place: int, who: str, result: Degree) -> State:
    """A failed Hack or disable: one failure for the access point, or two if critical."""
    count = 2 if result == CRITICAL_FAILURE else 1
    play.tally("failures", who, count)
    return accrue(scene, blame(scene, state, play, place, who), play, place, count)


def accrue(scene: Scene, state: State, play: Play, place: int, count: int) -> State:
    failures = state.failures[place] + count
    play.tell("failures", GM_ONLY, point=scene.points[place].label, count=failures)
    # Whatever earned the failure, the round owes no further one for dawdling.
    state = state._replace(failures=put(state.failures, place, failures), dawdling=PRESSED_ON)
    return trigger_due(scene, state, play, place)


def trigger_due(scene: Scene, state: State, play: Play, place: int) -> State:
    for each in scene.points[place].countermeasures:
        if state.failures[place] >= each.failures and armed(state, each):
            state = trigger(scene, state, play, each)
    return state


def trigger(scene: Scene, state: State, play: Play, fired: Countermeasure) -> State:
    play.tally("triggers", fired.id)
    state = state._replace(triggered=state.triggered | {fired.id})
    return take_effect(scene, state, play, fired, "triggers")


def take_effect(scene: Scene, state: State, play: Play, fired: Countermeasure, kind: str) -> State:
    """Lockouts and wipes follow from `triggered`; the rest changes no odds."""
    if not play.telling:
        return state
    point = scene.points[scene.place[fired.id]]
    to = GM_ONLY if point.hidden else None
    play.tell(kind, to, name=fired.label)
    if fired.description and kind == "triggers":
        play.tell("text", to, text=fired.description)
    for effect in fired.kinds:
        if effect == "damage":
            state = damage(scene, state, play, fired, to)
        else:
            play.tell(effect, to, point=point.label)
    if fired.gm_text:
        play.tell("text", GM_ONLY, text=fired.gm_text)
    if "wipe" in fired.kinds and not hacked(scene, state):
        state = noted(state, wiped_first=True)
    return noted(state, just_triggered=state.aftermath.just_triggered | {fired.id})


def damage(scene: Scene, state: State, play: Play, fired: Countermeasure, to: Audience) -> State:
    dice = notation(fired.damage or "0")
    rolled = max(0, play.amount("Damage", fired.label, dice, to=to))
    kind = f"{dice.label} damage".strip()
    culprit = dict(state.aftermath.culprits).get(scene.points[scene.place[fired.id]].id)
    victims = [each for each in scene.active if fired.target == "party" or each.id == culprit]
    if not victims:
        play.tell("no-victim", GM_ONLY)
    for victim in victims:
        taken = rolled
        if fired.save:
            ((save, dc),) = fired.save.items()
            if save not in victim.saves:
                play.tell("must-save", who=victim.label, save=save.title(), count=rolled, kind=kind)
                play.tell("against", GM_ONLY, dc=dc)
                continue
            play.tell("saves", who=victim.label, save=save.title())
            state, result, _ = attempt(
                scene, state, play, "save", victim.id, save, dc, Given(dc, victim.saves[save])
            )
            taken = rolled * HALVES_TAKEN[result] // 2
            # The core rules never let halving bring 1 damage down to 0.
            taken = max(taken, min(rolled, HALVES_TAKEN[result], 1))
        play.tell("hurt", who=victim.label, count=taken, kind=kind)
        state = wounded(state, victim.id, wounds_of(state, victim.id) + taken)
    return state


def wounds_of(state: State, who: str) -> int:
    return dict(state.aftermath.wounds).get(who, 0)


def wounded(state: State, who: str, total: int) -> State:
    return noted(state, wounds=frozenset((dict(state.aftermath.wounds) | {who: total}).items()))


def end_round(scene: Scene, state: State, play: Play) -> State:
    if state.dawdling in scene.point:
        play.tell("dawdled", point=scene.point[state.dawdling].label)
        state = accrue(scene, state, play, scene.place[state.dawdling], 1)
    if play.telling:
        for each in scene.countermeasure.values():
            if running(state, each) and each.id not in state.aftermath.just_triggered:
                state = take_effect(scene, state, play, each, "triggers-again")
        state = noted(
            state, just_triggered=frozenset(), too_late_for_critical=bool(hacked(scene, state))
        )
    play.end_round()
    return state._replace(dawdling="", follow_ups=frozenset())
