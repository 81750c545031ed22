"""A party's own reckoning, from the book's DCs: how to try a job, and who should have which."""

from collections.abc import Sequence
from functools import lru_cache
from math import exp, log, sqrt
from typing import NamedTuple

from hotsim.core.dice import bands
from hotsim.rulesets.futurepath.checks import Stakes, dice_for, read
from hotsim.rulesets.futurepath.jobs import CRASH, Job
from hotsim.rulesets.futurepath.legality import cannot_take, closed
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
# The chance to be denied in each round of an alarm. It is low, as nobody may be watching.
DENIAL = 0.2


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
        slips = 1 - (1 - slip(scene, hacker, job.stage)) ** rounds
        worth *= 1 - ALARM_COST * slips * (1 - waived)
    # Against a DC that is not known, only the d20 is sure to get there in the end.
    return Way(-1.0 if puzzling and take else worth, job, take, chance, alarm, risk)


def slip(scene: Scene, hacker: Character, depth: int) -> float:
    """The chance to fail one stay-in roll."""
    if not depth:
        return 0.0
    stakes = Stakes(stay_in_dc(scene, blank(scene), depth), Trips.ON_FAILURE)
    return chances(dice_of(scene.skill[hacker.id]), stakes)[1]


def horizon(scene: Scene) -> int:
    return min(scene.rounds or LEISURE, LEISURE)


class Step(NamedTuple):
    """Tries until one succeeds. An alarm comes by `alarm` each try, and by `slip` each round."""

    chance: float
    rounds: int
    alarm: float = 0.0
    slip: float = 0.0


@lru_cache(maxsize=4096)
def in_time(steps: tuple[Step, ...], limit: int, denial: float = 0.0) -> float:
    """The chance to get through, if each round after an alarm brings a chance of `denial`."""
    # The chance to be ready for the next try after each number of rounds: with no alarm, and with.
    quiet, loud = [1.0] + [0.0] * limit, [0.0] * (limit + 1)
    for chance, rounds, alarm, slip in steps:
        steady, spared = (1 - slip) ** rounds, (1 - denial) ** rounds
        next_quiet, next_loud = [0.0] * (limit + 1), [0.0] * (limit + 1)
        for at in range(limit + 1 - rounds):
            unseen = quiet[at] * steady
            seen = loud[at] * spared + (quiet[at] - unseen) * sqrt(spared)
            next_quiet[at + rounds], next_loud[at + rounds] = unseen * chance, seen * chance
            quiet[at + rounds] += unseen * (1 - chance - alarm)
            loud[at + rounds] += unseen * alarm + seen * (1 - chance)
        quiet, loud = next_quiet, next_loud
    return sum(quiet) + sum(loud)


def step_of(way: Way, slip: float = 0.0) -> Step:
    """What allows no retry takes one try's time, whatever comes of it."""
    rounds = way.job.time(way.take)
    if not way.job.action.retry:
        return Step(1.0, rounds, 0.0, slip)
    return Step(max(way.chance, SLIM), rounds, min(way.alarm, 1 - SLIM), slip)


def before_crash(scene: Scene, hacker: Character, work: Sequence[Job]) -> int:
    """How many of a lone hacker's jobs to do before crashing the system.

    An early crash costs the restart and a second entry, but no alarm from loud work hangs over it.
    """
    start, crash = blank(scene), scene.job[CRASH]

    def promise(count: int) -> float:
        steps, depth = [], 0
        for job in (*work[:count], crash, *work[count:]):
            for each in (*scene.jobs[depth : job.stage], *[job] * job.successes):
                steps.append(
                    step_of(best_way(scene, start, hacker, each), slip(scene, hacker, depth))
                )
                depth = max(depth, each.stage)
            if job is crash and count < len(work):
                steps.append(RESTART)
                depth = 0
        return in_time(tuple(steps), horizon(scene), DENIAL)

    return max(range(len(work) + 1), key=lambda count: promise(count) + count * SLIM)


# About the rounds that a crashed system keeps a hacker waiting.
RESTART = Step(1.0, 2)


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
            tasks += [step := step_of(way)] * job.successes
            time += (rounds := job.successes * step.rounds / step.chance)
            inside += rounds * (job.stage > 0 and job.place > 0)
        slips = inside * slip(scene, scene.character[who], depth)
        promise += log(1 - ALARM_COST * (1 - exp(-slips)))
        limit = horizon(scene)
        # Hidden modifiers will slow things down, so of two shares that fit, the shorter is better.
        promise += log(in_time(tuple(tasks), limit) + SLIM**3) - min(time / limit, 5) ** 2 / 10
        # Of two that cannot fit, too, or no single job would ever change hands.
        promise -= 10 * max(0, sum(step.rounds for step in tasks) / limit - 1)
        self._known[who, jobs] = promise
        return promise
