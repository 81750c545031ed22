"""A hacker's check, with every part of its modifier."""

from bisect import bisect
from functools import lru_cache

from hotsim.core.dice import Parts
from hotsim.core.events import GM_ONLY
from hotsim.core.notation import D20
from hotsim.core.play import Play
from hotsim.core.text import title
from hotsim.rulesets.sf1e.insights import has_insight
from hotsim.rulesets.sf1e.party import Character
from hotsim.rulesets.sf1e.rows import with_item
from hotsim.rulesets.sf1e.scene import Scene
from hotsim.rulesets.sf1e.state import (
    SPENT,
    Aids,
    Deed,
    Hacker,
    State,
    Turn,
    Turns,
    aid_for,
    being_erased,
    hacker_of,
    malfunction,
    persona_points,
)
from hotsim.rulesets.sf1e.tables import NEGATE_BONUS, STUDY, SUBSKILLS, WIPE_PENALTY

FAILED = -1
MINOR = ("aid", "assess", STUDY)
NEGATING = ("negate", NEGATE_BONUS)


def margin(total: int, natural: int, against: tuple[int, tuple[int, ...]]) -> int:
    """By how much the DC was beaten, rounded down to one of the margins that matter."""
    dc, margins = against
    return margins[bisect(margins, total - dc) - 1] if total >= dc else FAILED


def modifier(character: Character, hacker: Hacker, skill: str) -> Parts:
    if skill not in SUBSKILLS:
        return ((title(skill), character.skills[skill]),)
    return (
        ("Computers", character.computers),
        ("persona", persona_points(character, hacker, skill)),
        ("malfunction", malfunction(character, hacker, skill)),
    )


def turn_parts(turn: Turn, aids: Aids, deed: Deed) -> Parts:
    free = turn.free_assess and deed[1] == "assess"
    return ("extra actions", 0 if free else turn.penalty), ("aid", aid_for(aids, deed))


def resolve_parts(scene: Scene, state: State, who: str, id: str) -> Parts:
    parts: Parts = (("assessed", 1),) if has_insight(state.insights, who, id) else ()
    if being_erased(scene, state.objectives, id):
        parts += (("wipe", WIPE_PENALTY),)
    negates = (
        scene.character[who].negate_countermeasures
        and scene.objective[id].kind == "countermeasure"
        and id not in hacker_of(scene, state, who).negated
    )
    return (*parts, NEGATING) if negates else parts


def roll(
    play: Play,
    character: Character,
    skill: str,
    parts: Parts,
    dc: int,
    margins: tuple[int, ...] = (0,),
) -> int:
    """With no `margins` to tell apart the roll is for show: nothing can come of it."""
    dice = character.dice if skill in SUBSKILLS or skill == "computers" else D20
    against = (dc, margins) if margins else (10_000, ())
    result = play.check(title(skill), character.id, dice, parts, margin, against)
    if play.telling and margins:
        play.tell("against", GM_ONLY, dc=dc)
    return result


def told(play: Play, result: int) -> int:
    if play.telling:
        play.tell("fails" if result == FAILED else "succeeds")
    return result


def attempt(
    scene: Scene,
    state: State,
    play: Play,
    deed: Deed,
    skill: str,
    dc: int,
    margins: tuple[int, ...] = (0,),
    extra: Parts = (),
) -> tuple[State, int]:
    """The check of an action. It spends the action, and any aid given for it."""
    seat = scene.seat[deed[0]]
    character, hacker = scene.party[seat], state.hackers[seat]
    parts, turns, aids = _effort(character, hacker, skill, state.turns, seat, state.aids, deed)
    spent = state._replace(turns=turns, aids=aids)
    return spent, roll(play, character, skill, parts + extra, dc, margins)


@lru_cache(20_000)
def _effort(
    character: Character,
    hacker: Hacker,
    skill: str,
    turns: Turns,
    seat: int,
    aids: Aids,
    deed: Deed,
) -> tuple[Parts, Turns, Aids]:
    parts = modifier(character, hacker, skill) + turn_parts(turns[seat], aids, deed)
    return parts, *spend(turns, seat, aids, deed)


def spend(turns: Turns, seat: int, aids: Aids, deed: Deed) -> tuple[Turns, Aids]:
    majors, minors, penalty, fresh, free_assess = turns[seat]
    if free_assess and deed[1] == "assess":
        free_assess = False
    elif deed[1] in MINOR:
        minors, fresh = max(0, minors - 1), False
    else:
        majors, fresh = max(0, majors - 1), False
    turn = Turn(majors, minors, penalty, fresh, free_assess)
    return (
        with_item(turns, seat, turn if majors or minors or free_assess else SPENT),
        frozenset(each for each in aids if each[0] != deed),
    )


def resist(play: Play, character: Character, hacker: Hacker, subskill: str, dc: int) -> bool:
    """A check against harm. It is no part of the hacker's turn, so pushing does not touch it."""
    parts = (*modifier(character, hacker, subskill), ("security", character.security))
    return told(play, roll(play, character, subskill, parts, dc)) != FAILED
