"""What only the GM does in a game: rulings, advice, an unplanned door, editing and closing."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

import hotsim
from hotsim.core.commands import WORD, Command
from hotsim.core.errors import HotsimError
from hotsim.core.events import GM
from hotsim.core.text import fold
from hotsim.table import closing
from hotsim.table.reading import rulings_of
from hotsim.table.screen import screen
from hotsim.web.drafts import new_draft
from hotsim.web.requests import Answer, Gm, GmFields, GmRoom
from hotsim.web.site import Purpose

router = APIRouter(prefix="/gm/{token}/games/{game}")


@router.post("/rule")
async def rule(room: GmRoom, fields: GmFields) -> Answer:
    if (verb := rulings_of(room.game.rules).get(fields["verb"])) is None:
        raise HotsimError("There is no such ruling. Load the page again.")
    words = [fields[f"arg{place}"].strip() for place in range(len(verb.args))]
    args = (fold(w) if arg.kind == WORD else w for arg, w in zip(verb.args, words, strict=True))
    line = verb.spell(Command(GM, verb.name, tuple(args)))
    if faces := fields["faces"].strip():
        line += f" = {faces}"
    room.game.submit(line, revision=fields.number("revision"))
    room.wake()
    return {"regions": {}}


@router.post("/advise")
async def advise(gm: Gm, room: GmRoom) -> Answer:
    if awaited := room.game.awaited(GM):
        raise HotsimError(awaited)
    revision, party = room.game.log.revision(GM), room.game.rules.scene.character
    moves = {move.text: move for move in room.moves(GM)}
    advice = await gm.site.workers.api("long", "advise", room.still())
    return gm.redraw("advice", advice=advice, revision=revision, moves=moves, party=party)


@router.post("/door")
async def door(gm: Gm, room: GmRoom, fields: GmFields) -> Answer:
    """A short scene for the same party, as it stands now."""
    name, party = room.game.rules.scene.ruleset, {"party": closing.carried(room.game)}
    built = await gm.site.workers.api(
        "long", "generate", name, party, fields["target"], length="short"
    )
    opened = gm.site.start(hotsim.load(built.scene), dry=room.id < 0)
    if room.id > 0:
        gm.site.seat_beside(room, opened)
    return gm.go(f"/games/{opened.id}")


@router.post("/edit")
async def edit(gm: Gm, room: GmRoom) -> Answer:
    purpose = Purpose(room.id, room.game.moment.scene)
    return gm.go(f"/edit/{new_draft(gm.site, 'scene', room.game.rules.scene.written(), purpose)}")


@router.get("/closing")
async def closing_page(gm: Gm, room: GmRoom) -> HTMLResponse:
    game = room.game
    party = gm.site.store.party_of(room.id) if room.id > 0 else None
    return gm.page(
        "closing.html",
        id=room.id,
        now=screen(game, GM),
        recap=closing.recap(game),
        carried=closing.carried_in_words(game),
        party=party and gm.site.shelf.get(party),
    )


@router.post("/carry")
async def carry(gm: Gm, room: GmRoom) -> Answer:
    """Into the saved party that played, or a new one."""
    if room.id < 0:
        raise HotsimError("A dry run changes no party.")
    site, rules = gm.site, room.game.rules
    if party := site.store.party_of(room.id):
        data, changes = site.shelf.get(party).data, rules.carried(room.game.position.state)
        sheets = [
            sheet | dict(changes.get(fold(str(sheet.get("id"))), {}))
            for sheet in data.get("party", ())
        ]
        site.shelf.save(party, data | {"party": sheets})
    else:
        sheets = [{k: v for k, v in s.items() if k != "start"} for s in closing.carried(room.game)]
        name = f"The party, after {rules.scene.name}"[:200]
        party = site.shelf.add(
            "party", {"ruleset": rules.scene.ruleset, "name": name, "party": sheets}
        )
        site.store.cast_game(room.id, party)
    return gm.go(f"/edit/{party}")
