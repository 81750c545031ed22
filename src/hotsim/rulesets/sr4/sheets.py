"""The people in a scene: the party, and whoever is on the other side."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from hotsim.core import scene
from hotsim.core.dice import Parts
from hotsim.core.events import EVERYONE, GM, GM_ONLY
from hotsim.core.fields import Also, AsNumber, Count, DistinctKeys, Folded, Id, Ids, MisfitError
from hotsim.core.pool import Pool
from hotsim.core.text import fold, quoted, suggest, title, whole_number
from hotsim.rulesets.sr4.rolls import POOL, Roll, roll_of
from hotsim.rulesets.sr4.tables import (
    ATTRIBUTE,
    COMBAT,
    OTHER_NAMES,
    PASSES,
    PRESETS,
    SKILLS,
    WARFARE,
    boxes,
)

HIGHEST_SYSTEM = 12


def preset_name(text: str) -> str:
    """`Military Commlink` and `military` are `military-comlink`."""
    word = fold(text).replace("commlink", "comlink")
    return next((w for w in (f"{word}-comlink", f"{word}-network") if w in PRESETS), word)


def _rating(value: object) -> object:
    if not isinstance(value, str) or whole_number(value) is not None:
        return value
    rated = {name: preset.lowest for name, preset in PRESETS.items() if preset.lowest}
    if (name := preset_name(value)) not in rated:
        raise ValueError(
            f"{quoted(value)} is neither a System rating nor equipment. {suggest(name, rated)}"
        )
    return rated[name]


def _skill(name: str) -> str:
    if (skill := OTHER_NAMES.get(name, name)) not in SKILLS:
        raise ValueError(f"These rules use no skill called {quoted(name)}. {suggest(name, SKILLS)}")
    return skill


def _each_once(skills: object) -> object:
    """Two names for one skill would otherwise overwrite each other."""
    seen = set()
    for key in skills if isinstance(skills, Mapping) else ():
        if (skill := OTHER_NAMES.get(fold(str(key)), fold(str(key)))) in seen:
            raise MisfitError((key,), f"{title(skill)} is given twice. Keep one of them.")
        seen.add(skill)
    return skills


Skill = Annotated[Id, AfterValidator(_skill)]
System = Annotated[
    int, Field(ge=1, le=HIGHEST_SYSTEM), AsNumber, BeforeValidator(_rating), Also("string")
]
Attribute = Annotated[int, Field(ge=1, le=15), AsNumber]
Rating = Annotated[int, Field(ge=0, le=12), AsNumber]
Edge = Annotated[int, Field(ge=0, le=8), AsNumber]
Boxes = Annotated[int, Field(ge=0, le=16), AsNumber]


class Person(scene.Character):
    in_party: ClassVar[bool] = False

    logic: Attribute
    willpower: Attribute = 3
    body: Attribute = 3
    reaction: Attribute = 3
    edge: Edge = Field(0, description="The attribute: points to spend, and the dice that one adds.")
    comlink: System = Field(1, description="Its System, or basic, good, hacker or military.")
    passes: Annotated[int, Field(ge=1, le=PASSES), AsNumber] = Field(
        2, description="Initiative passes: actions in a round."
    )
    skills: Annotated[dict[Skill, Rating], BeforeValidator(_each_once)] = Field(
        {}, description=f"Ratings, without the attribute: {', '.join(SKILLS)}."
    )
    physical: Boxes = Field(0, description="Boxes already filled.")
    stun: Boxes = Field(0, description="Boxes already filled.")
    edge_spent: Edge = Field(0, description="Points already spent.")
    item: bool = Field(
        False, description="A machine that hacks. It takes crash damage, on a track of its System."
    )

    def roll(self, name: str, parts: Parts, throw: Pool = POOL) -> Roll:
        """The party rolls in the open, and everyone else behind the screen."""
        if self.in_party:
            return roll_of(name, self.id, parts, EVERYONE, throw)
        return roll_of(name, self.label, parts, GM_ONLY, throw)

    @cached_property
    def player(self) -> str:
        """The seat that makes their choices."""
        return self.id if self.in_party else GM

    @cached_property
    def pools(self) -> dict[str, Roll]:
        """Attribute and skill, for each skill that can be rolled at all."""
        pools = {}
        for skill, attribute in ATTRIBUTE.items():
            if (rating := self.skills.get(skill, 0)) or skill != WARFARE:
                trained = (title(skill), rating) if rating else ("unskilled", -1)
                parts = (title(attribute), getattr(self, attribute)), trained
                pools[skill] = self.roll(title(skill), parts)
        return pools

    @cached_property
    def dice(self) -> dict[str, int]:
        return {skill: roll.dice for skill, roll in self.pools.items()}

    @cached_property
    def perception(self) -> Roll:
        """Secret for the party too: being asked to roll would say that someone is there."""
        return roll_of("perception", self.pools[COMBAT].who, self.pools[COMBAT].parts)

    @cached_property
    def defences(self) -> tuple[Roll, Roll]:
        """An item has no Willpower, so it resists with its System, as ICE does."""
        evade = (("System", self.comlink),)
        resist = evade if self.item else (("Willpower", self.willpower),)
        return self.roll("evasion", evade), self.roll("resistance", resist)

    @cached_property
    def physical_boxes(self) -> int:
        return self.comlink if self.item else boxes(self.body)

    @cached_property
    def stun_boxes(self) -> int:
        return boxes(self.willpower)

    @cached_property
    def empty_boxes(self) -> tuple[int, int]:
        """Physical and stun, as the scene starts."""
        return self.physical_boxes - self.physical, self.stun_boxes - self.stun


class Hacker(Person):
    start: Id | None = Field(
        None, description="A node that they have reached in the flesh: an entry for them alone."
    )
    bans: Annotated[dict[Id, Count], Field(max_length=200), DistinctKeys] = Field(
        {}, description="Failed tries at legwork, by target. Each costs 2 dice there."
    )


class Character(Hacker):
    in_party = True

    gear: Ids = Field((), description="In a defence, the nodes that they keep half an eye on.")
    watching: bool = Field(
        False, description="In a defence, watches all the gear. By default, the best at it does."
    )


class Defender(Person):
    at: Id | None = Field(None, description="The node that they watch the network from.")
    when_aware: Annotated[Literal["attack", "wireless-off", "hold"], Folded] = Field(
        "attack", description="What the odds assume they do about a hacker. The GM is asked."
    )
    known: bool = Field(False, description="The players know of them from the start.")
