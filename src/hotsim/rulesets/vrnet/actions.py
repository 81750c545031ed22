"""The actions that both drafts have, each with the reasons it may be refused."""

from hotsim.core.play import Play
from hotsim.core.text import listed, title
from hotsim.rulesets.vrnet.avatars import Avatar
from hotsim.rulesets.vrnet.programs import EFFECTS, removed
from hotsim.rulesets.vrnet.scene import System
from hotsim.rulesets.vrnet.state import (
    State,
    acting,
    active_programs,
    count,
    foes_seen,
    node_of,
)
from hotsim.rulesets.vrnet.tables import AIMED
from hotsim.rulesets.vrnet.turns import spend


def out_of_turn(scene: System, state: State, who: str) -> str | None:
    if acting(state) == who:
        return None
    name = scene.avatar[who].name
    if ("destroy", who) in state.marks:
        return f"{name}'s avatar is destroyed, and a destroyed avatar cannot be reused."
    if who in state.out:
        return f"{name} has left the run."
    if other := acting(state):
        return f"It is {scene.avatar[other].name}'s turn. The GM can close it with 'end'."
    return "This turn is over. The GM goes on with 'end'."


def run(scene: System, state: State, play: Play, who: str, program: str, target: str) -> State:
    node = state.where[scene.slot[who]]
    if program in AIMED and not target:
        target = foes_seen(scene, state, node)[0]
    after = EFFECTS[program](scene, state, play, scene.avatar[who], target)
    return spend(scene, state, after, play, "" if program == "suppression" else node)


def refuse_run(scene: System, state: State, who: str, program: str, target: str) -> str | None:
    if refusal := out_of_turn(scene, state, who):
        return refusal
    user, name, node = scene.avatar[who], title(program), node_of(scene, state, who)
    if program not in user.levels:
        return f"{user.name} has no {name} program."
    if program == "search" and not scene.search_helps:
        return "Search adds nothing to a pool, unless the GM turns on the option search_dice."
    if program not in (active := active_programs(user, state)):
        swap = _swap_line(user, active, program)
        return f"{name} is not active. {user.sheet.memory_rule} First: {swap}"
    if program == "search":
        return "Search runs by itself while it is active, whenever its avatar searches."
    if not node:
        return f"{user.name} is still outside, where there is nothing to run {name} on."
    if program in AIMED:
        return _refuse_aim(scene, state, who, program, target)
    if program == "suppression":
        return _refuse_suppression(scene, state, who, target)
    if target:
        return f"{name} takes no target. Write: {who} run {program}"
    if program == "exit" and node in scene.entries:
        return f"{user.name} is in an entry node already."
    return None


def _swap_line(user: Avatar, active: frozenset[str], program: str) -> str:
    full = len(active) >= user.sheet.memory
    return f"{user.id} swap {program}" + (f" for {min(active)}" if full else "")


def _refuse_aim(scene: System, state: State, who: str, program: str, target: str) -> str | None:
    here = foes_seen(scene, state, node_of(scene, state, who))
    if not here:
        return f"There is no ICE or defender here to run {title(program)} against."
    if target not in here and (target or len(here) > 1):
        return f"{title(program)} needs a target in this node: {listed(here, 'or')}."
    if program == "tracer" and ("trace", target or here[0]) in state.marks:
        return "That one has been traced already."
    return None


def _refuse_suppression(scene: System, state: State, who: str, target: str) -> str | None:
    node = node_of(scene, state, who)
    if target not in ("", node):
        return f"Suppression works only where its avatar is. Write: {who} run suppression"
    if state.alarm:
        return "The alarm has tripped for good, so it is too late for Suppression."
    if not count(state.alerts, node):
        return "There is no alert here to suppress."
    if count(state.this_round, "suppression", who):
        return "An avatar can run Suppression only once a round."
    return None


def swap(scene: System, state: State, play: Play, who: str, program: str, old: str) -> State:
    name = scene.avatar[who].name
    play.tell("swaps" if old else "loads", who=name, program=title(program), old=title(old))
    changes = {("swapped", who, each) for each in (program, old) if each}
    after = state._replace(marks=state.marks ^ changes)
    return spend(scene, state, after, play, node_of(scene, state, who))


def refuse_swap(scene: System, state: State, who: str, program: str, old: str) -> str | None:
    if refusal := out_of_turn(scene, state, who):
        return refusal
    user = scene.avatar[who]
    active = active_programs(user, state)
    if program not in user.levels:
        return f"{user.name} has no {title(program)} program."
    if program in active:
        return f"{title(program)} is active already."
    if old and old not in active:
        return f"{title(old)} is not active, so it frees no memory."
    if not old and len(active) >= user.sheet.memory:
        return (
            f"Too many active programs. {user.sheet.memory_rule} "
            f"Say which makes room, like: {_swap_line(user, active, program)}"
        )
    return None


def log_off(scene: System, state: State, play: Play, who: str) -> State:
    play.tell("logs-off", who=scene.avatar[who].name)
    return spend(scene, state, removed(scene, state, who), play, "")
