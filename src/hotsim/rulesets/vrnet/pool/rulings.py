"""The counters that the GM can set on a task: its successes so far."""

from functools import partial

from hotsim.core.play import Play
from hotsim.rulesets.vrnet import rulings
from hotsim.rulesets.vrnet.pool.actions import complete, dc_of, let_in, task_of
from hotsim.rulesets.vrnet.pool.scene import ALONE, ENTRIES, FOOTPRINTS, INSIDE, SYSTEM, Host
from hotsim.rulesets.vrnet.rulings import Counter
from hotsim.rulesets.vrnet.state import State, with_count

TASKS = (*ALONE, "search", "copy", "upload", "disable", "erase", FOOTPRINTS)


def _owners(task: str, scene: Host) -> tuple[str, ...]:
    if task == FOOTPRINTS:
        return scene.team
    return tuple(id for id in scene.targets.get(task, (SYSTEM,)) if id != FOOTPRINTS)


def _successes(name: str, scene: Host, state: State, play: Play, id: str, value: int) -> State:
    """Enough of them complete the task, and too few take it back, short of the way in."""
    verb, target = ("erase", FOOTPRINTS) if name == FOOTPRINTS else (name, id * (id != SYSTEM))
    task, done = task_of(id, verb, target), value >= dc_of(scene, state, verb, target)
    if (verb in ENTRIES and INSIDE in state.marks) or (done and task in state.marks):
        return state
    progress = with_count(state.progress, 0 if done else value, *task)
    if verb == "copy" and not done:
        progress = with_count(progress, 0, "terabytes", target)
    state = state._replace(progress=progress, marks=state.marks - {task})
    return complete(scene, state, play, id, verb, target) if done else state


def settle(scene: Host, state: State, play: Play) -> State:
    return let_in(scene, rulings.settle(scene, state, play), play)


RULINGS = rulings.rulings(
    rulings.COUNTERS
    | {task: Counter(partial(_owners, task), partial(_successes, task)) for task in TASKS},
    settle,
)
