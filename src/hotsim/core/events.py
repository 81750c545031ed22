"""What happened, as data, and who may know it. Words are added when a seat reads the log."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

GM = "gm"
# The seat of a shared screen: it knows only what every player knows.
DISPLAY = ""

# The characters who are told, or None for everyone. The GM is always told.
Audience = tuple[str, ...] | None
EVERYONE: Audience = None
GM_ONLY: Audience = ()

Tone = Literal["plain", "heading", "action", "roll", "good", "bad", "ruling"]


class Event(NamedTuple):
    kind: str
    audience: Audience
    data: Mapping[str, str | int]

    def reaches(self, seat: str) -> bool:
        return seat == GM or self.audience is None or seat in self.audience


class Phrase(NamedTuple):
    """The words for a kind of event or question, as a `str.format` template.

    An `inline` phrase goes on the end of the line before it, as a degree follows its roll.
    """

    template: str
    tone: Tone = "plain"
    inline: bool = False
