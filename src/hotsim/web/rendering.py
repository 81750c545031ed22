"""Templates. Everything is escaped, so names and notes stay text."""

from functools import lru_cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from hotsim.core.text import counted, in_words, listed, percent
from hotsim.table.screen import in_rows
from hotsim.web.maps import lay_out

ACRONYMS = {"dcs": "DCs"} | {
    word: word.upper() for word in ("dc", "cr", "hp", "cp", "xp", "ice", "gm")
}

_templates = Environment(
    loader=PackageLoader("hotsim.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


def heading(key: object) -> str:
    words = str(key).replace("_", " ").replace("-", " ").split()
    text = " ".join(ACRONYMS.get(word, word) for word in words)
    return text[:1].upper() + text[1:]


def in_sentence(label: str) -> str:
    return " ".join(ACRONYMS.get(word, word) for word in label.lower().split())


def as_setting(value: object) -> str:
    """As the editor shows it."""
    return heading(value) if isinstance(value, str) and value[:1].isalpha() else in_words(value)


def give_or_take(margin: float) -> str:
    return f"±{max(1, round(margin * 100))}"


def cut(text: str, letters: int) -> str:
    return text if len(text) <= letters else text[: letters - 1].rstrip() + "…"


_FILTERS = cut, percent, listed, counted, heading, in_words, in_sentence, as_setting, give_or_take
_templates.filters.update({each.__name__: each for each in _FILTERS})
_templates.globals.update(lay_out=lay_out, in_rows=in_rows)


def render(template: str, **context: Any) -> str:
    return _templates.get_template(template).render(context)


@lru_cache(maxsize=1000)
def part(name: str, *args: Any) -> Markup:
    """A macro of parts.html. Most screens share most parts, and few parts change with a move."""
    return Markup(getattr(_templates.get_template("parts.html").module, name)(*args))
