"""Who is asking and what they sent. Every route takes its site from a token checked here."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Annotated, Any
from urllib.parse import parse_qsl

from fastapi import Depends, HTTPException, Request
from fastapi.responses import HTMLResponse

from hotsim.core.errors import HotsimError
from hotsim.core.text import whole_number
from hotsim.table.tokens import Pass, Role
from hotsim.web.rendering import render
from hotsim.web.rooms import Room
from hotsim.web.site import Site

# Bytes in a request, from a player and from the GM.
PLAYER_BODY, GM_BODY = 30_000, 3_000_000
STREAMS_PER_LINK, MOST_STREAMS = 40, 500

NO_ENTRY = "This link does not work, or no longer does. Ask the GM for a new one."

# What a form gets back: `go` to a page, or `regions` to redraw.
Answer = dict[str, Any]


class Fields(dict[str, str]):
    def __missing__(self, key: str) -> str:
        return ""

    def percentage(self, key: str) -> str:
        """The pages ask for a bare number of percent."""
        return self[key] if "%" in self[key] else f"{self[key]}%"

    def number(self, key: str) -> int:
        if (number := whole_number(self[key])) is None:
            raise HotsimError(f"This request has no {key}. Load the page again.")
        return number


def checked(request: Request, role: Role, token: str) -> tuple[Site, Pass]:
    site: Site = request.app.state.site
    if (holder := site.tokens.holder(role, token)) is None:
        raise HTTPException(403, NO_ENTRY)
    return site, holder


async def pieces_of(request: Request, limit: int) -> AsyncIterator[bytes]:
    size, declared = 0, whole_number(request.headers.get("content-length", "0")) or 0
    if declared <= limit:
        async for piece in request.stream():
            if (size := size + len(piece)) > limit:
                break
            yield piece
    if max(declared, size) > limit:
        raise HTTPException(413, f"That is too much to send. The limit is {limit // 1000:,} KB.")


async def body_of(request: Request, limit: int) -> bytes:
    return b"".join([piece async for piece in pieces_of(request, limit)])


async def form_of(request: Request, limit: int) -> Fields:
    return Fields(parse_qsl((await body_of(request, limit)).decode(errors="replace"), True))


@dataclass
class GmRequest:
    site: Site
    base: str

    def page(self, template: str, **context: Any) -> HTMLResponse:
        return HTMLResponse(self.html(template, **context))

    def html(self, template: str, **context: Any) -> str:
        return render(template, gm=self.base, **context)

    def redraw(self, region: str, template: str = "", **context: Any) -> Answer:
        return {"regions": {region: self.html(template or f"{region}.html", **context)}}

    def go(self, path: str = "") -> Answer:
        return {"go": self.base + path}


async def _gm(request: Request, token: str) -> GmRequest:
    return GmRequest(checked(request, "gm", token)[0], f"/gm/{token}")


Gm = Annotated[GmRequest, Depends(_gm)]


async def _gm_fields(gm: Gm, request: Request) -> Fields:
    return await form_of(request, GM_BODY)


async def _room(gm: Gm, game: int) -> Room:
    return gm.site.room(game)


GmFields = Annotated[Fields, Depends(_gm_fields)]
GmRoom = Annotated[Room, Depends(_room)]
