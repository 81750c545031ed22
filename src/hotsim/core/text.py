"""Words as people type them, and small pieces of English."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")
# Control codes could drive a terminal, and direction overrides could disguise a name.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# Normalising costs the square of a run of accents, so long text is done a piece at a time.
_PIECE = re.compile(r".{1,500}\W{0,30}", re.S)


def plain(text: str) -> str:
    """Text with one kind of dash, digit and space."""
    if text.isascii():
        return text.strip()
    pieces = (unicodedata.normalize("NFKC", piece) for piece in _PIECE.findall(text))
    return "".join(pieces).translate(_DASHES).strip()


def fold(text: str) -> str:
    """The one spelling of a name: `Warfare Lore` and `warfare_lore` are `warfare-lore`."""
    return re.sub(r"[\s_]+", "-", plain(text).casefold())


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text)


@lru_cache(maxsize=4096)
def title(name: str) -> str:
    """An id as a heading: `warfare-lore` is `Warfare Lore`."""
    return " ".join(word.capitalize() for word in name.split("-"))


def quoted(value: object) -> str:
    """What a user wrote, short enough for a message."""
    text = printable(str(value)).replace("\n", " ")
    return f"'{text[:40]}...'" if len(text) > 43 else f"'{text}'"


def listed(words: Iterable[str], last: str = "and") -> str:
    *first, final = list(words) or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def counted(number: int, noun: str, plural: str = "") -> str:
    if number == 1:
        return f"1 {noun}"
    return f"{number} {plural or noun + ('es' if noun.endswith('s') else 's')}"


def suggest(word: str, names: Iterable[str]) -> str:
    """A sentence that points from a wrong word to the right ones."""
    choices = list(names)
    if close := difflib.get_close_matches(word[:80], choices, n=1, cutoff=0.65):
        return f"Did you mean '{close[0]}'?"
    if not choices:
        return "There are none to choose from."
    return f"Choose from: {', '.join(choices[:30])}{', ...' if len(choices) > 30 else '.'}"


def whole_number(text: str) -> int | None:
    """`+7`, `- 2` and `21.0` as numbers; None for anything else."""
    match = re.fullmatch(r"([+-]?)\s*([0-9]{1,12})(?:\.0{1,2})?", plain(text))
    return int(match[1] + match[2]) if match else None


def percent(chance: float) -> str:
    """Never 0% or 100% for what is only close to them."""
    if 1e-9 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 - 1e-9 else f"{abs(chance):.1%}"


def slug(name: str) -> str:
    """A name as an id that can be typed in a command."""
    return "-".join(re.findall(r"[^\W_]+", fold(name).replace("'", "").replace("’", "")))[:60]


def in_words(value: object) -> str:
    """Plain data for someone who does not read YAML."""
    if isinstance(value, dict):
        parts = (f"{str(key).replace('_', ' ')} {_bracketed(item)}" for key, item in value.items())
        return ", ".join(parts) or "none"
    if isinstance(value, list | tuple):
        return "; ".join(map(in_words, value)) or "none"
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _bracketed(value: object) -> str:
    return f"({in_words(value)})" if isinstance(value, dict) and value else in_words(value)


def progress_in_words(doing: str, done: int, total: int | None) -> str:
    return f"{doing}: {done / total:.0%}" if total else f"{doing}: {done:,} so far"
