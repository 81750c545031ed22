"""The figures and formulas of the rules."""

from typing import Literal, NamedTuple, get_args

TierName = Literal["green", "orange", "brown", "red"]
Interface = Literal["glasses", "cold-sim", "hot-sim"]
Ability = Literal["int", "wis", "cha"]
Persona = Literal["light", "advanced", "expert"]
Enhancer = Literal[
    "int+4", "int+8", "int+12", "wis+4", "wis+8", "wis+12", "cha+4", "cha+8", "cha+12"
]
Save = Literal["fortitude", "reflex", "will"]
Program = Literal[
    "killer", "blaster", "decrypt", "shield", "sniffer", "suppression", "tracer", "exit", "search"
]
ABILITIES: tuple[Ability, ...] = get_args(Ability)
SAVES: tuple[Save, ...] = get_args(Save)
PROGRAMS: tuple[Program, ...] = get_args(Program)
# The programs that are run against one opponent.
AIMED = ("killer", "decrypt", "tracer")
# Those that do damage.
WEAPONS: tuple[Program, ...] = ("killer", "blaster")


class Tier(NamedTuple):
    """`white` and `black` are the percentage chances of each colour of ICE."""

    modifier: int
    dc: int
    least_skill: int
    most_skill: int
    white: int
    black: int
    owner: str


LOW, AVERAGE, HIGH, ALWAYS = 25, 50, 75, 100
TIERS: dict[TierName, Tier] = {
    "green": Tier(2, 10, 1, 5, HIGH, LOW, "an average user"),
    "orange": Tier(0, 15, 5, 10, ALWAYS, AVERAGE, "a skilled user"),
    "brown": Tier(-2, 20, 10, 15, ALWAYS, HIGH, "a business or a ship"),
    "red": Tier(-4, 30, 20, 25, ALWAYS, HIGH, "a government"),
}

PASSES: dict[Interface, int] = {"glasses": 1, "cold-sim": 2, "hot-sim": 3}
MOST_PASSES = max(PASSES.values())
# The lowest Progress Level that offers each.
INTERFACE_LEVELS: dict[Interface, int] = {"glasses": 5, "cold-sim": 6, "hot-sim": 7}
DECK_LEVEL = 8
# Scores from highest to lowest.
PERSONAS: dict[Persona, tuple[int, int, int]] = {
    "light": (15, 15, 12),
    "advanced": (18, 15, 15),
    "expert": (20, 18, 15),
}
# Skills that the user rolls as usual, as is every Knowledge. The rest become Computer Use.
OWN_SKILLS = (
    "bluff",
    "concentration",
    "decipher-script",
    "diplomacy",
    "gamble",
    "gather-information",
    "intimidate",
    "investigate",
    "knowledge",
    "research",
    "sense-motive",
)

LATER_ACTION = -5
BLAST_METRES = 5
DRAIN_DC = 15
ROUNDS_A_MINUTE = 10


def modifier(score: int) -> int:
    return (score - 10) // 2


def actions_a_pass(ranks: int) -> int:
    return min(4, max(1, 1 + (ranks - 1) // 5))


def usable_level(level: int, ranks: int) -> int:
    """A program above its user's ranks was bought, and works at half its level or at the ranks."""
    return level if level <= ranks else max(level // 2, ranks)


def multiple(check: int) -> int:
    """How many times a program's level its power is."""
    return max(1, check // 10)


def save_dc(level: int) -> int:
    return 10 + level // 2


def is_own_skill(skill: str) -> bool:
    return skill in OWN_SKILLS or skill.startswith("knowledge")
