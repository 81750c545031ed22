"""A Computer Use check: its dice, what its result means, and the alarm that it can raise."""

from functools import lru_cache
from typing import NamedTuple

from hotsim.core.dice import Parts, sum_of
from hotsim.core.events import GM_ONLY
from hotsim.core.notation import Notation, notation
from hotsim.core.play import Play
from hotsim.rulesets.futurepath.jobs import Job
from hotsim.rulesets.futurepath.party import Skilled
from hotsim.rulesets.futurepath.scene import Scene
from hotsim.rulesets.futurepath.state import Alarm, Doing, State, effects, watched, with_count
from hotsim.rulesets.futurepath.tables import GEARHEAD, MOST_ADVANTAGE, Trips
from hotsim.rulesets.futurepath.viruses import EFFECTS

SKILL = "Computer Use"
STAY_IN = "stay in"


class Dice(NamedTuple):
    """The d20, the skill die and any advantage dice, in the order that their faces are typed."""

    throw: Notation
    parts: Parts
    highest: int

    def __str__(self) -> str:
        bonus = self.throw.constant + sum_of(self.parts)
        return (
            f"{self.throw.name(0)}{bonus:+}".removesuffix("+0") if self.throw.terms else str(bonus)
        )


def dice_of(scene: Scene, sheet: Skilled, advantage: int = 0, take: int = 0) -> Dice:
    by_die = scene.skill_die and sheet.ranks
    return _dice(
        scene.ladder[sheet.ranks - 1] if by_die else "",
        0 if by_die else sheet.ranks,
        sheet.modifier,
        sheet.gearhead,
        advantage + sheet.advantage - sheet.disadvantage,
        sheet.advantage_die,
        take,
    )


@lru_cache(maxsize=4096)
def _dice(
    skill_die: str, ranks: int, modifier: int, gearhead: bool, advantage: int, die: str, take: int
) -> Dice:
    text = "0" if take else "d20"
    if skill_die:
        text += f"+{notation(skill_die)}".replace("+-", "-")
    if advantage:
        stack = max(-MOST_ADVANTAGE, min(MOST_ADVANTAGE, advantage))
        text += f"{stack:+}{notation(die)}"
    parts = (("taken", take), ("ranks", ranks), ("modifier", modifier))
    feat = (("Gearhead", GEARHEAD),) if gearhead else ()
    throw, given = notation(text), (*(part for part in parts if part[1]), *feat)
    return Dice(throw, given, throw.highest + sum_of(given))


def advantage_on(scene: Scene, state: State, who: str, job: Job) -> int:
    """What the situation adds to the sheet's own. Less than 0 is disadvantage."""
    if not job.stage:
        return job.advantage
    helped = (strength for name, strength in effects(state) if job.verb in EFFECTS[name].helps)
    return job.advantage + sum(helped) - watched(scene, state, who)


def admin_dice(scene: Scene, state: State, hacker: str = "") -> Dice:
    """`hacker` is whom they deny or identify."""
    assert scene.defender
    advantage = int((hacker, "time") in state.record.facts)
    if state.infections:
        advantage -= sum(strength for name, strength in effects(state) if name == "distract")
    return dice_of(scene, scene.defender, advantage)


class Stakes(NamedTuple):
    """What to read from a roll. The less that is, the faster the odds.

    The total is kept if `traced`, or if the roll trips the alarm. Every total from `safe` up is
    alike, and with no `safe` none is kept.
    """

    dc: int
    trips: Trips = Trips.NEVER
    rolled: bool = True
    book: int | None = None
    traced: bool = False
    safe: int | None = None


class Result(NamedTuple):
    success: bool
    by_10: bool
    tripped: bool
    puzzling: bool
    total: int | None


def read(total: int, natural: int, stakes: Stakes) -> Result:
    dc, trips, rolled, book, traced, safe = stakes
    tripped = {
        Trips.NEVER: False,
        Trips.ON_FAILURE: total < dc,
        Trips.FAILING_BY_10: total <= dc - 10,
        Trips.ON_A_NATURAL_1: rolled and natural == 1,
    }[trips]
    return Result(
        total >= dc,
        trips is Trips.FAILING_BY_10 and total >= dc + 10,
        tripped,
        book is not None and book <= total < dc,
        min(total, safe) if safe is not None and (traced or tripped) else None,
    )


# No total comes near this, so at the table each is kept as it fell.
UNCAPPED = 10**6


def attempt(
    scene: Scene,
    state: State,
    play: Play,
    who: str,
    dice: Dice,
    stakes: Stakes,
    name: str = SKILL,
    *,
    secret: bool = False,
) -> tuple[State, Result]:
    """Any Computer Use check by a hacker. Its total is the one that an administrator must beat."""
    dc, trips, rolled, book, _, _ = stakes
    if play.telling:
        stakes = Stakes(dc, trips, rolled, book, True, UNCAPPED)
    elif scene.admin and (who == state.suspect or not (state.alarm or trips is Trips.NEVER)):
        safe = admin_dice(scene, state, who).highest
        stakes = Stakes(dc, trips, rolled, book, bool(state.alarm), safe)
    to = GM_ONLY if secret else scene.crew
    result = play.check(name, who, dice.throw, dice.parts, read, stakes, to)
    if play.telling:
        play.tell("against", to if scene.show_dcs else GM_ONLY, dc=dc)
        play.tell("succeeds" if result.success else "fails", to)
        totals = with_count(state.record.totals, who, result.total)
        state = state._replace(record=state.record._replace(totals=totals))
    return state._replace(latest=result.total) if who == state.suspect else state, result


def raise_alarm(
    scene: Scene, state: State, play: Play, who: str, total: int | None, cause: str
) -> State:
    if play.telling:
        play.tell("trips-again" if state.alarm else "alarm", who=scene.character[who].label)
        tripped = state.record.tripped | {who}
        state = state._replace(record=state.record._replace(tripped=tripped))
    if state.alarm:
        # The first suspect may have left the scene.
        return state if state.suspect else state._replace(suspect=who, latest=total)
    play.tally("alarm", cause)
    play.tally("alarms", who)
    state = state._replace(alarm=Alarm.JUST_RAISED, suspect=who, latest=total)
    return hurried(scene, state, play)


def hurried(scene: Scene, state: State, play: Play) -> State:
    """Under threat, whoever was taking 10 or 20 must roll, within the usual time."""
    doing = list(state.doing)
    for seat, each in enumerate(doing):
        if each and each.take:
            play.tell("hurried", scene.crew, who=scene.party[seat].label, take=each.take)
            doing[seat] = Doing(each.job, 0, min(each.left, scene.job[each.job].rounds - 1))
    return state._replace(doing=tuple(doing))
