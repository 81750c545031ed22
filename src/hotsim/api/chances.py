"""Odds, and the best move from here."""

import os
from collections.abc import Iterable
from typing import Protocol, runtime_checkable

from hotsim.analysis import advice
from hotsim.analysis import odds as analysis
from hotsim.analysis.budget import Progress
from hotsim.analysis.report import Odds
from hotsim.api.scenes import AnyScene, load
from hotsim.core.errors import HotsimError
from hotsim.core.ruleset import Rules, Standing
from hotsim.core.text import fold
from hotsim.formats.files import Source, read_text
from hotsim.formats.plans import read_plan

AnyTactics = Source | Iterable[str]


@runtime_checkable
class InPlay(Protocol):
    """A game, as far as analysis needs one."""

    @property
    def rules(self) -> Rules: ...

    def standing(self) -> Standing: ...


def odds(
    scene: AnyScene | InPlay,
    tactics: AnyTactics = "sensible",
    *,
    party: AnyScene | None = None,
    exact: bool = False,
    runs: int | None = None,
    seed: int = 0,
    memory: float = 1,
    hurry: bool = False,
    progress: Progress | None = None,
) -> Odds:
    """The odds of a scene, or of a game from where it stands.

    `tactics` is "sensible", "best", a plan file, or a plan as a list of commands.
    `memory` is the GB that `exact` and "best" may use, which also limits their time.
    In a `hurry`, a large scene gets a rough figure at once.
    """
    if isinstance(scene, InPlay):
        if party is not None:
            raise HotsimError("A game in progress keeps its own party.")
        rules, standing = scene.rules, scene.standing()
    else:
        rules, standing = load(scene, party), None
    way = way_of(rules, tactics)
    return analysis.odds(
        rules,
        way,
        exact=exact,
        runs=runs,
        seed=seed,
        memory=memory,
        standing=standing,
        hurry=hurry,
        progress=progress,
    )


def advise(game: InPlay, progress: Progress | None = None) -> advice.Advice:
    """The legal moves, ranked by their chance of success. It knows secrets: for the GM only."""
    return advice.advise(game.rules, game.standing(), progress)


def hint(game: InPlay) -> str:
    """What a sensible party would do now, from what the players know."""
    return game.rules.spell(advice.hint(game.rules, game.standing()))


def way_of(rules: Rules, tactics: AnyTactics) -> analysis.Way:
    if not isinstance(tactics, str | os.PathLike):
        return read_plan(rules, tactics)
    if (name := fold(str(tactics))) in ("sensible", "best"):
        return "best" if name == "best" else "sensible"
    try:
        text = read_text(tactics)
    except HotsimError as error:
        raise HotsimError(f"{error} The tactics are sensible, best, or a plan file.") from None
    return read_plan(rules, text.splitlines(), str(tactics))
