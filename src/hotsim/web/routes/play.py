"""A game's live page and its commands. The same routes serve every kind of link."""

from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Depends, HTTPException, Request
from fastapi.responses import HTMLResponse
from fastapi.sse import EventSourceResponse, ServerSentEvent

from hotsim.core.errors import StaleError
from hotsim.core.events import DISPLAY, GM
from hotsim.table.game import STALE
from hotsim.table.screen import prompt_of
from hotsim.table.tokens import Role
from hotsim.web import requests
from hotsim.web.rendering import part, render
from hotsim.web.requests import NO_ENTRY, Answer, checked, fields_of
from hotsim.web.rooms import Regions, Room
from hotsim.web.screens import regions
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


async def _gm(request: Request, token: str, game: int) -> Viewer:
    site, _ = checked(request, "gm", token)
    return Viewer(site, site.room(game), GM, "gm", token, f"/gm/{token}/games/{game}")


async def _through_eyes(request: Request, token: str, game: int, seat: str) -> Viewer:
    viewer = await _gm(request, token, game)
    viewer.seat, viewer.base = DISPLAY if seat == "-" else seat, f"{viewer.base}/as/{quote(seat)}"
    return viewer.checked()


def _linked(role: Role) -> Callable[..., Awaitable[Viewer]]:
    async def viewer(request: Request, token: str) -> Viewer:
        site, (game, seat) = checked(request, role, token)
        return Viewer(site, site.room(game), seat, role, token, f"/{role}/{token}").checked()

    return viewer


def _routes(prefix: str, who: Callable[..., Awaitable[Viewer]], *, acts: bool = True) -> APIRouter:
    router = APIRouter(prefix=prefix)
    asking = Depends(who)

    async def counted(request: Request, viewer: Annotated[Viewer, asking]) -> AsyncIterator[Viewer]:
        streams = viewer.site.streams
        if (
            streams[viewer.token] >= requests.STREAMS_PER_LINK
            or streams.total() >= requests.MOST_STREAMS
        ):
            raise HTTPException(429, "Too many screens are open. Close some, and try again.")
        streams[viewer.token] += 1
        try:
            yield viewer
        finally:
            streams[viewer.token] -= 1

    @router.get("")
    async def page(viewer: Annotated[Viewer, asking]) -> HTMLResponse:
        room, seat, is_gm = viewer.room, viewer.seat, viewer.role == "gm"
        return HTMLResponse(
            render(
                {GM: "game.html", DISPLAY: "display.html"}.get(seat, "phone.html"),
                gm=f"/gm/{viewer.token}" if is_gm else None,
                base=viewer.base,
                id=room.id if is_gm else None,
                title=room.game.rules.scene.name,
                party={c.id: c.label for c in room.game.rules.scene.party},
                seat=seat,
                others=[
                    g
                    for g in viewer.site.store.games()[:6]
                    if g.id != room.id and "closed" not in g.status
                ]
                if seat == GM
                else [],
                regions=regions(room, seat),
            )
        )

    @router.get("/stream", response_class=EventSourceResponse)
    async def stream(
        request: Request, viewer: Annotated[Viewer, Depends(counted)], real: bool = False
    ) -> AsyncIterator[ServerSentEvent]:
        site, real_dice = viewer.site, viewer.room.game.real_dice
        if viewer.role == "seat":
            (real_dice.add if real else real_dice.discard)(viewer.seat)

        def draw() -> Regions | None:
            in_reach = site.reach.admits(request.headers["host"], None)
            open_still = in_reach and viewer.admitted and not site.closing
            return regions(viewer.room, viewer.seat) if open_still else None

        yield ServerSentEvent(retry=1000)
        async for changed in viewer.room.watch(draw):
            yield ServerSentEvent(data=changed)
        if not (site.closing or viewer.admitted):
            real_dice.discard(viewer.seat)
            yield ServerSentEvent(event="gone", data=NO_ENTRY)

    @router.get("/log")
    async def log(viewer: Annotated[Viewer, asking]) -> HTMLResponse:
        game = viewer.room.game
        lines = tuple(game.lines(viewer.seat))
        title = game.rules.scene.name
        return HTMLResponse(render("log.html", gm=None, base=viewer.base, title=title, lines=lines))

    if acts:

        @router.post("/do")
        async def do(request: Request, viewer: Annotated[Viewer, asking]) -> Answer:
            return _do(viewer, await fields_of(request, requests.PLAYER_BODY))

    return router


def _do(viewer: Viewer, fields: requests.Fields) -> Answer:
    """With `real` dice and no faces yet, the answer is a keypad for the roll that is coming."""
    game, seat = viewer.checked().room.game, viewer.seat
    if seat == DISPLAY:
        raise HTTPException(403, "The shared display cannot act.")
    revision, line = fields.number("revision"), fields["line"]
    faces = " ".join(value for key, value in fields.items() if key.startswith("face"))
    if fields["hits"]:
        faces = f"{fields['hits']} hits {fields['ones'] or 0} ones"
    if faces.strip() and not fields["auto"] and line != "roll":
        line = f"{line} = {faces}"
    elif fields["real"] and line not in ("undo", "redo", "roll") and "=" not in line:
        if revision != game.log.revision(seat):
            raise StaleError(STALE)
        if ask := game.dice_for(line, seat):
            return {
                "regions": {"keypad": part("keypad_dialog", prompt_of(game, ask), line, revision)}
            }
    game.submit(line, seat, revision=revision)
    if (
        fields["auto"]
        and (stop := game.moment.pending)
        and stop.ask.seat == seat
        and stop.ask.sides
    ):
        game.submit("roll", seat)
    viewer.room.wake()
    return {"regions": {}}


ROUTERS = (
    _routes("/gm/{token}/games/{game}", _gm),
    _routes("/gm/{token}/games/{game}/as/{seat}", _through_eyes),
    _routes("/seat/{token}", _linked("seat")),
    _routes("/show/{token}", _linked("show"), acts=False),
)
