"""Viruses: what they can do, the eleven examples, and the rules for making one."""

from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from hotsim.core.fields import Also, AsNumber, Folded, Id, MisfitError, Model, Name, OneOrMore, Text
from hotsim.core.text import counted, fold, quoted, suggest, title

EffectName = Literal[
    "fill-disk",
    "distract",
    "send-data",
    "reboot",
    "record",
    "edit-data",
    "wreck",
    "seize",
    "allows-find",
    "allows-manipulate",
    "allows-overload",
    "backdoor",
    "burn-out",
    "random",
    "story",
]
ExampleName = Literal[
    "backdoor",
    "file-mine",
    "spam-o-tron",
    "backdoor-worm",
    "file-worm",
    "trojan",
    "try-delete",
    "backdoor-boot-sector",
    "overloader-9000",
    "defective",
    "mind-funk",
]
RanksRule = Literal["list", "table"]
RanksOption = Annotated[
    RanksRule,
    Folded,
    Field(description="Crafting needs ranks 2, 4 and 6 (list), or 2, 3 and 4 (table)."),
]


class Effect(NamedTuple):
    """The last three name actions: one it does itself, those it helps, those it opens up."""

    threat: int
    text: str
    does: str = ""
    helps: tuple[str, ...] = ()
    allows: tuple[str, ...] = ()


_FIRST = ("find", "crash")
_SECOND = (*_FIRST, "manipulate", "disable", "enable", "control")
_THIRD = (*_SECOND, "overload", "infect")
EFFECTS: dict[str, Effect] = {
    "fill-disk": Effect(1, "Chokes the disk with junk: advantage to crash", helps=("crash",)),
    "distract": Effect(1, "Floods users with pop-ups: the administrator has disadvantage"),
    "send-data": Effect(1, "Sends out stored data: a success at finding a file", does="find"),
    "reboot": Effect(2, "Knocks a device offline: a success at disabling one", does="disable"),
    "record": Effect(2, "Logs keystrokes and passwords: advantage to enter", helps=("enter",)),
    "edit-data": Effect(2, "Edits or deletes data: a success at manipulating", does="manipulate"),
    "wreck": Effect(3, "Ruins the software: the system is down until repaired", does="crash"),
    "seize": Effect(3, "Takes over the core: advantage on hacking actions", helps=_THIRD),
    "allows-find": Effect(1, "Allows find and crash from outside", allows=_FIRST),
    "allows-manipulate": Effect(
        2, "Allows all but overload and infect from outside", allows=_SECOND
    ),
    "allows-overload": Effect(3, "Allows every hacking action from outside", allows=_THIRD),
    "backdoor": Effect(1, "Leaves a way back in: the entry DC is 5"),
    "burn-out": Effect(
        3, "Strains machinery: a success at overloading a junction", does="overload"
    ),
    "random": Effect(3, "Has one of the eight listed effects, picked by a d8"),
    "story": Effect(1, "Does what the story needs, and nothing to the hack"),
}
# The faces of Mind Funk's d8.
LISTED = tuple(EFFECTS)[:8]


class Example(NamedTuple):
    """A `dormant` virus waits for someone to open its file, and its maker picks its effect."""

    name: str
    threat: int
    dc: int
    effect: EffectName
    dormant: bool = False


EXAMPLES: dict[str, Example] = {
    "backdoor": Example("Backdoor", 1, 10, "backdoor"),
    "file-mine": Example("File Mine", 1, 10, "fill-disk", dormant=True),
    "spam-o-tron": Example("Spam-o-tron", 1, 15, "distract"),
    "backdoor-worm": Example("Backdoor Worm", 2, 15, "backdoor"),
    "file-worm": Example("File Worm", 2, 15, "edit-data", dormant=True),
    "trojan": Example("Trojan", 2, 20, "record"),
    "try-delete": Example("Try.Delete", 2, 20, "edit-data"),
    "backdoor-boot-sector": Example("Backdoor Boot Sector", 3, 25, "backdoor"),
    "overloader-9000": Example("OverLoader 9000", 3, 20, "wreck"),
    "defective": Example("d3f3C7\\/3", 3, 20, "burn-out"),
    "mind-funk": Example("Mind Funk", 3, 25, "random"),
}
_BY_NAME = {fold(example.name): id for id, example in EXAMPLES.items()}

# Each by threat level. A virus of one's own is as easy to find as the plainest example.
RANKS_NEEDED = {"list": {1: 2, 2: 4, 3: 6}, "table": {1: 2, 2: 3, 3: 4}}
BASE_DC = {1: 10, 2: 15, 3: 20}
BASE_PRICE = {2: 100, 3: 10_000}

Points = Annotated[int, Field(ge=0, le=18), AsNumber]
OneEffect = Annotated[EffectName, Folded]


class Design(Model):
    """One of the examples or a virus of one's own, and how its customization points are spent."""

    name: Name = Field("", description="What its maker calls it.")
    base: Annotated[ExampleName, Folded] | None = Field(
        None, description="One of the eleven examples. Leave it out for a virus of your own."
    )
    effect: OneEffect | None = Field(
        None, description="What a virus of your own does, or a File Mine or File Worm once opened."
    )
    threat: Annotated[int, Field(ge=1, le=3), AsNumber] | None = Field(
        None,
        description="The threat level of a virus of your own. The least that fits, if left out.",
    )
    stealth: Points = Field(
        0, description="Points that each add 5 to the DC to find and remove it."
    )
    potency: Points = Field(0, description="Points that each add a success or an advantage to it.")
    contagion: Annotated[int, Field(ge=0, le=3), AsNumber] = Field(
        0, description="Points that each give one advantage to infect with it."
    )
    extras: Annotated[
        tuple[OneEffect, ...], Field(max_length=len(EFFECTS) - 1), OneOrMore, Also("string")
    ] = Field((), description="More effects, at a point each.")

    @classmethod
    def prepare(cls, data: dict[str, Any]) -> dict[str, Any]:
        if isinstance(base := data.get("base"), str):
            return data | {"base": _BY_NAME.get(fold(base), base)}
        return data

    @model_validator(mode="after")
    def _fits_its_threat_level(self) -> Self:
        example = self.example
        if not (example or self.effect):
            raise MisfitError((), "Give a 'base' to start from an example, or an 'effect'.")
        if example and self.threat not in (None, example.threat):
            raise MisfitError(
                ("threat",), f"{example.name} is threat level {example.threat}. Leave this out."
            )
        if example and not example.dormant and self.effect not in (None, example.effect):
            raise MisfitError(("effect",), f"{example.name} has its own. Put more under 'extras'.")
        for place, effect in enumerate(self.effects):
            path = ("extras" if place else "effect",)
            if effect in self.effects[:place]:
                raise MisfitError(path, f"It already has '{effect}'. Spend the point on potency.")
            if EFFECTS[effect].threat > self.level:
                raise MisfitError(
                    path,
                    f"'{effect}' is a threat level {EFFECTS[effect].threat} effect, and this virus "
                    f"is level {self.level}. A virus has only effects of its level or lower.",
                )
        return self

    @property
    def example(self) -> Example | None:
        return EXAMPLES[self.base] if self.base else None

    @cached_property
    def effects(self) -> tuple[str, ...]:
        return (self.effect or EXAMPLES[self.base or ""].effect, *self.extras)

    @property
    def level(self) -> int:
        if self.example:
            return self.example.threat
        return self.threat or max(EFFECTS[effect].threat for effect in self.effects)

    @property
    def dormant(self) -> bool:
        return bool(self.example and self.example.dormant)

    @property
    def dc(self) -> int:
        return (self.example.dc if self.example else BASE_DC[self.level]) + 5 * self.stealth

    @property
    def points(self) -> int:
        return self.stealth + self.potency + self.contagion + len(self.extras)

    @property
    def price(self) -> str:
        if self.level in BASE_PRICE:
            return f"${BASE_PRICE[self.level] * (2 + self.points) // 2:,}"
        return "a few credits" + (f", plus {50 * self.points}%" if self.points else "")

    def beyond(self, ranks: int, rule: RanksRule) -> str | None:
        """Why a maker with these ranks cannot craft it."""
        needed = RANKS_NEEDED[rule][self.level]
        if ranks < needed:
            return (
                f"A threat level {self.level} virus needs {needed} ranks in Computer Use to craft, "
                f"and its maker has {ranks}. Make a lesser one, or buy it."
            )
        if self.points > ranks - needed:
            return (
                f"This spends {counted(self.points, 'customization point')}, and its maker has "
                f"{ranks - needed}: one for each rank above the {needed} that threat level "
                f"{self.level} needs. Spend {self.points - ranks + needed} fewer."
            )
        return None


class Virus(Design):
    """A virus in a repertoire. Two characters who list the same id share one virus."""

    id: Id = Field(description="The word that commands use for it.")
    description: Text = ""
    crafted: bool = Field(
        False, description="This character made it, so their ranks must allow it."
    )

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        if (id := _BY_NAME.get(fold(value), fold(value))) not in EXAMPLES:
            raise ValueError(f"No example virus is called {quoted(value)}. {suggest(id, EXAMPLES)}")
        return {"id": id, "base": id}

    @classmethod
    def prepare(cls, data: dict[str, Any]) -> dict[str, Any]:
        data, id = super().prepare(data), fold(str(data.get("id")))
        if id in EXAMPLES and not data.keys() & {"base", "effect"}:
            return data | {"base": id}
        return data if "id" in data or "base" not in data else {"id": data["base"]} | data

    @property
    def label(self) -> str:
        stock = self.example and self.id == self.base and self.example.name
        return self.name or stock or title(self.id)
