"""The editor for scenes, parties and tools. Each change is saved as it is made."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from markupsafe import Markup

import hotsim
from hotsim.core.errors import HotsimError, StaleError
from hotsim.core.events import GM
from hotsim.core.ruleset import Ruleset
from hotsim.formats.forms import fields_of
from hotsim.table.game import Game
from hotsim.web.drafts import Draft
from hotsim.web.forms import Form
from hotsim.web.requests import Answer, Gm, GmFields, GmRequest
from hotsim.web.rooms import Regions

router = APIRouter(prefix="/gm/{token}/edit/{id}")


def _regions(gm: GmRequest, draft: Draft) -> Regions:
    result, problems = draft.checked()
    rules = result if isinstance(result, Ruleset) else None
    guidance = draft.rules.prep().guidance(rules.scene) if rules else {}
    left_out = ["format", "ruleset", *(["party"] if draft.item.party else [])]
    form = Form(draft.templates, guidance, draft.usual_keys()).build(
        draft.model, draft.data, left_out, problems
    )
    shelf = gm.site.shelf
    parties = [shelf.get(each.id) for each in shelf.parties_for(draft.data["ruleset"])]
    context = {
        "draft": draft,
        "form": form,
        "problems": problems,
        "parties": parties,
        "view": rules and rules.view(Game.new(rules, seed=0).position.state, GM),
        "advice": hotsim.check(rules) if rules and draft.has_party else (),
        "cards": result if draft.tool else (),
        "names": _names(draft),
    }
    drawn = {id: Markup(gm.html(f"editor_{id}.html", **context)) for id in ("bar", "form", "side")}
    return {**drawn, "stamp": str(draft.item.stamp)}


def _names(draft: Draft) -> list[str]:
    """Keys that the draft and its party already use, such as skills, to offer for a new row."""
    sheets = (draft.cast or draft.data).get("party", ())
    held = (value for sheet in sheets for value in sheet.values() if isinstance(value, dict))
    return sorted({key for mapping in held for key in mapping})


@router.get("")
async def editor(gm: Gm, id: int) -> HTMLResponse:
    draft = Draft(gm.site, id)
    return gm.page("editor.html", draft=draft, regions=_regions(gm, draft))


@router.post("")
async def change(gm: Gm, id: int, fields: GmFields) -> Answer:
    draft, action, stamp = Draft(gm.site, id), fields["action"], fields.number("stamp")
    shelf, item = draft.shelf, draft.item
    if stamp != item.stamp:
        raise StaleError(
            "This was changed in another tab, so your last edit is not saved. "
            "Copy anything you need, then load the page again."
        )
    if action in ("undo", "redo"):
        shelf.step(item.id, "undo" if action == "undo" else "redo")
    elif action == "cast":
        shelf.cast(
            item.id, gm.site.shelf.get(fields.number("value")).id if fields["value"] else None
        )
    elif action == "fill":
        shelf.save(item.id, _filled(draft, fields["value"]))
    else:
        data = draft.changed(action, fields["where"], fields["value"])
        shelf.save(item.id, data, stamp, amend=bool(fields["amend"]))
    return {"regions": _regions(gm, Draft(gm.site, id))}


def _filled(draft: Draft, choice: str) -> dict[str, object]:
    """A tool's form, from whatever a saved character has under the same keys."""
    party, _, who = choice.partition(" ")
    sheets = draft.site.shelf.get(int(party)).data.get("party", ()) if party.isdecimal() else ()
    sheet: dict[str, object] = next((each for each in sheets if each.get("id") == who), {})
    return {"ruleset": draft.data["ruleset"]} | {
        key: value for key, value in sheet.items() if key in fields_of(draft.model)
    }


@router.post("/duplicate")
async def duplicate(gm: Gm, id: int) -> Answer:
    item = gm.site.shelf.get(id)
    name = f"{item.data.get('name') or 'Untitled'} (copy)"[-200:]
    return gm.go(f"/edit/{gm.site.shelf.add(item.kind, item.data | {'name': name}, item.party)}")


@router.post("/apply")
async def apply(gm: Gm, id: int) -> Answer:
    """Take an edited scene into the game that it came from, as one ruling."""
    draft = Draft(gm.site, id)
    room = gm.site.room(draft.purpose.game)
    if room.game.moment.scene != draft.purpose.revision:
        raise HotsimError(
            "The game's scene has changed since this opened. Open 'Edit scene' again."
        )
    room.game.replace_scene(draft.load())
    room.wake()
    return gm.go(f"/games/{room.id}")
