"""The things in a scene file that a party can work on."""

from typing import Annotated

from pydantic import Field

from hotsim.core.fields import (
    DC,
    Count,
    DiceText,
    Folded,
    Id,
    Ids,
    Model,
    Modifier,
    Positive,
    Skills,
    Text,
    Thing,
)
from hotsim.rulesets.futurepath.party import Level, Stack
from hotsim.rulesets.futurepath.tables import Complexity, ShipFunction


class Stage(Thing):
    security: Level


class Modifiers(Model):
    """The misc modifier to the DC of every action of one kind."""

    find: Modifier = 0
    disable: Modifier = Field(0, description="Also to enable and to control.")
    overload: Modifier = 0
    infect: Modifier = 0
    crash: Modifier = 0
    manipulate: Modifier = 0


class Task(Thing):
    modifier: Modifier = Field(0, description="The misc modifier to its DC. Players are not told.")
    rounds: Positive | None = Field(None, description="How long a try takes, if not as usual.")
    after: Id | None = Field(None, description="A task that must be done first.")
    optional: bool = Field(False, description="A goal that names its action leaves this one out.")
    hidden: bool = Field(False, description="Players do not know of it until the GM reveals it.")


class Work(Task):
    successes: Positive = Field(1, description="How many it takes.")
    result: Text = Field("", description="What players are told when it is done.")


class Target(Work):
    """A file or a record, and the base of everything else that is on the system."""

    stage: Id | None = Field(None, description="The stage it lies behind. The last, if left out.")


class Device(Target):
    enabled: bool = Field(True, description="Whether it is running as the scene starts.")
    hold: Count = Field(
        0, description="If set, the task is to control it this many rounds running."
    )


class Junction(Target):
    damage: DiceText | None = Field(None, description="Of its blast, if it has one.")
    radius: Count = Field(20, description="Of its blast, in feet.")
    reflex: DC = Field(15, description="The DC to take half damage.")
    near: Ids = Field((), description="Members of the party within the radius.")
    enemies: Skills = Field({}, description="Others within the radius, with their Reflex saves.")


class Message(Task):
    complexity: Annotated[Complexity, Folded] = "standard"
    advantage: Stack = Field(0, description="From helpful texts or programs: usually 1.")


class Cipher(Message):
    text: Text = Field("", description="What it really says.")
    false_reading: Text = Field("", description="What a reader who goes wrong believes it says.")


class ShipTask(Work):
    function: Annotated[ShipFunction, Folded]
    dc: DC
