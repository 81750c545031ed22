"""A party's own reckoning, from the book's DCs: how best to try a job."""

from functools import lru_cache
from typing import NamedTuple

from hotsim.core.dice import bands
from hotsim.rulesets.futurepath.checks import Stakes, dice_for, read
from hotsim.rulesets.futurepath.jobs import Job
from hotsim.rulesets.futurepath.legality import cannot_take
from hotsim.rulesets.futurepath.party import Character
from hotsim.rulesets.futurepath.scene import Scene
from hotsim.rulesets.futurepath.skill import Dice, dice_of
from hotsim.rulesets.futurepath.state import State, blank, dc_of, stay_in_dc
from hotsim.rulesets.futurepath.tables import WISDOM_DC, Trips

# How often the party expects an alarm to cost it the scene.
ALARM_COST = 0.6
# The misc modifier that it supposes, once it has seen that there is one.
SUSPECTED = 5
# Without a round limit, a round is still worth something.
LEISURE = 200
# No estimate is let fall to nothing, so that hopeless ways can still be compared.
SLIM = 1e-3


class Way(NamedTuple):
    """One try at a job. `risk` is its chance to lose the scene, and `worth` weighs it all up."""

    worth: float
    job: Job
    take: int
    chance: float
    alarm: float
    risk: float


@lru_cache(maxsize=4096)
def chances(dice: Dice, stakes: Stakes) -> tuple[float, float]:
    """Of success, and of raising the alarm. Rounded, so that equal chances come out equal."""
    roll = bands(dice.throw, dice.parts, read, stakes)
    pairs = list(zip(roll.values, roll.chances, strict=True))
    success, alarm = sum(p for r, p in pairs if r.success), sum(p for r, p in pairs if r.tripped)
    return round(success, 12), round(alarm, 12)


def best_way(scene: Scene, known: State, hacker: Character, job: Job) -> Way:
    # Twenty rolls beat taking 20, except on a cipher, where a failure can mislead.
    patient = job.verb == "decrypt" and (not scene.rounds or job.time(20) <= scene.rounds / 2)
    ways = (
        _way(scene, known, hacker, job, take)
        for take in ((0, 10, 20) if patient else (0, 10))
        if not cannot_take(scene, known, job.verb, take)
    )
    return max(ways, key=lambda way: way.worth)


def _way(scene: Scene, known: State, hacker: Character, job: Job, take: int) -> Way:
    dice = dice_for(scene, known, hacker.id, job, take)
    puzzling = job.key in known.puzzling
    dc = dc_of(known, job) + SUSPECTED * puzzling
    chance, alarm = chances(dice, Stakes(dc, job.action.trips, not take))
    risk = ALARM_COST * alarm
    if not job.action.retry:
        risk = max(risk, 1 - chance)
    elif job.verb == "decrypt":
        risk = (1 - chance) * min(1, max(0, (WISDOM_DC - hacker.wisdom - 1) / 20))
    delay = (1 - chance) * job.time(take) / (scene.rounds or LEISURE)
    worth = chance / (chance + risk + delay + SLIM)
    if job.verb == "enter" and chance:
        # Short of beating it by 10, there are stay-in rolls through about two tries at each job.
        waived = chances(dice, Stakes(dc + 10))[0] / chance
        rounds = sum(2 * each.rounds for each in scene.goals.jobs if each.stage)
        slips = 1 - (1 - slip_of(scene, hacker, job.stage)) ** rounds
        worth *= 1 - ALARM_COST * slips * (1 - waived)
    # Against a DC that is not known, only the d20 is sure to get there in the end.
    return Way(-1.0 if puzzling and take else worth, job, take, chance, alarm, risk)


def slip_of(scene: Scene, hacker: Character, depth: int) -> float:
    """The chance to fail one stay-in roll."""
    if not depth:
        return 0.0
    stakes = Stakes(stay_in_dc(scene, blank(scene), depth), Trips.ON_FAILURE)
    return chances(dice_of(scene.skill[hacker.id]), stakes)[1]
