"""A scene before play: its odds, tuning it, and starting it. `scene` is an id or an example."""

import json

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

import hotsim
from hotsim.core.errors import HotsimError
from hotsim.formats.paths import spelled, with_values
from hotsim.web.drafts import Draft, draft_of, scene_of
from hotsim.web.requests import Answer, Gm, GmFields, GmRequest

router = APIRouter(prefix="/gm/{token}/scenes/{scene}")


def _own(gm: GmRequest, scene: str) -> Draft:
    """An example cannot be changed, so it is copied first."""
    return draft_of(gm.site, scene) or Draft(
        gm.site, gm.site.shelf.add("scene", scene_of(gm.site, scene).scene.written())
    )


@router.get("")
async def odds_page(gm: Gm, scene: str) -> HTMLResponse:
    rules = scene_of(gm.site, scene)
    return gm.page("odds.html", ref=scene, scene=rules.scene, rules=rules.title)


@router.post("/odds")
async def odds(gm: Gm, scene: str, fields: GmFields) -> Answer:
    rules, best = scene_of(gm.site, scene), fields["tactics"] == "best"
    found = await gm.site.workers.api(
        "long" if best else "quick", "odds", rules, "best" if best else "sensible"
    )
    return gm.redraw("report", odds=found, unit=rules.round_name)


@router.post("/glance")
async def glance(gm: Gm, scene: str, fields: GmFields) -> Answer:
    """The editor's odds: a quick figure first, and then a finer one if that was sampled."""
    rules, fine = scene_of(gm.site, scene), bool(fields["fine"])
    found = await gm.site.workers.api("extra" if fine else "quick", "odds", rules, hurry=not fine)
    return gm.redraw("glance", odds=found) | {"rough": not fine and found.method == "sampled"}


@router.post("/levers")
async def levers(gm: Gm, scene: str, request: Request, _: GmFields) -> Answer:
    async with gm.site.weighing:
        # Every visit to the page asks for this, so a visit that is over gives up its place.
        if await request.is_disconnected():
            return {"regions": {}}
        found = await gm.site.workers.api("extra", "levers", scene_of(gm.site, scene))
    return gm.redraw("levers", levers=found)


@router.post("/tune")
async def tune(gm: Gm, scene: str, fields: GmFields) -> Answer:
    """Nothing is changed until the GM approves. `lock` leaves one more number alone."""
    draft, rules = draft_of(gm.site, scene), scene_of(gm.site, scene)
    locks = [*fields["locks"].split(), *fields["lock"].split()]
    data = rules.scene.written() | {"locked": [*rules.scene.locked, *locks]}
    target = fields.percentage("target")
    built = await gm.site.workers.api("long", "tune", data, target)
    return gm.redraw(
        "tuned",
        ref=scene,
        built=built,
        target=target,
        locks=" ".join(locks),
        paths=[spelled(rules.scene, change.path) for change in built.changes],
        values=json.dumps([(change.path, change.after) for change in built.changes]),
        stamp=draft.item.stamp if draft else 0,
    )


@router.post("/approve")
async def approve(gm: Gm, scene: str, fields: GmFields) -> Answer:
    rules = scene_of(gm.site, scene)
    try:
        values = {tuple(path): value for path, value in json.loads(fields["values"])}
        data = with_values(rules.scene.written(), values)
    except (ValueError, TypeError, LookupError):
        raise HotsimError("The scene has changed since it was tuned. Tune it again.") from None
    if locks := fields["locks"].split():
        data["locked"] = [*rules.scene.locked, *locks]
    hotsim.load(data)
    draft = _own(gm, scene)
    if draft.item.party:
        data = {k: v for k, v in data.items() if k != "party"} | {
            k: v for k, v in draft.data.items() if k == "party"
        }
    draft.shelf.save(draft.item.id, data, fields.number("stamp"))
    return gm.go(f"/scenes/{draft.id}")


@router.post("/play")
async def play(gm: Gm, scene: str, fields: GmFields) -> Answer:
    draft = draft_of(gm.site, scene)
    room = gm.site.start(
        scene_of(gm.site, scene), draft.item.party if draft else None, dry=bool(fields["dry"])
    )
    return gm.go(f"/games/{room.id}")


@router.post("/edit")
async def edit(gm: Gm, scene: str) -> Answer:
    return gm.go(f"/edit/{_own(gm, scene).id}")
