"""A d20 check with its degree of success, Hero Points and Assurance."""

from hotsim.core.events import EVERYONE, GM_ONLY, Audience
from hotsim.core.notation import D20
from hotsim.core.play import Play
from hotsim.core.ruleset import put
from hotsim.core.text import title
from hotsim.rulesets.sf2e.scene import Scene
from hotsim.rulesets.sf2e.state import State, hero_points
from hotsim.rulesets.sf2e.tables import Degree, degree, proficiency_bonus

KEEP, REROLL = "keep", "reroll"
LOW_ROLL, HIGH_ROLL = "low roll", "high roll"


def degree_and_face(total: int, natural: int, dc: int) -> tuple[Degree, str]:
    """With degrees hidden, the face is all that a player has to go on."""
    return degree(total, natural, dc), LOW_ROLL if natural <= 8 else HIGH_ROLL


def sees_roll(scene: Scene, who: str) -> Audience:
    return (who,) if "rolls" in scene.hide else EVERYONE


def sees_degree(scene: Scene, who: str) -> Audience:
    return GM_ONLY if "degrees" in scene.hide else sees_roll(scene, who)


def assured_result(scene: Scene, who: str, skill: str) -> int:
    character = scene.character[who]
    return 10 + proficiency_bonus(character.level or 0, character.rank(skill))


def attempt(
    scene: Scene,
    state: State,
    play: Play,
    who: str,
    skill: str,
    dc: int,
    *,
    assurance: str = "",
    modifier: int | None = None,
    enough: Degree = Degree.CRITICAL_SUCCESS,
) -> tuple[State, Degree]:
    """An open check. A Hero Point is offered unless the player can see a degree of `enough`."""
    if assurance:
        total = assured_result(scene, who, skill)
        play.tell("assurance", sees_roll(scene, who), skill=title(skill), total=total)
        play.tell("against", GM_ONLY, dc=dc)
        return state, told(scene, play, who, degree(total, 0, dc))

    name, to = title(skill), sees_roll(scene, who)
    parts = ((name, scene.character[who].skills[skill] if modifier is None else modifier),)
    points = hero_points(scene, state, who)
    if points and "degrees" in scene.hide:
        result, seen = play.check(name, who, D20, parts, degree_and_face, dc, to)
        told(scene, play, who, result)
    else:
        result = told(scene, play, who, play.check(name, who, D20, parts, degree, dc, to))
        if not points or result >= enough:
            return state, result
        seen = result.words
    if play.choose("hero-point", who, (KEEP, REROLL), seen=seen, points=points) == KEEP:
        return state, result

    seat = scene.seat[who]
    state = state._replace(hero_points=put(state.hero_points, seat, state.hero_points[seat] + 1))
    play.tell("rerolls", who=scene.character[who].label)
    play.tally("hero-points", who)
    return state, told(scene, play, who, play.check(name, who, D20, parts, degree, dc, to))


def told(scene: Scene, play: Play, who: str, result: Degree) -> Degree:
    if play.telling:
        kind = "succeeds" if result >= Degree.SUCCESS else "fails"
        play.tell(kind, sees_degree(scene, who), degree=result.words)
    return result


def which_succeed(total: int, natural: int, dcs: tuple[int, ...]) -> tuple[bool, ...]:
    return tuple(degree(total, natural, dc) >= Degree.SUCCESS for dc in dcs)


def secret_check(
    scene: Scene,
    play: Play,
    who: str,
    skill: str,
    dcs: tuple[int, ...],
    *,
    assurance: str = "",
    modifier: int | None = None,
) -> tuple[bool, ...]:
    """One roll behind the screen, compared with each DC. Nobody sees it, so no Hero Point."""
    name = title(skill)
    if assurance:
        total = assured_result(scene, who, skill)
        play.tell("assurance", sees_roll(scene, who), skill=name, total=total)
        results = which_succeed(total, 0, dcs)
    else:
        parts = ((name, scene.character[who].skills[skill] if modifier is None else modifier),)
        results = play.check(name, who, D20, parts, which_succeed, dcs, GM_ONLY)
    if play.telling and dcs:
        play.tell("against", GM_ONLY, dc=" and ".join(map(str, dcs)))
    return results
