"""Making the next state cheaply. Analysis does it several times in every move."""

from collections.abc import Hashable
from functools import lru_cache
from typing import Any, TypeVar

TupleT = TypeVar("TupleT", bound=type[tuple[Any, ...]])
ItemT = TypeVar("ItemT", bound=Hashable)


def quick_replace(named_tuple: TupleT) -> TupleT:
    """Gives a NamedTuple a `_replace` that looks up only the fields that change."""
    state_type: Any = named_tuple
    place = {field: place for place, field in enumerate(state_type._fields)}

    new = tuple.__new__

    def _replace(state: tuple[Any, ...], /, **changes: Any) -> Any:
        fields = [*state]
        for field in changes:
            fields[place[field]] = changes[field]
        return new(state_type, fields)

    state_type._replace = _replace
    return named_tuple


@lru_cache(maxsize=10_000)
def interned(items: frozenset[ItemT]) -> frozenset[ItemT]:
    """One object for equal sets, which are then hashed once and compared at a glance."""
    return items


@lru_cache(maxsize=10_000)
def joined(items: frozenset[Any], *more: Hashable) -> frozenset[Any]:
    """The set with more in it, interned."""
    return interned(items.union(more))
