"""Figures from the core rules that hacking leans on."""

from enum import IntEnum
from typing import Literal, NamedTuple, get_args

Rank = Literal["untrained", "trained", "expert", "master", "legendary"]
RANKS: tuple[Rank, ...] = get_args(Rank)

ComputerType = Literal["tech", "magic", "hybrid"]
TECH_SKILLS = ("computers", "crafting", "thievery")
MAGIC_SKILLS = ("arcana", "nature", "occultism", "religion")
USUAL_SKILLS = {"tech": TECH_SKILLS, "magic": MAGIC_SKILLS, "hybrid": TECH_SKILLS + MAGIC_SKILLS}
SKILLS = (
    *USUAL_SKILLS["hybrid"],
    *("acrobatics", "athletics", "deception", "diplomacy", "intimidation", "medicine"),
    *("perception", "performance", "piloting", "society", "stealth", "survival"),
)


class Degree(IntEnum):
    CRITICAL_FAILURE = 0
    FAILURE = 1
    SUCCESS = 2
    CRITICAL_SUCCESS = 3

    @property
    def words(self) -> str:
        return _DEGREE_WORDS[self]


CRITICAL_FAILURE, FAILURE, SUCCESS, CRITICAL_SUCCESS = Degree
_DEGREE_WORDS = ("critical failure", "failure", "success", "critical success")


def degree(total: int, natural: int, dc: int) -> Degree:
    steps = (total > dc - 10) + (total >= dc) + (total >= dc + 10)
    steps += (natural == 20) - (natural == 1)
    return Degree(min(max(steps, 0), 3))


def proficiency_bonus(level: int, rank: Rank) -> int:
    return 0 if rank == "untrained" else level + 2 * RANKS.index(rank)


class HazardDCs(NamedTuple):
    elite: int
    high: int
    low: int
    floor: int  # the bottom of the low range


# fmt: off
_HAZARD_DCS = (  # levels -1 to 24
    (18,19,20,21,23,25,26,28,30,31,33,35,36,38,40,41,43,45,46,48,50,51,53,55,56,58),
    (15,16,17,18,20,22,23,25,27,28,30,32,33,35,37,38,40,42,43,45,47,48,50,52,53,55),
    (12,13,14,15,17,18,20,21,23,24,26,27,29,30,32,33,35,36,38,39,41,42,44,45,46,48),
    (11,12,13,14,15,17,18,19,21,22,23,25,26,27,29,30,31,33,34,35,37,38,39,41,42,43),
)
# fmt: on
_SIMPLE_XP = (2, 3, 4, 6, 8, 12, 16, 24, 32)  # party level -4 to +4


def hazard_dcs(level: int) -> HazardDCs:
    return HazardDCs(*(row[level + 1] for row in _HAZARD_DCS))


def level_for(high_dc: int) -> int:
    """The level whose high DC is nearest."""
    return min(range(-1, 25), key=lambda level: abs(hazard_dcs(level).high - high_dc))


def vulnerability_worth(dc: int, dcs: HazardDCs) -> int:
    """How much it should lower the Hack DC, by the nearest of the low, high and elite DCs."""
    columns = {1: dcs.low, 2: dcs.high, 3: dcs.elite}
    return min(columns, key=lambda worth: abs(columns[worth] - dc))


def hazard_xp(level: int, party_level: int, *, simple: bool) -> int:
    gap = level - party_level
    return 0 if gap < -4 else _SIMPLE_XP[min(gap, 4) + 4] * (1 if simple else 5)
