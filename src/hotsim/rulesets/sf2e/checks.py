"""A d20 check with its degree of success, Hero Points and Assurance."""

from collections.abc import Mapping
from typing import NamedTuple

from hotsim.core.events import EVERYONE, GM_ONLY, Audience
from hotsim.core.notation import D20
from hotsim.core.play import Play
from hotsim.core.ruleset import put
from hotsim.core.text import title
from hotsim.rulesets.sf2e.parts import Check
from hotsim.rulesets.sf2e.scene import Character, Scene
from hotsim.rulesets.sf2e.state import State, hero_points
from hotsim.rulesets.sf2e.tables import (
    CRITICAL_FAILURE,
    CRITICAL_SUCCESS,
    FAILURE,
    SUCCESS,
    Degree,
    degree,
)

KEEP, REROLL = "keep", "reroll"
LOW_ROLL, HIGH_ROLL = "low roll", "high roll"
LOW_FACE = 8

# For each kind of check, the worst and the best degree that make any difference.
STAKES = {
    "hack": (CRITICAL_FAILURE, CRITICAL_SUCCESS),
    "support": (CRITICAL_FAILURE, CRITICAL_SUCCESS),
    "save": (CRITICAL_FAILURE, CRITICAL_SUCCESS),
    "check": (CRITICAL_FAILURE, CRITICAL_SUCCESS),
    "finish": (CRITICAL_FAILURE, SUCCESS),
    "disable": (CRITICAL_FAILURE, SUCCESS),
    "command": (CRITICAL_FAILURE, SUCCESS),
    "exploit": (FAILURE, SUCCESS),
}


class Given(NamedTuple):
    """The numbers for a check that the stat block does not list, such as one that the GM allows."""

    dc: int
    modifier: int | None = None  # in place of the skill's


# How a check is made: "" for a roll, "assurance", or a roll with numbers that are given.
How = str | Given
ASSURANCE = "assurance"


def dc_of(checks: Mapping[str, Check], skill: str, how: How) -> int:
    return how.dc if isinstance(how, Given) else checks[skill].dc


def modifier_of(character: Character, skill: str, how: How) -> int:
    if isinstance(how, Given) and how.modifier is not None:
        return how.modifier
    return character.skills[skill]


def assured(scene: Scene, play: Play, who: str, skill: str) -> int:
    total = scene.character[who].assured(skill)
    play.tell("assurance", sees_roll(scene, who), skill=title(skill), total=total)
    return total


def sees_roll(scene: Scene, who: str) -> Audience:
    return (who,) if "rolls" in scene.hide else EVERYONE


def sees_degree(scene: Scene, who: str) -> Audience:
    return GM_ONLY if "degrees" in scene.hide else sees_roll(scene, who)


def attempt(
    scene: Scene,
    state: State,
    play: Play,
    task: str,
    who: str,
    skill: str,
    dc: int,
    how: How,
    mark: int | None = None,
) -> tuple[State, Degree, bool]:
    """An open check, and whether its total was at most `mark`.

    A Hero Point is offered unless the player can see that a reroll could gain nothing.
    """
    character = scene.character[who]
    if how == ASSURANCE:
        result = degree(assured(scene, play, who, skill), 0, dc)
        return state, told(scene, play, who, dc, result), True

    modifier = modifier_of(character, skill, how)
    points = hero_points(scene, state, who)
    # With degrees hidden, the die is all that a player has to go on.
    blind = points and "degrees" in scene.hide
    result, low = roll(
        scene, play, task, who, skill, modifier, dc, modifier + LOW_FACE if blind else mark
    )
    if not points or (result >= STAKES[task][1] and not blind):
        return state, result, low
    seen = (LOW_ROLL if low else HIGH_ROLL) if blind else result.words
    if play.choose("hero-point", who, (KEEP, REROLL), seen=seen, points=points, task=task) == KEEP:
        return state, result, low

    seat = scene.seat[who]
    state = state._replace(hero_points=put(state.hero_points, seat, state.hero_points[seat] + 1))
    play.tell("rerolls", who=character.label)
    play.tally("hero-points", who)
    return state, *roll(scene, play, task, who, skill, modifier, dc, mark)


def roll(
    scene: Scene,
    play: Play,
    task: str,
    who: str,
    skill: str,
    modifier: int,
    dc: int,
    mark: int | None,
) -> tuple[Degree, bool]:
    # The table hears the degree as it fell. The odds need only the degrees that matter.
    name, against = title(skill), (dc, "check" if play.telling else task, mark)
    read = play.check(name, who, D20, ((name, modifier),), reading, against, sees_roll(scene, who))
    if play.telling:
        told(scene, play, who, dc, read[0])
    return read


def reading(total: int, natural: int, against: tuple[int, str, int | None]) -> tuple[Degree, bool]:
    dc, task, mark = against
    worst, best = STAKES[task]
    return min(max(degree(total, natural, dc), worst), best), mark is not None and total <= mark


def told(scene: Scene, play: Play, who: str, dc: int, result: Degree) -> Degree:
    play.tell("against", GM_ONLY, dc=dc)
    kind = "succeeds" if result >= SUCCESS else "fails"
    play.tell(kind, sees_degree(scene, who), degree=result.words)
    return result


def which_succeed(total: int, natural: int, dcs: tuple[int, ...]) -> tuple[bool, ...]:
    return tuple(degree(total, natural, dc) >= SUCCESS for dc in dcs)


def secret_check(
    scene: Scene, play: Play, who: str, skill: str, dcs: tuple[int, ...], how: How
) -> tuple[bool, ...]:
    """One roll behind the screen, compared with each DC. Nobody sees it, so no Hero Point."""
    if how == ASSURANCE:
        results = which_succeed(assured(scene, play, who, skill), 0, dcs)
    else:
        name = title(skill)
        parts = ((name, modifier_of(scene.character[who], skill, how)),)
        results = play.check(name, who, D20, parts, which_succeed, dcs, GM_ONLY)
    if play.telling and dcs:
        play.tell("against", GM_ONLY, dc=" and ".join(map(str, dcs)))
    return results
