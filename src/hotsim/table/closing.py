"""After a scene: a recap with no secrets, and what the party carries to its next."""

from typing import Any

from hotsim.core.events import DISPLAY
from hotsim.core.text import in_words
from hotsim.table.game import Game
from hotsim.table.screen import screen


def recap(game: Game) -> str:
    """What every player was told, less the dice, as plain text for a chat."""
    now, paragraphs = screen(game, DISPLAY), list[str]()
    for line in game.log.story(game.rules, DISPLAY):
        first = line.spans[0]
        text = " ".join(span.text for span in line.spans if span.tone != "roll")
        text = f"({text})" if text and first.tone == "roll" else text
        if first.tone == "heading":
            paragraphs.append(f"\n{text}")
        elif first.tone == "action" or not paragraphs or paragraphs[-1].startswith("\n"):
            paragraphs += [f"- {text}" if paragraphs else text] if text else []
        elif text:
            paragraphs[-1] += f" {text}"
    return "\n".join([now.title, *paragraphs, "", now.result or f"So far: {now.clock}."])


def carried(game: Game) -> list[dict[str, Any]]:
    """The party's sheets as this scene leaves them."""
    changes = game.rules.carried(game.position.state)
    sheets = game.rules.scene.written()["party"]
    return [sheet | dict(changes.get(sheet["id"], {})) for sheet in sheets]


def carried_in_words(game: Game) -> list[str]:
    return [
        f"{game.rules.scene.character[who].label}: {key.replace('_', ' ')} {in_words(value)}"
        for who, changes in game.rules.carried(game.position.state).items()
        for key, value in changes.items()
    ]
