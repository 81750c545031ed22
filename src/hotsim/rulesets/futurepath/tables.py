"""The game's figures: skill dice, security levels, sites, ciphers and the actions."""

from enum import IntEnum, auto
from typing import Literal, NamedTuple

SKILL_DICE = (
    *("d2", "2d2", "2d2+1", "d4+d2+1", "2d4+1", "2d4+2", "d6+d4+2", "2d6+2", "2d6+3", "d8+d6+3"),
    *("2d8+3", "2d8+4", "d10+d8+4", "2d10+4", "2d10+5", "d12+d10+5", "2d12+5", "2d12+6"),
    *("2d6+d12+7", "4d6+8"),
)
GEARHEAD = 2
MOST_ADVANTAGE = 3
BACKDOOR_DC = 5
WISDOM_DC = 10
BAN_HOURS = 24
# Taking 20 stands for twenty tries.
TAKE_20_TIME = 20

Security = Literal["basic", "minimum", "average", "exceptional", "maximum"]
Site = Literal["personal", "small-office", "large-office", "corporate"]
Complexity = Literal["simple", "standard", "advanced", "top-secret", "exotic"]
ShipFunction = Literal["crypto", "hack", "jam", "scan"]


class Row(NamedTuple):
    dc: int
    rounds: int


SECURITY: dict[Security, Row] = {
    "basic": Row(15, 1),
    "minimum": Row(20, 2),
    "average": Row(25, 3),
    "exceptional": Row(35, 4),
    "maximum": Row(40, 5),
}
# A site's DC is added to the Security Level.
SITES: dict[Site, Row] = {
    "personal": Row(1, 2),
    "small-office": Row(4, 3),
    "large-office": Row(8, 6),
    "corporate": Row(16, 12),
}
SITE_NAMES: dict[Site, str] = {
    "personal": "personal computer",
    "small-office": "small office network",
    "large-office": "large office network",
    "corporate": "massive corporate network",
}
COMPLEXITY: dict[Complexity, Row] = {
    "simple": Row(12, 2),
    "standard": Row(15, 3),
    "advanced": Row(20, 5),
    "top-secret": Row(30, 7),
    "exotic": Row(40, 10),
}
# So is each of these. Finding a file goes by the site.
HACKING = {
    "disable": Row(5, 1),
    "enable": Row(5, 1),
    "control": Row(5, 1),
    "overload": Row(10, 1),
    "infect": Row(0, 1),
    "crash": Row(5, 1),
    "manipulate": Row(10, 2),
}


class Trips(IntEnum):
    """When a check raises the alarm."""

    NEVER = auto()
    ON_FAILURE = auto()
    FAILING_BY_10 = auto()
    ON_A_NATURAL_1 = auto()


class Action(NamedTuple):
    doing: str
    trips: Trips = Trips.NEVER
    retry: bool = True
    take_20: bool = False


ACTIONS = {
    "enter": Action("Breaking into", Trips.FAILING_BY_10),
    "find": Action("Searching for", take_20=True),
    "disable": Action("Disabling", Trips.ON_FAILURE),
    "enable": Action("Enabling", Trips.ON_FAILURE),
    "control": Action("Controlling", Trips.ON_FAILURE),
    "overload": Action("Overloading", Trips.ON_FAILURE),
    "infect": Action("Planting", Trips.ON_FAILURE, retry=False),
    "crash": Action("Crashing", take_20=True),
    "manipulate": Action("Manipulating", Trips.ON_A_NATURAL_1, retry=False),
    "decrypt": Action("Decrypting", take_20=True),
    "encrypt": Action("Encrypting", take_20=True),
    "assist": Action("Assisting with", take_20=True),
}

# What an administrator can learn of a hacker.
FACTS = {"location": "location", "model": "make of computer", "time": "time in the system"}
