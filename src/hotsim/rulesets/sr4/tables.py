"""The tables: what each action rolls, and what equipment is rated at."""

from math import log
from typing import Literal, NamedTuple

PASSES = 3
ROUNDS_A_MINUTE = 20
BOXES_A_WOUND = 3
BAN = 2  # dice lost for each failed try at legwork
ICE_PRICE = 1000  # nuyen for each point of System
MOST_HELP = 4  # dice that teamwork can add to one test

# Access to a node. Each level includes those below it, and only legwork stops at the first.
FOUND, READ, WRITE, ROOT = range(4)
LEVELS = {"read": READ, "write": WRITE, "root": ROOT}
LEVEL_NAMES = ("found", *LEVELS)

HACKING, COMPUTER, COMBAT, WARFARE = "hacking", "computer", "matrix-combat", "electronic-warfare"
SKILLS = (HACKING, COMPUTER, COMBAT, WARFARE, "gunnery", "vehicle")
OTHER_NAMES = {"cybercombat": COMBAT, "computers": COMPUTER, "ew": WARFARE, "pilot": "vehicle"}
ATTRIBUTE = dict.fromkeys(SKILLS, "logic") | {"gunnery": "reaction", "vehicle": "reaction"}


class Test(NamedTuple):
    """The node rolls its System `times` over, so 0 is unopposed. `needs` is a level of access."""

    skill: str
    times: int
    needs: int


FIND = Test(WARFARE, 2, FOUND)
TESTS = {
    "read": Test(HACKING, 2, FOUND),
    "write": Test(HACKING, 3, FOUND),
    "root": Test(HACKING, 4, READ),
    "confuse": Test(WARFARE, 2, FOUND),
    "search": Test(COMPUTER, 0, READ),
    "block": Test(COMBAT, 2, READ),
    "edit": Test(COMPUTER, 0, WRITE),
    "fake": Test(COMPUTER, 0, WRITE),
    "control": Test(COMPUTER, 0, WRITE),
    "account": Test(COMPUTER, 0, ROOT),
    "lockout": Test(COMPUTER, 0, ROOT),
    "reboot": Test(COMPUTER, 0, ROOT),
}
STEERING = {"turret": Test("gunnery", 0, WRITE), "drone": Test("vehicle", 0, WRITE)}
LEGWORK = ("read", "write", "search", "edit")


def test_for(deed: str, type: str | None) -> Test:
    return STEERING.get(type or "", TESTS[deed]) if deed == "control" else TESTS[deed]


class Preset(NamedTuple):
    """Rated from `lowest`, which is the default, to `highest`. 0 where the table gives none."""

    lowest: int
    highest: int
    mobile: bool = False
    device: bool = False
    price: int = 0


NodeType = Literal[
    "basic-comlink",
    "good-comlink",
    "hacker-comlink",
    "military-comlink",
    "small-network",
    "secured-network",
    "hardened-network",
    "fortified-network",
    "camera",
    "door",
    "turret",
    "drone",
    "gear",
    "device",
]
PRESETS: dict[str, Preset] = {
    "basic-comlink": Preset(1, 1, mobile=True, price=500),
    "good-comlink": Preset(2, 2, mobile=True, price=4000),
    "hacker-comlink": Preset(3, 3, mobile=True, price=24_000),
    "military-comlink": Preset(4, 4, mobile=True, price=72_000),
    "small-network": Preset(3, 3),
    "secured-network": Preset(4, 4),
    "hardened-network": Preset(5, 5),
    "fortified-network": Preset(6, 9),
    "camera": Preset(2, 5, device=True),
    "door": Preset(2, 5, device=True),
    "turret": Preset(4, 7, device=True),
    "drone": Preset(4, 7, mobile=True, device=True),
    "gear": Preset(0, 0, mobile=True, device=True),
    "device": Preset(0, 0, device=True),
}
COMLINKS = {name: preset for name, preset in PRESETS.items() if preset.price}


def system_for_price(price: int) -> int:
    """That of the comlink nearest in price, by ratio."""
    return min(COMLINKS.values(), key=lambda each: abs(log(price / each.price))).lowest


def reboot_rounds(system: int, *, mobile: bool) -> int:
    return system * 2 * (1 if mobile else ROUNDS_A_MINUTE)


def reboot_time(system: int, *, mobile: bool) -> str:
    return f"{system * 2} {'rounds' if mobile else 'minutes'}"


def ice_price(system: int) -> str:
    return f"{system * ICE_PRICE:,} nuyen"


def boxes(attribute: int) -> int:
    return 8 + (attribute + 1) // 2
