"""A party's own reckoning, from the book's DCs: how to try a job, and who should have which."""

from collections.abc import Sequence
from functools import lru_cache
from math import exp, log
from typing import NamedTuple

from hotsim.core.dice import bands
from hotsim.rulesets.futurepath.checks import Dice, Stakes, advantage_on, dice_of, read
from hotsim.rulesets.futurepath.jobs import Job
from hotsim.rulesets.futurepath.legality import cannot_take, closed
from hotsim.rulesets.futurepath.party import Character
from hotsim.rulesets.futurepath.scene import Scene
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
    risk: float


@lru_cache(maxsize=4096)
def chances(dice: Dice, stakes: Stakes) -> tuple[float, float]:
    """Of success, and of raising the alarm."""
    results, weights, _ = bands(dice.throw, dice.parts, read, stakes)
    pairs = list(zip(results, weights, strict=True))
    return sum(p for r, p in pairs if r.success), sum(p for r, p in pairs if r.tripped)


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
    dice = dice_of(scene, hacker, advantage_on(scene, known, hacker.id, job), take)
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
    # Against a DC that is not known, only the d20 is sure to get there in the end.
    return Way(-1.0 if puzzling and take else worth, job, take, chance, risk)


@lru_cache(maxsize=4096)
def in_time(tasks: tuple[tuple[float, int, int], ...], limit: int) -> float:
    """The chance to get through tasks of (chance, rounds a try, successes) within a limit."""
    ends = [1.0] + [0.0] * limit
    for chance, rounds, successes in tasks:
        for _ in range(successes):
            before, ends = ends, [0.0] * (limit + 1)
            for at in range(limit + 1 - rounds):
                ends[at + rounds] = chance * before[at] + (1 - chance) * ends[at]
    return sum(ends)


class Division:
    """Each job goes to whoever is best at it, then jobs change hands while that seems to help."""

    def __init__(self, scene: Scene, jobs: Sequence[Job]) -> None:
        self.scene, self.start = scene, blank(scene)
        self.able = {
            job: [each.id for each in scene.hackers if self._able(each, job)] for job in jobs
        }
        self.ways = {
            (each.id, job): best_way(scene, self.start, each, job)
            for each in scene.hackers
            for job in (*jobs, *scene.jobs[: len(scene.layers)])
        }
        self._known: dict[tuple[str, tuple[Job, ...]], float] = {}

    def owners(self) -> dict[Job, str]:
        owner = {
            job: max(hackers, key=lambda who: self.ways[who, job].worth)
            for job, hackers in self.able.items()
            if hackers
        }

        def promise(division: dict[Job, str]) -> float:
            shares: dict[str, list[Job]] = {}
            for job, who in division.items():
                shares.setdefault(who, []).append(job)
            return sum(self._promise(who, tuple(jobs)) for who, jobs in shares.items())

        best, improved = promise(owner), True
        while improved:
            improved = False
            for job, hackers in self.able.items():
                for who in hackers:
                    if (better := promise(trial := owner | {job: who})) > best + SLIM:
                        owner, best, improved = trial, better, True
        return owner

    def _able(self, hacker: Character, job: Job) -> bool:
        scene = self.scene
        all_else_done = self.start._replace(
            depth=(len(scene.layers),) * len(scene.party),
            progress=tuple(each.successes * (each is not job) for each in scene.jobs),
            relocated=frozenset(scene.character),
        )
        others_free = any(each.id not in scene.still_barred for each in scene.hackers)
        barred = job.stage and hacker.id in scene.still_barred and others_free
        return not (barred or closed(scene, all_else_done, hacker.id, job))

    def _promise(self, who: str, jobs: tuple[Job, ...]) -> float:
        """The logarithm of a rough chance that one hacker gets through their share."""
        if (who, jobs) in self._known:
            return self._known[who, jobs]
        scene, depth = self.scene, max(job.stage for job in jobs)
        steps = (step for job in jobs for step in scene.goals.leading_to(job))
        tasks, promise, time, inside = [], 0.0, 0.0, 0.0
        for job in dict.fromkeys((*scene.jobs[:depth], *steps)):
            own = job in jobs or job.verb == "enter"
            # Waiting for someone else's job takes as long as the best of them would.
            ways = (self.ways[each, job] for each in ([who] if own else self.able[job] or [who]))
            way = max(ways, key=lambda way: way.worth)
            chance = max(way.chance, SLIM)
            promise += own * job.successes * log(chance / (chance + way.risk))
            chance = chance if job.action.retry else 1.0
            tasks.append((chance, job.time(way.take), job.successes))
            time += (rounds := job.successes * job.time(way.take) / chance)
            inside += rounds * (job.stage > 0 and job.place > 0)
        if depth:
            stakes = Stakes(stay_in_dc(scene, self.start, depth), Trips.ON_FAILURE)
            slip = chances(dice_of(scene, scene.character[who]), stakes)[1]
            promise += log(1 - ALARM_COST * (1 - exp(-inside * slip)))
        limit = min(scene.rounds or LEISURE, LEISURE)
        # Hidden modifiers will slow things down, so of two shares that fit, the shorter is better.
        promise += log(in_time(tuple(tasks), limit) + SLIM**3) - min(time / limit, 5) ** 2 / 10
        self._known[who, jobs] = promise
        return promise
