"""What a game stores. Changing a field here changes the stored format."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from hotsim.core.commands import Command
from hotsim.core.dice import Parts
from hotsim.core.events import GM, Event
from hotsim.core.ruleset import Outcome

# The words after `=` in a line, or None if it has no `=`.
TypedFaces = tuple[str, ...] | None


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Reply(Record):
    """The faces of one roll, or the answer to one question."""

    words: tuple[str, ...]
    how: Literal["rolled", "typed", "answered"]


# The reply that leaves a roll to hotsim.
ROLL_IT = Reply(words=(), how="rolled")


class Ask(Record):
    """What an action stopped for: a roll, or a choice between `options`."""

    seat: str
    about: Event
    options: tuple[str, ...] = ()
    sides: tuple[int, ...] = ()
    counts_hits: bool = False


class Pending(Record):
    """An action that has stopped. It is run again from the same state once it has its reply."""

    command: Command
    ask: Ask
    replies: tuple[Reply, ...]
    told: int  # how many of its events are already in the log
    faces: TypedFaces  # typed for a roll that has not come yet
    cover: Ask | None = None  # what players are shown in place of `ask`, while it is held


class Moment(Record):
    """Everything that undo puts back."""

    scene: int = 0  # its revision
    state: dict[str, Any]
    round: int = 1
    acted: tuple[str, ...] = ()
    bonuses: dict[str, Parts] = {}
    typing: tuple[str, ...] = ()  # the seats that roll real dice
    hints: bool = False  # whether players may ask what to do
    outcome: Outcome | None = None
    apparent: Outcome | None = None
    closed: bool = False
    pending: Pending | None = None

    @property
    def held(self) -> bool:
        """Whether play has stopped for the GM at a point that could give away something unseen."""
        if not self.pending or self.pending.ask.seat != GM:
            return False
        return self.pending.command.actor in ("", GM) or GM in self.typing

    def ask_for(self, seat: str) -> Ask | None:
        """What play is waiting for, as this seat may know it."""
        if not self.pending:
            return None
        return self.pending.cover if self.held and seat != GM else self.pending.ask


class Entry(Record):
    """One line of the log. A `reply` carries on the action before it.

    A `held` entry stopped for the GM. Players see nothing of it until it goes on, since where it
    stopped could give away an unseen opponent.
    """

    kind: Literal["action", "reply", "undo", "redo"]
    seat: str
    command: Command | None = None
    replies: tuple[Reply, ...] = ()
    events: tuple[Event, ...] = ()
    held: bool = False
