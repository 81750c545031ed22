"""What a game stores. Changing a field here changes the stored format."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from hotsim.core.commands import Command
from hotsim.core.dice import Parts
from hotsim.core.events import GM, Event
from hotsim.core.ruleset import Outcome


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Reply(Record):
    """The faces of one roll, or the answer to one question."""

    words: tuple[str, ...]
    how: Literal["rolled", "typed", "answered"]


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
    faces: tuple[str, ...] | None  # typed for a roll that has not come yet

    @property
    def held(self) -> bool:
        return self.ask.seat == GM and self.command.actor in ("", GM)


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


class Entry(Record):
    """One line of the log. A `reply` carries on the action before it.

    A `held` entry is the GM's own command, stopped for the GM's own reply. Players see nothing of
    it until it goes on, since the wait itself could give away an unseen opponent.
    """

    kind: Literal["action", "reply", "undo", "redo"]
    seat: str
    command: Command | None = None
    replies: tuple[Reply, ...] = ()
    events: tuple[Event, ...] = ()
    held: bool = False
