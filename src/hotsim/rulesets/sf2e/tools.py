"""The DCs and XP to build a computer with."""

from pydantic import Field

from hotsim.core.fields import Model
from hotsim.core.ruleset import Tool
from hotsim.core.views import Card, Fact
from hotsim.rulesets.sf2e.scene import Level
from hotsim.rulesets.sf2e.tables import hazard_dcs, hazard_xp


class Levels(Model):
    level: Level = Field(description="The computer's level.")
    party_level: Level | None = Field(None, description="The same, if left out.")


def dcs(form: Levels) -> list[Card]:
    dc = hazard_dcs(form.level)
    party = form.level if form.party_level is None else form.party_level
    simple, complex = (hazard_xp(form.level, party, simple=way) for way in (True, False))
    lines = (
        f"Low DC {dc.floor} to {dc.low}: to notice, or a vulnerability worth 1",
        f"High DC {dc.high}: to Hack or disable, or a vulnerability worth 2",
        f"Elite DC {dc.elite}: to Hack or disable, or a vulnerability worth 3",
        f"XP for a level {party} party: {simple} if simple, {complex} if complex",
    )
    return [Card("dcs", f"Level {form.level} computer", facts=tuple(map(Fact, lines)))]


TOOLS = (Tool("dcs", "The DCs and XP for a computer's level.", Levels, dcs),)
