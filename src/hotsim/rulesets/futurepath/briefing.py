"""What the players know, gathered for `sensible`. No secret may pass through here."""

from functools import lru_cache
from typing import Any, NamedTuple, TypeVar, cast

from hotsim.core.fields import Model
from hotsim.rulesets.futurepath.party import Character
from hotsim.rulesets.futurepath.scene import LISTS, Scene
from hotsim.rulesets.futurepath.state import Alarm, Infection, State
from hotsim.rulesets.futurepath.tables import ACTIONS
from hotsim.rulesets.futurepath.tasks import Junction, ShipTask, Task

ModelT = TypeVar("ModelT", bound=Model)
Ids = frozenset[str]
Shared = tuple[tuple[int, ...], bool, int, tuple[Infection, ...], Ids, Ids, Ids]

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
    shown = (*OPEN_TASK_KEYS, "modifier", "dc") if scene.show_dcs else OPEN_TASK_KEYS
    if isinstance(task, Junction):
        # A briefing is the key of a cache, so it can hold no dict.
        return _copy(task, shown, enemies=())
    guessed = isinstance(task, ShipTask) and not scene.show_dcs
    return _copy(task, shown, dc=GUESSED_DC) if guessed else _copy(task, shown)


def _sheet(scene: Scene, character: Character) -> Character:
    return _copy(
        character,
        tuple(Character.model_fields),
        benched=character not in scene.hackers,
        disadvantage=character.disadvantage + (character.id in scene.still_watched),
    )


class Known(NamedTuple):
    """The state as the players see it. `shared` is what is the same for every hacker."""

    depth: tuple[int, ...]
    busy: tuple[bool, ...]
    shared: Shared


def known(state: State, jobs: int) -> Known:
    """For a briefing with that many jobs."""
    viruses = state.infections and _unfound(state.infections)
    shared = (
        state.progress[:jobs], bool(state.alarm), state.down, viruses,
        state.puzzling, state.denied, state.relocated,
    )  # fmt: skip
    return Known(state.depth, tuple(map(bool, state.doing)), shared)


@lru_cache(maxsize=1024)
def _unfound(infections: tuple[Infection, ...]) -> tuple[Infection, ...]:
    return tuple(each._replace(found=False) for each in infections)


def imagined(scene: Scene, depth: int, shared: Shared) -> State:
    """A state that is right for one hacker at that depth, to try the rules on."""
    progress, alarm, down, infections, puzzling, denied, relocated = shared
    return State(
        (depth,) * len(scene.party),
        (None,) * len(scene.party),
        progress,
        Alarm.ANSWERED if alarm else Alarm.QUIET,
        down=down,
        infections=infections,
        puzzling=puzzling,
        denied=denied,
        relocated=relocated,
    )
