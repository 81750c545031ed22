"""What a character can do with a turn.

`modifier` and `dc` are given only when the GM allows a skill that the stat block does not list.
"""

from hotsim.core.events import GM_ONLY
from hotsim.core.play import Play
from hotsim.core.ruleset import put
from hotsim.core.text import title
from hotsim.rulesets.sf2e.checks import attempt, secret_check
from hotsim.rulesets.sf2e.countermeasures import blame, fail
from hotsim.rulesets.sf2e.rewards import collect
from hotsim.rulesets.sf2e.scene import Scene
from hotsim.rulesets.sf2e.state import PRESSED_ON, State, hack_shift, knows_countermeasure
from hotsim.rulesets.sf2e.tables import Degree

SUPPORT = {
    Degree.CRITICAL_SUCCESS: -2,
    Degree.SUCCESS: -1,
    Degree.FAILURE: 0,
    Degree.CRITICAL_FAILURE: +1,
}


def hack(
    scene: Scene,
    state: State,
    play: Play,
    who: str,
    id: str,
    skill: str,
    assurance: str,
    dc: int | None = None,
    modifier: int | None = None,
) -> State:
    point, place = scene.point[id], scene.place[id]
    announce(scene, play, "hacks", who, point.label)
    dc = (point.hack[skill].dc if dc is None else dc) + hack_shift(state, point)
    state, result = attempt(
        scene, state, play, who, skill, dc, assurance=assurance, modifier=modifier
    )
    if scene.quick:
        state = state._replace(hackers=state.hackers | {who})
    if result < Degree.SUCCESS:
        return fail(scene, state._replace(dawdling=PRESSED_ON), play, place, who, result)

    gained = 2 if result == Degree.CRITICAL_SUCCESS else 1
    play.tally("successes", who, gained)
    successes = put(state.successes, place, state.successes[place] + gained)
    after = state._replace(successes=successes, dawdling=PRESSED_ON)
    return collect(scene, state, after, play) if play.telling else after


def exploit(
    scene: Scene,
    state: State,
    play: Play,
    who: str,
    id: str,
    skill: str,
    assurance: str,
    dc: int | None = None,
    modifier: int | None = None,
) -> State:
    vulnerability, place = scene.vulnerability[id], scene.place[id]
    point = scene.points[place]
    play.tell("exploits", who=scene.character[who].label, name=vulnerability.label)
    if not state.dawdling:
        state = blame(scene, state, play, place, who)._replace(dawdling=point.id)
    dc = vulnerability.checks[skill].dc if dc is None else dc
    state, result = attempt(
        scene, state, play, who, skill, dc,
        assurance=assurance, modifier=modifier, enough=Degree.SUCCESS,
    )  # fmt: skip
    if result < Degree.SUCCESS:
        return state
    play.tell("exploited", point=point.label)
    play.tell("dc-shift", GM_ONLY, shift=-vulnerability.lowers)
    play.tally("lowered", who, vulnerability.lowers)
    return state._replace(exploited=state.exploited | {id})


def notice(
    scene: Scene,
    state: State,
    play: Play,
    who: str,
    id: str,
    skill: str,
    assurance: str,
    dc: int | None = None,
    modifier: int | None = None,
) -> State:
    point, character = scene.point[id], scene.character[who]
    play.tell("looks", who=character.label, name=point.label, skill=title(skill))
    unseen = [
        each
        for each in point.countermeasures
        if not knows_countermeasure(scene, state, each)
        and (dc is not None or character.can_try(skill, each.notice))
    ]
    dcs = tuple(each.notice[skill].dc if dc is None else dc for each in unseen)
    results = secret_check(scene, play, who, skill, dcs, assurance=assurance, modifier=modifier)
    found = [each for each, seen in zip(unseen, results, strict=True) if seen]
    if not found:
        play.tell("finds-nothing")
        return state

    for each in found:
        play.tell("noticed", name=each.label, text=each.description)
        play.tally("noticed", who)
    state = state._replace(noticed=state.noticed.union(each.id for each in found))
    if scene.notice_and_disable == "together":
        follow_ups = {
            (who, each.id)
            for each in found
            if any(character.can_try(skill, each.disable) for skill in each.disable)
        }
        if follow_ups:
            play.tell("may-disable", who=character.label)
            play.keep_turn()
            state = state._replace(follow_ups=state.follow_ups | follow_ups)
    return state


def disable(
    scene: Scene,
    state: State,
    play: Play,
    who: str,
    id: str,
    skill: str,
    assurance: str,
    dc: int | None = None,
    modifier: int | None = None,
) -> State:
    countermeasure = scene.countermeasure[id]
    announce(scene, play, "disables", who, countermeasure.label)
    dc = countermeasure.disable[skill].dc if dc is None else dc
    state, result = attempt(
        scene, state, play, who, skill, dc,
        assurance=assurance, modifier=modifier, enough=Degree.SUCCESS,
    )  # fmt: skip
    others = frozenset(pair for pair in state.follow_ups if pair[0] != who)
    state = state._replace(dawdling=PRESSED_ON, follow_ups=others)
    if result < Degree.SUCCESS:
        return fail(scene, state, play, scene.place[id], who, result)

    play.tell("disabled", name=countermeasure.label)
    if "lockout" in countermeasure.kinds and id in state.triggered:
        play.tell("lockout-lifts")
    play.tally("disabled", who)
    return state._replace(disabled=state.disabled | {id})


def support(
    scene: Scene,
    state: State,
    play: Play,
    who: str,
    skill: str,
    assurance: str,
    dc: int | None = None,
    modifier: int | None = None,
) -> State:
    play.tell("supports", who=scene.character[who].label)
    dc = scene.dc_to_support if dc is None else dc
    state, result = attempt(
        scene, state, play, who, skill, dc, assurance=assurance, modifier=modifier
    )
    play.tell("dc-shift", GM_ONLY, shift=SUPPORT[result])
    play.tally("lowered", who, -SUPPORT[result])
    return state._replace(
        support=state.support + SUPPORT[result], supporters=state.supporters | {who}
    )


def command(
    scene: Scene, state: State, play: Play, who: str, id: str, skill: str, assurance: str
) -> State:
    """In the simplified use of a stat block, each command after the first takes a new check."""
    point = scene.point[id]
    announce(scene, play, "commands", who, point.label)
    dc = point.hack[skill].dc + hack_shift(state, point)
    state, result = attempt(
        scene, state, play, who, skill, dc, assurance=assurance, enough=Degree.SUCCESS
    )
    if result < Degree.SUCCESS:
        return fail(scene, state, play, scene.place[id], who, result)
    play.tell("obeys")
    return state


def announce(scene: Scene, play: Play, kind: str, who: str, name: str) -> None:
    play.tell(kind, who=scene.character[who].label, name=name)
    if scene.two_actions:
        play.tell("two-actions")
