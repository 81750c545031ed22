"""Where an encounter stands."""

from functools import lru_cache
from typing import Any, NamedTuple

from hotsim.core.asides import changes, reads, value_of
from hotsim.core.states import quick_replace
from hotsim.rulesets.sf1e.insights import Insights
from hotsim.rulesets.sf1e.objectives import Objective
from hotsim.rulesets.sf1e.party import Character
from hotsim.rulesets.sf1e.rows import row, with_changes, with_item
from hotsim.rulesets.sf1e.scene import Scene
from hotsim.rulesets.sf1e.tables import DELETE, ROOT_SHIFT, SUBSKILLS, Spread

# Why a hacker is not connected.
LEFT, EJECTED = "left", "ejected"
NONE: frozenset[Any] = frozenset()

# A check that can be aided: the lead, the action, what it is aimed at, and its subskill or task.
Deed = tuple[str, str, str, str]
Aids = frozenset[tuple[Deed, int]]


class Hacker(NamedTuple):
    damage: int = 0
    computer_damage: int = 0
    out: str = ""
    weak: str = ""  # the subskill drawn for the first band of malfunction
    spread: Spread | None = None  # once recalibrated
    decoys: int = 0
    decoys_made: int = 0
    infected: bool = False
    traced: bool = False
    resolve_spent: int = 0
    negated: frozenset[str] = NONE  # countermeasures on which the +10 is used up


class Turn(NamedTuple):
    """What is left of a hacker's phase."""

    majors: int = 0
    minors: int = 0
    penalty: int = 0
    fresh: bool = False  # nothing is done yet, so they may still push
    free_assess: bool = False


Turns = tuple[Turn, ...]
LEAD_TURN, SUPPORT_TURN, SPENT = Turn(1, 1, fresh=True), Turn(0, 1, fresh=True), Turn()


class Progress(NamedTuple):
    present: bool = False
    seen: bool = False
    resolved: bool = False
    removed: bool = False
    successes: tuple[int, ...] = ()  # for each Resolve line, while it is open
    countdown: int = 0  # 0 when none is running
    fired: bool = False
    assessed: bool = False
    searched: bool = False  # assessed by 5 or more, which exposes a fake shell
    useless: frozenset[str] = NONE  # subskills and skills that were tried on it for nothing
    done: frozenset[str] = NONE  # tasks, and study
    clearing: bool = False  # resolved, and waiting for the phase to end (order: summary)
    fake: bool = False
    seen_through: bool = False  # a fake shell whose Process check beat the DC by 5
    failures: int = 0  # a wipe's count
    erasing: int = 0  # the phase ends left before a wipe is done


ABSENT = Progress()


@quick_replace
class State(NamedTuple):
    hackers: tuple[Hacker, ...]
    turns: tuple[Turn, ...]
    objectives: tuple[Progress, ...]
    aids: Aids = NONE
    insights: Insights = NONE
    shift: int = 0  # what effects have added to the DCs to resolve
    alerted: bool = False  # the scene is no longer clean
    lost_to: str = ""  # the name of an objective whose effect lost the scene
    configuring: bool = False  # the first phase, at the table


def blank(scene: Scene) -> State:
    hackers = row(
        Hacker(min(each.damage, each.most_cp), each.computer.damage if each.computer else 0)
        for each in scene.party
    )
    return State(hackers, new_turns(scene.roles), row(ABSENT for _ in scene.played))


@lru_cache(100)
def new_turns(roles: tuple[str, ...]) -> tuple[Turn, ...]:
    return row(LEAD_TURN if role == "lead" else SUPPORT_TURN for role in roles)


def hacker_of(scene: Scene, state: State, who: str) -> Hacker:
    return state.hackers[scene.seat[who]]


def progress_of(scene: Scene, state: State, id: str) -> Progress:
    return state.objectives[scene.place[id]]


def with_hacker(scene: Scene, state: State, who: str, **changes: Any) -> State:
    return state._replace(hackers=with_changes(state.hackers, scene.seat[who], *changes.items()))


def with_turn(scene: Scene, state: State, who: str, turn: Turn) -> State:
    return state._replace(turns=with_item(state.turns, scene.seat[who], turn))


def with_progress(scene: Scene, state: State, id: str, **changes: Any) -> State:
    objectives = with_changes(state.objectives, scene.place[id], *changes.items())
    return state._replace(objectives=objectives)


@reads
def seats_out(hackers: tuple[Hacker, ...]) -> frozenset[int]:
    return frozenset(seat for seat, hacker in enumerate(hackers) if hacker.out)


def connected(scene: Scene, state: State, who: str) -> bool:
    return who in scene.playing and scene.seat[who] not in seats_out(state.hackers)


def connected_leads(scene: Scene, state: State) -> list[str]:
    out = seats_out(state.hackers)
    return [who for who, seat in scene.leads.items() if seat not in out]


def malfunction(character: Character, hacker: Hacker, subskill: str) -> int:
    if not hacker.damage:
        return 0
    cp, most = character.most_cp - hacker.damage, character.most_cp
    if 4 * cp <= most:
        return -3
    return -2 if 2 * cp <= most or subskill == hacker.weak else 0


def persona_points(character: Character, hacker: Hacker, subskill: str) -> int:
    return (hacker.spread or character.persona.spread)[SUBSKILLS.index(subskill)]


def resolve_points(character: Character, hacker: Hacker) -> int:
    return max(0, character.resolve_points - hacker.resolve_spent)


def computer_is_down(character: Character, hacker: Hacker) -> bool:
    return character.computer is not None and hacker.computer_damage >= character.computer.most_hp


def is_open(progress: Progress) -> bool:
    """Present and unresolved."""
    return progress.present and not (progress.resolved or progress.removed)


def is_understood(progress: Progress) -> bool:
    return progress.assessed or progress.resolved


def is_gone(progress: Progress) -> bool:
    return progress.removed or DELETE in progress.done


def scored(objective: Objective, progress: Progress, subskill: str) -> int:
    lines = zip(objective.resolve, progress.successes, strict=False)
    return sum(won for line, won in lines if line.skill == subskill)


class Open(NamedTuple):
    """A success that is still to be had, and the Resolve line that it is on."""

    adjust: int
    place: int


def open_lines(objective: Objective, progress: Progress, subskill: str) -> tuple[Open, ...]:
    """Hardest first."""
    return _open_lines(progress, objective.figures, subskill)


@reads
def _open_lines(
    progress: Progress, lines: tuple[tuple[str, int, int], ...], subskill: str
) -> tuple[Open, ...]:
    successes = progress.successes
    found = [
        Open(adjust, place)
        for place, ((skill, adjust, needed), won) in enumerate(zip(lines, successes, strict=False))
        for _ in range(needed - won)
        if skill == subskill
    ]
    return tuple(sorted(found, key=lambda each: -each.adjust))


def has_root(scene: Scene, state: State) -> bool:
    return bool(scene.roots) and _any_real(state.objectives, scene.roots)


@reads
def _any_real(objectives: tuple[Progress, ...], places: tuple[int, ...]) -> bool:
    roots = (objectives[place] for place in places)
    return any(root.resolved and not (root.fake or root.clearing) for root in roots)


def dc_to_resolve(scene: Scene, state: State, id: str) -> int:
    """Before the line's own adjustment."""
    return scene.dc_of[id] + value_of(state.shift) + ROOT_SHIFT * has_root(scene, state)


def being_erased(scene: Scene, objectives: tuple[Progress, ...], id: str) -> bool:
    return bool(wipes := scene.wiped_by[id]) and _any_erasing(objectives, wipes)


@reads
def _any_erasing(objectives: tuple[Progress, ...], places: tuple[int, ...]) -> bool:
    return any(objectives[place].erasing for place in places)


@reads
def aid_for(aids: Aids, deed: Deed) -> int:
    return dict(aids).get(deed, 0)


@changes
def with_aid(aids: Aids, deed: Deed, bonus: int) -> Aids:
    others = [each for each in aids if each[0] != deed]
    return frozenset([*others, (deed, bonus)] if bonus else others)
