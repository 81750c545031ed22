"""Bringing things in and sending them out: imports, sheets, scene files and backups."""

import base64
import hashlib
import json
import re
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import FileResponse, HTMLResponse

import hotsim
from hotsim.core.errors import HotsimError
from hotsim.core.registry import ruleset, ruleset_names
from hotsim.core.text import slug
from hotsim.formats import imports
from hotsim.formats.scenes import load_party
from hotsim.formats.writing import to_yaml
from hotsim.sheets.export import FORMATS
from hotsim.table import backup
from hotsim.table.game import Game
from hotsim.web.drafts import Draft, scene_of
from hotsim.web.requests import Answer, Gm, GmFields, GmRoom, body_of, pieces_of

router = APIRouter(prefix="/gm/{token}")
LARGEST_BACKUP = 500_000_000


def _download(content: str, name: str, ending: str) -> Response:
    file = quote(f"{slug(name) or 'scene'}.{ending}")
    headers = {"content-disposition": f"attachment; filename*=UTF-8''{file}"}
    return Response(content, media_type="application/octet-stream", headers=headers)


def _sheet(game: Game, to: str, audience: str) -> Response:
    text = hotsim.export(game, to, audience)
    if not (style := re.search("<style>(.*?)</style>", text, re.S)) or to != "html":
        return _download(text, f"{game.rules.scene.name} {audience}", FORMATS.get(to, "html"))
    # The sheet carries its own style, so that it prints the same when saved. That alone is let in.
    digest = base64.b64encode(hashlib.sha256(style[1].encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'sha256-{digest}'; frame-ancestors 'none'"
    return HTMLResponse(text, headers={"content-security-policy": policy})


@router.get("/scenes/{scene}/sheet")
async def scene_sheet(gm: Gm, scene: str, to: str, audience: str) -> Response:
    return _sheet(Game.new(scene_of(gm.site, scene), seed=0), to, audience)


@router.get("/games/{game}/sheet")
async def game_sheet(room: GmRoom, to: str, audience: str) -> Response:
    return _sheet(room.game, to, audience)


@router.get("/edit/{id}/file")
async def file(gm: Gm, id: int, shared: bool = False) -> Response:
    """With `shared`, a scene comes without its party."""
    draft = Draft(gm.site, id)
    data = draft.data | ({"party": draft.cast.get("party")} if draft.cast else {})
    kept = {key: value for key, value in data.items() if not (shared and key == "party")}
    return _download(to_yaml(kept), str(data.get("name", "")), "yaml")


@router.get("/import")
async def import_page(gm: Gm) -> HTMLResponse:
    return gm.page("import.html", rulesets={name: ruleset(name) for name in ruleset_names()})


@router.post("/import")
async def read(gm: Gm, request: Request, name: str = "Pasted text", rules: str = "") -> Answer:
    """The body is the file or the paste itself. Nothing is saved until the GM has seen it."""
    content = await body_of(request, imports.LARGEST_IMPORT)
    found = await gm.site.workers.run("quick", imports.read, content, name[:200], rules or None)
    parties = gm.site.shelf.parties_for(found[0].data["ruleset"])
    data = json.dumps([each.data for each in found])
    return gm.redraw("found", "imported.html", found=found, parties=parties, data=data)


@router.post("/import/save")
async def save(gm: Gm, fields: GmFields) -> Answer:
    """All of it or none. `party` is the one to update, or the one that will play the scenes."""
    shelf, party = gm.site.shelf, fields.number("party") if fields["party"] else None
    try:
        found = [imports.own(data) for data in json.loads(fields["data"])]
    except (ValueError, TypeError):
        raise HotsimError("That did not arrive whole. Import it again.") from None
    ids = []
    with gm.site.store.transaction():
        for kind, data, *_ in found:
            if kind == "party" and party:
                old = shelf.get(party).data
                sheets = imports.merged_party(old.get("party", ()), data["party"])
                shelf.save(party, load_party(old | {"party": sheets}, old["ruleset"]).written())
                ids.append(party)
            else:
                ids.append(shelf.add(kind, data, None if "party" in data else party))
    return gm.go(f"/edit/{ids[0]}" if len(ids) == 1 else "")


def _scratch_folder() -> Iterator[Path]:
    """It lasts until the answer has been sent."""
    with TemporaryDirectory() as folder:
        yield Path(folder)


Scratch = Annotated[Path, Depends(_scratch_folder)]


@router.get("/backup")
async def back_up(gm: Gm, folder: Scratch) -> Response:
    backup.back_up(gm.site.store, path := folder / f"hotsim-{date.today()}.hotsim")
    return FileResponse(path, media_type="application/octet-stream", filename=path.name)


@router.post("/restore")
async def restore(gm: Gm, request: Request, folder: Scratch) -> Answer:
    with (path := folder / "That file").open("wb") as file:
        async for piece in pieces_of(request, LARGEST_BACKUP):
            file.write(piece)
    restored = backup.restore(gm.site.store, path)
    return gm.redraw("found", "restored.html", restored=restored)
