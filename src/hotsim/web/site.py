"""All that one running table holds."""

import asyncio
from collections import Counter
from typing import NamedTuple

from hotsim.core.errors import HotsimError
from hotsim.core.ruleset import Rules
from hotsim.table.game import Game
from hotsim.table.shelf import Shelf
from hotsim.table.store import Saved, Store
from hotsim.table.tokens import Tokens
from hotsim.web.reach import Reach
from hotsim.web.rooms import Room
from hotsim.web.workers import Workers

# Past this many, a game that nobody is watching leaves memory, and an old dry run is forgotten.
ROOMS = 50


class Purpose(NamedTuple):
    """Why a scratch draft exists: to edit a game's scene as of a revision, or to fill in a tool."""

    game: int = 0
    revision: int = 0
    tool: str = ""


class Site:
    def __init__(self, store: Store, reach: Reach) -> None:
        self.store, self.reach = store, reach
        self.shelf, self.tokens, self.workers = Shelf(store), Tokens(store), Workers()
        self.scratch = Shelf(Store(None))
        self.purposes: dict[int, Purpose] = {}
        self.rooms: dict[int, Room] = {}
        # For a seat's token, the same player's seats in other games: each game's id and token.
        self.beside: dict[str, list[tuple[int, str]]] = {}
        self.streams: Counter[str] = Counter()
        self.weighing = asyncio.Lock()
        self.closing = False
        self._dry_runs = 0

    def room(self, id: int) -> Room:
        if room := self.rooms.pop(id, None):
            room.game.catch_up()
        elif id < 0:
            raise HotsimError("That dry run is over. Dry runs are never saved.")
        return self._keep(room or Room(id, Game(self.store, id), self.workers))

    def start(self, rules: Rules, party: int | None = None, *, dry: bool = False) -> Room:
        if dry:
            self._dry_runs += 1
            return self._keep(Room(-self._dry_runs, Game.new(rules), self.workers))
        game = Game.new(rules, self.store)
        self.store.cast_game(game.id, party)
        return self._keep(Room(game.id, game, self.workers))

    def open_games(self) -> list[Saved]:
        return [each for each in self.store.games() if "closed" not in each.status]

    def seat_beside(self, room: Room, door: Room) -> None:
        """Whoever is seated in a game gets the same seat at its door, and a link each way."""
        for seat, token in self.tokens.issued("seat", room.id).items():
            if seat in door.game.rules.scene.character:
                there = self.tokens.of("seat", door.id, seat)
                self.beside.setdefault(token, []).append((door.id, there))
                self.beside[there] = [(room.id, token)]
        room.wake()

    def _keep(self, room: Room) -> Room:
        idle = [id for id, other in self.rooms.items() if not other.watched]
        for id in idle[: max(0, len(self.rooms) - ROOMS)]:
            del self.rooms[id]
        self.rooms[room.id] = room
        return room

    def close(self) -> None:
        self.closing = True
        for room in self.rooms.values():
            room.wake()
