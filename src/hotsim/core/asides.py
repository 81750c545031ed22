"""Marks that let a sample keep fields of the state aside, with a value for each play.

A rule is then run once for all the plays in which it reads the same things, however much else
differs. At the table and in exact odds, a marked function is a plain call.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache, wraps
from operator import getitem
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from hotsim.core.play import Play

FieldT = TypeVar("FieldT")
AnswerT = TypeVar("AnswerT")
RuleT = TypeVar("RuleT", bound=Callable[..., Any])
Args = ParamSpec("Args")
# A function of a field, and its other arguments.
Call = tuple[Callable[..., Any], tuple[Any, ...]]
OfField = Callable[Concatenate[FieldT, Args], AnswerT]


class Aside:
    """Stands in for a field. A rule can index it, loop over it and test its truth.

    It is no ABC, because `isinstance` would then be a tenth of the cost of a rule.
    """

    __slots__ = ()

    def after(self, function: Callable[..., Any], args: tuple[Any, ...]) -> "Aside":
        """What `function(field, *args)` gives, still unseen."""
        raise NotImplementedError

    def value(self) -> Any:
        raise NotImplementedError

    def __getitem__(self, place: int) -> Any:
        return self.after(getitem, (place,)).value()

    def __iter__(self) -> Iterator[Any]:
        yield from self.value()

    def __bool__(self) -> bool:
        return bool(self.after(bool, ()).value())

    def __eq__(self, other: object) -> bool:
        raise TypeError("A field that is kept aside can be compared only inside `reads`.")


def value_of(field: FieldT) -> FieldT:
    """The whole of a field."""
    return field.value() if isinstance(field, Aside) else field


def item_of(field: tuple[Any, ...] | Aside, place: int) -> Any:
    """Still unseen, for a function marked `reads` to look at a part of."""
    return field.after(getitem, (place,)) if isinstance(field, Aside) else field[place]


def reads(read: OfField[FieldT, Args, AnswerT]) -> OfField[FieldT, Args, AnswerT]:
    """For a function of a field and hashable arguments. The fewer its answers, the better."""
    return _marked(read, seen=True)


def changes(change: OfField[FieldT, Args, AnswerT]) -> OfField[FieldT, Args, AnswerT]:
    """The same, for a function whose result is put in the state and not looked at."""
    return _marked(change, seen=False)


def _marked(function: Callable[..., Any], *, seen: bool) -> Callable[..., Any]:
    cached = lru_cache(20_000)(function)

    @wraps(function)
    def marked(field: Any, /, *args: Any) -> Any:
        if isinstance(field, Aside):
            result = field.after(cached, args)
            return result.value() if seen else result
        return cached(field, *args)

    return marked


def apart(rule: RuleT) -> RuleT:
    """For a part of a rule whose reads and rolls do not concern its caller.

    It takes the scene, the state, the play and hashable arguments. It returns the state, or the
    state and an answer. The caller must go on from that state.
    """

    @wraps(rule)
    def part(scene: Any, state: Any, play: Play, /, *args: Any) -> Any:
        return play.apart(rule, state, args) if play.tracing else rule(scene, state, play, *args)

    return cast(RuleT, part)
