"""Who is looking at a game: the GM, the GM through a player's eyes, or the holder of a link."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import quote

from fastapi import HTTPException, Request

from hotsim.core.events import DISPLAY, GM
from hotsim.table.tokens import Role
from hotsim.web import screens
from hotsim.web.rendering import part
from hotsim.web.requests import MOST_STREAMS, NO_ENTRY, STREAMS_PER_LINK, checked
from hotsim.web.rooms import Regions, Room
from hotsim.web.site import Site


@dataclass
class Viewer:
    site: Site
    room: Room
    seat: str
    role: Role
    token: str
    base: str

    @property
    def admitted(self) -> bool:
        """Asked again at each change, since a seat can be revoked or written out in mid-stream."""
        seats = (GM, DISPLAY, *self.room.game.rules.scene.character)
        return self.seat in seats and self.site.tokens.holder(self.role, self.token) is not None

    def checked(self) -> "Viewer":
        if not self.admitted:
            raise HTTPException(403, NO_ENTRY)
        return self

    def regions(self) -> Regions:
        return screens.regions(self.room, self.seat) | {"beside": part("beside", self._beside())}

    def _beside(self) -> tuple[tuple[str, str], ...]:
        """The name and token of each other open game in which this player still has a seat."""
        if not (seats := self.site.beside.get(self.token)):
            return ()
        names = {each.id: each.name for each in self.site.open_games()}
        return tuple(
            (names[id], token)
            for id, token in seats
            if id in names and self.site.tokens.holder("seat", token)
        )

    @contextmanager
    def streaming(self) -> Iterator[None]:
        streams = self.site.streams
        if streams[self.token] >= STREAMS_PER_LINK or streams.total() >= MOST_STREAMS:
            raise HTTPException(429, "Too many screens are open. Close some, and try again.")
        streams[self.token] += 1
        try:
            yield
        finally:
            streams[self.token] -= 1


Who = Callable[..., Awaitable[Viewer]]


async def gm(request: Request, token: str, game: int) -> Viewer:
    site, _ = checked(request, "gm", token)
    return Viewer(site, site.room(game), GM, "gm", token, f"/gm/{token}/games/{game}")


async def through_eyes(request: Request, token: str, game: int, seat: str) -> Viewer:
    viewer = await gm(request, token, game)
    viewer.seat, viewer.base = DISPLAY if seat == "-" else seat, f"{viewer.base}/as/{quote(seat)}"
    return viewer.checked()


def linked(role: Role) -> Who:
    async def viewer(request: Request, token: str) -> Viewer:
        site, (game, seat) = checked(request, role, token)
        return Viewer(site, site.room(game), seat, role, token, f"/{role}/{token}").checked()

    return viewer
