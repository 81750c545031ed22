"""How a competent team plays: straight for the goal, since every action costs a die."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from hotsim.core.commands import END, Command
from hotsim.core.play import Question
from hotsim.core.tactics import Clock, Sensible
from hotsim.rulesets.sr4.combat import SPEND
from hotsim.rulesets.sr4.pools import KEEP, REROLL
from hotsim.rulesets.sr4.scene import HOME
from hotsim.rulesets.sr4.tables import (
    BAN,
    COMBAT,
    COMPUTER,
    FIND,
    FOUND,
    HACKING,
    LEVEL_NAMES,
    LEVELS,
    MOST_HELP,
    READ,
    ROOT,
    TESTS,
    WARFARE,
    Test,
)

# Dice that make an unopposed test safe enough to leave for later.
PLENTY = 7
# Dice below which a second hacker, or a fighter, would do more harm than good.
ABLE = 6


# Sheets, charts and hackers are compared by identity, which is quick. Equal ones are shared.
@dataclass(frozen=True, eq=False, slots=True)
class Sheet:
    id: str
    dice: Mapping[str, int]
    edge: int


class Briefing(NamedTuple):
    team: tuple[Sheet, ...]
    hurried: bool
    legwork: bool
    teamwork: bool
    parting_shot: bool


class Job(NamedTuple):
    """A goal, as one hacker sees it. `node` is "" until it is found."""

    deed: str
    node: str
    test: Test
    signs: tuple[str, ...]  # the known nodes that are signposted as the way there


@dataclass(frozen=True, eq=False, slots=True)
class Chart:
    """The network as one hacker knows it. A job that is done is None."""

    jobs: tuple[Job | None, ...]
    access: frozenset[tuple[str, int]]
    reach: tuple[str, ...]  # known, on the air, and open to a hack
    down: frozenset[str]


@dataclass(frozen=True, eq=False, slots=True)
class Hacker:
    lost: int  # dice, to earlier actions and wounds
    edge: bool  # has a point left
    pushing: bool
    help: int
    assisted: bool
    bans: frozenset[tuple[str, int]]
    chart: Chart


class Threat(NamedTuple):
    """What has come for a hacker, where she is."""

    ice: bool
    foe: str
    at_home: bool
    hurt: bool
    lost: int  # dice, in a fight with the foe


# One for each of the briefing's team, or None for anyone who is out.
Hackers = tuple[Hacker | None, ...]


class Team(NamedTuple):
    """A run, as the hackers know it. Each field follows the briefing's team."""

    hackers: Hackers
    ready: tuple[bool, ...]
    threats: tuple[Threat | None, ...]


# Nobody has an action, or anything to step away from.
WAITING = Team((), (), ())


class Step(NamedTuple):
    verb: str
    args: tuple[str, ...]
    test: Test
    # Whether it is the opposed test at the goal itself, where help is worth most.
    crux: bool = False


def pushes(dice: int, edge: int, times: int) -> bool:
    """A reroll is the better buy for a large pool, since it is paid for only when needed."""
    return dice <= min(2 * edge, max(2, 3 * times))


def rerolls(hits: int, times: int) -> bool:
    """A middling node, of System 3, scores one hit for each time that it rolls its System."""
    return hits <= times


class Thrifty(Sensible["Team | Watch", None]):
    """Spends Edge on a roll that the node will probably match, and to stay standing."""

    first_memory = None
    watches_clock = False

    def answer(self, question: Question, known: "Team | Watch", clock: Clock) -> str:
        if question.kind == "last-stand":
            return SPEND
        seen = dict(question.seen)
        return REROLL if rerolls(int(seen["hits"]), int(seen["times"])) else KEEP


class Hacking(Thrifty):
    def __init__(self, briefing: Briefing, tests: tuple[Test, ...]) -> None:
        """`tests` has what each goal looks likely to take."""
        self.briefing = briefing
        self._move = lru_cache(maxsize=20_000)(self._next_move)
        self._step = lru_cache(maxsize=20_000)(self._next_step)
        self._steps = lru_cache(maxsize=20_000)(self._next_steps)
        self.owners: list[int] = []
        for test in tests if briefing.team else ():
            merits = [self._merit(place, test) for place in range(len(briefing.team))]
            self.owners.append(merits.index(max(merits)))

    def _merit(self, place: int, test: Test) -> float:
        """Each goal goes to whoever would have most dice for it, after her other goals."""
        dice = self.briefing.team[place].dice
        if test.skill not in dice or (self.briefing.legwork and WARFARE not in dice):
            return float("-inf")
        hardest = dice[test.skill] if test.times and not test.needs else dice[HACKING]
        taken = 0 if self.briefing.legwork else 3 * self.owners.count(place)
        return min(hardest, 2 * dice[test.skill]) - taken

    def move(self, known: "Team | Watch", clock: Clock, memory: None) -> Command:
        assert not isinstance(known, Watch)
        return END if known is WAITING else self._move(known)

    def _next_move(self, known: Team) -> Command:
        briefing, steps = self.briefing, self._steps(known.hackers)
        team = [*zip(briefing.team, *known, steps, strict=True)]
        for sheet, me, ready, threat, step in team:
            if me and ready:
                if threat and threat.at_home and not briefing.hurried and _can_fight(sheet, threat):
                    return Command(sheet.id, "attack", (threat.foe,))
                if step:
                    return self._help(sheet, me, step, known) or self._take(sheet, me, step)
        for sheet, me, ready, threat, step in team:
            if me and ready and not any(steps) and not briefing.legwork:
                return Command(sheet.id, "wireless-off", (HOME,))
            if me and threat:
                if ready and _can_fight(sheet, threat):
                    return Command(sheet.id, "attack", (threat.foe,))
                # She draws a defender home at once, but backs away from ICE only when hurt.
                leaves = threat.foe or threat.hurt or not step
                if leaves and not (threat.at_home or (threat.ice and briefing.parting_shot)):
                    return Command(sheet.id, "move", (HOME,))
        return END

    def _take(self, sheet: Sheet, me: Hacker, step: Step) -> Command:
        dice = self._dice(sheet, me, step.test, "".join(step.args[:1])) + me.help
        if me.edge and not me.pushing and pushes(dice, sheet.edge, step.test.times):
            return Command(sheet.id, "edge")
        return Command(sheet.id, step.verb, step.args)

    def _help(self, sheet: Sheet, me: Hacker, step: Step, known: Team) -> Command | None:
        if self.briefing.teamwork and step.crux and me.help < MOST_HELP:
            team = self.briefing.team, known.hackers, known.ready, self._steps(known.hackers)
            for other, her, ready, busy in zip(*team, strict=True):
                free = her and ready and not (busy or her.assisted)
                if free and other.dice[COMPUTER] > 0:
                    return Command(other.id, "assist", (sheet.id,))
        return None

    def _dice(self, sheet: Sheet, me: Hacker, test: Test, node: str) -> int:
        dice = sheet.dice.get(test.skill, -99)
        if me.bans:
            dice -= BAN * dict(me.bans).get(node, 0)
        return dice if test is FIND else dice - me.lost

    def _next_steps(self, hackers: Hackers) -> list[Step | None]:
        """Each works on her own goals, or else on one whose owner is stuck, or short of time."""
        briefing, everyone = self.briefing, tuple(self.owners)
        steps = [self._step(n, me, (n,)) if n in everyone else None for n, me in enumerate(hackers)]
        stuck = tuple(owner for owner in everyone if not steps[owner])
        races = briefing.hurried and not briefing.teamwork
        for place, sheet in enumerate(briefing.team):
            owners = everyone if races and sheet.dice[HACKING] >= ABLE else stuck
            if owners and not steps[place]:
                steps[place] = self._step(place, hackers[place], owners)
        return steps

    def _next_step(self, place: int, me: Hacker | None, owners: tuple[int, ...]) -> Step | None:
        if me is None:
            return None
        jobs = zip(me.chart.jobs, self.owners, strict=True)
        return self._best(
            self.briefing.team[place], me, [j for j, by in jobs if j and by in owners]
        )

    def _best(self, sheet: Sheet, me: Hacker, jobs: list[Job]) -> Step | None:
        """Opposed tests come first, while she has the dice, and a reboot comes last."""
        spare = me.help + (sheet.edge if me.edge or me.pushing else 0)
        put_off = None
        for job in sorted(jobs, key=lambda job: job.deed == "reboot"):
            step = next(self._ways(me.chart, job, jobs), None)
            last = self._dice(sheet, me, job.test, job.node)
            if not step or min(last, self._dice(sheet, me, step.test, job.node)) + spare <= 0:
                continue
            if step.test.times or last < PLENTY or self.briefing.legwork:
                return put_off if put_off and not step.test.times else step
            put_off = put_off or step
        return put_off

    def _ways(self, chart: Chart, job: Job, jobs: list[Job]) -> Iterator[Step]:
        node, access = job.node, chart.access
        if node in chart.down:
            return
        if self.briefing.legwork and (node, FOUND) not in access:
            yield Step("find", (node,), FIND)
        if node in chart.reach:
            level = max(LEVELS.get(j.deed, j.test.needs) for j in jobs if j.node == node)
            if level == FOUND or (node, level) in access:
                if job.deed not in LEVELS:
                    yield Step(job.deed, (node,), job.test, job.test.times > 0)
            else:
                name = LEVEL_NAMES[READ if level == ROOT and (node, READ) not in access else level]
                yield Step("hack", (node, name), TESTS[name], LEVELS[name] == level)
            return
        untried = [id for id in chart.reach if (id, READ) not in access]
        ahead = [id for id in reversed(job.signs) if id in untried]
        blocked = not chart.down.isdisjoint(job.signs)
        # With signposts, a way that just stops must go on through a node out of sight.
        for id in ahead or (untried[::-1] if blocked or job.signs == BLIND else ()):
            yield Step("hack", (id, "read"), TESTS["read"])
        if not (blocked or (job.signs == BLIND and chart.down)):
            yield Step("find", ("",), FIND)


# `Job.signs` in a scene with no signposts.
BLIND = ("?",)


def _can_fight(sheet: Sheet, threat: Threat) -> bool:
    return bool(threat.foe) and sheet.dice[COMBAT] - threat.lost >= ABLE


class Watch(NamedTuple):
    """A defence, as the team knows it."""

    attacks: tuple[tuple[Command, int], ...]  # those that are legal, with their dice
    switches: tuple[Command, ...]  # the legal ways to switch off gear that an intruder holds


class Guarding(Thrifty):
    """Fights, but keeps one action back to switch off whatever has been broken into."""

    def move(self, known: "Team | Watch", clock: Clock, memory: None) -> Command:
        assert isinstance(known, Watch)
        dice = {command.actor: count for command, count in known.attacks}
        switch = min(known.switches, key=lambda each: dice.get(each.actor, 0), default=None)
        for command, count in sorted(known.attacks, key=lambda attack: -attack[1]):
            if count >= ABLE and not (switch and command.actor == switch.actor):
                return command
        return switch or END
