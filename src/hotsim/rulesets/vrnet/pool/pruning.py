"""The tasks that `best` need not weigh."""

from hotsim.rulesets.vrnet.pool import actions
from hotsim.rulesets.vrnet.pool.scene import FOOTPRINTS, INSIDE, Host
from hotsim.rulesets.vrnet.state import State, count


def pointless(scene: Host) -> set[tuple[str, ...]]:
    """A task that leads to no goal only adds alert, which helps only to draw out a defender."""
    sources = {("search", scene.source(mark[1])) for mark in scene.goals if mark[0] == "copy"}
    every: set[tuple[str, ...]] = {(verb, id) for verb, ids in scene.targets.items() for id in ids}
    if scene.foes or any(mark[0] == FOOTPRINTS for mark in scene.goals):
        every.remove(("erase", FOOTPRINTS))
    if not scene.foes:
        every.add(("log-off",))
    return {*every, ("crash",)} - scene.to_win - sources


def outdone(scene: Host, state: State) -> str:
    """A verb that is no use here, since the same dice do more for another."""

    def short(verb: str, *target: str) -> int:
        dc = actions.dc_of(scene, state, verb, "".join(target))
        return dc - count(state.progress, verb, *target)

    if INSIDE not in state.marks:
        if ("sleaze",) in scene.to_win or short("sleaze") <= short("break-in"):
            return "break-in"
        return "sleaze" if state.alarm else ""
    # With only one task left, admin access is no help if the task itself is nearer.
    todo = scene.to_win - state.marks
    if len(todo) != 1 or scene.foes:
        return ""
    verb, *target = min(todo)
    if verb in ("admin", FOOTPRINTS):
        return ""
    if verb == "copy" and ("search", scene.source(*target)) not in state.marks:
        return ""
    flowing = verb == "copy" and count(state.progress, "terabytes", *target)
    return "admin" if flowing or short(verb, *target) <= short("admin") else ""
