"""A game's live page and its commands. The same routes serve every kind of link."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request
from fastapi.responses import HTMLResponse
from fastapi.sse import EventSourceResponse, ServerSentEvent

from hotsim.core.errors import StaleError
from hotsim.core.events import DISPLAY, GM
from hotsim.table.game import STALE
from hotsim.table.screen import prompt_of
from hotsim.web import viewers
from hotsim.web.rendering import part, render
from hotsim.web.requests import NO_ENTRY, PLAYER_BODY, Answer, Fields, form_of
from hotsim.web.rooms import Regions
from hotsim.web.viewers import Viewer, Who


def _routes(prefix: str, who: Who, *, acts: bool = True) -> APIRouter:
    router = APIRouter(prefix=prefix)
    asking = Depends(who)

    async def counted(viewer: Annotated[Viewer, asking]) -> AsyncIterator[Viewer]:
        with viewer.streaming():
            yield viewer

    @router.get("")
    async def page(viewer: Annotated[Viewer, asking]) -> HTMLResponse:
        return HTMLResponse(_page(viewer))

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
            return viewer.regions() if open_still else None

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
            return _do(viewer, await form_of(request, PLAYER_BODY))

    return router


def _page(viewer: Viewer) -> str:
    room, seat, is_gm = viewer.room, viewer.seat, viewer.role == "gm"
    recent = viewer.site.open_games()[:6] if seat == GM else []
    return render(
        {GM: "game.html", DISPLAY: "display.html"}.get(seat, "phone.html"),
        gm=f"/gm/{viewer.token}" if is_gm else None,
        base=viewer.base,
        id=room.id if is_gm else None,
        title=room.game.rules.scene.name,
        party={each.id: each.label for each in room.game.rules.scene.party},
        seat=seat,
        others=[each for each in recent if each.id != room.id],
        regions=viewer.regions(),
    )


def _do(viewer: Viewer, fields: Fields) -> Answer:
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
    stop = game.moment.pending
    if fields["auto"] and stop and stop.ask.seat == seat and stop.ask.sides:
        game.submit("roll", seat)
    viewer.room.wake()
    return {"regions": {}}


ROUTERS = (
    _routes("/gm/{token}/games/{game}", viewers.gm),
    _routes("/gm/{token}/games/{game}/as/{seat}", viewers.through_eyes),
    _routes("/seat/{token}", viewers.linked("seat")),
    _routes("/show/{token}", viewers.linked("show"), acts=False),
)
