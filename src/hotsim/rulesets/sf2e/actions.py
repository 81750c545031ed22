"""What a character can do with a turn."""

from hotsim.core.events import GM_ONLY
from hotsim.core.play import Play
from hotsim.core.ruleset import put
from hotsim.core.text import title
from hotsim.rulesets.sf2e.checks import ASSURANCE, Given, How, attempt, dc_of, secret_check
from hotsim.rulesets.sf2e.countermeasures import blame, fail
from hotsim.rulesets.sf2e.rewards import collect
from hotsim.rulesets.sf2e.scene import Scene
from hotsim.rulesets.sf2e.state import PRESSED_ON, State, hack_shift, knows_countermeasure, locks
from hotsim.rulesets.sf2e.tables import CRITICAL_FAILURE, CRITICAL_SUCCESS, FAILURE, SUCCESS

SUPPORT = {CRITICAL_SUCCESS: -2, SUCCESS: -1, FAILURE: 0, CRITICAL_FAILURE: +1}


def hack(scene: Scene, state: State, play: Play, who: str, id: str, skill: str, how: How) -> State:
    point, place, character = scene.point[id], scene.place[id], scene.character[who]
    announce(scene, play, "hacks", who, point.label)
    watching = skill in character.assurance and scene.open_degrees and not isinstance(how, Given)
    dc = dc_of(point.hack, skill, how) + hack_shift(state, point)
    mark = character.assured(skill) if watching else None
    # The critical result is no part of the odds.
    last = state.successes[place] + 1 >= point.successes and not play.telling
    state, result, low = attempt(
        scene, state, play, "finish" if last else "hack", who, skill, dc, how, mark
    )
    if watching and low:
        state = learn_of_assurance(state, (who, id, skill), result >= SUCCESS, how)
    if result < SUCCESS:
        return fail(scene, state, play, place, who, result)

    gained = 2 if result == CRITICAL_SUCCESS else 1
    play.tally("successes", who, gained)
    successes = put(state.successes, place, state.successes[place] + gained)
    after = state._replace(successes=successes, dawdling=PRESSED_ON)
    return collect(scene, state, after, play) if play.telling else after


def learn_of_assurance(state: State, check: tuple[str, str, str], worked: bool, how: How) -> State:
    """A success with a total no higher than Assurance gives shows that Assurance is enough."""
    if worked:
        return state._replace(assured=state.assured | {check})
    return state._replace(assured=state.assured - {check}) if how == ASSURANCE else state


def exploit(
    scene: Scene, state: State, play: Play, who: str, id: str, skill: str, how: How
) -> State:
    vulnerability, place = scene.vulnerability[id], scene.place[id]
    point = scene.points[place]
    play.tell("exploits", who=scene.character[who].label, name=vulnerability.label)
    if not state.dawdling:
        state = blame(scene, state, play, place, who)
    dawdling = state.dawdling or point.id
    dc = dc_of(vulnerability.checks, skill, how)
    state, result, _ = attempt(scene, state, play, "exploit", who, skill, dc, how)
    if result < SUCCESS:
        return state._replace(dawdling=dawdling)
    play.tell("exploited", point=point.label)
    play.tell("dc-shift", GM_ONLY, shift=-vulnerability.lowers)
    play.tally("lowered", who, vulnerability.lowers)
    return state._replace(dawdling=dawdling, exploited=state.exploited | {id})


def notice(
    scene: Scene, state: State, play: Play, who: str, id: str, skill: str, how: How
) -> State:
    point, character = scene.point[id], scene.character[who]
    play.tell("looks", who=character.label, name=point.label, skill=title(skill))
    unseen = [
        each
        for each in point.countermeasures
        if not knows_countermeasure(scene, state, each)
        and (isinstance(how, Given) or character.can_try(skill, each.notice))
    ]
    dcs = tuple(dc_of(each.notice, skill, how) for each in unseen)
    results = secret_check(scene, play, who, skill, dcs, how)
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
    scene: Scene, state: State, play: Play, who: str, id: str, skill: str, how: How
) -> State:
    countermeasure, place = scene.countermeasure[id], scene.place[id]
    announce(scene, play, "disables", who, countermeasure.label)
    dc = dc_of(countermeasure.disable, skill, how)
    state, result, _ = attempt(scene, state, play, "disable", who, skill, dc, how)
    if state.follow_ups:
        others = frozenset(pair for pair in state.follow_ups if pair[0] != who)
        state = state._replace(follow_ups=others)
    if result < SUCCESS:
        return fail(scene, state, play, place, who, result)

    play.tell("disabled", name=countermeasure.label)
    play.tally("disabled", who)
    after = state._replace(disabled=state.disabled | {id}, dawdling=PRESSED_ON)
    if play.telling and locks(scene, state, place) and not locks(scene, after, place):
        play.tell("lockout-lifts")
    return after


def support(scene: Scene, state: State, play: Play, who: str, skill: str, how: How) -> State:
    play.tell("supports", who=scene.character[who].label)
    dc = how.dc if isinstance(how, Given) else scene.dc_to_support
    state, result, _ = attempt(scene, state, play, "support", who, skill, dc, how)
    play.tell("dc-shift", GM_ONLY, shift=SUPPORT[result])
    play.tally("lowered", who, -SUPPORT[result])
    return state._replace(
        support=state.support + SUPPORT[result], supporters=state.supporters | {who}
    )


def command(
    scene: Scene, state: State, play: Play, who: str, id: str, skill: str, how: How
) -> State:
    """In the simplified use of a stat block, each command after the first takes a new check."""
    point = scene.point[id]
    announce(scene, play, "commands", who, point.label)
    dc = dc_of(point.hack, skill, how) + hack_shift(state, point)
    state, result, _ = attempt(scene, state, play, "command", who, skill, dc, how)
    if result < SUCCESS:
        return fail(scene, state, play, scene.place[id], who, result)
    play.tell("obeys")
    return state


def announce(scene: Scene, play: Play, kind: str, who: str, name: str) -> None:
    if play.telling:
        play.tell(kind, who=scene.character[who].label, name=name)
        if scene.two_actions:
            play.tell("two-actions")
