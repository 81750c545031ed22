"""Starting and resuming games, and keeping them safe."""

from pathlib import Path

from hotsim.api.scenes import AnyScene, load
from hotsim.core.errors import HotsimError
from hotsim.formats.files import Source
from hotsim.table import backup as backups
from hotsim.table.game import Game
from hotsim.table.store import Saved, Store, home


def play(
    scene: AnyScene,
    *,
    party: AnyScene | None = None,
    seed: int | None = None,
    typed: bool = False,
    save: bool = True,
) -> Game:
    """Start a game. With `typed` it asks for every roll; without `save` it is a dry run."""
    rules = load(scene, party)
    return Game.new(rules, Store(home() if save else None), seed, typed)


def games() -> list[Saved]:
    """The saved games, the most recently played first."""
    with Store(home()) as store:
        return store.games()


def resume(id: int | None = None) -> Game:
    """A saved game: the most recently played, by default."""
    if id is None:
        if not (saved := games()):
            raise HotsimError("There is no saved game yet. Start one with 'hotsim play'.")
        id = saved[0].id
    return Game(Store(home()), id)


def backup(file: Source) -> None:
    """Write every scene, party and game to one new file."""
    with Store(home()) as store:
        backups.back_up(store, Path(file).expanduser())


def restore(file: Source) -> backups.Restored:
    """Add what a backup holds. Nothing that is already here is written over."""
    with Store(home()) as store:
        return backups.restore(store, Path(file).expanduser())
