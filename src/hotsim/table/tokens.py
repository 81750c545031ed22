"""The unguessable words in links. They are stored, so that a link outlives a restart."""

import secrets
from typing import Literal, NamedTuple

from hotsim.table.store import Store

# A `join` link lets a player pick a character, and so get a `seat` link of their own.
Role = Literal["gm", "join", "seat", "show"]


class Pass(NamedTuple):
    game: int
    seat: str


class Tokens:
    def __init__(self, store: Store) -> None:
        self.store = store

    def of(self, role: Role, game: int = 0, seat: str = "") -> str:
        """Made when it is first asked for."""
        if (token := self.issued(role, game).get(seat)) is None:
            new = secrets.token_hex(16)
            self.store.rows(
                "INSERT OR IGNORE INTO tokens VALUES (?, ?, ?, ?)", new, role, game, seat
            )
            return self.issued(role, game)[seat]
        return token

    def issued(self, role: Role, game: int) -> dict[str, str]:
        query = "SELECT seat, token FROM tokens WHERE role = ? AND game = ?"
        return dict(self.store.rows(query, role, game))

    def holder(self, role: Role, token: str) -> Pass | None:
        query = "SELECT game, seat FROM tokens WHERE token = ? AND role = ?"
        return next((Pass(*row) for row in self.store.rows(query, token, role)), None)

    def revoke(self, role: Role, game: int, seat: str = "") -> None:
        query = "DELETE FROM tokens WHERE role = ? AND game = ? AND seat = ?"
        self.store.rows(query, role, game, seat)
