"""Tuples with one item for each hacker or objective.

Analysis meets the same few of them in a great many states. So each is made once and hashed once,
and a change that has been made before is looked up.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeVar

from hotsim.core.asides import changes
from hotsim.core.ruleset import put

ItemT = TypeVar("ItemT")


class Row(tuple[Any, ...]):
    """Equal to the plain tuple in every way, so the rules need not care which they have."""

    def __init__(self, items: Iterable[Any]) -> None:
        self._hash = super().__hash__()

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        """Words hash differently in another process."""
        return Row, (tuple(self),)


_shared = lru_cache(50_000)(Row)


def row(items: Iterable[ItemT]) -> tuple[ItemT, ...]:
    return _shared(tuple(items))


@changes
def with_item(items: tuple[Any, ...], place: int, item: Any) -> tuple[Any, ...]:
    return row(put(items, place, item))


@changes
def with_changes(items: tuple[Any, ...], place: int, *fields: tuple[str, Any]) -> tuple[Any, ...]:
    return row(put(items, place, _changed(items[place], fields)))


@lru_cache(20_000)
def _changed(item: Any, fields: tuple[tuple[str, Any], ...]) -> Any:
    return item._replace(**dict(fields))
