"""A game that is open in browsers, and the screens that wait on it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from typing import TYPE_CHECKING

from hotsim.core.errors import HotsimError
from hotsim.core.events import GM
from hotsim.table.game import Game
from hotsim.table.screen import Move, moves
from hotsim.web.workers import Still, Workers

if TYPE_CHECKING:
    from hotsim.analysis.report import Odds

# The HTML of each part of a page, by its id.
Regions = dict[str, str]
# Seconds between looks for a move made in the terminal.
POLL = 2.0


class Room:
    """Everything runs on the event loop and never awaits in mid-change, so there is one writer."""

    def __init__(self, id: int, game: Game, workers: Workers) -> None:
        """A dry run has a negative id."""
        self.id, self.game, self.workers = id, game, workers
        self.odds: Odds | None = None
        self._odds_at = -1
        self._reckoning: asyncio.Task[None] | None = None
        self._moves: tuple[int, list[Move]] = -1, []
        self._watchers: set[asyncio.Event] = set()

    @property
    def watched(self) -> bool:
        return bool(self._watchers)

    @property
    def odds_are_current(self) -> bool:
        return self._odds_at == len(self.game.log.entries)

    def moves(self, seat: str) -> list[Move]:
        if self.game.moment.pending:
            return moves(self.game, seat)
        if self._moves[0] != len(self.game.log.entries):
            self._moves = len(self.game.log.entries), moves(self.game, GM)
        return [move for move in self._moves[1] if seat in (GM, move.actor)]

    def wake(self) -> None:
        for watcher in self._watchers:
            watcher.set()

    async def watch(self, draw: Callable[[], Regions | None]) -> AsyncIterator[Regions]:
        """What has changed on one screen, until `draw` gives None.

        A change that the screen cannot see sends nothing at all.
        """
        shown: Regions = {}
        self._watchers.add(woken := asyncio.Event())
        try:
            while (regions := draw()) is not None:
                entries = len(self.game.log.entries)
                if changed := {id: html for id, html in regions.items() if shown.get(id) != html}:
                    shown = regions
                    yield changed
                while not woken.is_set() and len(self.game.log.entries) == entries:
                    try:
                        async with asyncio.timeout(POLL):
                            await woken.wait()
                    except TimeoutError:
                        self.game.catch_up()
                woken.clear()
        finally:
            self._watchers.remove(woken)

    def reckon(self) -> None:
        """Bring the live odds up to date, in the background."""
        if not self.odds_are_current and (self._reckoning is None or self._reckoning.done()):
            self._reckoning = asyncio.create_task(self._reckon())

    async def _reckon(self) -> None:
        while not self.odds_are_current:
            # The screens are served first, and a quick run of moves is reckoned once.
            await asyncio.sleep(0.15)
            entries, still = len(self.game.log.entries), self.still()
            try:
                self.odds = await self.workers.api("extra", "odds", still)
            except HotsimError:
                self.odds = None
            self._odds_at = entries
        self.wake()

    def still(self) -> Still:
        return Still(self.game.rules, self.game.standing())
