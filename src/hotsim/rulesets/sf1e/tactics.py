"""How a good table plays: look first, stop what would end the run, and aid every check.

Players know no DC, so they assume an encounter of their own level.
"""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from hotsim.core.commands import END, Command
from hotsim.core.tactics import Clock, Sensible
from hotsim.rulesets.sf1e.actions import SUBSKILL_OF, deed_of
from hotsim.rulesets.sf1e.agenda import (
    Agenda,
    Danger,
    Outlook,
    Sight,
    agenda,
    best_push,
    chance,
    yields,
)
from hotsim.rulesets.sf1e.party import Character
from hotsim.rulesets.sf1e.state import (
    LEFT,
    Deed,
    Hacker,
    Turn,
    computer_is_down,
    malfunction,
    persona_points,
    resolve_points,
)
from hotsim.rulesets.sf1e.tables import (
    DECEIVE,
    DELETE,
    HACK,
    MOST_AID,
    MOST_PUSH,
    PROCESS,
    STUDY,
    SUBSKILLS,
    WIPE_PENALTY,
    dc_for_cr,
    dc_to_aid,
    suggested_spread,
)

# What one helper adds to a check, on average.
USUAL_AID = 2.5
# A side action needs this chance to be worth its place in the turn.
LONG_SHOT, FAIR, EVEN = 0.1, 0.35, 0.5

Turns = tuple[Turn, ...]


class Briefing(NamedTuple):
    party: tuple[tuple[int, Character], ...]  # those who take part, with their seats
    dc: int | None  # if the scene shows it
    must_leave: bool


class Known(NamedTuple):
    hackers: tuple[Hacker, ...]
    turns: Turns
    aids: frozenset[tuple[Deed, int]]
    insights: frozenset[tuple[str, str, int]]
    outlook: Outlook


class Member(NamedTuple):
    """A connected hacker, with the average of what they add to a d20 in each subskill."""

    id: str
    seat: int
    sheet: Character
    hacker: Hacker
    bonus: dict[str, int]


class Crew(NamedTuple):
    leads: tuple[Member, ...]  # best first
    supports: tuple[Member, ...]
    everyone: tuple[Member, ...]  # supports first, since they have nothing else to do but aid
    aid: float  # what each lead can expect in a phase
    pace: float
    fallen: tuple[str, ...]
    returning: tuple[str, ...]


class Step(NamedTuple):
    """A check that a hacker means to make, and what they think they need on the die."""

    command: Command
    deed: Deed
    subskill: str
    needed: int
    support: frozenset[str] = frozenset()


class Intent(NamedTuple):
    """Who takes the next major action, and what it is."""

    crew: Crew
    plan: Agenda
    member: Member
    step: Step


def dice_bonus(sheet: Character) -> int:
    """What rolling twice and a bonus die are worth."""
    return round(sum(total * p for total, p in sheet.dice.distribution().items()) - 10.5)


class Tactics(Sensible[Known, None]):
    first_memory = None

    def __init__(self, briefing: Briefing) -> None:
        self.briefing = briefing
        sheets = [sheet for _, sheet in briefing.party]
        self.skill = {sheet.id: sheet.computers + dice_bonus(sheet) for sheet in sheets}
        best = max((sheet.computers for sheet in sheets), default=0)
        usual = dc_for_cr(max((sheet.ranks for sheet in sheets), default=0))
        self.dc = briefing.dc or min(best + 12, max(best + 7, usual))
        self._crew = lru_cache(20_000)(self._gather)
        self._agenda = lru_cache(20_000)(agenda)
        self._intent = lru_cache(50_000)(self._intend)
        self._work = lru_cache(50_000)(self._next_check)

    def _gather(self, hackers: tuple[Hacker, ...]) -> Crew:
        members, fallen, returning = [], [], []
        out = {sheet.id for seat, sheet in self.briefing.party if hackers[seat].out}
        for seat, sheet in self.briefing.party:
            hacker = hackers[seat]
            if not hacker.out:
                bonus: dict[str, int] = {
                    each: self.skill[sheet.id]
                    + persona_points(sheet, hacker, each)
                    + malfunction(sheet, hacker, each)
                    for each in SUBSKILLS
                }
                members.append(Member(sheet.id, seat, sheet, hacker, bonus))
            elif computer_is_down(sheet, hacker) or sheet.lead in out:
                continue
            elif hacker.damage >= sheet.most_cp:
                fallen += [sheet.id] if sheet.leads else []
            elif not (hacker.out == LEFT and self.briefing.must_leave):
                returning.append(sheet.id)
        members.sort(key=lambda each: -self.skill[each.id])
        leads = tuple(each for each in members if each.sheet.leads)
        supports = tuple(each for each in members if not each.sheet.leads)
        aid = round(USUAL_AID * len(supports) / max(1, len(leads)), 1)
        pace = sum(
            max(
                yields(self.dc - each.bonus[HACK], each.sheet.push_penalty, aid, extra)[1]
                for extra in range(MOST_PUSH + 1)
            )
            for each in leads
        )
        everyone = (*supports, *leads)
        return Crew(leads, supports, everyone, aid, round(pace, 1), (*fallen,), (*returning,))

    def move(self, known: Known, clock: Clock, memory: None) -> Command:
        intent = self._intent(known.hackers, known.turns, known.outlook, clock.rounds_left)
        if isinstance(intent, Command):
            return intent
        return self.look(known, intent) or self.aid(known, intent) or intent.step.command

    def _intend(
        self, hackers: tuple[Hacker, ...], turns: Turns, outlook: Outlook, left: int | None
    ) -> Command | Intent:
        """All that does not turn on the bonuses in hand."""
        crew = self._crew(hackers)
        if crew.returning:
            return Command(crew.returning[0], "rejoin")
        plan = self._agenda(outlook, left, crew.pace)
        if not plan.jobs:
            done = self.briefing.must_leave and crew.leads and not outlook.deeper
            return Command(crew.leads[0].id, "leave") if done else END
        if command := self.study(turns, crew, plan) or self.scout(turns, crew, plan):
            return command
        for member in (*crew.leads, *crew.supports):
            turn = turns[member.seat]
            if not (turn.majors or (turn.fresh and self.steps_up(member, plan))):
                continue
            if step := self.major(turns, outlook, crew, plan, member):
                intent = Intent(crew, plan, member, step)
                return (turn.fresh and self.push(turns, intent)) or intent
        return END

    def study(self, turns: Turns, crew: Crew, plan: Agenda) -> Command | None:
        for job in plan.jobs:
            if job.resolved and any(way.word == STUDY for way in job.ways):
                tries = [
                    (*best_skill(each, PROCESS, job.support), each.id)
                    for each in crew.everyone
                    if turns[each.seat].minors
                ]
                if tries:
                    _, skill, who = max(tries)
                    return Command(who, STUDY, (job.id, skill))
        return None

    def scout(self, turns: Turns, crew: Crew, plan: Agenda) -> Command | None:
        """Free looks, and support hackers' looks, come before the leads commit to anything."""
        if plan.unassessed:
            for each in crew.everyone:
                turn = turns[each.seat]
                spare = turn.minors and not each.sheet.leads
                if turn.free_assess or (spare and chance(self.dc - each.bonus[PROCESS]) >= FAIR):
                    return Command(each.id, "assess", (plan.unassessed[0],))
        return None

    def steps_up(self, member: Member, plan: Agenda) -> bool:
        """A support hacker spends a Resolve Point only when time is short."""
        return (
            not plan.spare_time
            and resolve_points(member.sheet, member.hacker) > 0
            and chance(self.dc - member.bonus[HACK]) >= FAIR
        )

    def major(
        self, turns: Turns, outlook: Outlook, crew: Crew, plan: Agenda, member: Member
    ) -> Step | None:
        work = self._work(outlook, plan.jobs, member.id, (*member.bonus.values(),))
        if work is None or not member.sheet.leads:
            return work
        if defence := self.defend(turns, crew, plan, member):
            return defence
        # A long shot is left to a better hacker, the more so while a wipe counts failures.
        least = FAIR if plan.counted else LONG_SHOT
        if member is not crew.leads[0] and plan.phases != 1 and chance(work.needed) < least:
            return None
        return self.adjust(plan, member, work) or work

    def _next_check(
        self, outlook: Outlook, jobs: tuple[Sight, ...], who: str, bonuses: tuple[int, ...]
    ) -> Step | None:
        """The likeliest way to get on with the first job that has any."""
        job = jobs[0]
        shift = 0 if job.resolved else outlook.shift - WIPE_PENALTY * job.erased
        needed = {
            way: self.dc + shift + way.adjust - bonuses[SUBSKILLS.index(way.subskill)]
            for way in job.ways
            if way.word != STUDY and (way.word != DELETE or len(job.ways) == 1)
        }
        if not needed:
            return self._next_check(outlook, jobs[1:], who, bonuses) if jobs[1:] else None
        way = max(
            needed, key=lambda w: w.likely * chance(needed[w]) / (w.successes if job.either else 1)
        )
        verb = "modify" if job.resolved else "resolve"
        command = Command(who, verb, (job.id, way.word))
        return Step(command, (who, verb, job.id, way.word), way.subskill, needed[way], job.support)

    def defend(self, turns: Turns, crew: Crew, plan: Agenda, member: Member) -> Step | None:
        hacker, turn, job = member.hacker, turns[member.seat], plan.jobs[0]
        # One success from the end of the scene, or of the threat, nothing is better than trying.
        if plan.checks <= 1 or (job.danger and job.assessed and job.checks == 1):
            return None
        deceives = chance(self.dc - member.bonus[DECEIVE] - turn.penalty) >= EVEN
        # Blending buys a phase. That pays if it costs the party less than a phase's work.
        if (due := plan.imminent) and deceives and turn.majors == 1:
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
            if lasting and deceives and not hacker.decoys_made and len(crew.leads) == 1:
                return self.side_step(member, "decoy")
        return None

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

    def push(self, turns: Turns, intent: Intent) -> Command | None:
        crew, plan, member, step = intent
        if not member.sheet.leads:
            return Command(member.id, "push", ("",))
        if step.command.verb not in ("resolve", "modify") and plan.spare_time:
            return None
        # This lead's share of what is left, counting the turns that others still have.
        phases = plan.phases or 1
        ready = sum(turns[each.seat].majors > 0 for each in crew.leads)
        share = ceil(plan.checks * phases / (ready + len(crew.leads) * (phases - 1)))
        penalty = member.sheet.push_penalty
        extra = best_push(share, plan.phases, step.needed, penalty, crew.aid, plan.wary)
        return Command(member.id, "push", (str(extra),)) if extra else None

    def look(self, known: Known, intent: Intent) -> Command | None:
        """A lead's minor action: whatever is unassessed, or else a closer look at the job."""
        crew, plan, member, _ = intent
        turn, job = known.turns[member.seat], plan.jobs[0]
        if not (turn.minors or turn.free_assess):
            return None
        if plan.unassessed:
            return Command(member.id, "assess", (plan.unassessed[0],))
        if job.resolved:
            return None
        primed = any(each[:2] == (member.id, job.id) for each in known.insights)
        if (job.wanted and not job.searched) or (len(crew.leads) == 1 and not primed):
            return Command(member.id, "assess", (job.id,))
        return None

    def aid(self, known: Known, intent: Intent) -> Command | None:
        """One helper for each check to come, and the rest wherever there is room."""
        (crew, plan, member, step), turns = intent, known.turns
        helpers = [
            each
            for each in crew.everyone
            if turns[each.seat].minors and each is not member
            # Aiding first would cost a lead their push, which a weak one has no use for.
            if not turns[each.seat].majors or chance(self.dc - each.bonus[HACK]) < FAIR
            if each.sheet.leads or not self.steps_up(each, plan)
        ]
        if not (helpers and member.sheet.leads):
            return None
        bonus = dict(known.aids).get(step.deed, 0)
        to_come = min(plan.checks, sum(turns[each.seat].majors for each in crew.leads)) - 1
        if bonus == MOST_AID or (bonus and len(helpers) <= to_come):
            return None
        # Whoever is best placed for this check, compared with their use on any other.
        options = [(best_skill(each, step.subskill, step.support), each) for each in helpers]
        (total, skill), helper = max(
            options, key=lambda pair: (bool(pair[0][1]), pair[0][0] + turns[pair[1].seat].penalty)
        )
        if total + 20 < dc_to_aid(self.dc):
            return None
        return Command(helper.id, "aid", (*step.deed, skill))


def best_skill(member: Member, subskill: str, support: frozenset[str]) -> tuple[int, str]:
    """The modifier, and the Support skill if that beats the subskill."""
    best = member.bonus[subskill], ""
    for skill, bonus in member.sheet.skills.items():
        if bonus > best[0] and skill in support:
            best = bonus, skill
    return best
