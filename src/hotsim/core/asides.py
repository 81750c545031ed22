"""A field of the state that a sample keeps aside, with a value for each run.

Runs that differ only in that field then move as one crowd. The rules must touch it only through
functions marked `reads` or `changes`, which at the table and in exact odds are plain calls.
"""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

FieldT = TypeVar("FieldT")
AnswerT = TypeVar("AnswerT")
Args = ParamSpec("Args")
# A function of the field, and its other arguments.
Call = tuple[Callable[..., Any], tuple[Any, ...]]


class Aside:
    """Stands in for the field. `ask` splits the crowd by what a series of calls gives."""

    __slots__ = ("ask", "pending")

    def __init__(self, ask: Callable[[tuple[Call, ...]], Any], pending: tuple[Call, ...] = ()):
        self.ask, self.pending = ask, pending

    def __bool__(self) -> bool:
        raise TypeError("A field that is kept aside can be read only through `reads`.")


def reads(
    read: Callable[Concatenate[FieldT, Args], AnswerT],
) -> Callable[Concatenate[FieldT, Args], AnswerT]:
    cached: Any = lru_cache(50_000)(read)

    @wraps(read)
    def reading(field: FieldT, /, *args: Args.args, **_: Args.kwargs) -> Any:
        if isinstance(field, Aside):
            return field.ask((*field.pending, (cached, args)))
        return cached(field, *args)

    return reading


def changes(
    change: Callable[Concatenate[FieldT, Args], FieldT],
) -> Callable[Concatenate[FieldT, Args], FieldT]:
    cached: Any = lru_cache(50_000)(change)

    @wraps(change)
    def changing(field: FieldT, /, *args: Args.args, **_: Args.kwargs) -> Any:
        if isinstance(field, Aside):
            return Aside(field.ask, (*field.pending, (cached, args)))
        return cached(field, *args)

    return changing
