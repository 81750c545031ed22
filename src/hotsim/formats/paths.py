"""Paths into a scene's plain data. A typed one is keys and ids, and may start at any id."""

from copy import deepcopy
from typing import Any

from hotsim.core.errors import InvalidCommandError, Path
from hotsim.core.fields import key_of
from hotsim.core.prep import Data
from hotsim.core.scene import Scene, things
from hotsim.core.text import fold, quoted, suggest


def path_of(text: str) -> Path:
    return tuple(fold(step) for step in text.split(".") if step)


def resolved(scene: Scene[Any], path: Path) -> Path:
    """The same place as keys and list positions, from the top of `scene.written()`."""
    places = {thing.id: place for place, thing in things(scene)}
    keys = list(type(scene).model_fields)
    first = str(path[0]) if path else ""
    if first in places and not (len(path) == 1 and key_of(first) in keys):
        path = (*places[first], *path[1:])
    elif key_of(first) not in keys:
        fix = suggest(first, [*places, *keys])
        raise InvalidCommandError(f"The scene has no id or key called {quoted(first)}. {fix}")
    holder: Any = scene.model_dump(mode="json", by_alias=True)
    found = []
    for step in path:
        found.append(key := _key(holder or {}, step))
        holder = holder[key] if isinstance(holder, list) else (holder or {}).get(key)
    return tuple(found)


def _key(holder: Any, step: str | int) -> Any:
    if isinstance(holder, dict):
        return next((key for key in holder if key_of(key) == key_of(step)), step)
    if not isinstance(holder, list):
        raise InvalidCommandError(f"There is nothing called {quoted(step)} in a plain value.")
    if isinstance(step, int):
        return step
    names = [
        fold(str(item.get("id", place + 1) if isinstance(item, dict) else item))
        for place, item in enumerate(holder)
    ]
    if step not in names:
        raise InvalidCommandError(f"That list has no {quoted(step)}. {suggest(step, names)}")
    return names.index(step)


def spelled(scene: Scene[Any], path: Path) -> str:
    """A path as a GM would type it, from the last thing in it that has an id."""
    ids = {place: thing.id for place, thing in things(scene)}
    start = max((n for n in range(len(path) + 1) if path[:n] in ids), default=0)
    steps = (str(step + 1) if isinstance(step, int) else step for step in path[start:])
    return ".".join([*([ids[path[:start]]] if start else []), *steps])


def at(data: Any, path: Path) -> Any:
    """None where the path leads nowhere."""
    for step in path:
        if isinstance(data, list) and isinstance(step, int) and step < len(data):
            data = data[step]
        else:
            data = data.get(step) if isinstance(data, dict) else None
    return data


def holder_of(data: Data, path: Path) -> Any:
    """The mapping or list that holds the end of the path, made if it is not there."""
    holder: Any = data
    for step in path[:-1]:
        if isinstance(holder, dict) and holder.get(step) is None:
            holder[step] = {}
        holder = holder[step]
    return holder


def with_values(data: Data, values: dict[Path, Any]) -> Data:
    changed = deepcopy(data)
    for path, value in values.items():
        old = at(changed, path)
        # A bare number is the DC alone, and must not drop what was written beside it.
        beside = isinstance(old, dict) and "dc" in old and isinstance(value, str | int)
        holder_of(changed, path)[path[-1]] = old | {"dc": value} if beside else value
    return changed


def with_item(data: Data, path: Path, item: object) -> Data:
    items = at(data, path) or []
    if not isinstance(items, list):
        raise InvalidCommandError(f"{quoted(path[-1])} is not a list. Use 'gm edit' to set it.")
    return with_values(data, {path: [*items, item]})


def without(data: Data, path: Path) -> Data:
    if at(data, path) is None:
        raise InvalidCommandError(f"{quoted(path[-1])} is not set, so there is nothing to remove.")
    changed = deepcopy(data)
    del holder_of(changed, path)[path[-1]]
    return changed
