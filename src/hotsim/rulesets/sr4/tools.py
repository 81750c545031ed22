"""Look-ups for the middle of a fight: a piece of equipment, and a pool's chances."""

from typing import Annotated

from pydantic import Field

from hotsim.core.fields import AsNumber, Model
from hotsim.core.ruleset import Tool
from hotsim.core.text import percent, title
from hotsim.core.views import Card, Fact
from hotsim.rulesets.sr4.estimate import chance_to_beat
from hotsim.rulesets.sr4.sheets import System
from hotsim.rulesets.sr4.tables import LEVELS, PRESETS, TESTS, ice_price, reboot_time


class Target(Model):
    system: System = Field(description="A rating, or equipment such as camera.")
    pool: Annotated[int, Field(ge=1, le=40), AsNumber] = Field(
        10, description="The hacker's dice: Logic + Hacking."
    )


class Nothing(Model):
    pass


def node(form: Target) -> list[Card]:
    system = form.system
    lines = [
        f"{title(level)}: {dice} dice oppose, and a pool of {form.pool} wins "
        f"{percent(chance_to_beat(form.pool, dice))} of the time"
        for level in LEVELS
        for dice in [system * TESTS[level].times]
    ]
    lines += [
        f"ICE: {system * 2} dice, {system} boxes, {ice_price(system)} to replace",
        f"Reboot: {reboot_time(system, mobile=True)} if mobile, "
        f"{reboot_time(system, mobile=False)} if stationary",
    ]
    return [Card("node", f"System {system}", facts=tuple(map(Fact, lines)))]


def rating_of(type: str) -> str:
    lowest, highest, mobile, _, price = PRESETS[type]
    if not lowest:
        return "System by price, as a comlink's" if mobile else "any System"
    span = f"System {lowest}" + (f" to {highest}" if highest > lowest else "")
    return span + (f", {price:,} nuyen" if price else "")


def equipment(form: Nothing) -> list[Card]:
    facts = tuple(Fact(f"{title(type).capitalize()}: {rating_of(type)}") for type in PRESETS)
    return [Card("equipment", "Equipment", facts=facts)]


TOOLS = (
    Tool("node", "What a node of some System rolls, and the chance to hack it.", Target, node),
    Tool("equipment", "The System ratings of equipment.", Nothing, equipment),
)
