"""Finding rulesets through their entry points, so that another package can add one."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from hotsim.core.errors import HotsimError
from hotsim.core.ruleset import Rules
from hotsim.core.text import fold, quoted, suggest

GROUP = "hotsim.rulesets"


@cache
def _points() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group=GROUP)}


def ruleset_names() -> list[str]:
    return sorted(_points())


def ruleset(name: str) -> type[Rules]:
    """Imports only the ruleset that is asked for."""
    if (point := _points().get(fold(name))) is None:
        fix = suggest(fold(name), ruleset_names())
        raise HotsimError(f"There is no ruleset called {quoted(name)}. {fix}")
    found: type[Rules] = point.load()
    return found
