"""Names and descriptions that fit together, for generated scenes."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from random import Random
from typing import Any, Literal

from hotsim.core.errors import HotsimError
from hotsim.core.text import fold, quoted, suggest

# doors: ways in. rooms: inner nodes. traps: things that hurt. guards: people who defend.
# ice: programs that fight. marks: people to talk round. slips: things left lying about.
Kind = Literal[
    "doors", "rooms", "alarms", "locks", "wipers", "traps", "guards", "ice", "marks", "slips"
]


@cache
def themes() -> dict[str, Any]:
    return tomllib.loads((files("hotsim.core") / "themes.toml").read_text(encoding="utf-8"))


class Fiction:
    """One job in one theme. Each thing comes as `{id, name, description}`, with a fresh id."""

    def __init__(self, theme: str | None, random: Random, taken: Iterable[str] = ()) -> None:
        name = fold(theme) if theme else random.choice(sorted(themes()))
        if name not in themes():
            raise HotsimError(f"There is no theme {quoted(theme)}. {suggest(name, themes())}")
        self._theme, self._random, self._taken = themes()[name], random, set(taken)
        self._left: dict[str, list[tuple[str, str]]] = {}
        job, owner = random.choice(self._theme["jobs"]), random.choice(self._theme["owners"])
        self.name: str = job["name"]
        self.description: str = job["description"].format(owner=owner)
        # The data that the party is after, and a machine that it would help to control.
        self.prize = self._thing(*job["prize"])
        self.device = self._thing(*job["device"])
        self.success: str = job["success"]
        self.critical: str = job["critical"]

    def take(self, kind: Kind) -> dict[str, str]:
        if not self._left.get(kind):
            pool = list(self._theme[kind].items())
            self._left[kind] = self._random.sample(pool, len(pool))
        return self._thing(*self._left[kind].pop())

    def _thing(self, name: str, description: str) -> dict[str, str]:
        id = word = re.sub(r"\W", "", name.split()[-1].lower())
        number = 1
        while id in self._taken:
            number += 1
            id = f"{word}{number}"
        self._taken.add(id)
        return {"id": id, "name": name + f" {number}" * (number > 1), "description": description}
