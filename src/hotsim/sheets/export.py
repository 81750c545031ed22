"""A sheet in one of its formats. Users' text is escaped in each."""

import hashlib
import json
import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from hotsim.core.errors import HotsimError
from hotsim.core.events import DISPLAY, GM
from hotsim.core.text import fold, quoted, suggest
from hotsim.core.views import Meter
from hotsim.sheets import content
from hotsim.sheets.content import AUDIENCES, Sheet
from hotsim.table.game import Game
from hotsim.table.screen import screen

FORMATS = {"html": "html", "markdown": "md", "foundry": "json"}
MOST_BOXES, SPARE_BOXES = 40, 8


def export(game: Game, to: str, audience: str) -> str:
    to, audience, rules = fold(to), fold(audience), game.rules
    for word, what, words in ((to, "format", FORMATS), (audience, "sheet", AUDIENCES)):
        if word not in words:
            raise HotsimError(f"There is no {what} {quoted(word)}. {suggest(word, words)}")
    if audience == "gm":
        sheet = content.gm_sheet(rules, screen(game, GM), game.position.round)
    elif audience == "players":
        sheet = content.handout(rules, screen(game, DISPLAY))
    else:
        sheet = content.reference(rules)
    if to == "foundry":
        return _journal(sheet)
    return _templates().get_template(f"sheet.{FORMATS[to]}").render(sheet=sheet)


def boxes(meter: Meter) -> str:
    """In fives, to count at a glance.

    A pencil cannot untick a box, so what may run down is a number and a line to write on. So is a
    long track.
    """
    value = max(meter.value, 0)
    length = meter.limit if meter.limit is not None else max(SPARE_BOXES, value + 2)
    if length > MOST_BOXES or meter.falls:
        return f"{meter.reading} ________"
    marks = ["☒" if place < value else "☐" for place in range(length)]
    return " ".join("".join(marks[place : place + 5]) for place in range(0, length, 5))


def markdown(text: str) -> str:
    escaped = re.sub(r"[\\`*_\[\]<>|#~&$]", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d*)([-+=]|(?<=\d)[.)])", r"\1\\\2", escaped)


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("hotsim.sheets"),
        autoescape=select_autoescape(["html"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters.update(boxes=boxes, md=markdown)
    return templates


def _journal(sheet: Sheet) -> str:
    html = _templates().get_template("body.html").render(sheet=sheet)
    # Foundry turns @Links[...] and [[rolls]] into live elements. A word joiner keeps them text.
    html = html.replace("[[", "[\u2060[").replace("@", "@\u2060")
    digest = hashlib.sha256(html.encode()).hexdigest()
    page = {
        "_id": digest[16:32],
        "name": sheet.title,
        "type": "text",
        "title": {"level": 1, "show": False},
        "text": {"content": html, "format": 1},
        "sort": 0,
        "ownership": {"default": -1},
        "flags": {},
    }
    name = f"{sheet.title} (GM)" if sheet.secret else sheet.title
    return json.dumps({"_id": digest[:16], "name": name, "pages": [page]}, indent=2) + "\n"
