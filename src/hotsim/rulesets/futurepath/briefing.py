"""What the players know, gathered for `sensible`. No secret may pass through here."""

from typing import Any, TypeVar, cast

from hotsim.core.fields import Model
from hotsim.rulesets.futurepath.party import Character
from hotsim.rulesets.futurepath.scene import LISTS, Scene
from hotsim.rulesets.futurepath.state import Alarm, Doing, State
from hotsim.rulesets.futurepath.tables import ACTIONS
from hotsim.rulesets.futurepath.tasks import ShipTask, Task

ModelT = TypeVar("ModelT", bound=Model)

OPEN_KEYS = (
    *("ruleset", "name", "rounds", "security", "stages", "site", "system", "infect_at", "crash_at"),
    *("machinery", "under_fire", "hours_later", "security_level", "skill_die", "skill_dice"),
)
OPEN_TASK_KEYS = (
    *("id", "rounds", "after", "optional", "successes", "stage", "enabled", "hold"),
    *("complexity", "advantage", "function"),
)
# What a party supposes of a DC that the GM has named and not shown.
GUESSED_DC = 18


def briefing(scene: Scene) -> Scene:
    """The scene as its players would write it down: no administrator, no misc modifiers."""
    tasks = {
        key: tuple(_task(scene, task) for task in getattr(scene, key) if not task.hidden)
        for key in LISTS
    }
    hidden = {id for id, task in scene.task.items() if task.hidden}
    return _copy(
        scene,
        (*OPEN_KEYS, *(["modifiers"] if scene.show_dcs else [])),
        party=tuple(_sheet(scene, each) for each in scene.party),
        goal=tuple(word for word in scene.goal if word in ACTIONS or word not in hidden),
        **tasks,
    )


def _copy(model: ModelT, keys: tuple[str, ...], **more: Any) -> ModelT:
    fields = type(model).model_fields
    kept = {key: getattr(model, key) for key in keys if key in fields}
    return cast(ModelT, model.model_construct(**kept | more))


def _task(scene: Scene, task: Task) -> Task:
    if scene.show_dcs:
        return _copy(task, (*OPEN_TASK_KEYS, "modifier", "dc"))
    return _copy(task, OPEN_TASK_KEYS, **({"dc": GUESSED_DC} if isinstance(task, ShipTask) else {}))


def _sheet(scene: Scene, character: Character) -> Character:
    return _copy(
        character,
        tuple(Character.model_fields),
        benched=character not in scene.hackers,
        disadvantage=character.disadvantage + (character.id in scene.still_watched),
    )


def known(state: State, jobs: int) -> State:
    """The state as the players see it, for a briefing with that many jobs."""
    return State(
        state.depth,
        tuple(doing and Doing(doing.job, 0, 0) for doing in state.doing),
        state.progress[:jobs],
        Alarm.ANSWERED if state.alarm else Alarm.QUIET,
        down=state.down,
        infections=state.infections
        and tuple(each._replace(found=False) for each in state.infections),
        puzzling=state.puzzling,
        denied=state.denied,
        relocated=state.relocated,
    )
