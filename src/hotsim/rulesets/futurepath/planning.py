"""A party's plan at the start: who should have which job, and when to crash the system."""

from collections.abc import Sequence
from functools import lru_cache
from math import exp, log, sqrt
from typing import NamedTuple

from hotsim.rulesets.futurepath.estimates import ALARM_COST, LEISURE, SLIM, Way, best_way, slip_of
from hotsim.rulesets.futurepath.jobs import CRASH, Job
from hotsim.rulesets.futurepath.legality import closed
from hotsim.rulesets.futurepath.party import Character
from hotsim.rulesets.futurepath.scene import Scene
from hotsim.rulesets.futurepath.state import blank

# The chance to be denied in each round of an alarm. It is low, as nobody may be watching.
DENIAL = 0.2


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
                    step_of(best_way(scene, start, hacker, each), slip_of(scene, hacker, depth))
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
        slips = inside * slip_of(scene, scene.character[who], depth)
        promise += log(1 - ALARM_COST * (1 - exp(-slips)))
        limit = horizon(scene)
        # Hidden modifiers will slow things down, so of two shares that fit, the shorter is better.
        promise += log(in_time(tuple(tasks), limit) + SLIM**3) - min(time / limit, 5) ** 2 / 10
        # Of two that cannot fit, too, or no single job would ever change hands.
        promise -= 10 * max(0, sum(step.rounds for step in tasks) / limit - 1)
        self._known[who, jobs] = promise
        return promise
