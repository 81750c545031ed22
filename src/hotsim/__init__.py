"""A referee and odds engine for the hacking scenes of tabletop role-playing games."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from hotsim.core.errors import (
    AmbiguousCommandError,
    CommandError,
    HotsimError,
    IllegalCommandError,
    InvalidCommandError,
    SceneError,
    TooLargeError,
)

if TYPE_CHECKING:
    from hotsim.api import check, games, list_examples, load, odds, play, resume, roll, schema, tool

__all__ = [
    "AmbiguousCommandError",
    "CommandError",
    "HotsimError",
    "IllegalCommandError",
    "InvalidCommandError",
    "SceneError",
    "TooLargeError",
    "check",
    "games",
    "list_examples",
    "load",
    "odds",
    "play",
    "resume",
    "roll",
    "schema",
    "tool",
]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `hotsim --help` does not wait for what it never calls.
    if name in __all__:
        return getattr(import_module("hotsim.api"), name)
    raise AttributeError(f"module 'hotsim' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
