"""The counters that the GM can set on a node."""

from hotsim.core.play import Play
from hotsim.rulesets.vrnet import rulings
from hotsim.rulesets.vrnet.d20.actions import lock_if_due, searched, successes_key
from hotsim.rulesets.vrnet.d20.scene import Network
from hotsim.rulesets.vrnet.rulings import Counter
from hotsim.rulesets.vrnet.state import State, with_count


def _portals(scene: Network) -> list[str]:
    return [node.id for node in scene.nodes if node.portal]


def _successes(scene: Network, state: State, play: Play, id: str, value: int) -> State:
    """They are the acting avatar's, and it still takes a success to step through."""
    portal = scene.node[id].portal
    most = min(value, portal.successes - 1) if portal else 0
    who = state.queue[0] if state.left else scene.party[0].id
    return state._replace(progress=with_count(state.progress, most, *successes_key(scene, who, id)))


def _failures(scene: Network, state: State, play: Play, id: str, value: int) -> State:
    return state._replace(progress=with_count(state.progress, value, "failures", id))


def _lockdown(scene: Network, state: State, play: Play, id: str, rounds: int) -> State:
    if not rounds:
        play.tell("lockdown-lifts", node=scene.places[id])
    return state._replace(timers=with_count(state.timers, rounds, "lockdown", id))


def _searched(scene: Network, state: State, play: Play, id: str, value: int) -> State:
    if value:
        return searched(scene, state, play, id)
    return state._replace(marks=state.marks - {("search", id)})


def settle(scene: Network, state: State, play: Play) -> State:
    state = rulings.settle(scene, state, play)
    for id in scene.node:
        state = lock_if_due(scene, state, play, id)
    return state


RULINGS = rulings.rulings(
    rulings.COUNTERS
    | {
        "successes": Counter(_portals, _successes),
        "failures": Counter(_portals, _failures),
        "lockdown": Counter(lambda scene: scene.node, _lockdown),
        "searched": Counter(lambda scene: scene.node, _searched),
    },
    settle,
)
