"""States as JSON, keyed by ids, so that they survive an edit of the scene or a fix to a rule."""

from enum import Enum
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from hotsim.core.errors import StorageError
from hotsim.core.ruleset import Rules


def snapshot(rules: Rules, state: Any) -> dict[str, Any]:
    saved: dict[str, Any] = _plain(state)
    for field, ids in rules.keyed().items():
        saved[field] = dict(zip(ids, saved[field], strict=True))
    return {"version": rules.state_version, "fields": saved}


def restore(rules: Rules, saved: dict[str, Any]) -> Any:
    """Whatever the snapshot lacks is blank, and whatever the scene no longer has is dropped."""
    if saved["version"] > rules.state_version:
        raise StorageError("This game is from a newer hotsim. Upgrade to open it.")
    blank = rules.blank()
    state_type: Any = type(blank)
    fields = _over(
        snapshot(rules, blank)["fields"], rules.upgrade(saved["fields"], saved["version"])
    )
    for field in rules.keyed():
        fields[field] = list(fields[field].values())
    try:
        return _adapter(state_type).validate_python(fields)
    except ValidationError as error:
        raise StorageError(f"The saved position of this game is damaged: {error}") from None


@cache
def _adapter(state_type: Any) -> TypeAdapter[Any]:
    return TypeAdapter(state_type)


def _plain(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        return {field: _plain(item) for field, item in value._asdict().items()}
    if isinstance(value, frozenset):
        return sorted(map(_plain, value), key=repr)
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return value.value if isinstance(value, Enum) else value


def _over(blank: Any, saved: Any) -> Any:
    if isinstance(blank, dict) and isinstance(saved, dict):
        return {key: _over(item, saved.get(key, item)) for key, item in blank.items()}
    return saved
