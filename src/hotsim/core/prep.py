"""What a ruleset offers before play: templates, a generator, numbers to tune, and readers."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar
from xml.etree.ElementTree import Element

from hotsim.core.errors import HotsimError, Path
from hotsim.core.fiction import Fiction
from hotsim.core.scene import Character, Scene

SceneT = TypeVar("SceneT", bound=Scene[Any])
CharacterT = TypeVar("CharacterT", bound=Character)

Data = dict[str, Any]
Length = Literal["short", "medium", "long"]


class Knob(NamedTuple):
    """Something that `tune` may change, one step at a time.

    `path` leads into `Scene.written()`, where the last keys need not exist yet. `steps` runs from
    easiest for the party to hardest, and includes `value`.
    """

    path: Path
    name: str
    value: Any
    steps: Sequence[Any]


class Draft(NamedTuple):
    """A generated scene less its party, and the `start` of any character who needs a new one."""

    scene: Data
    starts: Mapping[str, str | None] = {}


class Block(NamedTuple):
    """A stat block: a heading, what stands opposite it, and entries of (label, text)."""

    heading: str
    tag: str
    entries: tuple[tuple[str, str], ...]


class Incoming(NamedTuple):
    """A file or a paste. `data` is set if it is JSON or YAML, and `xml` if it is XML."""

    text: str
    data: Any = None
    xml: Element | None = None


class Imported(NamedTuple):
    """A scene, which may have no party yet, or a `party:` alone. `data` has the `ruleset` key.

    `doubts` are guesses and gaps, as sentences. `understood` pairs pieces of pasted text with what
    they were taken for, and `skipped` has the pieces that were taken for nothing.
    """

    kind: Literal["scene", "party"]
    data: Data
    doubts: Sequence[str] = ()
    understood: Sequence[tuple[str, str]] = ()
    skipped: Sequence[str] = ()


class Prep(Generic[SceneT, CharacterT]):
    """A ruleset can do without any of this."""

    # A character who can play `new_scene` alone, and the small scene that an editor starts from.
    new_character: ClassVar[Data] = {"id": "new"}
    new_scene: ClassVar[Data] = {}
    # For the key of any list in a scene or a party, ready-made items by name. Each has an id.
    templates: ClassVar[Mapping[str, Mapping[str, Data]]] = {}

    def generate(
        self, party: Sequence[CharacterT], fiction: Fiction, length: Length, random: Random
    ) -> Draft:
        """A scene that suits this party and draws no advice. Tuning then brings it to a target."""
        raise HotsimError("These rules have no generator.")

    def knobs(self, scene: SceneT) -> Iterable[Knob]:
        """Never the party, the goal or a rule option."""
        return ()

    def stat_blocks(self, scene: SceneT) -> Sequence[Block]:
        """The whole scene but its party, for the GM, as the book would print it."""
        return ()

    def guidance(self, scene: SceneT) -> Mapping[str, str]:
        """The book's figures for this scene, by the key that an editor shows them beside."""
        return {}

    def read(self, incoming: Incoming) -> Sequence[Imported]:
        """Nothing, unless it is in a form that this ruleset knows. Then a fault is an error."""
        return ()
