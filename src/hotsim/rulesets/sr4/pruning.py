"""The commands that `best` must weigh. Each one left out is no better than one that is kept."""

from collections.abc import Iterable, Iterator

from hotsim.core.commands import Command
from hotsim.rulesets.sr4.scene import HOME, Scene
from hotsim.rulesets.sr4.state import State, can_act, facing_ice, persona
from hotsim.rulesets.sr4.tables import LEVELS, TESTS


def dead_ends(scene: Scene) -> set[str]:
    """Nodes that lead to no goal, and are no better to hide in than the node before them."""
    if any(each.when_aware == "wireless-off" for each in scene.defenders):
        return set()
    wanted = {goal.node for goal in scene.goals}.union(*scene.entries.values())
    dead: set[str] = set()

    def is_dead(id: str) -> bool:
        onward = [other for other in scene.neighbours[id] if other not in dead]
        if id in wanted or id in dead or len(onward) > 1:
            return False
        # With no defender, home is the best hiding place of all.
        return not scene.defenders or all(
            not scene.node[before].ice
            and all(id in hops for hops in scene.hops.values() if before in hops)
            for before in onward
        )

    while found := next(filter(is_dead, scene.node), None):
        dead.add(found)
    return dead


def ever_useful(scene: Scene, commands: Iterable[Command]) -> Iterator[Command]:
    """An action that is no goal costs a die and a pass, so it must buy access or safety."""
    dead = dead_ends(scene)
    needs = dict.fromkeys(scene.node, 0)
    for deed, id in scene.goals:
        needs[id] = max(needs[id], LEVELS.get(deed, TESTS[deed].needs))
    hunted = any(each.when_aware != "hold" for each in scene.defenders)

    def useful(verb: str, target: str = "", level: str = "") -> bool:
        if scene.defence or (verb, target) in scene.goals:
            return True
        if target in dead:
            return False
        if verb == "hack":
            return level == "read" or needs[target] >= LEVELS[level] or (level == "root" and hunted)
        if verb == "account":
            return ("reboot", target) in scene.goals
        if verb == "lockout":
            return hunted
        if verb == "wireless-off":
            # Leaving can turn a defender on someone else, so with a teammate it is a real choice.
            return hunted and len(scene.hackers) > 1
        return verb not in TESTS

    return (command for command in commands if useful(command.verb, *command.args))


def idle_move(scene: Scene, state: State, who: str, place: str) -> bool:
    """Where she stands matters only to those who are aware of her."""
    me = persona(scene, state, who)
    if not any(persona(scene, state, each.id).seen_by for each in scene.hackers):
        return True
    if not scene.defenders:
        # Home is safest, and she goes back to ICE only to attack it.
        if place == HOME:
            return not facing_ice(scene, state, me)
        there = me._replace(at=place)
        return not (facing_ice(scene, state, there) and can_act(state, scene.person[who], me))
    return False
