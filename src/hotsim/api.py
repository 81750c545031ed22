"""The jobs that `import hotsim` offers. The command line is drawn on these.

A scene is a file's path, the name of a bundled example, a dict, or what `load` returns.
"""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from hotsim.core.errors import HotsimError, Problem
from hotsim.core.registry import ruleset
from hotsim.core.rolling import roll as roll
from hotsim.core.ruleset import Rules, Ruleset
from hotsim.core.text import fold, quoted, suggest
from hotsim.core.views import Card
from hotsim.formats import scenes
from hotsim.formats.document import Document, get, parse
from hotsim.formats.files import Source, example_names, example_text, read_text
from hotsim.formats.plans import read_plan
from hotsim.formats.scenes import SceneSource
from hotsim.formats.schema import schema_of
from hotsim.formats.validation import validate

if TYPE_CHECKING:
    from hotsim.analysis.budget import Progress
    from hotsim.analysis.report import Odds
    from hotsim.table.game import Game
    from hotsim.table.store import Saved


class Example(NamedTuple):
    name: str
    ruleset: str
    title: str
    description: str


def load(scene: SceneSource | Rules, party: SceneSource | None = None) -> Rules:
    """Read and check a scene, with another file's party if one is given."""
    if isinstance(scene, Ruleset):
        return scene if party is None else scenes.load(scene.scene.written(), party)
    return scenes.load(scene, party)


def check(scene: SceneSource | Rules, party: SceneSource | None = None) -> list[Problem]:
    """Advice on a scene. Errors raise SceneError, whose `problems` lists them."""
    return scenes.advice(scene.scene.written() if isinstance(scene, Ruleset) else scene, party)


def odds(
    scene: SceneSource | Rules | Game,
    tactics: Source | Iterable[str] = "sensible",
    *,
    party: SceneSource | None = None,
    exact: bool = False,
    runs: int | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> Odds:
    """The odds of a scene, or of a game from where it stands.

    `tactics` is "sensible", "best", a plan file, or a plan as a list of commands.
    """
    from hotsim.analysis import odds as analysis

    source: Any = scene
    standing = source.standing() if hasattr(source, "standing") else None
    rules = load(source.rules if standing else source, party)
    chosen: Any
    if isinstance(tactics, str) and fold(tactics) in ("sensible", "best"):
        chosen = fold(tactics)
    elif isinstance(tactics, str | os.PathLike):
        if not os.path.exists(os.path.expanduser(tactics)):  # noqa: PTH110, PTH111
            raise HotsimError(
                f"The tactics are sensible, best or a plan file, and {quoted(tactics)} is none."
            )
        chosen = read_plan(rules, read_text(tactics).splitlines(), str(tactics))
    else:
        chosen = read_plan(rules, tactics)
    return analysis.odds(
        rules, chosen, exact=exact, runs=runs, seed=seed, standing=standing, progress=progress
    )


def play(
    scene: SceneSource | Rules,
    *,
    party: SceneSource | None = None,
    seed: int | None = None,
    typed: bool = False,
    save: bool = True,
) -> Game:
    """Start a game. With `typed` it asks for every roll; without `save` it stays in memory."""
    from hotsim.table.game import Game
    from hotsim.table.store import Store, home

    rules = load(scene, party)
    return Game.new(rules, Store(home() if save else None), seed, typed)


def games() -> list[Saved]:
    """The saved games, the most recently played first."""
    from hotsim.table.store import Store, home

    with Store(home()) as store:
        return store.games()


def resume(id: int | None = None) -> Game:
    """A saved game: the most recently played, by default."""
    from hotsim.table.game import Game
    from hotsim.table.store import Store, home

    if id is None:
        if not (saved := games()):
            raise HotsimError("There is no saved game yet. Start one with 'hotsim play'.")
        id = saved[0].id
    return Game(Store(home()), id)


def list_examples() -> list[Example]:
    """The bundled scenes, by ruleset."""
    found = []
    for name in example_names():
        # The heading is all that is needed, and it ends where the party begins.
        data = parse(example_text(name).partition("\nparty:")[0]).data
        found.append(Example(name, *(get(data, key) for key in ("ruleset", "name", "description"))))
    return sorted(found, key=lambda example: example.ruleset)


def schema(name: str | None = None) -> dict[str, Any]:
    """A JSON Schema for the scene files of one ruleset, or of all."""
    return schema_of(name)


def tool(name: str, tool_name: str, /, **fields: object) -> list[Card]:
    """Run one of a ruleset's tools outside play."""
    tools = {each.name: each for each in ruleset(name).tools}
    if fold(tool_name) not in tools:
        fix = suggest(fold(tool_name), tools)
        raise HotsimError(f"{name} has no tool called {quoted(tool_name)}. {fix}")
    chosen = tools[fold(tool_name)]
    return list(chosen.run(validate(chosen.form, fields, Document(fields).locate)))
