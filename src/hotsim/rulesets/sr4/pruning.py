"""The commands that `best` must weigh. Each one left out is no better than one that is kept."""

from collections.abc import Iterable, Iterator
from math import inf

from hotsim.core.commands import Command
from hotsim.rulesets.sr4.network import hops_from
from hotsim.rulesets.sr4.scene import HOME, Goal, Scene
from hotsim.rulesets.sr4.sheets import Hacker
from hotsim.rulesets.sr4.state import State, can_act, facing_ice, ice_boxes, out, persona
from hotsim.rulesets.sr4.tables import LEVELS, READ, ROOT, TESTS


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
    for goal in scene.goals:
        needs[goal.node] = max(needs[goal.node], goal.level)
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
    if len(scene.hackers) > 1 or len(scene.guards) != 1:
        return False
    (guard,) = scene.guards
    if getattr(guard, "when_aware", "") == "wireless-off" or guard.id not in me.seen_by:
        return False
    if persona(scene, state, guard.id).at == place and can_act(state, scene.person[who], me):
        return False
    # He comes to any of these alike, so one of them will do.
    bare = [
        id
        for id in scene.hops[guard.id]
        if (id, READ) in me.access and id not in state.locked and not ice_boxes(scene, state, id)
    ]
    return place in bare and (me.at in bare or place != bare[0])


def in_time(
    scene: Scene, state: State, commands: Iterable[Command], rounds: int
) -> Iterator[Command]:
    """Those that leave enough passes for every goal, if nothing fails from here on."""
    spare = dict.fromkeys(scene.hacks, inf)
    for goal in scene.goals:
        if goal not in state.done:
            able = {
                each.id: extra
                for each in scene.hackers
                if (extra := _spare_actions(scene, state, each, goal, rounds)) >= 0
            }
            if not able:
                return
            if len(able) == 1:
                ((who, extra),) = able.items()
                spare[who] = min(spare[who], extra)
    for command in commands:
        if _detour(scene, state, command) <= spare[command.actor]:
            yield command


def _spare_actions(scene: Scene, state: State, hacker: Hacker, goal: Goal, rounds: int) -> float:
    me, (deed, id) = persona(scene, state, hacker.id), goal
    if out(hacker, me):
        return -1
    left = (rounds - 1) * hacker.passes + max(0, hacker.passes - state.initiative_pass)
    left += can_act(state, hacker, me)
    if (id, READ) in me.access:
        return left - ((id, goal.level) not in me.access) - (deed not in LEVELS)
    held = (node for node, level in me.access if level == READ)
    doors = scene.entries[hacker.id].union(*(scene.neighbours[node] for node in held))
    return left - hops_from(doors, scene.neighbours).get(id, inf) - goal.actions


def _detour(scene: Scene, state: State, command: Command) -> int:
    """The actions that a command commits her to, which bring no goal nearer."""
    who, verb, args = command
    if verb == "move":
        # Unless she means to attack or to wait, she can as well move after her action.
        ready = can_act(state, scene.person[who], persona(scene, state, who))
        return int(ready and not scene.parting_shot)
    if verb == "hack" and args[1] == "root":
        # Root that no goal needs is for a lockout, though it may stand in for write.
        needed = max((goal.level for goal in scene.goals if goal.node == args[0]), default=READ)
        return ROOT - max(needed, READ)
    return int(verb in ("attack", "lockout") and (verb, args[0]) not in scene.goals)
