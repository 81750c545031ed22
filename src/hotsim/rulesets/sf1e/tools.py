"""Figures to build an encounter with, and a persona's sheet."""

from typing import Annotated

from pydantic import Field

from hotsim.core.fields import AsNumber, Count, Model, Modifier
from hotsim.core.ruleset import Tool
from hotsim.core.views import Card, Fact
from hotsim.rulesets.sf1e.party import Character, Computer, Ranks, Tier
from hotsim.rulesets.sf1e.scene import CR
from hotsim.rulesets.sf1e.tables import (
    budgets,
    dc_for_cr,
    dc_to_aid,
    spell_spread,
    suggested_spread,
)


class Encounter(Model):
    cr: CR = Field(description="The Challenge Rating. For a computer's tier, give twice the tier.")
    leads: Annotated[int, Field(ge=1, le=12), AsNumber] = Field(1, description="Lead hackers.")
    supports: Annotated[int, Field(ge=0, le=11), AsNumber] = Field(
        0, description="Support hackers."
    )


def encounter(form: Encounter) -> list[Card]:
    dc = dc_for_cr(form.cr)
    lines = [f"Base DC {dc}, and DC {dc_to_aid(dc)} to aid"] + [
        f"A {length} encounter: {checks[0]} to {checks[-1]} successful checks in all"
        for length, checks in budgets(form.leads, form.supports).items()
    ]
    return [Card("encounter", f"CR {form.cr} encounter", facts=tuple(map(Fact, lines)))]


class Hacker(Model):
    computers: Modifier = Field(description="The total Computers modifier.")
    ranks: Ranks = Field(description="Ranks in Computers.")
    tier: Tier = Field(0, description="The tier of their own computer.")
    deceive: Count = Field(1, description="How many Deceive checks they expect.")
    hack: Count = Field(2, description="How many Hack checks they expect.")
    process: Count = Field(2, description="How many Process checks they expect.")


def persona(form: Hacker) -> list[Card]:
    sheet = Character(id="hacker", ranks=form.ranks, computer=Computer(tier=form.tier))
    d, h, p = spread = suggested_spread(sheet.limit, (form.deceive, form.hack, form.process))
    cp, bonus = sheet.most_cp, form.computers
    lines = (
        f"Modifiers from -3 to +3 that add up to at most {sheet.limit}",
        f"Suggested: {spell_spread(spread)}",
        f"Totals: {spell_spread((bonus + d, bonus + h, bonus + p))}",
        f"{cp} CP: -2 to one subskill at {3 * cp // 4}, -2 to all at {cp // 2}, -3 at {cp // 4}",
    )
    return [Card("persona", "Persona", facts=tuple(map(Fact, lines)))]


TOOLS = (
    Tool("encounter", "The DCs and the budget of checks for a CR.", Encounter, encounter),
    Tool("persona", "A persona's limit, Connection Points and suggested spread.", Hacker, persona),
)
