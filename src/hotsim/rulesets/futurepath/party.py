"""The people in a scene file: the hackers, and the administrator who faces them."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from hotsim.core import scene
from hotsim.core.fields import (
    DC,
    Also,
    AsNumber,
    DiceText,
    Folded,
    Id,
    MisfitError,
    Model,
    Modifier,
    Name,
    OneOrMore,
    Text,
)
from hotsim.core.notation import notation
from hotsim.rulesets.futurepath.tables import Security
from hotsim.rulesets.futurepath.viruses import Virus

Ranks = Annotated[int, Field(ge=0, le=20), AsNumber]
Stack = Annotated[int, Field(ge=0, le=3), AsNumber]
Hours = Annotated[int, Field(ge=0, le=1_000_000), AsNumber]
Days = Annotated[int, Field(ge=7, le=3650), AsNumber]
Level = Annotated[Security, Folded]


class Skilled(Model):
    """Anyone who rolls Computer Use."""

    ranks: Ranks = Field(0, description="Ranks in Computer Use.")
    modifier: Modifier = Field(0, description="Intelligence and anything else, but not Gearhead.")
    gearhead: bool = Field(False, description="The feat, which adds 2.")
    advantage: Stack = Field(0, description="Advantages on every Computer Use check.")
    disadvantage: Stack = Field(0, description="Disadvantages on every Computer Use check.")
    advantage_die: DiceText = Field("d4", description="Added for each, or subtracted.")

    @model_validator(mode="after")
    def _one_advantage_die(self) -> Self:
        dice = notation(self.advantage_die)
        if not (len(dice.terms) == dice.lowest == 1 and dice.highest <= 20) or (
            str(dice) != f"d{dice.highest}"
        ):
            raise MisfitError(("advantage_die",), "Give one die, no larger than a d20, like d6.")
        return self


class Backdoor(Model):
    """A way back into a system, left on an earlier visit."""

    system: Name = Field(description="The scene's 'system', or else its name.")
    virus: Name = Field("Backdoor", description="The name of the virus that holds it open.")
    dc: DC = Field(10, description="To find it, and to remove it.")


class Ban(Model):
    """The mark of having been denied access."""

    system: Name = Field(description="The scene's 'system', or else its name.")
    admin: Name = Field("", description="Who denied it. The disadvantage holds only against them.")
    hours_ago: Hours = Field(0, description="As of the party's last scene.")
    days: Days = Field(7, description="How long the disadvantage lasts.")
    relocated: bool = Field(False, description="Has moved since, so need not wait 24 hours.")


class Character(Skilled, scene.Character):
    wisdom: Modifier = Field(0, description="The modifier, against a false reading of a cipher.")
    reflex: Modifier = Field(0, description="The save, against an overloaded junction.")
    fighting: bool = Field(False, description="Is in combat, so cannot work on a cipher.")
    security: Level = Field("minimum", description="Of their own computer, if it is hacked back.")
    viruses: Annotated[
        tuple[Annotated[Virus, Also("string")], ...],
        Field(max_length=30),
        OneOrMore,
        Also("string"),
    ] = Field((), description="Their repertoire: the examples by name, or from the workshop.")
    backdoors: tuple[Backdoor, ...] = Field((), max_length=200)
    bans: tuple[Ban, ...] = Field((), max_length=200)


class Admin(Skilled):
    name: Name = Field("", description="Players learn this when the administrator strikes.")
    player: Id | None = Field(
        None, description="A member of the party who defends the system, with their own sheet."
    )
    ban_days: Days = Field(7, description="How long a denied hacker has disadvantage.")
    notes: Text = Field("", description="For the GM only.")

    @model_validator(mode="after")
    def _one_sheet(self) -> Self:
        for key, field in Skilled.model_fields.items():
            if self.player and getattr(self, key) != field.default:
                raise MisfitError(
                    (key,), f"A player rolls from their own sheet. Put '{key}' there."
                )
        if not self.player and "ranks" not in self.model_fields_set:
            raise MisfitError((), "Give the administrator's 'ranks', or a 'player' from the party.")
        return self
