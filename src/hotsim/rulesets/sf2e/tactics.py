"""How a good table plays: look first if there is time, defuse what is found, hack last.

Players know no DC, so they judge a check by how its modifier compares with the party's best.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hotsim.core.commands import END, Command
from hotsim.core.play import Question
from hotsim.core.tactics import Clock, Sensible
from hotsim.rulesets.sf2e.checks import KEEP, LOW_ROLL, REROLL
from hotsim.rulesets.sf2e.tables import Degree


class Try(NamedTuple):
    """A command on the players' menu, with the modifier on the sheet."""

    command: Command
    modifier: int


class Way(NamedTuple):
    """An access point as the players see it at the start."""

    id: str
    hacks: tuple[Try, ...]
    exploits: tuple[Try, ...]
    looks: tuple[Try, ...]


class Briefing(NamedTuple):
    ways: tuple[Way, ...]
    supports: tuple[Try, ...]
    best_modifier: int


class Threat(NamedTuple):
    """A countermeasure that the party knows of and could still disable."""

    point: str
    fatal: bool
    triggered: bool
    persistent: bool
    tries: tuple[Try, ...]


class Known(NamedTuple):
    successes: tuple[int, ...]  # for each way; zeros if the degrees are hidden
    locked: frozenset[str]
    exploited: frozenset[str]
    threats: tuple[Threat, ...]
    follow_ups: frozenset[tuple[str, str]]
    supporters: frozenset[str]
    hackers: frozenset[str]


# The looks taken so far, as sorted (access point, skill) pairs.
Looks = tuple[tuple[str, str], ...]

# How often a countermeasure can be noticed with a skill. The point's own Hack skills come next.
TELLTALE = {"perception": 1.0, "computers": 0.5}
HACK_SKILL, ANY_SKILL = 0.4, 0.0
# A look must have this chance of turning something up, for the idle and for those who could hack.
WORTH_A_GLANCE, WORTH_A_DELAY, WORTH_A_WAIT = 0.1, 0.2, 0.03
# Hackers this far behind the best one would add more failures than they are worth.
SPREAD = 2
# The party keeps enough rounds in hand for this many Hack checks.
CHECKS_IN_HAND = 5
DISABLE_SPREAD = 3


class Tactics(Sensible[Known, Looks]):
    first_memory: Looks = ()

    def __init__(self, briefing: Briefing) -> None:
        self.briefing = briefing

    def remember(self, memory: Looks, command: Command) -> Looks:
        if command.verb != "notice":
            return memory
        return tuple(sorted((*memory, (command.args[0], command.args[1]))))

    def answer(self, question: Question, known: Known, clock: Clock) -> str:
        bad = (Degree.FAILURE.words, Degree.CRITICAL_FAILURE.words, LOW_ROLL)
        return REROLL if dict(question.seen)["seen"] in bad else KEEP

    def move(self, known: Known, clock: Clock, memory: Looks) -> Command:
        for each in self.preferences(known, clock, memory):
            who, _, args = each.command
            tied_up = who in dict(known.follow_ups) and (who, args[0]) not in known.follow_ups
            if who not in clock.acted and not tied_up:
                return each.command
        return END

    def preferences(self, known: Known, clock: Clock, looks: Looks) -> Iterator[Try]:
        """Everything worth doing this round, in the order to do it."""
        way = self.target(known)
        if way is None:
            for threat in known.threats:
                yield from threat.tries if threat.fatal and threat.triggered else ()
            return
        hacks = [each for each in way.hacks if each.command.actor not in known.supporters]
        left = clock.rounds_left
        last_round = left == 1
        leads = [each for each in hacks if each.modifier >= hacks[0].modifier - SPREAD]
        hackers = {each.command.actor for each in leads}
        time_to_spare = left is None or (left - 1) * len(hackers) >= CHECKS_IN_HAND

        def spare(tries: Iterable[Try]) -> Iterator[Try]:
            return (each for each in tries if each.command.actor not in hackers)

        threats = [threat for threat in known.threats if threat.point == way.id]
        fatal = [
            each
            for threat in threats
            if threat.fatal
            for each in threat.tries
            if each.modifier >= hacks[0].modifier - DISABLE_SPREAD
            and (left is not None or each.modifier >= threat.tries[0].modifier)
        ]
        scouting = (
            self.looks(way, looks, WORTH_A_WAIT if left is None else WORTH_A_DELAY)
            if time_to_spare
            else []
        )
        if not last_round:
            yield from spare(fatal)
        if scouting or (fatal and time_to_spare):
            yield from fatal
            yield from scouting
            return

        idle = known.supporters | known.hackers
        yield from spare(each for each in self.briefing.supports if each.command.actor not in idle)
        yield from spare(e for e in way.exploits if e.command.args[0] not in known.exploited)
        if not last_round:
            yield from spare(self.looks(way, looks, WORTH_A_GLANCE))
        yield from hacks if last_round else leads

    def target(self, known: Known) -> Way | None:
        """The open access point with the best hacker, allowing for progress made."""
        worth = {
            way: max(modifiers) + 2 * successes + 0.25 * len(modifiers)
            for way, successes in zip(self.briefing.ways, known.successes, strict=True)
            if way.id not in known.locked
            and (
                modifiers := [
                    each.modifier
                    for each in way.hacks
                    if each.command.actor not in known.supporters
                ]
            )
        }
        return max(worth, key=worth.__getitem__, default=None)

    def looks(self, way: Way, taken: Looks, least: float) -> list[Try]:
        hack_skills = {each.command.args[1] for each in way.hacks}
        promise = {}
        for each in way.looks:
            skill = each.command.args[1]
            chance = min(0.9, max(0.05, 0.8 + (each.modifier - self.briefing.best_modifier) / 20))
            telltale = TELLTALE.get(skill, HACK_SKILL if skill in hack_skills else ANY_SKILL)
            promise[each] = telltale * chance * 0.4 ** taken.count((way.id, skill))
        return sorted((e for e in promise if promise[e] >= least), key=lambda e: -promise[e])
