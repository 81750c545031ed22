"""What a party makes of the objectives that it can see: what to work on, and how hard to push."""

from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from math import comb
from typing import NamedTuple

from hotsim.rulesets.sf1e.rows import row
from hotsim.rulesets.sf1e.tables import MOST_PUSH, STUDY, WIPE_PENALTY

# What the party expects to find behind a node, in checks.
CHECKS_BEHIND = 3


class Danger(IntEnum):
    NONE = 0
    NOISE = 1  # a countdown that only spoils a clean run
    GROWS = 2
    WIPE = 3
    HURTS = 4
    FATAL = 5
    ERASING = 6


class Way(NamedTuple):
    """A check that would get somewhere, if the party has guessed right."""

    word: str  # a subskill to resolve with, a task, or study
    subskill: str
    adjust: int = 0
    successes: int = 1
    likely: float = 1.0


class Sight(NamedTuple):
    """An objective as the players see it."""

    id: str
    wanted: bool
    resolved: bool
    assessed: bool
    searched: bool
    erased: bool
    later: int  # tasks of the goal that follow resolving it
    ways: tuple[Way, ...] = ()
    either: bool = False
    checks: int = 0
    leads_on: bool = False
    danger: Danger = Danger.NONE
    countdown: int = 0
    guards: str | None = None
    support: frozenset[str] = frozenset()


@dataclass(frozen=True, eq=False, slots=True)
class Outlook:
    sights: tuple[Sight, ...]
    deeper: bool  # some of the goal is not in view yet
    shift: int  # what root access takes off the DCs


class Job(NamedTuple):
    """As much of a sight as the choice of a check turns on."""

    id: str
    resolved: bool
    ways: tuple[Way, ...]
    either: bool
    shift: int  # to its DCs, from root access or a wipe
    support: frozenset[str]


@dataclass(frozen=True, eq=False, slots=True)
class Agenda:
    jobs: tuple[Job, ...]  # most urgent first
    checks: int  # about how many successes are still needed
    phases: int | None  # to get them in
    spare_time: bool
    wary: float  # how much likelier a push must make success, with failures being counted
    counted: bool  # a wipe is known to be counting
    hunted: int  # the phases until something hurts a persona, or 0
    imminent: Sight | None  # what fires when this phase ends
    unassessed: str  # the next thing to assess
    first: Sight  # the most urgent job, in full
    studies: tuple[Job, ...]


@lru_cache(maxsize=20_000)
def agenda(outlook: Outlook, left: int | None, pace: float) -> Agenda | None:
    """`pace` is the successes that the party expects in a phase. None if there is nothing to do."""
    sights = outlook.sights
    jobs = sorted((each for each in sights if each.wanted), key=lambda each: not each.erased)
    checks = sum(each.checks + each.later for each in jobs)
    if outlook.deeper:
        doors = [each for each in sights if each.leads_on and not each.wanted]
        doors = doors or [each for each in sights if not (each.assessed or each.wanted)]
        doors.sort(key=lambda each: (not each.assessed, each.checks))
        jobs += doors
        checks += CHECKS_BEHIND + (doors[0].checks if doors else 0)
    aims = [each.id for each in jobs]
    traps = [each for each in sights if each.guards in aims]
    checks += sum(each.checks for each in traps)

    threats = [
        each
        for each in sorted(sights, key=lambda each: (-each.danger, each.countdown))
        if worth_stopping(each, checks, left, pace)
    ]
    # Whatever is not stopped sets a deadline.
    deadlines = [each.countdown or 1 for each in sights if each.danger >= Danger.FATAL] + (
        [left] if left else []
    )
    if threats and threats[0].danger >= Danger.FATAL:
        checks = threats[0].checks
    else:
        checks += sum(each.checks for each in threats)
    phases = min(deadlines, default=None)
    ordered = [*{each.id: each for each in (*threats, *traps, *jobs)}.values()]
    if not ordered:
        return None
    due = [
        each
        for each in sights
        if each.countdown == 1 and each.danger not in (Danger.NONE, Danger.ERASING)
    ]
    unassessed = [each.id for each in (*ordered, *sights) if not each.assessed]
    counting = any(each.danger == Danger.WIPE for each in sights)
    hunted = min((each.countdown or 1 for each in sights if each.danger == Danger.HURTS), default=0)
    work = row(as_job(each, outlook.shift) for each in ordered)
    return Agenda(
        work,
        checks,
        phases,
        phases is None or pace * (phases - 1) >= checks + 1,
        0.15 if counting else 0.03 if unassessed and not hunted else 0,
        counting,
        hunted,
        max(due, key=lambda each: each.danger, default=None),
        unassessed[0] if unassessed else "",
        ordered[0],
        tuple(job for job in work if job.resolved and any(w.word == STUDY for w in job.ways)),
    )


@lru_cache(maxsize=5000)
def as_job(sight: Sight, shift: int) -> Job:
    shift = 0 if sight.resolved else shift - WIPE_PENALTY * sight.erased
    return Job(sight.id, sight.resolved, sight.ways, sight.either, shift, sight.support)


def worth_stopping(threat: Sight, checks: int, left: int | None, pace: float) -> bool:
    """Whether to deal with a threat before the `checks` that the goal still takes."""
    if threat.danger == Danger.ERASING:
        return threat.checks <= checks
    # The party could be done before it fires.
    if threat.countdown * pace >= 1.5 * checks or (left and threat.countdown >= left):
        return False
    if threat.danger == Danger.FATAL:
        return threat.checks < checks
    if left and pace * left < checks + threat.checks:
        return False
    margin = {Danger.HURTS: 1, Danger.WIPE: 2, Danger.GROWS: 3}.get(threat.danger)
    return margin is not None and checks >= threat.checks + margin


@lru_cache(maxsize=2000)
def chance(needed: float) -> float:
    """Of rolling so much on a d20. The DC is a guess, so nothing is ruled out."""
    return min(1.0, max(0.02, (21 - needed) / 20))


def yields(needed: int, penalty: int, aid: float, extra: int) -> tuple[float, float]:
    """The chance of each check in a turn, and the successes to expect from the turn."""
    each = needed - penalty * extra - min(4, aid / (1 + extra))
    return chance(each), (1 + extra) * (chance(each) + max(0, chance(each + 10) - 0.02) / 2)


@lru_cache(maxsize=2000)
def expected_successes(needed: int, penalty: int, aid: float) -> float:
    """From a lead's turn, with the push that gives most."""
    return max(yields(needed, penalty, aid, extra)[1] for extra in range(MOST_PUSH + 1))


@lru_cache(maxsize=20_000)
def finishing(checks: int, phases: int, needed: int, penalty: int, aid: float) -> tuple[float, ...]:
    """For each size of push now, the chance of so many successes in so many phases."""
    chances = []
    for extra in range(MOST_PUSH + 1):
        tries, each = 1 + extra, yields(needed, penalty, aid, extra)[0]
        chances.append(
            sum(
                comb(tries, won)
                * each**won
                * (1 - each) ** (tries - won)
                * (
                    won >= checks
                    or (
                        phases > 1
                        and max(finishing(checks - won, phases - 1, needed, penalty, aid))
                    )
                )
                for won in range(tries + 1)
            )
        )
    return tuple(chances)


@lru_cache(maxsize=20_000)
def best_push(
    checks: int, phases: int | None, needed: int, penalty: int, aid: float, wary: float
) -> int:
    """The extra major actions to take, for a lead who needs `needed` on the die."""
    odds = finishing(min(checks, 20), min(phases or 12, 12), needed, penalty, aid)
    if phases is None:
        odds = (0.0,) * len(odds)
    worth = [
        odds[extra]
        + 0.02 * min(checks, yields(needed, penalty, aid, extra)[1])
        - wary * bool(extra)
        for extra in range(MOST_PUSH + 1)
    ]
    return max(range(MOST_PUSH + 1), key=lambda extra: worth[extra] - 0.001 * extra)
