"""A hacker's sheet."""

import difflib
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from hotsim.core import scene
from hotsim.core.fields import (
    Also,
    AsNumber,
    Count,
    DiceText,
    DistinctKeys,
    Folded,
    Id,
    MisfitError,
    Model,
    Modifier,
)
from hotsim.core.notation import Notation, notation
from hotsim.rulesets.sf1e.tables import SKILLS, SUBSKILLS, Spread


def _skill(name: str) -> str:
    """Other skills are allowed, so a slip of the finger would change the odds in silence."""
    if name in (*SUBSKILLS, "computers"):
        raise ValueError(
            f"'{name}' does not go in this list, which is for skills other than Computers."
        )
    if name in SKILLS or name.startswith("profession"):
        return name.replace("(", "").replace(")", "")
    if close := difflib.get_close_matches(name, SKILLS, 1, 0.8):
        raise ValueError(f"There is no skill '{name}'. Did you mean '{close[0]}'?")
    return name


Skill = Annotated[Id, AfterValidator(_skill)]
Ranks = Annotated[int, Field(ge=0, le=20), AsNumber]
Tier = Annotated[int, Field(ge=0, le=10), AsNumber]
Damage = Annotated[int, Field(ge=0, le=999), AsNumber]
Points = Annotated[int, AsNumber]


class Persona(Model):
    deceive: Points = Field(0, description="From -3 to +3.")
    hack: Points = Field(0, description="From -3 to +3.")
    process: Points = Field(0, description="From -3 to +3.")

    @cached_property
    def spread(self) -> Spread:
        return self.deceive, self.hack, self.process


class Computer(Model):
    tier: Tier = Field(description="The persona's modifiers may add up to this.")
    hp: Annotated[int, Field(ge=1, le=999), AsNumber] | None = Field(
        None, description="Its Hit Points: 5 + 2 × tier if left out."
    )
    damage: Damage = Field(0, description="Hit Points lost before this scene.")

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        return {"tier": value}

    @cached_property
    def most_hp(self) -> int:
        return self.hp or 5 + 2 * self.tier


class Character(scene.Character):
    role: Annotated[Literal["lead", "support"], Folded] = Field(
        "lead", description="A lead has a major and a minor action, a support only a minor."
    )
    lead: Id | None = Field(None, description="For a support hacker: whose persona they join.")
    computers: Modifier = Field(0, description="The total Computers modifier.")
    ranks: Ranks = Field(0, description="Ranks in Computers.")
    persona: Persona = Field(Persona(), description="Modifiers to the three subskills.")
    computer: Annotated[Computer, Also("integer")] | None = Field(
        None, description="Their own computer, if they hack with one."
    )
    skills: Annotated[dict[Skill, Modifier], Field(max_length=40), DistinctKeys] = Field(
        {}, description="Total modifiers of other skills, for aiding."
    )
    engineering_ranks: Ranks = Field(0, description="For repairs, if above the Computers ranks.")
    medicine_ranks: Ranks = Field(0, description="For repairs, if above the Computers ranks.")
    resolve_points: Count = 0
    damage: Damage = Field(0, description="Connection Points lost before this scene.")
    bonus_die: DiceText | None = Field(
        None, description="Added to Computers checks, like an envoy's expertise: d6."
    )
    roll_twice: bool = Field(False, description="Keeps the higher d20 on Computers checks.")
    faster_hacking: bool = Field(False, description="Extra major actions cost -3 each, not -5.")
    delay_countermeasures: bool = Field(
        False, description="Countermeasures' countdowns start 1 higher."
    )
    negate_countermeasures: bool = Field(
        False, description="+10 on their first check to resolve each countermeasure."
    )
    security: Count = Field(0, description="A bonus to resist harm to persona or computer.")

    @classmethod
    def prepare(cls, data: dict[str, Any]) -> dict[str, Any]:
        return data | {"role": "support"} if "lead" in data and "role" not in data else data

    @model_validator(mode="after")
    def _legal_persona(self) -> Self:
        if fault := self.persona_fault(self.persona.spread):
            raise MisfitError(("persona",), fault)
        return self

    # Analysis looks merged rolls up by the sheet, across scenes, and pydantic compares slowly.
    def __hash__(self) -> int:
        return hash(self._json)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Character) and self._json == other._json

    @cached_property
    def _json(self) -> str:
        return self.model_dump_json()

    def persona_fault(self, spread: Spread) -> str | None:
        for subskill, points in zip(SUBSKILLS, spread, strict=True):
            if abs(points) > 3:
                return (
                    f"A persona's modifiers are each from -3 to +3, and {subskill} is {points:+}. "
                    f"Change it to {3 if points > 0 else -3:+}."
                )
        if (over := sum(spread) - self.limit) > 0:
            own = f"tier {self.computer.tier} computer" if self.computer else "no computer"
            return (
                "A persona's modifiers add up to at most Computers ranks ÷ 3, or the tier of the "
                f"hacker's own computer. For {self.label} (ranks {self.ranks}, {own}) that is "
                f"{self.limit}, and these add up to {sum(spread)}. Lower them by {over} in all."
            )
        return None

    @cached_property
    def leads(self) -> bool:
        return self.role == "lead"

    @cached_property
    def limit(self) -> int:
        return max(self.ranks // 3, self.computer.tier if self.computer else 0)

    @cached_property
    def most_cp(self) -> int:
        return 12 + 2 * self.ranks

    @cached_property
    def repair_ranks(self) -> int:
        return max(self.ranks, self.engineering_ranks, self.medicine_ranks)

    @cached_property
    def push_penalty(self) -> int:
        return -3 if self.faster_hacking else -5

    @cached_property
    def dice(self) -> Notation:
        """What they roll for a Computers check."""
        d20 = "2d20kh1" if self.roll_twice else "d20"
        extra = str(notation(self.bonus_die)) if self.bonus_die else ""
        return notation(d20 + ("+" if extra[:1] not in ("", "-") else "") + extra)

    @cached_property
    def usual_bonus(self) -> int:
        """Computers, and what rolling twice and a bonus die are worth on average."""
        mean = sum(total * chance for total, chance in self.dice.distribution().items())
        return self.computers + round(mean - 10.5)
