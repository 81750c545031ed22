"""The parts that every screen is drawn from. A view holds only what its seat may know."""

from collections.abc import Sequence
from typing import NamedTuple

from hotsim.core.events import Tone


class Fact(NamedTuple):
    """A short line on a card. `secret` marks, on the GM's view, what players do not see."""

    text: str
    secret: bool = False


class Meter(NamedTuple):
    """A count, out of `limit` if the seat knows one. As a clock, it belongs to the whole scene."""

    label: str
    value: int
    limit: int | None = None
    tone: Tone = "plain"
    secret: bool = False
    falls: bool = False  # it runs down as play goes on

    @property
    def reading(self) -> str:
        return str(self.value) if self.limit is None else f"{self.value}/{self.limit}"


class Card(NamedTuple):
    """A node of the system, a character, or anything else that has a name and a state.

    `status` says in a word or two what `tone` says in colour.
    """

    id: str
    name: str
    kind: str = ""
    status: str = ""
    tone: Tone = "plain"
    text: str = ""
    meters: tuple[Meter, ...] = ()
    facts: tuple[Fact, ...] = ()
    secret: bool = False


class Link(NamedTuple):
    """Two nodes by id, leading inward. Maps start from the nodes that nothing links to."""

    outer: str
    inner: str


class View(NamedTuple):
    """`party` has a card for each character, and `cards` the rest: opponents, rewards, notes."""

    summary: str = ""
    clocks: tuple[Meter, ...] = ()
    nodes: tuple[Card, ...] = ()
    links: tuple[Link, ...] = ()
    party: tuple[Card, ...] = ()
    cards: tuple[Card, ...] = ()


def status_of(*cases: tuple[bool, str, Tone]) -> tuple[str, Tone]:
    """A card's status and tone: those of the first case that holds."""
    return next(((status, tone) for holds, status, tone in cases if holds), ("", "plain"))


def spanning(
    nodes: Sequence[Card], links: Sequence[Link]
) -> tuple[dict[str, list[str]], list[str]]:
    """The map as trees, each node by its shortest way in: every node's children, and the roots."""
    inner: dict[str, list[str]] = {card.id: [] for card in nodes}
    for link in links:
        inner[link.outer].append(link.inner)
    linked = {link.inner for link in links}
    children: dict[str, list[str]] = {}
    roots: list[str] = []
    # Nodes that only lead to each other in a ring have no natural root, so the first is taken.
    for starts in ([id for id in inner if id not in linked], *([id] for id in inner)):
        queue = [id for id in starts if id not in children]
        roots += queue
        children |= {id: [] for id in queue}
        for outer in queue:
            for id in inner[outer]:
                if id not in children:
                    children[id] = []
                    children[outer].append(id)
                    queue.append(id)
    return children, roots
