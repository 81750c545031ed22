"""How a competent party hacks: it shares out the goals, and each hacker takes the safest way."""

from collections.abc import Iterator
from functools import lru_cache

from hotsim.core.commands import END, Command
from hotsim.core.tactics import Clock, Sensible
from hotsim.rulesets.futurepath.briefing import Known, Shared, imagined
from hotsim.rulesets.futurepath.effects import prey
from hotsim.rulesets.futurepath.estimates import ALARM_COST, Way, best_way
from hotsim.rulesets.futurepath.jobs import CRASH, Job
from hotsim.rulesets.futurepath.legality import closed
from hotsim.rulesets.futurepath.party import Character
from hotsim.rulesets.futurepath.planning import Division, before_crash
from hotsim.rulesets.futurepath.scene import Scene
from hotsim.rulesets.futurepath.state import State, is_done
from hotsim.rulesets.futurepath.tables import Trips
from hotsim.rulesets.futurepath.viruses import EFFECTS

# The least chance at which a hacker with nothing to do joins in with another's job.
WORTH_HELPING = 0.2


def command_for(who: str, job: Job, take: int) -> Command:
    target = () if job.verb in ("enter", "crash") else (job.target,)
    return Command(who, job.verb, (*target, str(take or "")))


class Tactics(Sensible[Known, None]):
    first_memory = None
    watches_clock = False

    def __init__(self, briefing: Scene) -> None:
        self.scene = briefing
        self.wanted = sorted(briefing.goals.jobs, key=self._order)
        self.owner = Division(briefing, self.wanted).owners()
        self.after_crash = self._after_crash()
        self._next = lru_cache(maxsize=20_000)(self._choose)

    def _after_crash(self) -> frozenset[Job]:
        """The work to leave until the system is back. None, if a crash would drop a friend."""
        scene, crash = self.scene, self.scene.job.get(CRASH)
        work = [job for job in self.wanted if job.stage and job is not crash]
        if not (crash and (who := self.owner.get(crash))) or any(
            self.owner.get(job) != who or job.after or self._ends_the_hack(job) for job in work
        ):
            return frozenset()
        if any("wreck" in virus.effects for virus in scene.repertoire[who]):
            # It may be the better way to crash, and the system does not come back from it.
            return frozenset()
        work = [job for job in work if job.verb != "enter"]
        return frozenset(work[before_crash(scene, scene.character[who], work) :])

    def move(self, known: Known, clock: Clock, memory: None) -> Command:
        for who, seat in self.scene.hacker_seats:
            free = not (known.busy[seat] or who in clock.acted)
            if free and (command := self._next(who, known.depth[seat], known.shared)):
                return command
        return END

    def _to_do(self, known: State) -> list[Job]:
        scene = self.scene
        unmet = scene.goals.standing(known.progress).unmet
        needed = {step for goal in unmet for job in goal for step in scene.goals.leading_to(job)}
        jobs = [job for job in self.wanted if job in needed and not is_done(known, job)]
        if self.after_crash and not known.alarm and scene.job[CRASH] in jobs:
            return [job for job in jobs if job not in self.after_crash]
        return jobs

    def _choose(self, who: str, depth: int, shared: Shared) -> Command | None:
        scene, known = self.scene, imagined(self.scene, depth, shared)
        hacker, jobs = scene.character[who], self._to_do(known)
        mine = [job for job in jobs if self.owner.get(job) == who]
        for job in mine:
            if job.after and not is_done(known, scene.job[job.after]):
                continue
            others_need_it = any(each.stage and not self._ends_the_hack(each) for each in jobs)
            if job.verb != "enter" and not closed(scene, known, who, job):
                if not (self._ends_the_hack(job) and others_need_it):
                    return self._try(known, hacker, job, shortcuts=True)
            elif depth < job.stage and not closed(scene, known, who, scene.jobs[depth]):
                return self._try(known, hacker, scene.jobs[depth])
        # Help with anything at which failure costs nothing, and that needs no new entry.
        ways = (
            best_way(scene, known, hacker, job)
            for job in jobs
            if job.verb in ("find", "encrypt", "assist") and not closed(scene, known, who, job)
        )
        # A ship's DC is only a guess, and from outside the system a try risks nothing.
        if useful := [
            way
            for way in ways
            if way.chance >= WORTH_HELPING or (way.job.verb == "assist" and not depth)
        ]:
            way = max(useful, key=lambda way: way.chance / way.job.rounds)
            return command_for(who, way.job, way.take)
        if depth and not (known.alarm or any(job.stage for job in mine)):
            return Command(who, "leave")
        return None

    def _try(self, known: State, hacker: Character, job: Job, shortcuts: bool = False) -> Command:
        ways = [best_way(self.scene, known, hacker, job)]
        if shortcuts:
            ways += self._viruses_for(known, hacker, job)
        way = max(ways, key=lambda way: way.worth)
        return command_for(hacker.id, way.job, way.take)

    def _viruses_for(self, known: State, hacker: Character, job: Job) -> Iterator[Way]:
        """Viruses that would do the job themselves. If one fails, the job is still there to try."""
        scene = self.scene
        for virus in hacker.viruses if job.stage and prey(scene, known, job.verb) is job else ():
            infect = scene.job[f"infect {virus.id}"]
            does = any(EFFECTS[effect].does == job.verb for effect in virus.effects)
            safe = job.verb == "crash" or not self._ends_the_hack(infect)
            if does and safe and not virus.dormant and not closed(scene, known, hacker.id, infect):
                way = best_way(self.scene, known, hacker, infect)
                fallback = best_way(self.scene, known, hacker, job).worth * (1 - ALARM_COST)
                yield way._replace(worth=way.chance + (1 - way.chance) * fallback)

    def _ends_the_hack(self, job: Job) -> bool:
        if job.verb == "infect":
            return "wreck" in self.scene.virus[job.target].effects
        return job.verb == "crash"

    def _order(self, job: Job) -> tuple[bool, int, bool, int]:
        """Quiet work before loud, the outer stages first, and a crash after the rest."""
        loud = job.action.trips is Trips.ON_FAILURE
        return self._ends_the_hack(job), job.stage, loud, job.place


# Most of what tuning changes is secret, so many of the scenes that it tries share one briefing.
tactics_for = lru_cache(maxsize=8)(Tactics)
