"""The parts of a stat block: access points, what is on them, and rewards."""

import difflib
import re
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from hotsim.core.fields import (
    DC,
    Also,
    Count,
    DiceText,
    DistinctKeys,
    Folded,
    Id,
    MisfitError,
    Model,
    Name,
    OneOrMore,
    Positive,
    Text,
    Thing,
)
from hotsim.core.text import fold
from hotsim.rulesets.sf2e.tables import (
    SKILLS,
    ComputerType,
    Rank,
)

EFFECTS = ("lockout", "wipe", "alarm", "damage")
USUAL = "usual"

Number = Literal["dcs", "successes", "failures"]


def _not_a_typo(word: str, words: tuple[str, ...], what: str) -> str:
    """Other words are allowed, so a slip of the finger would change the odds in silence."""
    if word not in words and (close := difflib.get_close_matches(word, words, 1, 0.8)):
        raise ValueError(f"There is no {what} '{word}'. Did you mean '{close[0]}'?")
    return word


def _skill(name: str) -> str:
    return name if "lore" in name else _not_a_typo(name, SKILLS, "skill")


def _effect(text: str) -> str:
    word = fold(text).rstrip(".")
    return word if _not_a_typo(word, EFFECTS, "effect") in EFFECTS else text


def _effects(value: object) -> object:
    if not isinstance(value, str):
        return value
    words = re.split(r"\s*(?:,\s*and\b|,|\band\b|\+)\s*", value.strip())
    return words if all(fold(word) in EFFECTS for word in words) else [value]


Skill = Annotated[Id, AfterValidator(_skill)]
Save = Annotated[Literal["fortitude", "reflex", "will"], Folded]
Shown = Annotated[
    tuple[Annotated[Number, Folded], ...],
    OneOrMore,
    Field(description="Numbers that players are shown."),
]


class Check(Model):
    dc: DC
    rank: Annotated[Rank, Folded] = Field("untrained", description="The lowest rank that may try.")

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        return {"dc": value}


Checks = Annotated[
    dict[Skill, Annotated[Check, Also("integer")]], Field(max_length=30), DistinctKeys
]


class Vulnerability(Thing):
    checks: Checks = Field(min_length=1, description="Skills that exploit it, with their DCs.")
    lowers: Count = Field(description="How much it takes off the access point's Hack DCs.")
    hidden: bool = Field(False, description="Unknown to players until the GM reveals it.")
    show: Shown = ()


class Countermeasure(Thing):
    failures: Positive = Field(description="Triggers at this many failures.")
    notice: Checks = Field({}, description="Skills that notice it, with their DCs.")
    disable: Checks = Field({}, description="Skills that disable it, with their DCs.")
    effect: Annotated[
        tuple[Annotated[Text, AfterValidator(_effect)], ...],
        BeforeValidator(_effects),
        Also("string"),
    ] = Field((), description="lockout, wipe, alarm, damage, or your own words. May be a list.")
    damage: DiceText | None = Field(None, description="Dice, like 2d6+4 electricity.")
    save: Annotated[dict[Save, DC], Field(max_length=1)] = Field(
        {}, description="A basic save against the damage, with its DC."
    )
    target: Annotated[Literal["hacker", "party"], Folded] = Field(
        "hacker", description="Who takes the damage."
    )
    persistent: bool = Field(False, description="Triggers again at the end of each later round.")
    noticed: bool = Field(False, description="Known to the players from the start.")
    show: Shown = ()

    @model_validator(mode="after")
    def _damage_has_dice(self) -> Self:
        if self.damage is None and ("damage" in self.effect or self.save):
            raise MisfitError(("effect",), "Damage needs its dice. Add them, like damage: 2d6+4.")
        return self

    @cached_property
    def kinds(self) -> tuple[str, ...]:
        """The effects that the rules apply."""
        effects = (*self.effect, "damage") if self.damage else self.effect
        return tuple(kind for kind in EFFECTS if kind in effects)

    @cached_property
    def fatal(self) -> bool:
        """Whether it can keep the party out, and not only spoil a clean success."""
        return "lockout" in self.kinds or "wipe" in self.kinds

    @cached_property
    def gm_text(self) -> str:
        return " ".join(effect for effect in self.effect if effect not in EFFECTS)


class AccessPoint(Thing):
    access: Annotated[Literal["physical", "remote"], Folded] = "physical"
    type: Annotated[ComputerType, Folded] | None = Field(
        None, description="On a hybrid computer, the side of it that this reaches."
    )
    successes: Positive = Field(description="Successes needed to Hack it.")
    hack: Annotated[
        Checks,
        BeforeValidator(lambda v: {USUAL: v} if isinstance(v, int | str) else v),
        Field(min_length=1),
        Also("integer"),
    ] = Field(description="Skills and DCs, or one DC for the type's usual skills.")
    vulnerabilities: tuple[Vulnerability, ...] = Field((), max_length=50)
    countermeasures: tuple[Countermeasure, ...] = Field((), max_length=50)
    hidden: bool = Field(False, description="Unknown to players until the GM reveals it.")
    show: Shown = ()

    def hack_checks(self, usual_skills: tuple[str, ...]) -> dict[str, Check]:
        own = {skill: check for skill, check in self.hack.items() if skill != USUAL}
        return dict.fromkeys(usual_skills, self.hack[USUAL]) | own if USUAL in self.hack else own


Part = AccessPoint | Vulnerability | Countermeasure


class Reward(Thing):
    value: Name = Field("", description="What it would sell for.")
    buyer: Name = Field("", description="Who would want it.")
    hint: Text = Field("", description="Told with the reward, to suggest that it is worth money.")
    recall: Checks = Field({}, description="Recall Knowledge checks that give value and buyer.")
    buyer_on_file: bool = Field(False, description="The value and buyer come with it, no check.")
    critical: bool = Field(False, description="Found only with the critical result.")
