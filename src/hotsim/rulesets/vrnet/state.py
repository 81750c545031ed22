"""Where a run stands. Both drafts use one state, and keep their own marks and counts in it."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

from hotsim.core.ruleset import Outcome
from hotsim.core.states import interned, joined, quick_replace
from hotsim.rulesets.vrnet.avatars import Avatar
from hotsim.rulesets.vrnet.scene import ADMINISTRATOR, Mark, System
from hotsim.rulesets.vrnet.sheet import Ice

# Numbers by key, such as ("failures", "dock"). A key that is missing stands at 0.
Counts = frozenset[tuple[Mark, int]]
NOTHING: Counts = frozenset()
OUTSIDE = ""
# First in the queue between turns.
NOBODY = ""

T = TypeVar("T", bound=Hashable)


@quick_replace
class State(NamedTuple):
    # One for each avatar, on either side.
    damage: tuple[int, ...]
    where: tuple[str, ...]
    # Who still has a turn in this pass. The first is taking it, with `used` and `left` actions.
    queue: tuple[str, ...] = ()
    used: int = 0
    left: int = 0
    pass_number: int = 0
    # Initiative, highest first. Empty until it is rolled.
    order: tuple[str, ...] = ()
    flat_footed: frozenset[str] = frozenset()
    awake: frozenset[str] = frozenset()
    # Destroyed, logged off, or rolled for and not there.
    out: frozenset[str] = frozenset()
    alarm: bool = False
    # Whether any of the opposition has ever been awake.
    stirred: bool = False
    # The rolled administrator's.
    skill: int = 0
    # What has been done, all of it known to the party.
    marks: frozenset[Mark] = frozenset()
    alerts: Counts = NOTHING
    # Successes, failures and terabytes so far.
    progress: Counts = NOTHING
    # Rounds until a lockdown lifts or a called opponent wakes.
    timers: Counts = NOTHING
    # Shield and Sniffer.
    this_pass: Counts = NOTHING
    # Actions lost to Decrypt, and who has run Suppression.
    this_round: Counts = NOTHING
    # Metres from the middle of the node, as the GM has ruled.
    distance: Counts = NOTHING
    # Harm to users in this scene, which only the table keeps.
    harm: Counts = NOTHING


@lru_cache(maxsize=50_000)
def count(counts: Counts, *key: str) -> int:
    return dict(counts).get(key, 0)


@lru_cache(maxsize=50_000)
def with_count(counts: Counts, value: int, *key: str) -> Counts:
    others = [item for item in counts if item[0] != key]
    return interned(frozenset([*others, (key, value)] if value else others))


def raised(counts: Counts, amount: int, *key: str) -> Counts:
    return with_count(counts, count(counts, *key) + amount, *key)


def marked(state: State, *marks: Mark) -> State:
    return state._replace(marks=joined(state.marks, *marks))


def blank(scene: System) -> State:
    gone = frozenset(each.id for each in scene.party if each.destroyed)
    return State(
        damage=tuple(scene.avatar[id].hp if id in gone else 0 for id in scene.slot),
        where=tuple(scene.home.get(id, OUTSIDE) for id in scene.slot),
        out=gone,
        marks=frozenset(("destroy", who) for who in gone),
    )


def cached_on(scene: System, read: Callable[..., T], *fields: str) -> Callable[..., T]:
    """`read(scene, state, *more)` as a function of `(state, *more)`, cached on a few fields.

    It finds every other field blank.
    """
    empty, part_of = blank(scene), itemgetter(*map(State._fields.index, fields))

    @lru_cache(maxsize=20_000)
    def cached(part: Any, more: tuple[Hashable, ...]) -> T:
        values = part if len(fields) > 1 else (part,)
        return read(scene, empty._replace(**dict(zip(fields, values, strict=True))), *more)

    return lambda state, *more: cached(part_of(state), more)


@lru_cache(maxsize=20_000)
def headway(turns: int, marks: frozenset[Mark], progress: Counts, left: int) -> str:
    """As text, which sorts quickly."""
    return f"{turns:2} {sorted(marks)} {[(key, f'{n:3}') for key, n in sorted(progress)]} {left}"


def acting(state: State) -> str:
    """The intruder who has an action now, if any."""
    return state.queue[0] if state.left > 0 and state.queue[0] not in state.out else NOBODY


def avatar(scene: System, state: State, who: str) -> Avatar:
    if state.skill and who == ADMINISTRATOR:
        return scene.administrators.get(state.skill) or scene.avatar[who]
    return scene.avatar[who]


def node_of(scene: System, state: State, who: str) -> str:
    return state.where[scene.slot[who]]


def connected(scene: System, state: State) -> list[str]:
    return [who for who in scene.team if who not in state.out]


def intruders_in(scene: System, state: State, node: str) -> list[str]:
    slot, where = scene.slot, state.where
    return [who for who in scene.team if where[slot[who]] == node and who not in state.out]


def foes_in(scene: System, state: State, node: str) -> list[str]:
    """A defender is not there until they log on. Sleeping ICE is."""
    slot, where = scene.slot, state.where
    return [
        id
        for id, foe in scene.foes.items()
        if where[slot[id]] == node
        and (id in state.awake or (type(foe) is Ice and id not in state.out))
    ]


def in_plain_sight(scene: System, state: State, id: str) -> bool:
    """Whether an avatar in its node would see it."""
    if id in state.awake:
        return True
    foe = scene.foes[id]
    return (
        type(foe) is Ice
        and id not in state.out
        and (not foe.hidden or id in scene.quarry or ("shown", id) in state.marks)
    )


def foes_seen(scene: System, state: State, node: str) -> list[str]:
    return [id for id in foes_in(scene, state, node) if in_plain_sight(scene, state, id)]


def knows_foe(scene: System, state: State, id: str) -> bool:
    if id in scene.quarry or not state.marks.isdisjoint((("shown", id), ("destroy", id))):
        return True
    node = node_of(scene, state, id)
    if id in state.awake:
        return bool(intruders_in(scene, state, node))
    return in_plain_sight(scene, state, id) and ("enter", node) in state.marks


def active_programs(avatar: Avatar, state: State) -> frozenset[str]:
    return _active(avatar, state.marks)


@lru_cache(maxsize=4096)
def _active(avatar: Avatar, marks: frozenset[Mark]) -> frozenset[str]:
    return avatar.active ^ {each for each in avatar.levels if ("swapped", avatar.id, each) in marks}


WON, WON_CLEANLY = (Outcome(True, clean, "every goal is met") for clean in (False, True))
DESTROYED = Outcome(False, False, "every avatar was destroyed")
NOBODY_LEFT = Outcome(False, False, "nobody is left in the run")
UNTRACED = Outcome(False, False, "the quarry was destroyed before it was traced")


def outcome(scene: System, state: State) -> Outcome | None:
    if scene.to_win <= state.marks:
        return WON if state.alarm or state.stirred else WON_CLEANLY
    if not state.out:
        return None
    if scene.team and state.out.issuperset(scene.team):
        fell = all(("destroy", who) in state.marks for who in scene.team)
        return DESTROYED if fell else NOBODY_LEFT
    for id in scene.to_trace:
        if id in state.out and ("trace", id) not in state.marks:
            return UNTRACED
    return None


def compact(scene: System, state: State) -> State:
    if state.harm or (state.alarm and state.alerts):
        state = state._replace(harm=NOTHING, alerts=NOTHING if state.alarm else state.alerts)
    # After the alarm nobody more can join this pass. With no round to follow, initiative matters
    # only among those who have a later pass. NOBODY stays, to show that it has been rolled.
    if state.alarm and scene.rounds == 1:
        later = scene.in_pass[state.pass_number + 1]
        if not later.issuperset(state.order[1:]) or (state.order and state.order[0]):
            state = state._replace(order=(NOBODY, *[id for id in state.order if id in later]))
    return state
