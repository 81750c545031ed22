"""The GM's home page: games, scenes, parties and examples, and starting any of them."""

from functools import cache

from fastapi import APIRouter
from fastapi.responses import HTMLResponse, PlainTextResponse

import hotsim
from hotsim.core.fiction import themes
from hotsim.core.registry import ruleset, ruleset_names
from hotsim.formats.scenes import load_party
from hotsim.web.drafts import new_draft, scene_of
from hotsim.web.requests import Answer, Gm, GmFields
from hotsim.web.site import Purpose
from hotsim.web.workers import Lane

router = APIRouter(prefix="/gm/{token}")
examples = cache(hotsim.list_examples)


@router.get("")
async def home(gm: Gm, party: int = 0) -> HTMLResponse:
    """The rules that the GM last worked with come first, and `party` is the one to generate for."""
    site, names = gm.site, ruleset_names()
    items, games = site.shelf.items(), site.store.games()
    used = (each.ruleset for listing in (items, games) for each in listing)
    return gm.page(
        "home.html",
        games=games,
        usual=next((name for name in used if name in names), ""),
        chosen=party,
        scenes=[item for item in items if item.kind == "scene"],
        parties=[item for item in items if item.kind == "party"],
        deleted_games=site.store.games(deleted=True),
        deleted_items=site.shelf.items(deleted=True),
        examples=examples(),
        rulesets={name: ruleset(name) for name in names},
        themes=sorted(themes()),
    )


@router.post("/new")
async def new(gm: Gm, fields: GmFields) -> Answer:
    name, shelf = fields["ruleset"], gm.site.shelf
    prep = ruleset(name).prep()
    if fields["kind"] == "party":
        id = shelf.add(
            "party", {"ruleset": name, "name": "New party", "party": [prep.new_character]}
        )
    else:
        party = next((each.id for each in shelf.parties_for(name)), None)
        id = shelf.add("scene", {"ruleset": name} | prep.new_scene | {"name": "New scene"}, party)
    return gm.go(f"/edit/{id}")


@router.post("/generate")
async def generate(gm: Gm, fields: GmFields) -> Answer:
    """`party` is a saved party's id, or the name of an example whose party is borrowed."""
    site, saved = gm.site, fields.number("party") if fields["party"].isdigit() else None
    party = site.shelf.get(saved).data if saved else scene_of(site, fields["party"]).scene.written()
    name = fields["ruleset"] or party["ruleset"]
    target = fields.percentage("target")
    built = await site.workers.api(
        "long",
        "generate",
        name,
        party,
        target,
        theme=fields["theme"] or None,
        length=fields["length"],
    )
    scene = hotsim.load(built.scene).scene.written()
    # A scene that places its characters keeps its own copy of them.
    if saved and scene["party"] == load_party(party, name).written()["party"]:
        del scene["party"]
    return gm.go(f"/edit/{site.shelf.add('scene', scene, None if 'party' in scene else saved)}")


@router.get("/progress/{lane}")
async def progress(gm: Gm, lane: Lane) -> PlainTextResponse:
    return PlainTextResponse(gm.site.workers.progress(lane))


@router.post("/tool")
async def tool(gm: Gm, fields: GmFields) -> Answer:
    name, _, tool_name = fields["tool"].partition(" ")
    if tool_name not in [each.name for each in ruleset(name).tools]:
        raise hotsim.HotsimError("There is no such tool. Load the page again.")
    return gm.go(f"/edit/{new_draft(gm.site, 'scene', {'ruleset': name}, Purpose(tool=tool_name))}")


@router.post("/delete")
async def delete(gm: Gm, fields: GmFields) -> Answer:
    """Nothing is ever really deleted: it moves to a list from which it can be brought back."""
    deleted = not fields["undo"]
    if fields["game"]:
        gm.site.store.delete_game(fields.number("game"), deleted)
    else:
        gm.site.shelf.delete(fields.number("item"), deleted)
    return gm.go()
