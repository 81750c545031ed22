"""What goes on a sheet. A handout is drawn from the players' view, and never from the scene."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hotsim.core.prep import Block
from hotsim.core.ruleset import Rules
from hotsim.core.views import Card, Meter
from hotsim.table.screen import Screen

AUDIENCES = ("gm", "players", "reference")


class Track(NamedTuple):
    """A row to tick off by hand."""

    name: str
    status: str
    meters: tuple[Meter, ...]
    settled: bool = False


class Section(NamedTuple):
    heading: str
    blocks: Sequence[Block] = ()
    tracks: Sequence[Track] = ()


class Sheet(NamedTuple):
    title: str
    subtitle: str
    paragraphs: Sequence[str]
    sections: Sequence[Section]
    secret: bool = False

    def quotes(self, paragraph: str) -> bool:
        """A stat block that can be pasted back has the description and the notes in it."""
        blocks = self.sections[0].blocks if self.secret else ()
        return any(paragraph in text for block in blocks[:1] for _, text in block.entries)


def gm_sheet(rules: Rules, screen: Screen, round: int) -> Sheet:
    view, limit = screen.view, rules.scene.rounds
    clock = Meter(f"{rules.round_name.capitalize()}s played", round - 1, limit)
    tracks = [Track("Clock", "", (clock, *view.clocks))] + [
        Track(card.name, card.status, card.meters, card.tone in ("good", "bad"))
        for card in (*view.nodes, *view.cards, *view.party)
        if card.meters or card in view.nodes
    ]
    sections = (
        Section("Stat block", rules.prep().stat_blocks(rules.scene) or _blocks(view.nodes)),
        Section("Keeping count", tracks=tracks),
        Section("The party", _blocks(card._replace(meters=()) for card in view.party)),
    )
    about = f"GM sheet. {rules.title}. {screen.clock}."
    return Sheet(screen.title, about, _some(screen.description, screen.notes), sections, True)


def handout(rules: Rules, screen: Screen) -> Sheet:
    view = screen.view
    sections = [
        Section("What you know", _blocks((*view.nodes, *view.cards))),
        Section("The party", _blocks(view.party)),
        *reference(rules).sections,
    ]
    about = f"{rules.title}. {screen.clock}."
    return Sheet(screen.title, about, _some(screen.description, view.summary), sections)


def reference(rules: Rules) -> Sheet:
    """The same for every scene of a ruleset, so it can hold no secret."""
    actions = tuple((verb.name.replace("-", " ").capitalize(), verb.help) for verb in rules.verbs)
    sections = [Section("What you can do", [Block("", "", (each,)) for each in actions])]
    return Sheet("Hacking actions", rules.title, (), sections)


def _blocks(cards: Iterable[Card]) -> list[Block]:
    return [
        Block(
            card.name,
            ", ".join(_some(card.kind if card.kind != card.name.lower() else "", card.status)),
            (
                *(("", text) for text in _some(card.text, *(fact.text for fact in card.facts))),
                *((meter.label, meter.reading) for meter in card.meters),
            ),
        )
        for card in cards
    ]


def _some(*texts: str) -> list[str]:
    return [text for text in texts if text]
