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
    from hotsim.api.building import generate, levers, sweep, tune
    from hotsim.api.chances import advise, hint, odds
    from hotsim.api.exporting import export, share
    from hotsim.api.importing import import_file, import_text
    from hotsim.api.playing import backup, games, play, restore, resume
    from hotsim.api.scenes import check, list_examples, load, schema, tool
    from hotsim.core.rolling import roll

_JOBS = {
    "api.building": ("generate", "levers", "sweep", "tune"),
    "api.chances": ("advise", "hint", "odds"),
    "api.exporting": ("export", "share"),
    "api.importing": ("import_file", "import_text"),
    "api.playing": ("backup", "games", "play", "restore", "resume"),
    "api.scenes": ("check", "list_examples", "load", "schema", "tool"),
    "core.rolling": ("roll",),
}

__all__ = [
    "AmbiguousCommandError", "CommandError", "HotsimError", "IllegalCommandError",
    "InvalidCommandError", "SceneError", "TooLargeError", "advise", "backup", "check", "export",
    "games", "generate", "hint", "import_file", "import_text", "levers", "list_examples", "load",
    "odds", "play", "restore", "resume", "roll", "schema", "share", "sweep", "tool", "tune",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that no command waits for what it never calls.
    for module, jobs in _JOBS.items():
        if name in jobs:
            return getattr(import_module(f"hotsim.{module}"), name)
    raise AttributeError(f"module 'hotsim' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
