"""Getting players to their seats: the code to scan, picking a character, and revoking."""

import segno
from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse
from markupsafe import Markup

from hotsim.core.errors import HotsimError
from hotsim.web.rendering import render
from hotsim.web.requests import PLAYER_BODY, Answer, Gm, GmFields, GmRoom, checked, form_of

router = APIRouter()
SEATS = "/gm/{token}/games/{game}/seats"
YEAR = 365 * 24 * 3600


def _code(url: str) -> Markup:
    return Markup(
        segno.make_qr(url).svg_inline(light="#fff", border=3, omitsize=True, title="QR code")
    )


@router.get(SEATS)
async def seats(gm: Gm, room: GmRoom) -> HTMLResponse:
    if room.id < 0:
        raise HotsimError("A dry run has no seats. Use 'See as' to look through a player's eyes.")
    reach, tokens = gm.site.reach, gm.site.tokens
    origin, taken = reach.for_players, tokens.issued("seat", room.id)
    return gm.page(
        "seats.html",
        id=room.id,
        title=room.game.rules.scene.name,
        reach=reach,
        join=f"{origin}/join/{tokens.of('join', room.id)}",
        display=f"{origin}/show/{tokens.of('show', room.id)}",
        seats=[
            (each.id, each.label, each.id in taken and f"{origin}/seat/{taken[each.id]}")
            for each in room.game.rules.scene.party
        ],
        code=_code,
    )


@router.post(SEATS)
async def change_seats(gm: Gm, room: GmRoom, fields: GmFields, request: Request) -> Answer:
    site, action = gm.site, fields["action"]
    if action == "share":
        site.reach.share(request.app)
    elif action == "unshare":
        await site.reach.stop_sharing()
    elif action == "new-display":
        site.tokens.revoke("show", room.id)
    else:
        # Whoever had the seat has seen the code too, and could use it to sit down again.
        site.tokens.revoke("seat", room.id, fields["revoke"])
        site.tokens.revoke("join", room.id)
    room.wake()
    return gm.go(f"/games/{room.id}/seats")


@router.get("/join/{token}")
async def join(request: Request, token: str) -> Response:
    site, (game, _) = checked(request, "join", token)
    scene, taken = site.room(game).game.rules.scene, site.tokens.issued("seat", game)
    mine = request.cookies.get("seat")
    if any(taken.get(each.id) == mine for each in scene.party if mine):
        return RedirectResponse(f"/seat/{mine}", 303)
    seats = [(each.id, each.label, each.description, each.id in taken) for each in scene.party]
    return HTMLResponse(render("join.html", gm=None, title=scene.name, seats=seats))


@router.post("/join/{token}")
async def sit(request: Request, token: str) -> Response:
    site, (game, _) = checked(request, "join", token)
    seat = (await form_of(request, PLAYER_BODY))["seat"]
    if seat not in site.room(game).game.rules.scene.character:
        raise HotsimError("There is no such character. Load the page again.")
    if seat in site.tokens.issued("seat", game):
        raise HotsimError("Someone has that seat. Pick another, or ask the GM to free it.")
    mine = site.tokens.of("seat", game, seat)
    response = JSONResponse({"go": f"/seat/{mine}"})
    response.set_cookie("seat", mine, YEAR, path=f"/join/{token}", httponly=True, samesite="lax")
    return response
