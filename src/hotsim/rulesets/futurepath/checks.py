"""A Computer Use check: what its result means, and the alarm that it can raise."""

from typing import NamedTuple

from hotsim.core.events import GM_ONLY
from hotsim.core.play import Play
from hotsim.rulesets.futurepath.jobs import Job
from hotsim.rulesets.futurepath.scene import Scene
from hotsim.rulesets.futurepath.skill import Dice, dice_of
from hotsim.rulesets.futurepath.state import Alarm, Doing, State, at_work, watched, with_total
from hotsim.rulesets.futurepath.tables import Trips

SKILL = "Computer Use"
STAY_IN = "stay in"


def dice_for(scene: Scene, state: State, who: str, job: Job, take: int = 0) -> Dice:
    advantage = job.advantage
    if job.stage:
        advantage += at_work(state.infections).helps[job.verb] - watched(scene, state, who)
    return dice_of(scene.skill[who], advantage, take)


def admin_dice(scene: Scene, state: State, hacker: str = "") -> Dice:
    """`hacker` is whom they deny or identify."""
    advantage = (hacker, "time") in state.record.facts
    return dice_of(scene.admin_skill, advantage - at_work(state.infections).distraction)


class Stakes(NamedTuple):
    """`book` is the DC that players expect, where they would notice that it was not enough."""

    dc: int
    trips: Trips = Trips.NEVER
    rolled: bool = True
    book: int | None = None


class Result(NamedTuple):
    success: bool
    by_10: bool
    tripped: bool
    puzzling: bool
    total: int | None


def read(total: int, natural: int, stakes: Stakes) -> Result:
    dc, trips, rolled, book = stakes
    entering = trips is Trips.FAILING_BY_10
    if entering:
        tripped = total <= dc - 10
    elif trips is Trips.ON_FAILURE:
        tripped = total < dc
    else:
        tripped = trips is Trips.ON_A_NATURAL_1 and rolled and natural == 1
    puzzling = book is not None and book <= total < dc
    return Result(total >= dc, entering and total >= dc + 10, tripped, puzzling, None)


def trace(total: int, natural: int, terms: tuple[Stakes, bool, int]) -> Result:
    """Keeps the total too, `always` or if it trips the alarm. From `safe` up, all are alike."""
    stakes, always, safe = terms
    result = read(total, natural, stakes)
    return Result(*result[:-1], min(total, safe)) if always or result.tripped else result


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
    throw, parts, _, _ = dice
    to, suspected = GM_ONLY if secret else scene.crew, who == state.suspect
    if play.telling:
        result = play.check(name, who, throw, parts, trace, (stakes, True, UNCAPPED), to)
        play.tell("against", to if scene.show_dcs else GM_ONLY, dc=stakes.dc)
        play.tell("succeeds" if result.success else "fails", to)
        return with_total(state, who, result.total), result
    if scene.admin and (suspected or not state.suspect):
        # The odds need a total only from the suspect, or from someone who becomes it.
        terms = stakes, suspected, admin_dice(scene, state, who).highest
        result = play.check(name, who, throw, parts, trace, terms, to)
    else:
        result = play.check(name, who, throw, parts, read, stakes, to)
    return state._replace(latest=result.total) if suspected else state, result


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
