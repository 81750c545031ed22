"""Errors whose message is meant for a user. Anything else that escapes is a bug."""

from collections.abc import Sequence
from typing import NamedTuple

Path = tuple[str | int, ...]


class HotsimError(Exception):
    """Bad input. Nothing was changed."""


class DiceError(HotsimError):
    """Dice notation or typed faces that cannot be read."""


class CommandError(HotsimError):
    """A command that was not carried out."""


class InvalidCommandError(CommandError):
    """Not a command of this scene at all."""


class IllegalCommandError(CommandError):
    """A real command that the rules do not allow now."""


class AmbiguousCommandError(CommandError):
    """A shortened command that could mean several things."""


class StaleError(CommandError):
    """A command made against a game that has since moved on."""


class StorageError(HotsimError):
    """The data folder cannot be read or written."""


class TooLargeError(HotsimError):
    """Analysis that does not fit its budget."""


class Problem(NamedTuple):
    """An error or a piece of advice about one place in a file."""

    path: Path
    message: str
    file: str = ""
    line: int = 0
    place: str = ""

    def __str__(self) -> str:
        where = f"{self.file}:{self.line}" if self.line else self.file
        return ": ".join(part for part in (where, self.place, self.message) if part)


class SceneError(HotsimError):
    """A scene, party or plan with problems."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = tuple(problems)

    def __reduce__(self) -> tuple[type, tuple[object]]:
        return type(self), (self.problems,)
