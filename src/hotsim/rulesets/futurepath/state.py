"""Where a hack stands, and what follows from that."""

from collections import Counter
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from hotsim.core.ruleset import Outcome, put
from hotsim.core.states import quick_replace
from hotsim.rulesets.futurepath.jobs import Job
from hotsim.rulesets.futurepath.scene import Scene
from hotsim.rulesets.futurepath.tables import BACKDOOR_DC
from hotsim.rulesets.futurepath.viruses import EFFECTS

# `State.down` for a system that will not come back by itself.
UNTIL_REPAIRED = -1

Counts = frozenset[tuple[str, int]]


class Alarm(IntEnum):
    QUIET = 0
    JUST_RAISED = 1
    ANSWERED = 2  # the round began with it raised, so the administrator acts


class Doing(NamedTuple):
    """A long action. `left` counts the rounds after this one, so at 0 it is about to be rolled."""

    job: str
    take: int
    left: int


class Infection(NamedTuple):
    """A virus on the system. It stands alone, since its owner may drop it or leave the party."""

    id: str
    name: str
    owner: str
    dc: int
    effects: tuple[str, ...]
    strength: int = 1
    dormant: bool = False
    found: bool = False


class Record(NamedTuple):
    """What only the table changes. The odds follow one hacker's total, in `State.latest`."""

    totals: Counts = frozenset()
    tripped: frozenset[str] = frozenset()
    wounds: Counts = frozenset()
    facts: frozenset[tuple[str, str]] = frozenset()  # (hacker, what the administrator has learned)


@quick_replace
class State(NamedTuple):
    depth: tuple[int, ...]  # stages passed, for each character
    doing: tuple[Doing | None, ...]
    progress: tuple[int, ...]  # successes, for each job
    alarm: Alarm = Alarm.QUIET
    suspect: str = ""  # who first raised it, and so whom the administrator goes after
    latest: int | None = None  # the suspect's latest Computer Use total
    waived: frozenset[str] = frozenset()  # beat the entry DC by 10
    down: int = 0  # rounds until a crashed system is back
    held: frozenset[str] = frozenset()  # jobs of control that succeeded this round
    infections: tuple[Infection, ...] = ()
    misread: frozenset[str] = frozenset()  # ciphers whose reading is false
    puzzling: frozenset[str] = frozenset()  # jobs where taking 10 made the book's DC and failed
    denied: frozenset[str] = frozenset()
    relocated: frozenset[str] = frozenset()
    clean: bool = False  # the goal was met before any alarm
    record: Record = Record()


def blank(scene: Scene) -> State:
    size = len(scene.party)
    return State((0,) * size, (None,) * size, (0,) * len(scene.jobs), infections=left_behind(scene))


def left_behind(scene: Scene) -> tuple[Infection, ...]:
    """The backdoors of earlier visits."""
    doors = [(each.id, door) for each in scene.party for door in each.backdoors]
    here = [(who, door) for who, door in doors if scene.is_here(door)]
    return tuple(
        Infection(f"old-backdoor-{number}", door.virus, who, door.dc, ("backdoor",))
        for number, (who, door) in enumerate(here, 1)
    )


def count_of(counts: Counts, who: str) -> int | None:
    return dict(counts).get(who)


def with_count(counts: Counts, who: str, count: int | None) -> Counts:
    others = frozenset(pair for pair in counts if pair[0] != who)
    return others if count is None else others | {(who, count)}


def with_total(state: State, who: str, total: int | None) -> State:
    record = state.record._replace(totals=with_count(state.record.totals, who, total))
    return state._replace(record=record, latest=total if who == state.suspect else state.latest)


def with_doing(state: State, seat: int, doing: Doing | None) -> State:
    return state._replace(doing=put(state.doing, seat, doing))


def is_done(state: State, job: Job) -> bool:
    """As the players see it: a false reading counts."""
    return state.progress[job.place] >= job.successes


class AtWork(NamedTuple):
    """What the running viruses add up to: advantages and open doors by action, and the rest."""

    helps: Counter[str]
    allows: frozenset[str]
    distraction: int
    backdoor: bool


@lru_cache(maxsize=1024)
def at_work(infections: tuple[Infection, ...]) -> AtWork:
    running = [
        (name, virus.strength)
        for virus in infections
        if not virus.dormant
        for name in virus.effects
    ]
    return AtWork(
        Counter(verb for name, strength in running for verb in EFFECTS[name].helps * strength),
        frozenset(verb for name, _ in running for verb in EFFECTS[name].allows),
        sum(strength for name, strength in running if name == "distract"),
        any(name == "backdoor" for name, _ in running),
    )


def dc_of(state: State, job: Job) -> int:
    return BACKDOOR_DC if job.verb == "enter" and at_work(state.infections).backdoor else job.dc


def stay_in_dc(scene: Scene, state: State, depth: int) -> int:
    # The stages are the first jobs, in order.
    return dc_of(state, scene.jobs[depth - 1]) // 2


def barred(scene: Scene, state: State, who: str) -> bool:
    return (who in state.denied or who in scene.still_barred) and who not in state.relocated


def watched(scene: Scene, state: State, who: str) -> bool:
    """Has disadvantage on this system, for having been denied access."""
    return who in state.denied or who in scene.still_watched


def apparent_outcome(scene: Scene, state: State) -> Outcome | None:
    unmet, blocked, needs_system = scene.goals.standing(state.progress)
    if not unmet:
        return Outcome(True, state.clean, "every goal is met")
    if blocked:
        return Outcome(False, False, "a goal can no longer be met")
    if not needs_system:
        return None
    if state.denied and state.denied - state.relocated:
        return Outcome(False, False, "access was denied")
    if state.down == UNTIL_REPAIRED:
        return Outcome(False, False, "the system was wrecked too soon")
    if scene.still_barred and all(barred(scene, state, each.id) for each in scene.hackers):
        return Outcome(False, False, "the party is still barred from the system")
    return None


def in_truth(scene: Scene, state: State, believed: Outcome) -> Outcome:
    if state.misread and believed.won:
        relied_on = (job.key for job in scene.goals.jobs)
        if not state.misread.isdisjoint(relied_on):
            return Outcome(False, False, "the party trusts a false reading")
    return believed


def note_clean(scene: Scene, state: State) -> State:
    """Called once an action is resolved. An alarm after that does not spoil a clean success."""
    if state.alarm or scene.goals.standing(state.progress).unmet:
        return state
    return state._replace(clean=True)


def compact(scene: Scene, state: State) -> State:
    """Once the alarm is up, totals and stay-in rolls matter only to a suspect who can be denied."""
    if not state.alarm:
        return state
    if not scene.admin:
        return state._replace(alarm=Alarm.ANSWERED, suspect="", latest=None, waived=frozenset())
    suspect = state.suspect
    if suspect in state.denied and barred(scene, state, suspect):
        state = state._replace(latest=None)
    if suspect and len(state.waived) > (suspect in state.waived):
        return state._replace(waived=state.waived & {suspect})
    return state
