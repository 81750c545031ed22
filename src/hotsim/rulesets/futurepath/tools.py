"""The virus workshop, and the list of example viruses."""

import json
from typing import Self

from pydantic import Field, model_validator

from hotsim.core.fields import Id, MisfitError, Model
from hotsim.core.ruleset import Tool
from hotsim.core.text import counted, slug
from hotsim.core.views import Card, Fact
from hotsim.rulesets.futurepath.party import Ranks
from hotsim.rulesets.futurepath.viruses import (
    EFFECTS,
    EXAMPLES,
    RANKS_NEEDED,
    Design,
    RanksOption,
    RanksRule,
    Virus,
)


class Options(Model):
    virus_ranks: RanksOption = "list"


class Maker(Model):
    ranks: Ranks = Field(description="The maker's ranks in Computer Use.")
    maker: Id | None = Field(
        None, description="The maker's id, for the command that adds the virus."
    )


class Workshop(Options, Design, Maker):
    @model_validator(mode="after")
    def _within_the_makers_skill(self) -> Self:
        if why := self.beyond(self.ranks, self.virus_ranks):
            raise MisfitError(("ranks",), why)
        return self


def describe(virus: Virus, rule: RanksRule) -> Card:
    lines = [EFFECTS[effect].text for effect in virus.effects]
    lines += ["Waits until someone opens its file"] * virus.dormant
    if virus.potency:
        lines.append(f"Strength {1 + virus.potency}: that many successes or advantages")
    if virus.contagion:
        lines.append(f"{counted(virus.contagion, 'advantage')} to infect with it")
    lines += [
        f"DC {virus.dc} to find it, and again to remove it",
        f"Needs {RANKS_NEEDED[rule][virus.level]} ranks in Computer Use",
        f"Price: {virus.price}",
    ]
    return Card(virus.id, virus.label, f"threat level {virus.level}", facts=(*map(Fact, lines),))


def workshop(form: Workshop) -> list[Card]:
    design = form.model_dump(mode="json", include=set(Design.model_fields), exclude_defaults=True)
    id = slug(form.name)
    if not id:
        # A changed example needs an id of its own, to sit beside the plain one.
        plain = form.base and design.keys() == {"base"}
        id = f"{form.base or form.effect}{'' if plain else '-custom'}"
    entry = {"id": id, **design, "crafted": True}
    card = describe(Virus.model_validate(entry), form.virus_ranks)
    earned = form.ranks - RANKS_NEEDED[form.virus_ranks][form.level]
    making = (
        f"Customization points: {form.points} spent of {earned}",
        "Time: one week of full days, once",
    )
    text = json.dumps(entry, ensure_ascii=False)
    how = [
        f"On the sheet, under viruses: - {text}",
        f"In a game: gm add {form.maker or 'CHARACTER'}.viruses {text}",
    ]
    how += ["The scene needs virus_ranks: table"] * bool(form.beyond(form.ranks, "list"))
    return [
        card._replace(facts=(*card.facts, *map(Fact, making))),
        Card("repertoire", "Add it to the repertoire", facts=tuple(map(Fact, how))),
    ]


def examples(form: Options) -> list[Card]:
    return [describe(Virus.model_validate(id), form.virus_ranks) for id in EXAMPLES]


TOOLS = (
    Tool("workshop", "Craft a virus: its ranks, points, time and price.", Workshop, workshop),
    Tool("viruses", "The eleven example viruses.", Options, examples),
)
