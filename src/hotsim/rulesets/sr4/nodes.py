"""One node of a scene file: a device, a comlink or a server."""

from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from hotsim.core.fields import AsNumber, Id, Ids, MisfitError, Text, Thing
from hotsim.rulesets.sr4.rolls import Roll, system_roll
from hotsim.rulesets.sr4.sheets import System, preset_name
from hotsim.rulesets.sr4.tables import LEGWORK, PRESETS, NodeType, system_for_price


class Node(Thing):
    type: (
        Annotated[NodeType, BeforeValidator(lambda v: preset_name(v) if isinstance(v, str) else v)]
        | None
    ) = Field(None, description="Equipment from the table, which brings its System rating.")
    system: System | None = Field(None, description="Its rating, if not the type's own.")
    price: Annotated[int, Field(ge=1, le=100_000_000), AsNumber] | None = Field(
        None, description="In nuyen. With no rating, it has that of the comlink nearest in price."
    )
    entry: bool = Field(False, description="Can be hacked from outside: in range, or public.")
    links: Ids = Field((), description="Nodes that it connects to. Links run both ways.")
    ice: bool = Field(False, description="Has one ICE, of the same rating.")
    mobile: bool | None = Field(
        None, description="Worn or carried: no ICE, and quick to reboot. By default, as its type."
    )
    owner: Id | None = Field(None, description="A defender who keeps half an eye on it.")
    hidden: bool = Field(False, description="Out of sight, until Electronic Warfare finds it.")
    known: bool = Field(False, description="On the players' map from the start.")
    show_system: bool = Field(False, description="Players who know of it see its rating.")
    data: Text = Field("", description="What a search of it turns up.")

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        return {"id": value, "entry": True} if isinstance(value, str) else value

    @model_validator(mode="after")
    def _fits_the_table(self) -> Self:
        if not self.rating:
            raise MisfitError(
                (),
                "This node has no rating. Add one, like system: 3, or a type, like type: camera.",
            )
        if self.ice and self.carried:
            raise MisfitError(
                ("ice",), "A mobile item has no ICE. Remove it, or add mobile: false."
            )
        if self.hidden and self.known:
            raise MisfitError(("hidden",), "A node cannot be both hidden and known. Keep one.")
        return self

    @cached_property
    def equipment(self) -> str | None:
        """Its type, for which an id like `camera` will do."""
        return self.type or (self.id if self.id in PRESETS else None)

    @cached_property
    def rating(self) -> int:
        if self.system or self.price:
            return self.system or system_for_price(self.price or 1)
        return PRESETS[self.equipment].lowest if self.equipment else 0

    @cached_property
    def carried(self) -> bool:
        if self.mobile is not None:
            return self.mobile
        if self.type:
            return PRESETS[self.type].mobile
        return not self.ice and (PRESETS[self.id].mobile if self.equipment else bool(self.price))

    @cached_property
    def device(self) -> bool:
        return PRESETS[self.equipment].device if self.equipment else bool(self.price)

    @cached_property
    def ice_label(self) -> str:
        return f"ICE in {self.label}"

    def roll(self, times: int) -> Roll:
        return system_roll(self.label, self.rating, times)

    def ice_roll(self, name: str, times: int) -> Roll:
        return system_roll(self.ice_label, self.rating, times, name)

    def unfit_for(self, deed: str) -> str | None:
        """Why this kind of node cannot have that done to it."""
        if deed == "control" and not self.device:
            return f"{self.label} is not a camera, door, turret, drone or other device."
        if deed == "confuse" and self.equipment != "drone":
            return f"{self.label} is not a drone."
        if deed in ("block", "fake") and self.device:
            return f"{self.label} is a device, and carries no messages."
        return None

    def beyond_legwork(self, deed: str) -> str | None:
        if deed not in LEGWORK:
            return (
                "Legwork only reads or plants data. Root access, steering equipment and anything "
                "else take a full run."
            )
        if deed == "search" and self.equipment == "camera":
            return "Legwork cannot view camera footage. That takes a full run."
        return None
