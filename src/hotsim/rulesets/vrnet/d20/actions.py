"""Entering, moving and searching, each with the reasons it may be refused."""

from functools import lru_cache

from hotsim.core.dice import as_total, at_least
from hotsim.core.events import GM_ONLY
from hotsim.core.notation import D20
from hotsim.core.play import Play
from hotsim.core.ruleset import Outcome
from hotsim.core.states import interned
from hotsim.core.text import counted
from hotsim.rulesets.vrnet import state as states
from hotsim.rulesets.vrnet.actions import out_of_turn
from hotsim.rulesets.vrnet.avatars import Avatar
from hotsim.rulesets.vrnet.checks import power
from hotsim.rulesets.vrnet.d20.scene import Network, Portal
from hotsim.rulesets.vrnet.programs import arrive
from hotsim.rulesets.vrnet.scene import Mark
from hotsim.rulesets.vrnet.state import (
    Counts,
    State,
    active_programs,
    connected,
    count,
    marked,
    node_of,
    raised,
    with_count,
)
from hotsim.rulesets.vrnet.tables import ROUNDS_A_MINUTE
from hotsim.rulesets.vrnet.turns import spend

LOCKED_OUT = Outcome(False, False, "the only way in was locked down")


def on_map(scene: Network, state: State, id: str) -> bool:
    return (
        not scene.node[id].hidden
        or ("enter", id) in state.marks
        or any(("search", other) in state.marks for other in scene.links[id])
    )


def lockdowns(state: State) -> frozenset[str]:
    return frozenset([key[1] for key, _ in state.timers if key[0] == "lockdown"])


@lru_cache(maxsize=10_000)
def entered(marks: frozenset[Mark], who: str) -> frozenset[str]:
    """The nodes that an avatar has been in."""
    return interned(frozenset([mark[2] for mark in marks if mark[:2] == ("entered", who)]))


def barrier(scene: Network, state: State, id: str) -> Portal | None:
    """The portal that an avatar must still beat to enter."""
    return None if scene.shared_portals and ("enter", id) in state.marks else scene.node[id].portal


def successes_key(scene: Network, who: str, id: str) -> tuple[str, ...]:
    return ("successes", id) if scene.shared_portals else ("successes", id, who)


def enter(scene: Network, state: State, play: Play, who: str, id: str) -> State:
    user, node, portal = scene.avatar[who], scene.node[id], barrier(scene, state, id)
    after = state
    if portal:
        play.tell("tries-portal", who=user.name, node=node.label)
        if not play.check("Computer Use", who, D20, user.skill, at_least, scene.dc(portal.dc)):
            progress = raised(state.progress, 1, "failures", id)
            play.tell("portal-holds", count=count(progress, "failures", id), of=portal.failures)
            after = lock_if_due(scene, state._replace(progress=progress), play, id)
            return spend(scene, state, after, play, id)
        key = successes_key(scene, who, id)
        successes = count(state.progress, *key) + 1
        play.tell("portal-gives", count=successes, of=portal.successes)
        play.tally("successes", who)
        if successes < portal.successes:
            after = state._replace(progress=with_count(state.progress, successes, *key))
            return spend(scene, state, after, play, id)
        progress = with_count(state.progress, 0, *key)
        others = (each for each in scene.character if each != who)
        if scene.shared_portals or all(("entered", each, id) in state.marks for each in others):
            progress = _cleared(progress, id)
        after = state._replace(progress=progress)
    first = ("enter", id) not in state.marks
    play.tell("enters", who=user.name, node=node.label, text=node.description * first)
    return spend(scene, state, arrive(scene, after, play, who, id), play, id)


def _cleared(progress: Counts, id: str) -> Counts:
    return frozenset(item for item in progress if item[0][1] != id)


def lock_if_due(scene: Network, state: State, play: Play, id: str) -> State:
    """A lockdown wipes the portal's successes and failures, so it opens afresh."""
    portal = scene.node[id].portal
    if not portal or count(state.progress, "failures", id) < portal.failures:
        return state
    play.tell("lockdown", node=scene.places[id], time=counted(portal.minutes, "minute"))
    play.tally("lockdowns", id)
    return state._replace(
        progress=_cleared(state.progress, id),
        timers=with_count(state.timers, portal.minutes * ROUNDS_A_MINUTE, "lockdown", id),
    )


def refuse_enter(scene: Network, state: State, who: str, id: str) -> str | None:
    if refusal := out_of_turn(scene, state, who):
        return refusal
    name, node, marks = scene.avatar[who].name, scene.node[id], state.marks
    if not on_map(scene, state, id):
        return f"The party has not found that node. To show it: gm reveal {id}"
    if ("entered", who, id) in marks:
        return f"{name} has entered {node.label} before. To go back: {who} move {id}"
    if not (node.entry or any(("entered", who, other) in marks for other in scene.links[id])):
        return f"{node.label} is not an entry, and {name} has entered no node that links to it."
    if id in lockdowns(state):
        return f"{node.label} is locked down."
    return None


def move(scene: Network, state: State, play: Play, who: str, id: str) -> State:
    play.tell("moves", who=scene.avatar[who].name, node=scene.places[id])
    return spend(scene, state, arrive(scene, state, play, who, id), play, id)


def refuse_move(scene: Network, state: State, who: str, id: str) -> str | None:
    if refusal := out_of_turn(scene, state, who):
        return refusal
    name, label, here = scene.avatar[who].name, scene.places[id], node_of(scene, state, who)
    if ("entered", who, id) not in state.marks:
        return f"{name} has not been in {label}. First: {who} enter {id}"
    if here == id:
        return f"{name} is there already."
    if here and id not in scene.links[here]:
        return f"{label} is not linked to {scene.places[here]}, where {name} is."
    return None


def _finds(play: Play, user: Avatar, assisted: bool, dc: int) -> bool:
    parts = (("Research", user.research), *user.tier)
    total = play.check("Research", user.id, D20, parts, as_total, None)
    if assisted:
        total += power(play, user, "search")
        play.tell("search-total", total=total)
    play.tell("against", GM_ONLY, dc=dc)
    return total >= dc


def search(scene: Network, state: State, play: Play, who: str, id: str) -> State:
    user, node = scene.avatar[who], scene.node[id]
    play.tell("searches", who=user.name, node=node.label)
    assisted = "search" in active_programs(user, state)
    if not play.merged(_finds, user, assisted, scene.dc(node.search_dc)):
        play.tell("finds-nothing")
        return spend(scene, state, state, play, id)
    play.tally("successes", who)
    return spend(scene, state, searched(scene, state, play, id), play, id)


def searched(scene: Network, state: State, play: Play, id: str) -> State:
    play.tell("found", node=scene.places[id], text=scene.node[id].data)
    for other in scene.links[id]:
        if not on_map(scene, state, other):
            play.tell("finds-node", node=scene.places[other])
    return marked(state, ("search", id))


def refuse_search(scene: Network, state: State, who: str, id: str) -> str | None:
    if refusal := out_of_turn(scene, state, who):
        return refusal
    if ("entered", who, id) not in state.marks:
        return f"{scene.avatar[who].name} must enter {scene.places[id]} before searching it."
    if ("search", id) in state.marks:
        return f"{scene.places[id]} has been searched, and has no more to give."
    return None


def refuse_log_off(scene: Network, state: State, who: str) -> str | None:
    node = node_of(scene, state, who)
    if node and scene.entries and node not in scene.entries:
        return "An avatar logs off from an entry node. Move back to one, or run Exit."
    return out_of_turn(scene, state, who)


def _reach(scene: Network, state: State, who: str) -> set[str]:
    """The nodes that an avatar could get to while the lockdowns last."""
    locked = lockdowns(state)
    queue = list(entered(state.marks, who).union(set(scene.entries) - locked))
    for id in queue:
        queue += [other for other in scene.links[id] if not (other in queue or other in locked)]
    return set(queue)


def _locked_out(scene: Network, state: State) -> bool:
    if not lockdowns(state):
        return False
    within = set[str]().union(*(_reach(scene, state, who) for who in connected(scene, state)))
    for _, id in scene.to_win - state.marks:
        if id in scene.node:
            if id not in within:
                return True
        # Opposition that hunts will come out to anyone who trips the alarm.
        elif not within or (scene.foes[id].stays and scene.home[id] not in within):
            return True
    return False


def outcome(scene: Network, state: State) -> Outcome | None:
    return states.outcome(scene, state) or (LOCKED_OUT if _locked_out(scene, state) else None)
