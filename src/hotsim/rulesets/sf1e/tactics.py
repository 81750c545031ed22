"""How a good table plays: look first, stop what would end the run, and aid every check.

Players know no DC, so they assume an encounter of their own level.
"""

from functools import lru_cache, partial
from math import ceil
from typing import NamedTuple

from hotsim.core.commands import END, Command
from hotsim.core.tactics import Clock, Sensible
from hotsim.rulesets.sf1e.actions import SUBSKILL_OF, deed_of
from hotsim.rulesets.sf1e.agenda import Agenda, Danger, Job, Outlook, agenda, best_push, chance
from hotsim.rulesets.sf1e.crew import Briefing, Crew, Member, assumed_dc, gather
from hotsim.rulesets.sf1e.state import (
    Aids,
    Deed,
    Hacker,
    Turn,
    Turns,
    aid_for,
    persona_points,
    resolve_points,
)
from hotsim.rulesets.sf1e.tables import (
    DECEIVE,
    DELETE,
    HACK,
    MOST_AID,
    PROCESS,
    STUDY,
    SUBSKILLS,
    dc_to_aid,
    suggested_spread,
)

# A side action needs this chance to be worth its place in the turn.
LONG_SHOT, FAIR, EVEN = 0.1, 0.35, 0.5

# Hackers with a minor action to spare, and the penalty on it.
Helpers = tuple[tuple[Member, int], ...]


class Known(NamedTuple):
    hackers: tuple[Hacker, ...]
    turns: Turns
    aids: Aids
    primed: frozenset[tuple[str, str]]  # who has the +1 against what
    outlook: Outlook


class Step(NamedTuple):
    """A check that a hacker means to make, and what they think they need on the die."""

    command: Command
    deed: Deed
    subskill: str
    needed: int
    support: frozenset[str] = frozenset()


class Tactics(Sensible[Known, None]):
    first_memory = None

    def __init__(self, briefing: Briefing) -> None:
        self.briefing = briefing
        self.dc = briefing.dc or assumed_dc([sheet for _, sheet in briefing.party])
        self._crew = lru_cache(20_000)(partial(gather, briefing, self.dc))
        self._work = lru_cache(20_000)(self.next_check)
        self._helpers = lru_cache(20_000)(self.helpers)
        self._best_aid = lru_cache(20_000)(self.best_aid)

    def move(self, known: Known, clock: Clock, memory: None) -> Command:
        crew, turns = self._crew(known.hackers), known.turns
        if crew.returning:
            return Command(crew.returning[0], "rejoin")
        plan = agenda(known.outlook, clock.rounds_left, crew.pace)
        if not plan:
            done = self.briefing.must_leave and crew.leads and not known.outlook.deeper
            return Command(crew.leads[0].id, "leave") if done else END
        if plan.studies and (command := self.study(turns, crew, plan)):
            return command
        if plan.unassessed and (command := self.scout(turns, crew, plan)):
            return command
        for member in crew.leads + crew.supports:
            turn = turns[member.seat]
            can_act = turn.majors or (turn.fresh and self.steps_up(member, plan.spare_time))
            if can_act and (step := self.major(turns, crew, plan, member)):
                return (
                    (self.push(turns, crew, plan, member, step) if turn.fresh else None)
                    or self.look(known, crew, plan, member)
                    or self.aid(known, crew, plan, member, step)
                    or step.command
                )
        return END

    def study(self, turns: Turns, crew: Crew, plan: Agenda) -> Command | None:
        for job in plan.studies:
            tries = [
                (*each.best_skill(PROCESS, job.support), each.id)
                for each in crew.everyone
                if turns[each.seat].minors
            ]
            if tries:
                _, skill, who = max(tries)
                return Command(who, STUDY, (job.id, skill))
        return None

    def scout(self, turns: Turns, crew: Crew, plan: Agenda) -> Command | None:
        """Free looks, and support hackers' looks, come before the leads commit to anything."""
        for each in crew.everyone:
            turn = turns[each.seat]
            spare = turn.minors and not each.sheet.leads
            if turn.free_assess or (spare and chance(self.dc - each.bonus[PROCESS]) >= FAIR):
                return Command(each.id, "assess", (plan.unassessed,))
        return None

    def steps_up(self, member: Member, spare_time: bool) -> bool:
        """A support hacker spends a Resolve Point only when time is short."""
        return (
            not (spare_time or member.sheet.leads)
            and resolve_points(member.sheet, member.hacker) > 0
            and chance(self.dc - member.bonus[HACK]) >= FAIR
        )

    def major(self, turns: Turns, crew: Crew, plan: Agenda, member: Member) -> Step | None:
        work = self._work(plan.jobs, member)
        if work is None or not member.sheet.leads:
            return work
        if defence := self.defend(turns, crew, plan, member):
            return defence
        # A long shot is left to a better hacker, the more so while a wipe counts failures.
        least = FAIR if plan.counted else LONG_SHOT
        if member is not crew.leads[0] and plan.phases != 1 and chance(work.needed) < least:
            return None
        return self.adjust(plan, member, work) or work

    def next_check(self, jobs: tuple[Job, ...], member: Member) -> Step | None:
        """The likeliest way to get on with the first job that has any."""
        job, who = jobs[0], member.id
        needed = {
            way: self.dc + job.shift + way.adjust - member.bonus[way.subskill]
            for way in job.ways
            if way.word != STUDY and (way.word != DELETE or len(job.ways) == 1)
        }
        if not needed:
            return self.next_check(jobs[1:], member) if jobs[1:] else None
        way = max(
            needed, key=lambda w: w.likely * chance(needed[w]) / (w.successes if job.either else 1)
        )
        verb = "modify" if job.resolved else "resolve"
        command = Command(who, verb, (job.id, way.word))
        return Step(command, (who, verb, job.id, way.word), way.subskill, needed[way], job.support)

    def defend(self, turns: Turns, crew: Crew, plan: Agenda, member: Member) -> Step | None:
        hacker, turn, job = member.hacker, turns[member.seat], plan.first
        # One success from the end of the scene, or of the threat, nothing is better than trying.
        if plan.checks <= 1 or (job.danger and job.assessed and job.checks == 1):
            return None
        # Blending buys a phase. That pays if it costs the party less than a phase's work.
        if (due := plan.imminent) and turn.majors == 1 and self.deceives(member, turn):
            last = not any(turns[e.seat].majors for e in crew.leads if e is not member)
            cheap = len(crew.leads) > 1 or turn.penalty < 0
            if last and cheap and (due.danger == Danger.FATAL or plan.spare_time):
                return self.side_step(member, "blend", due.id)
        if hacker.infected and plan.checks > crew.pace and plan.phases != 1:
            return self.side_step(member, "purge")
        if not plan.spare_time:
            return None
        if crew.fallen and plan.checks > 2 * crew.pace:
            return self.side_step(member, "repair", crew.fallen[0])
        if plan.hunted and not turn.penalty:
            # Against a threat that is nearly beaten, beating it is the better defence.
            lasting = job.danger != Danger.HURTS or job.checks > 2
            if 2 * hacker.damage >= member.sheet.most_cp and (lasting or plan.hunted > 2):
                return self.side_step(member, "repair", member.id)
            alone = len(crew.leads) == 1
            if lasting and alone and not hacker.decoys_made and self.deceives(member, turn):
                return self.side_step(member, "decoy")
        return None

    def deceives(self, member: Member, turn: Turn) -> bool:
        return chance(self.dc - member.bonus[DECEIVE] - turn.penalty) >= EVEN

    def adjust(self, plan: Agenda, member: Member, work: Step) -> Step | None:
        """Recalibrate, when the work in hand is nearly out of the persona's reach."""
        sheet, hacker = member.sheet, member.hacker
        if work.needed < (21 if hacker.spread else 16) or not (plan.spare_time or work.needed > 20):
            return None
        d, h, p = (3 if each == work.subskill else int(not hacker.spread) for each in SUBSKILLS)
        spread = suggested_spread(sheet.limit, (d, h, p))
        now = persona_points(sheet, hacker, work.subskill)
        if spread[SUBSKILLS.index(work.subskill)] < now + 3 or plan.phases == 1:
            return None
        command = Command(member.id, "recalibrate", (*map(str, spread),))
        return Step(command, (member.id, "recalibrate", "", ""), PROCESS, 0)

    def side_step(self, member: Member, verb: str, target: str = "") -> Step:
        command = Command(member.id, verb, (target,) if target else ())
        subskill = SUBSKILL_OF[verb]
        deed = deed_of(member.id, verb, target, "")
        return Step(command, deed, subskill, self.dc - member.bonus[subskill])

    def push(
        self, turns: Turns, crew: Crew, plan: Agenda, member: Member, step: Step
    ) -> Command | None:
        if not member.sheet.leads:
            return Command(member.id, "push", ("",))
        if step.command.verb not in ("resolve", "modify") and plan.spare_time:
            return None
        # This lead's share of what is left, counting the turns that others still have.
        phases = plan.phases or 1
        ready = len([each for each in crew.leads if turns[each.seat].majors])
        share = ceil(plan.checks * phases / (ready + len(crew.leads) * (phases - 1)))
        penalty = member.sheet.push_penalty
        extra = best_push(share, plan.phases, step.needed, penalty, crew.aid, plan.wary)
        return Command(member.id, "push", (str(extra),)) if extra else None

    def look(self, known: Known, crew: Crew, plan: Agenda, member: Member) -> Command | None:
        """A lead's minor action: whatever is unassessed, or else a closer look at the job."""
        turn, job = known.turns[member.seat], plan.first
        if not (turn.minors or turn.free_assess):
            return None
        if plan.unassessed:
            return Command(member.id, "assess", (plan.unassessed,))
        if job.resolved:
            return None
        primed = (member.id, job.id) in known.primed
        if (job.wanted and not job.searched) or (len(crew.leads) == 1 and not primed):
            return Command(member.id, "assess", (job.id,))
        return None

    def aid(
        self, known: Known, crew: Crew, plan: Agenda, member: Member, step: Step
    ) -> Command | None:
        """One helper for each check to come, and the rest wherever there is room."""
        helpers, majors = self._helpers(known.turns, crew, member, plan.spare_time)
        if not helpers:
            return None
        bonus, to_come = aid_for(known.aids, step.deed), min(plan.checks, majors) - 1
        if bonus == MOST_AID or (bonus and len(helpers) <= to_come):
            return None
        return self._best_aid(helpers, step)

    def helpers(
        self, turns: Turns, crew: Crew, member: Member, spare_time: bool
    ) -> tuple[Helpers, int]:
        """Who could aid this hacker, and the major actions that the leads have left."""
        helpers = tuple(
            (each, turns[each.seat].penalty)
            for each in crew.everyone
            if member.sheet.leads and turns[each.seat].minors and each is not member
            # Aiding first would cost a lead their push, which a weak one has no use for.
            if not turns[each.seat].majors or chance(self.dc - each.bonus[HACK]) < FAIR
            if not self.steps_up(each, spare_time)
        )
        return helpers, sum(turns[each.seat].majors for each in crew.leads)

    def best_aid(self, helpers: Helpers, step: Step) -> Command | None:
        """Whoever is best placed for this check, compared with their use on any other."""

        def fitness(helper: tuple[Member, int]) -> tuple[bool, int]:
            total, skill = helper[0].best_skill(step.subskill, step.support)
            return bool(skill), total + helper[1]

        helper, _ = max(helpers, key=fitness)
        total, skill = helper.best_skill(step.subskill, step.support)
        if total + 20 < dc_to_aid(self.dc):
            return None
        return Command(helper.id, "aid", (*step.deed, skill))


# The party is told nothing of the numbers that tuning turns, so one serves every trial of a scene.
tactics_for = lru_cache(2)(Tactics)
