"""The sheets of everyone who has an avatar: characters, ICE and defenders."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from hotsim.core import scene
from hotsim.core.fields import (
    Also,
    AsNumber,
    Count,
    DistinctKeys,
    Folded,
    Id,
    MisfitError,
    Model,
    Modifier,
    Name,
    OneOrMore,
    Positive,
    Skills,
    Thing,
)
from hotsim.core.text import counted, fold, title, whole_number
from hotsim.rulesets.vrnet import tables
from hotsim.rulesets.vrnet.tables import Ability, Enhancer, Interface, Persona, Program, Save

ONE_ENHANCER = "A deck takes only one enhancer. Keep one, like enhancer: int+4."


def _spelled(others: Mapping[str, str]) -> BeforeValidator:
    """Takes the other names that the rules use for the same thing."""
    return BeforeValidator(lambda v: others.get(fold(v), fold(v)) if isinstance(v, str) else v)


def _one_enhancer(value: object) -> object:
    items = value if isinstance(value, list) else [value]
    if isinstance(value, Mapping):
        items = [f"{ability}+{bonus}" for ability, bonus in value.items()]
    text = fold(" ".join(map(str, items)))
    found = re.findall(r"(int|wis|cha)\D*([0-9]+)", text)
    if len(found) > 1:
        raise ValueError(ONE_ENHANCER)
    return "+".join(found[0]) if found else text


def _after(prefix: str) -> BeforeValidator:
    """Takes `d8` or `PL 7` for the bare number."""
    return BeforeValidator(
        lambda v: (
            whole_number(fold(v).removeprefix(prefix).lstrip("-")) or v if isinstance(v, str) else v
        )
    )


Score = Annotated[int, Field(ge=1, le=60), AsNumber]
Points = Annotated[int, Field(ge=0, le=99_999), AsNumber]
Programs = Annotated[
    tuple[Annotated[Program, Folded], ...], Field(max_length=9), OneOrMore, Also("string")
]
Words = Annotated[tuple[Name, ...], Field(max_length=50), OneOrMore, Also("string")]
_INTERFACES = {
    "data-link": "hot-sim",
    "hotsim": "hot-sim",
    "hinet": "hot-sim",
    "coldsim": "cold-sim",
    "gloves": "glasses",
}


class Deck(Model):
    persona: Annotated[Persona, _spelled({"advance": "advanced"})] = Field(
        description="Its scores: light 15, 15, 12; advanced 18, 15, 15; expert 20, 18, 15."
    )
    order: Annotated[tuple[Annotated[Ability, Folded], ...], OneOrMore, Also("string")] = Field(
        tables.ABILITIES, description="Which abilities take those scores, highest first."
    )
    enhancer: Annotated[Enhancer, BeforeValidator(_one_enhancer)] | None = None

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        return {"persona": value}

    @classmethod
    def unknown_key(cls, key: str, keys: list[str]) -> str:
        return ONE_ENHANCER if key.startswith("enhancer") else super().unknown_key(key, keys)

    @model_validator(mode="after")
    def _each_ability_once(self) -> Self:
        if sorted(self.order) != sorted(tables.ABILITIES):
            raise MisfitError(("order",), "Name each ability once, like order: [wis, int, cha].")
        return self

    @property
    def scores(self) -> dict[str, int]:
        scores: dict[str, int] = dict(zip(self.order, tables.PERSONAS[self.persona], strict=True))
        if self.enhancer:
            ability, bonus = self.enhancer.split("+")
            scores[ability] += int(bonus)
        return scores


class Sheet(Thing):
    """What an avatar is worked out from."""

    level: Annotated[int, Field(ge=1, le=40), AsNumber] = Field(description="Or Hit Dice.")
    ranks: Annotated[int, Field(ge=0, le=50), AsNumber] = Field(description="In Computer Use.")
    computer_use: Modifier | None = Field(
        None, description="The total bonus. Ranks plus the Int modifier, if left out."
    )
    intelligence: Score = Field(10, alias="int")
    wisdom: Score = Field(10, alias="wis")
    charisma: Score = Field(10, alias="cha")
    hit_die: Annotated[Literal[6, 8, 10, 12], _after("d")] = Field(
        6, description="A Cybernaut's is 8, 10 or 12."
    )
    defense_bonus: Modifier = Field(0, description="The class bonus to Defense.")
    armour: Count = Field(0, description="Defense from armour software, which touch ignores.")
    deflection: Count = Field(0, description="Defense from deflection software.")
    initiative_bonus: Modifier = Field(0, description="From feats that apply to the avatar.")
    saves: Annotated[dict[Annotated[Save, Folded], Modifier], DistinctKeys] = Field(
        {}, description="Base saves, without any ability modifier."
    )
    speed: Annotated[int, Field(ge=0, le=1000), AsNumber] = Field(30, description="In feet.")
    programs: Annotated[dict[Annotated[Program, Folded], Positive], DistinctKeys] = Field(
        {}, description="Each program's level."
    )
    active: Programs | None = Field(
        None, description="The programs that start active. If left out, the first listed."
    )
    coded: Programs = Field((), description="Programs that the user wrote. The rest are bought.")
    software: Annotated[dict[Id, Count], Field(max_length=50), DistinctKeys] = Field(
        {}, description="Other software, with its memory cost, for the stat block."
    )
    qualities: Words = Field((), description="Special qualities, for the stat block.")
    allegiances: Words = ()
    languages: Words = ()

    @model_validator(mode="after")
    def _programs_fit(self) -> Self:
        for key in ("active", "coded"):
            for program in getattr(self, key) or ():
                if program not in self.programs:
                    fix = f"Give its level, like programs: {{{program}: 3}}."
                    raise MisfitError((key,), f"{title(program)} is not under 'programs'. {fix}")
        for program in self.coded:
            if self.programs[program] > self.ranks:
                raise MisfitError(
                    ("programs", program),
                    f"A user can code a program only up to their Computer Use ranks, {self.ranks}. "
                    "Lower its level, or take it out of 'coded' to count it as bought.",
                )
        if len(set(self.active or ())) > self.memory:
            raise MisfitError(
                ("active",),
                f"Too many active programs. {self.memory_rule} Take some out of 'active'.",
            )
        return self

    @cached_property
    def scores(self) -> dict[str, int]:
        return {"int": self.intelligence, "wis": self.wisdom, "cha": self.charisma}

    @property
    def memory(self) -> int:
        return max(1, tables.modifier(self.scores["int"]))

    @property
    def memory_rule(self) -> str:
        most = counted(self.memory, "active program")
        return f"The limit is the Int modifier, at least 1: Int {self.scores['int']} allows {most}."


class User(Sheet):
    """A person, who connects through an interface."""

    interface: Annotated[Interface, _spelled(_INTERFACES)] = Field(
        "glasses", description="One, two or three passes a round. Hot sim exposes the body."
    )
    progress_level: Annotated[int, Field(ge=5, le=9), _after("pl")] = Field(
        tables.DECK_LEVEL, description="Of the gear: cold sim needs 6, hot sim 7 and a deck 8."
    )
    deck: Annotated[Deck, Also("string")] | None = Field(
        None, description="Its persona's scores replace the user's."
    )
    wisdom_drain: Count = Field(0, description="Still to heal. It lowers the user's own Wis.")

    @model_validator(mode="after")
    def _gear_exists(self) -> Self:
        has, needs = self.progress_level, tables.INTERFACE_LEVELS[self.interface]
        if has < needs:
            offers = "A PL 6 data jack has only cold sim" if has == 6 else "PL 5 has only glasses"
            raise MisfitError(
                ("interface",),
                f"{offers}: {self.interface.replace('-', ' ')} needs PL {needs}. "
                "Change the interface, or raise progress_level.",
            )
        if self.deck and has < tables.DECK_LEVEL:
            raise MisfitError(
                ("deck",), "A deck is PL 8 gear. Take it out, or write progress_level: 8."
            )
        return self

    @cached_property
    def scores(self) -> dict[str, int]:
        if self.deck:
            return self.deck.scores
        wisdom = max(0, self.wisdom - self.wisdom_drain)
        return {"int": self.intelligence, "wis": wisdom, "cha": self.charisma}


class Character(User, scene.Character):
    research: Modifier | None = Field(
        None, description="The total bonus. The Int modifier, if left out."
    )
    skills: Skills = Field({}, description="Totals for skills the user rolls, such as Bluff.")
    start: Id | None = Field(None, description="A node to begin inside. vrnet-pool ignores it.")
    body_damage: Points = Field(0, description="Harm to the user that has not healed.")
    destroyed: bool = Field(False, description="The avatar is gone, until a new one is built.")


class Guard(Thing):
    """What ICE and defenders share, beyond a sheet."""

    awake: bool = Field(False, description="Active from the start, without any alarm.")
    stays: bool = Field(False, description="Keeps to its node after the alarm.")
    delay: Count = Field(0, description="Rounds from the alarm until it wakes, or logs on.")


class Ice(Guard, Sheet):
    colour: Annotated[Literal["white", "black"], Folded] = Field(
        "white", description="Black ICE traces those it destroys, if it has Tracer."
    )
    passes: Annotated[int, Field(ge=1, le=tables.MOST_PASSES), AsNumber] = Field(
        1, description="Turns a round."
    )
    hidden: bool = Field(False, description="Cannot be seen while it sleeps.")


class Defender(Guard, User):
    """A person on the system's side, who is not in it until they log on."""
