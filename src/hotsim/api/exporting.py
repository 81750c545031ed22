"""Sheets, handouts and files to share."""

from hotsim.api.scenes import AnyScene, load
from hotsim.formats.writing import to_yaml
from hotsim.sheets import export as sheets
from hotsim.table.game import Game


def export(
    scene: AnyScene | Game, to: str = "html", audience: str = "gm", *, party: AnyScene | None = None
) -> str:
    """A scene before play, or a game as it stands.

    `to` is "html", "markdown" or "foundry", and `audience` is "gm", "players" or "reference".
    """
    game = scene if isinstance(scene, Game) else Game.new(load(scene, party), seed=0)
    return sheets.export(game, to, audience)


def share(scene: AnyScene, party: AnyScene | None = None) -> str:
    """The scene as YAML without its party, for another GM."""
    written = load(scene, party).scene.written()
    return to_yaml({key: value for key, value in written.items() if key != "party"})
