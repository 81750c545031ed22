"""The rules' only window on the world: dice, choices, events and the passing of turns."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from hotsim.core.dice import Parts, Throw, as_total, in_rank
from hotsim.core.errors import Path
from hotsim.core.events import EVERYONE, GM, GM_ONLY, Audience
from hotsim.core.notation import notation

Band = TypeVar("Band", bound=Hashable)
Against = TypeVar("Against", bound=Hashable)
Args = ParamSpec("Args")
Entrants = tuple[tuple[str, Parts, Audience], ...]


class Question(NamedTuple):
    """A choice in mid-action. `seen` is what the one asked can see; the first option declines."""

    kind: str
    who: str
    options: tuple[str, ...]
    seen: tuple[tuple[str, str | int], ...]


class Play(ABC):
    """One run of one action. The table rolls or asks; analysis tries every way it can go.

    A rule is run again and again from the same state, so it must have no other inputs or effects.
    """

    # False in analysis, where `tell` does nothing. A rule may skip work that only tells.
    telling = False
    # True in a sample that keeps the fields aside. See `core.asides`.
    tracing = False
    turn_kept = False
    round_ended = False

    @abstractmethod
    def check(
        self,
        name: str,
        who: str,
        throw: Throw,
        parts: Parts,
        read: Callable[[int, int, Against], Band],
        against: Against,
        to: Audience = EVERYONE,
    ) -> Band:
        """Roll for `who`, and return `read(total, natural, against)`.

        `read` is a module-level function that returns only what matters, since analysis runs the
        action once for each distinct answer. `who` is a character's id, or the name of whoever
        rolls on the GM's side. The dice, parts and total are told `to` that audience; the band and
        `against` are not, except that the GM is told a bare number as the DC. A GM's bonus to
        `who` is added to the parts.
        """

    def amount(
        self, name: str, who: str, throw: Throw, parts: Parts = (), to: Audience = EVERYONE
    ) -> int:
        """Roll damage or a duration: every total matters, and no GM's bonus is added."""
        return self.check(name, who, throw, parts, as_total, None, to)

    def pick(self, name: str, count: int, to: Audience = GM_ONLY) -> int:
        """One of `count` things at random, from 0."""
        return self.amount(name, GM, notation(f"d{count}"), (), to) - 1 if count > 1 else 0

    def ranking(self, name: str, throw: Throw, entrants: Entrants) -> tuple[int, ...]:
        """Each (who, parts, audience) rolls. Places, highest first; the earlier wins ties."""
        return in_rank([self.amount(name, who, throw, parts, to) for who, parts, to in entrants])

    @abstractmethod
    def choose(self, kind: str, who: str, options: tuple[str, ...], **seen: str | int) -> str:
        """Ask a character's player, or the GM. `kind` names the phrase, and `seen` fills it in.

        Options are single words. A plan takes the first, and so does the GM in all analysis.
        """

    def merged(
        self, step: Callable[Concatenate["Play", Args], Band], *args: Args.args, **_: Args.kwargs
    ) -> Band:
        """Run `step(play, *args)`, where only its answer matters and not the rolls behind it.

        Analysis works out the step once for each `args` and treats it as a single roll. So the
        step is a module-level function of hashable arguments. It may tell, but not ask or tally.
        """
        return step(self, *args, **_)

    def apart(self, rule: Callable[..., Any], state: Any, args: tuple[Any, ...]) -> Any:
        raise NotImplementedError("Only a trace runs a part of a rule apart.")

    def tell(self, kind: str, to: Audience = EVERYONE, /, **data: str | int) -> None:  # noqa: B027
        """Report an event. Give names, not ids, so that the log outlives an edit of the scene."""

    def tally(self, measure: str, subject: str, amount: float = 1) -> None:  # noqa: B027
        """Count towards one of the ruleset's `measures`."""

    def keep_turn(self) -> None:
        """This once, a verb that takes the actor's turn does not."""
        self.turn_kept = True

    def end_round(self) -> None:
        """When this action is done the round number goes up, and everyone has their turn back."""
        self.round_ended = True

    def spend_turn(self, who: str) -> None:
        """For a GM's ruling: it takes a character's turn."""
        raise NotImplementedError("Only a ruling at the table can spend another's turn.")

    def edit(self, path: Path, value: object) -> None:
        """At the table only: change the scene when this is done. The path may start at an id."""
        raise NotImplementedError("Only a ruling at the table can edit the scene.")
