"""Changing a scene in play. A path is keys and ids, and may start at any id in the scene."""

from typing import Any

from hotsim.core.errors import InvalidCommandError, Path
from hotsim.core.fields import key_of
from hotsim.core.ruleset import Rules
from hotsim.core.scene import things
from hotsim.core.text import fold, quoted, suggest

Data = dict[str, Any]


def path_of(text: str) -> Path:
    return tuple(step for step in text.split(".") if step)


def changed(rules: Rules, data: Data, path: Path, value: object) -> None:
    holder, key = _find(rules, data, path)
    old = holder.get(key) if isinstance(holder, dict) else holder[key]
    if isinstance(old, dict) and "dc" in old and isinstance(value, str):
        # A bare number is the DC alone, and must not drop what was written beside it.
        value = old | {"dc": value}
    holder[key] = value


def added(rules: Rules, data: Data, path: Path, value: object) -> None:
    holder, key = _find(rules, data, path)
    items = holder.setdefault(key, []) if isinstance(holder, dict) else None
    if not isinstance(items, list):
        raise InvalidCommandError(f"{quoted(path[-1])} is not a list. Use 'gm edit' to set it.")
    items.append(value)


def removed(rules: Rules, data: Data, path: Path) -> None:
    holder, key = _find(rules, data, path)
    if isinstance(holder, dict) and key not in holder:
        raise InvalidCommandError(f"{quoted(path[-1])} is not set. {suggest(key, holder)}")
    del holder[key]


def _find(rules: Rules, data: Data, path: Path) -> tuple[Any, Any]:
    """The mapping or list that holds the end of the path, and its key there."""
    places = {thing.id: place for place, thing in things(rules.scene)}
    keys = list(type(rules.scene).model_fields)
    first = str(path[0]) if path else ""
    if first in places and not (len(path) == 1 and key_of(first) in keys):
        path = (*places[first], *path[1:])
    elif key_of(first) not in keys:
        fix = suggest(first, [*places, *keys])
        raise InvalidCommandError(f"The scene has no id or key called {quoted(first)}. {fix}")
    holder: Any = data
    for step in path[:-1]:
        key = _key(holder, step)
        if isinstance(holder, dict) and holder.get(key) is None:
            holder[key] = {}
        holder = holder[key]
    return holder, _key(holder, path[-1])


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
