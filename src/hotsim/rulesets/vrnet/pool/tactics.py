"""How a competent party works through a system's tasks, expecting the tier's usual DC."""

from collections.abc import Mapping
from functools import lru_cache
from math import ceil, pow
from typing import NamedTuple

from hotsim.core.commands import END, Command
from hotsim.core.dice import sum_of
from hotsim.core.states import interned
from hotsim.core.tactics import Clock
from hotsim.rulesets.vrnet.avatars import Avatar
from hotsim.rulesets.vrnet.pool import actions
from hotsim.rulesets.vrnet.pool.scene import ENTRIES, FOOTPRINTS, HIGH_ALERT, INSIDE, Host
from hotsim.rulesets.vrnet.scene import Mark
from hotsim.rulesets.vrnet.state import Counts
from hotsim.rulesets.vrnet.tactics import Fighter, Moment, Turn

# Tasks are done in this order, since the last three each put a stop to something.
SEQUENCE = ("admin", "search", "copy", "upload", "disable", "erase", FOOTPRINTS, "crash")
# The successes that one exploding die is worth.
A_HARD_DIE, AN_EASY_DIE = 0.4, 0.6
# A plan is safe if it is expected to need no more than this share of the time.
SAFE = 0.7

# The turn, the moment, whether it is high alert, and the copies that need no more rolls.
# None when no intruder has an action.
Known = tuple[Turn, Moment, bool, frozenset[Mark]] | None


class Job(NamedTuple):
    """A task as the party foresees it."""

    task: Mark
    dc: int
    # The actions after it that need no roll.
    extra: int
    # Whether it would put a stop to a copy.
    last: bool


@lru_cache(maxsize=20_000)
def flowing_in(progress: Counts) -> frozenset[Mark]:
    return interned(frozenset([("copy", key[1]) for key, _ in progress if key[0] == "terabytes"]))


def briefed(scene: Host) -> "Tactics":
    """No secret may pass through here."""

    def job(task: Mark) -> Job:
        verb, target = task[0], "".join(task[1:])
        dc = scene.base_dc(verb, target) if "dcs" in scene.show else scene.security.dc
        extra = scene.size(target) - 1 if verb == "copy" else 0
        last = verb in (FOOTPRINTS, "crash") or (verb == "erase" and target in wanted)
        return Job(task, dc + actions.HARDER.get(verb, 0), extra, last)

    copies = [mark[1] for mark in scene.goals if mark[0] == "copy"]
    wanted = {*copies, *map(scene.source, copies)}
    tasks = [
        mark
        for mark in scene.goals
        if mark[0] in SEQUENCE
        and not any(scene.asset[id].hidden for id in mark[1:] if id in scene.asset)
    ]
    tasks += [("search", scene.source(mark[1])) for mark in tasks if mark[0] == "copy"]
    tasks = [t for t in tasks if not (t[0] == "search" and scene.asset[t[1]].hidden)]
    tasks = [t for t in tasks if t[0] != "copy" or ("search", scene.source(t[1])) in tasks]
    jobs = [job(task) for task in sorted(dict.fromkeys(tasks), key=lambda t: SEQUENCE.index(t[0]))]
    entries = ("sleaze",) if ("sleaze",) in scene.goals else ENTRIES
    optional = scene.control_node and ("admin",) not in tasks
    plans = [
        [job((entry,)), *admin, *jobs]
        for entry in entries
        for admin in ([], [job(("admin",))])[: 1 + optional]
    ]
    party = {who: scene.avatar[who] for who in scene.team}
    return Tactics(party, scene.goals, plans, scene.rounds, single_roll=scene.single_roll)


class Tactics(Fighter[Known]):
    def __init__(
        self,
        party: Mapping[str, Avatar],
        goals: tuple[Mark, ...],
        plans: list[list[Job]],
        rounds: int | None,
        *,
        single_roll: bool,
    ) -> None:
        super().__init__(party, goals)
        self.single_roll = single_roll
        self.dice = {who: max(0, sum_of(each.skill)) for who, each in party.items()}
        workers = [each for who, each in party.items() if self._able(who, list(party))]
        self.pace = sum(each.pace for each in workers) or 1
        self.pool = sum(e.pace * self.dice[e.id] for e in workers) / self.pace or 1
        time = SAFE * self.pace * rounds if rounds else float("inf")
        guesses = [self._foresee(plan) for plan in plans]

        def merit(number: int) -> tuple[bool, bool, float]:
            """A safe plan that stays under high alert, or failing that the quickest."""
            taken, alert = guesses[number]
            calm = taken <= time and alert < HIGH_ALERT
            return not calm, not calm or alert > SAFE * HIGH_ALERT, taken

        best = min(range(len(plans)), key=merit)
        self.entry, *self.jobs = plans[best]
        self.quickest = min(taken for taken, _ in guesses)
        taken, alert = guesses[best]
        self.unhurried = taken <= time and alert > SAFE * HIGH_ALERT

    def _able(self, who: str, team: list[str]) -> bool:
        """A small pool adds as much alert as a large one."""
        return 2 * self.dice[who] >= max(self.dice[each] for each in team)

    def _rolls(self, job: Job, shift: int) -> float:
        each = self.pool * (AN_EASY_DIE if job.task[0] in actions.EASY else A_HARD_DIE)
        dc = max(0, job.dc + shift)
        if self.single_roll:
            # A guess at the tail: each success beyond the average is two thirds as likely.
            return 1 + pow(1.5, min(60.0, dc - each))
        return max(1.0, dc / each + 0.5)

    def _foresee(self, plan: list[Job]) -> tuple[float, float]:
        """The actions that a plan should take, and the alert that it should raise."""
        taken = alert = 0.0
        shift = 0
        for job in plan:
            rate = 1 / actions.SLEAZES_AN_ALERT if job.task == ("sleaze",) else 1
            rolls = self._rolls(job, shift)
            if alert + rate * (rolls - 1) >= HIGH_ALERT:
                rolls = self._rolls(job, shift + actions.AT_HIGH_ALERT)
            taken, alert = taken + rolls, alert + rate * rolls
            shift += actions.AS_ADMIN * (job.task == ("admin",))
        terabytes = sum(job.extra for job in plan)
        return taken + terabytes, alert + terabytes

    def move(self, known: Known, clock: Clock, memory: None) -> Command:
        if known is None:
            return END
        turn, now, high_alert, flowing = known
        team = [each.id for each in self.connected(turn)]
        works = self._able(turn.who, team) or (high_alert and self.dice[turn.who] > 0)
        if INSIDE not in turn.marks:
            return Command(turn.who, self.entry.task[0]) if works else END
        todo = [job for job in self.jobs if job.task not in turn.marks]
        shift = actions.AT_HIGH_ALERT * high_alert
        left = sum(self._rolls(job, shift) + job.extra for job in todo)
        fights = any(m[0] in ("destroy", "trace") and m not in turn.marks for m in self.goals)
        if command := self.fight(turn, now, nearly_done=not fights and ceil(left) <= 2 * self.pace):
            return command
        if now.noisy and (self.unhurried or not works):
            return self.ready(turn, "suppression")
        if not works:
            return self._lend_a_hand(turn.who, todo, flowing, fights=fights)
        # Terabytes need no roll, so they can wait: high alert makes them no harder.
        rolled = [job for job in todo if not (job.last or job.task in flowing)]
        for verb, *target in (job.task for job in (*rolled, *todo)):
            if verb in (FOOTPRINTS, "crash") and fights:
                break
            if verb == FOOTPRINTS:
                if target == [turn.who]:
                    return Command(turn.who, "erase", (FOOTPRINTS,))
            else:
                return Command(turn.who, verb, tuple(target))
        return END

    def _lend_a_hand(
        self, who: str, todo: list[Job], flowing: frozenset[Mark], *, fights: bool
    ) -> Command:
        """A small pool keeps to what needs no roll, or is easy enough to be worth the alert."""
        most = 2 * AN_EASY_DIE * self.dice[who]
        easy = [job for job in todo if job.task[0] in ("upload", "disable") and job.dc <= most]
        if jobs := easy or [job for job in todo if job.task in flowing]:
            verb, target = max(jobs, key=lambda job: job.dc).task
            return Command(who, verb, (target,))
        only_footprints = all(job.task[0] == FOOTPRINTS for job in todo)
        if only_footprints and not fights and any(job.task[1] == who for job in todo):
            return Command(who, "erase", (FOOTPRINTS,))
        return END
