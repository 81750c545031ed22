"""Where a run stands, and what follows from that."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from hotsim.core.ruleset import put
from hotsim.core.states import joined, quick_replace
from hotsim.rulesets.sr4.scene import Scene
from hotsim.rulesets.sr4.sheets import Defender, Person
from hotsim.rulesets.sr4.tables import BOXES_A_WOUND, FOUND, READ

Counts = frozenset[tuple[str, int]]
NOBODY: frozenset[str] = frozenset()


class Persona(NamedTuple):
    """One person in the matrix. Damage, Edge and bans are on top of what the sheet says."""

    at: str = ""  # a node, or the id of someone whose comlink they are in; "" at home
    actions: int = 0
    access: Counts = frozenset()  # (node, level), for the level held and each one below it
    # For a hacker, the watchers that are aware of her: guards, and ICE by the id of its node.
    # For a guard, the hackers to whom he has shown himself.
    seen_by: frozenset[str] = NOBODY
    physical: int = 0
    stun: int = 0
    located: bool = False
    offline: bool = False
    edge_spent: int = 0
    pushing: bool = False  # has spent Edge on the next test
    help: int = 0  # dice from teamwork for the next test
    assisted: bool = False
    accounts: frozenset[str] = NOBODY
    bans: Counts = frozenset()


class Aftermath(NamedTuple):
    """What the table keeps track of, but the odds do not depend on."""

    deeds: frozenset[tuple[str, str]] = frozenset()
    ice_met: frozenset[tuple[str, str]] = frozenset()  # (hacker, node)
    crash: Counts = frozenset()


NOTHING_YET = Aftermath()


@quick_replace
class State(NamedTuple):
    people: tuple[Persona, ...]
    initiative_pass: int = 1
    acted: frozenset[str] = NOBODY
    found: frozenset[str] = NOBODY  # by the hackers, beyond `Scene.in_sight`
    done: frozenset[tuple[str, str]] = frozenset()  # goals
    ice_damage: Counts = frozenset()
    wireless_off: frozenset[str] = NOBODY
    rebooting: Counts = frozenset()  # (node, rounds to go)
    locked: frozenset[str] = NOBODY
    spoiled: bool = False  # a ban in legwork, or gear taken down in a defence
    held_for: int = 0  # rounds, in a defence with a limit
    aftermath: Aftermath = NOTHING_YET


# The same few personas turn up in position after position. Sharing them saves building and
# comparing them again.
changed: Callable[..., Persona] = lru_cache(maxsize=50_000)(Persona._replace)


def count_of(counts: Counts, id: str) -> int:
    return next((count for each, count in counts if each == id), 0) if counts else 0


def with_count(counts: Counts, id: str, count: int) -> Counts:
    return frozenset(pair for pair in counts if pair[0] != id) | ({(id, count)} if count else set())


def persona(scene: Scene, state: State, who: str) -> Persona:
    return state.people[scene.place[who]]


def with_persona(scene: Scene, state: State, who: str, me: Persona) -> State:
    return state._replace(people=put(state.people, scene.place[who], me))


def spent(scene: Scene, state: State, who: str, me: Persona) -> State:
    """`with_persona`, for someone whose action in this pass is now gone."""
    people = put(state.people, scene.place[who], me)
    return state._replace(people=people, acted=joined(state.acted, who))


def level_of(me: Persona, node: str) -> int:
    """The access held, or less than FOUND for none."""
    return max((level for each, level in me.access if each == node), default=FOUND - 1)


def with_access(me: Persona, node: str, level: int) -> Persona:
    return changed(me, access=_access(me.access, node, level))


@lru_cache(maxsize=5000)
def _access(access: Counts, node: str, highest: int) -> Counts:
    elsewhere = frozenset(pair for pair in access if pair[0] != node)
    return elsewhere.union((node, level) for level in range(highest + 1))


def wounds(person: Person, me: Persona) -> int:
    if person.item:
        return 0
    physical, stun = person.physical + me.physical, person.stun + me.stun
    return physical // BOXES_A_WOUND + stun // BOXES_A_WOUND


def knocked_out(person: Person, me: Persona) -> bool:
    physical, stun = person.empty_boxes
    return me.physical >= physical or me.stun >= stun


def out(person: Person, me: Persona) -> bool:
    return me.offline or knocked_out(person, me)


def edge_left(person: Person, me: Persona) -> int:
    left = person.edge - person.edge_spent - me.edge_spent
    return left if left > 0 else 0


def bans(scene: Scene, me: Persona, who: str, node: str) -> int:
    return scene.hacks[who].bans.get(node, 0) + count_of(me.bans, node)


def can_act(state: State, person: Person, me: Persona) -> bool:
    return (
        state.initiative_pass <= person.passes
        and person.id not in state.acted
        and not out(person, me)
    )


def down(state: State, node: str) -> bool:
    return node in state.wireless_off or bool(count_of(state.rebooting, node))


def ice_boxes(scene: Scene, state: State, id: str) -> int:
    """What is left of a node's ICE: 0 if it has none, or is not a node."""
    node = scene.node.get(id)
    return max(0, node.rating - count_of(state.ice_damage, id)) if node and node.ice else 0


def facing_ice(scene: Scene, state: State, me: Persona) -> bool:
    return me.at in me.seen_by and ice_boxes(scene, state, me.at) > 0


def hackers_know(scene: Scene, state: State, node: str) -> bool:
    return node in scene.in_sight or node in state.found


def in_reach(scene: Scene, me: Persona, who: str, node: str) -> bool:
    return (
        node in scene.entries[who]
        or (node, READ) in me.access
        or any((other, READ) in me.access for other in scene.neighbours[node])
    )


def party_knows(scene: Scene, state: State, id: str) -> bool:
    """Whether the players know of a node or a person."""
    if id in scene.node:
        return scene.defence or hackers_know(scene, state, id)
    person = scene.person[id]
    return (
        person.in_party
        or bool(persona(scene, state, id).seen_by)
        or (isinstance(person, Defender) and person.known)
    )


def seen(scene: Scene, state: State) -> bool:
    """Whether any watcher, even one since destroyed, has become aware of any hacker."""
    return any(persona(scene, state, id).seen_by for id in scene.hacks)


def compact(scene: Scene, state: State) -> State:
    if state.aftermath is not NOTHING_YET:
        state = state._replace(aftermath=NOTHING_YET)
    most = scene.most_actions
    for me in state.people:
        if me.actions > most or (me.bans and any(count > most for _, count in me.bans)):
            return state._replace(people=tuple(_capped(each, most) for each in state.people))
    return state


def _capped(me: Persona, most: int) -> Persona:
    capped = frozenset((node, min(count, most)) for node, count in me.bans)
    return me._replace(actions=min(me.actions, most), bans=capped)
