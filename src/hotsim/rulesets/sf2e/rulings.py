"""The GM's rulings: other skills, showing and hiding, and setting counters."""

from collections.abc import Callable
from typing import Any

from hotsim.core.commands import CHARACTER, NUMBER, WORD, Arg, Verb
from hotsim.core.play import Play
from hotsim.core.ruleset import put
from hotsim.core.text import listed, title
from hotsim.rulesets.sf2e import actions
from hotsim.rulesets.sf2e.checks import Given, attempt
from hotsim.rulesets.sf2e.countermeasures import trigger, trigger_due, wounded
from hotsim.rulesets.sf2e.rewards import collect
from hotsim.rulesets.sf2e.scene import NUMBERS, OPENLY, Scene
from hotsim.rulesets.sf2e.state import (
    State,
    hacked,
    knows_countermeasure,
    knows_vulnerability,
    noted,
    wiped,
)

# What each action can be aimed at, as an attribute of the scene.
AIMS = {"hack": "point", "exploit": "vulnerability", "notice": "point", "disable": "countermeasure"}
COUNTERS = {
    "successes": "point",
    "failures": "point",
    "exploited": "vulnerability",
    "disabled": "countermeasure",
    "triggered": "countermeasure",
    "hero-points": "character",
    "damage": "character",
}


def check(
    scene: Scene,
    state: State,
    play: Play,
    gm: str,
    who: str,
    skill: str,
    dc: str,
    modifier: str,
    action: str,
    target: str,
) -> State:
    given = Given(int(dc), int(modifier) if modifier else None)
    if not action:
        play.tell("attempts", who=scene.character[who].label, skill=title(skill))
        return attempt(scene, state, play, "check", who, skill, given.dc, given)[0]
    aim = (target,) if target else ()
    do: Callable[..., State] = getattr(actions, action)
    after = do(scene, state, play, who, *aim, skill, given)
    play.spend_turn(who)
    return after


def refuse_check(
    scene: Scene,
    state: State,
    gm: str,
    who: str,
    skill: str,
    dc: str,
    modifier: str,
    action: str,
    target: str,
) -> str | None:
    if skill not in scene.character[who].skills and not modifier:
        return f"{title(skill)} is not on that sheet. Give a modifier after the DC, like: mod +5"
    if action not in AIMS:
        if action and target:
            return "Support lowers every Hack DC, so it has no target. End the line at 'support'."
        return f"Say what is done to '{target}', like: to hack {target}" if target else None
    if target not in getattr(scene, AIMS[action]):
        return f"After 'to {action}', name one of: {listed(getattr(scene, AIMS[action]), 'or')}."
    if not is_known(scene, state, target):
        return f"The players do not know of that yet. First: gm reveal {target}"
    return None


def is_known(scene: Scene, state: State, id: str) -> bool:
    if id in scene.countermeasure:
        return knows_countermeasure(scene, state, scene.countermeasure[id])
    if id in scene.vulnerability:
        return knows_vulnerability(scene, scene.vulnerability[id])
    return not scene.point[id].hidden


def reveal(scene: Scene, state: State, play: Play, gm: str, what: str, of: str) -> State:
    if (part := scene.part.get(what)) and not is_known(scene, state, what):
        play.tell("revealed", name=part.label, text=part.description)
    return _show(scene, state, play, what, of, shown=True)


def hide(scene: Scene, state: State, play: Play, gm: str, what: str, of: str) -> State:
    return _show(scene, state, play, what, of, shown=False)


def _show(scene: Scene, state: State, play: Play, what: str, of: str, *, shown: bool) -> State:
    def toggled(words: tuple[str, ...], listed: bool) -> list[str]:
        return sorted({*words, what} if listed else set(words) - {what})

    if what in OPENLY:
        play.edit(("hide",), toggled(scene.hide, not shown))
    elif of:
        play.edit((of, "show"), toggled(scene.part[of].show, shown))
    elif what in NUMBERS:
        play.edit(("show",), toggled(scene.show, shown))
    elif what in scene.countermeasure:
        play.edit((what, "noticed"), shown)
        return state._replace(noticed=state.noticed - {what})
    else:
        play.edit((what, "hidden"), not shown)
    return state


def refuse_reveal(scene: Scene, state: State, gm: str, what: str, of: str) -> str | None:
    if of and what not in NUMBERS:
        return f"'of' follows {listed(NUMBERS, 'or')}, like: dcs of {of}"
    if what in scene.place and (point := scene.points[scene.place[what]]).hidden:
        return None if what == point.id else f"Its access point is hidden: gm reveal {point.id}"
    return None


def refuse_hide(scene: Scene, state: State, gm: str, what: str, of: str) -> str | None:
    if what in state.triggered | state.disabled:
        return "That has already triggered or been disabled in front of the players."
    if of and what in scene.show:
        return f"The whole scene shows its {what}. Hide them all first: gm hide {what}"
    return refuse_reveal(scene, state, gm, what, of)


def set_counter(
    scene: Scene, state: State, play: Play, gm: str, id: str, counter: str, value: str
) -> State:
    number = int(value)
    if counter == "successes":
        after = state._replace(successes=put(state.successes, scene.place[id], number))
        return settle(scene, collect(scene, state, after, play), play)
    if counter == "failures":
        state = state._replace(failures=put(state.failures, scene.place[id], number))
    elif counter == "hero-points":
        spent = scene.character[id].hero_points - number
        state = state._replace(hero_points=put(state.hero_points, scene.seat[id], spent))
    elif counter == "damage":
        state = wounded(state, id, number)
    elif counter == "triggered" and number and id not in state.triggered:
        state = trigger(scene, state, play, scene.countermeasure[id])
    else:
        ids: frozenset[str] = getattr(state, counter)
        changed: dict[str, Any] = {counter: ids | {id} if number else ids - {id}}
        state = state._replace(**changed)
    return settle(scene, state, play)


def refuse_set(
    scene: Scene, state: State, gm: str, id: str, counter: str, value: str
) -> str | None:
    if id not in getattr(scene, COUNTERS[counter]):
        has = [name for name, owners in COUNTERS.items() if id in getattr(scene, owners)]
        return f"'{id}' has no {counter}. Set its {listed(has, 'or')}."
    if counter == "triggered" and int(value) == 0 and id not in state.disabled:
        point = scene.points[scene.place[id]]
        if state.failures[scene.place[id]] >= scene.countermeasure[id].failures:
            return f"It would trigger again at once. First: gm set {point.id} failures 0"
    return None


def settle(scene: Scene, state: State, play: Play) -> State:
    """After the GM changes a number, whatever is now due triggers."""
    if not wiped(scene, state):
        state = noted(state, wiped_first=False)
    if not hacked(scene, state):
        state = noted(state, critical=False, too_late_for_critical=False)
    for place in range(len(scene.points)):
        state = trigger_due(scene, state, play, place)
    return state


_SHOWN = (Arg("thing", "secret"), Arg("owner", "part", keyword="of"))
RULINGS = (
    Verb(
        "check",
        "Any skill against any DC. Given an action, it counts as that and takes the turn.",
        (
            Arg("character", CHARACTER),
            Arg("skill", WORD),
            Arg("DC", NUMBER, low=0, high=200),
            Arg("modifier", NUMBER, keyword="mod", low=-50, high=100),
            Arg("action", choices=(*AIMS, "support"), keyword="to"),
            Arg("target", "part", optional=True),
        ),
        check,
        refuse_check,
    ),
    Verb(
        "reveal", "Show players a part of the computer, or numbers.", _SHOWN, reveal, refuse_reveal
    ),
    Verb("hide", "Take it off the players' screens.", _SHOWN, hide, refuse_hide),
    Verb(
        "set",
        "Set a counter. For exploited, disabled and triggered, 1 is yes and 0 is no.",
        (
            Arg("owner", "owner"),
            Arg("counter", choices=tuple(COUNTERS)),
            Arg("value", NUMBER, low=0),
        ),
        set_counter,
        refuse_set,
    ),
)
