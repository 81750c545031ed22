"""Events as lines of text, for one seat."""

from collections.abc import Iterable
from typing import NamedTuple

from hotsim.core.events import GM, Event, Phrase, Tone
from hotsim.core.ruleset import Rules

# Any ruleset may tell `text` and `against`.
PHRASES = {
    "text": Phrase("{text}"),
    "against": Phrase("against DC {dc}", inline=True),
    "roll": Phrase("{who} rolls {name}: {working}", "roll"),
    "typed-roll": Phrase("{who} rolls {name}: {working} (typed)", "roll"),
    "roll-note": Phrase("({note})", "bad", inline=True),
    "roll-wanted": Phrase("{who} rolls {name}: {dice}"),
    "go-on": Phrase("You have nothing to roll. Players wait anyway, so a wait tells them nothing."),
    "round": Phrase("{name} {round}", "heading"),
    "won": Phrase("The scene is won: {reason}.", "good"),
    "lost": Phrase("The scene is lost: {reason}.", "bad"),
    "really-won": Phrase("In truth the scene is won: {reason}.", "good"),
    "really-lost": Phrase("In truth the scene is lost: {reason}.", "bad"),
    "clean": Phrase("A clean success.", "good", inline=True),
    "ruling": Phrase("{text}", "ruling"),
    "bonus": Phrase("{who} has {amount:+} on their next check{reason}."),
    "whisper": Phrase("For {who} only: {text}"),
    "benched": Phrase("{who} sits out."),
    "unbenched": Phrase("{who} is back."),
    "ready": Phrase("{who} may act again."),
    "closed": Phrase("The GM closes the scene.", "heading"),
}


class Span(NamedTuple):
    """`secret` marks, for the GM, what no player was told."""

    text: str
    tone: Tone = "plain"
    secret: bool = False


class Line(NamedTuple):
    spans: tuple[Span, ...]
    ruling: bool = False
    undone: bool = False

    def __str__(self) -> str:
        return ("Ruling: " if self.ruling else "") + " ".join(span.text for span in self.spans)


def phrase_for(rules: Rules, kind: str) -> Phrase:
    return rules.phrases.get(kind) or PHRASES.get(kind) or Phrase("{unknown}")


def words(rules: Rules, event: Event) -> str:
    try:
        return phrase_for(rules, event.kind).template.format_map(event.data).strip()
    except (KeyError, ValueError):
        # A stored game can hold an event that today's rules word differently, or no longer tell.
        return f"{event.kind}: {', '.join(map(str, event.data.values()))}"


def lines(rules: Rules, events: Iterable[Event], seat: str) -> list[Line]:
    told: list[tuple[Span, ...]] = []
    for event in events:
        if event.reaches(seat):
            phrase = phrase_for(rules, event.kind)
            span = Span(words(rules, event), phrase.tone, seat == GM and event.audience == ())
            # Of rounds that pass with nothing to tell, only the last is shown.
            while event.kind == "round" and told and told[-1][0].tone == "heading":
                told.pop()
            told.append((*(told.pop() if phrase.inline and told else ()), span))
    return [Line(spans) for spans in told]
