"""A hacker's check, with every part of its modifier."""

from bisect import bisect

from hotsim.core.asides import apart, changes, item_of, reads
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
    with_aid,
)
from hotsim.rulesets.sf1e.tables import NEGATE_BONUS, STUDY, SUBSKILLS, WIPE_PENALTY

FAILED = -1
MINOR = ("aid", "assess", STUDY)
NEGATING = ("negate", NEGATE_BONUS)


def margin(total: int, natural: int, against: tuple[int, tuple[int, ...]]) -> int:
    """By how much the DC was beaten, rounded down to one of the margins that matter."""
    dc, margins = against
    return margins[bisect(margins, total - dc) - 1] if total >= dc else FAILED


@reads
def modifier(hacker: Hacker, character: Character, skill: str) -> Parts:
    if skill not in SUBSKILLS:
        return ((title(skill), character.skills[skill]),)
    return (
        ("Computers", character.computers),
        ("persona", persona_points(character, hacker, skill)),
        ("malfunction", malfunction(character, hacker, skill)),
    )


@reads
def _penalty(turns: Turns, seat: int, action: str) -> int:
    return 0 if turns[seat].free_assess and action == "assess" else turns[seat].penalty


def turn_parts(state: State, seat: int, deed: Deed) -> Parts:
    penalty = _penalty(state.turns, seat, deed[1])
    return ("extra actions", penalty), ("aid", aid_for(state.aids, deed))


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


@apart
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
    character = scene.party[seat]
    parts = modifier(item_of(state.hackers, seat), character, skill) + turn_parts(state, seat, deed)
    result = roll(play, character, skill, parts + extra, dc, margins)
    return spend(state, seat, deed), result


def spend(state: State, seat: int, deed: Deed) -> State:
    turns = _one_fewer(state.turns, seat, deed[1])
    return state._replace(turns=turns, aids=with_aid(state.aids, deed, 0))


@changes
def _one_fewer(turns: Turns, seat: int, action: str) -> Turns:
    majors, minors, penalty, fresh, free_assess = turns[seat]
    if free_assess and action == "assess":
        free_assess = False
    elif action in MINOR:
        minors, fresh = max(0, minors - 1), False
    else:
        majors, fresh = max(0, majors - 1), False
    turn = Turn(majors, minors, penalty, fresh, free_assess)
    return with_item(turns, seat, turn if majors or minors or free_assess else SPENT)


def resist(play: Play, character: Character, hacker: Hacker, subskill: str, dc: int) -> bool:
    """A check against harm. It is no part of the hacker's turn, so pushing does not touch it."""
    parts = (*modifier(hacker, character, subskill), ("security", character.security))
    return told(play, roll(play, character, subskill, parts, dc)) != FAILED
