"""The book's figures, and its sample objectives."""

from functools import cache, lru_cache
from itertools import product
from typing import Any, Literal, get_args

Subskill = Literal["deceive", "hack", "process"]
Kind = Literal["countermeasure", "module", "node"]
Tactic = Literal["attack", "infect", "repair", "trace"]
Template = Literal[
    "counterhacker",
    "basic-node",
    "fake-shell",
    "root-access",
    "secure-data",
    "wipe",
    "data-bomb",
]
# A persona's modifiers, in the order of SUBSKILLS.
Spread = tuple[int, int, int]

SUBSKILLS: tuple[Subskill, ...] = get_args(Subskill)
DECEIVE, HACK, PROCESS = SUBSKILLS
TACTICS: tuple[Tactic, ...] = get_args(Tactic)
SKILLS = (
    "acrobatics", "athletics", "bluff", "culture", "diplomacy", "disguise", "engineering",
    "intimidate", "life-science", "medicine", "mysticism", "perception", "physical-science",
    "piloting", "profession", "sense-motive", "sleight-of-hand", "stealth", "survival",
)  # fmt: skip

# What `modify` can do to an open data module, and with which subskill.
DATA_TASKS: dict[str, Subskill] = {
    "copy": PROCESS,
    "change": HACK,
    "forge": DECEIVE,
    "delete": HACK,
}
STUDY, DELETE = "study", "delete"

MOST_AID = 4
MOST_PUSH = 3
ASSESS_LASTS = 3
DECOY_STEP = 4
RECALIBRATE_SHIFT, REPAIR_SHIFT, ROOT_SHIFT = -2, -5, -20
WIPE_PENALTY = -5
NEGATE_BONUS = 10
# In the odds, blending takes no countdown past this.
LONGEST_COUNTDOWN = 10


def _lines(*lines: tuple[str, int, int]) -> list[dict[str, Any]]:
    return [{"skill": s, "adjust": adjust, "successes": count} for s, adjust, count in lines]


# A template gives no name or description, so that a fake shell has a basic node's.
_NODE = {
    "kind": "node",
    "resolve": _lines((HACK, -2, 1), (PROCESS, 0, 1)),
    "support": ["perception"],
}
TEMPLATES: dict[str, dict[str, Any]] = {
    "counterhacker": {
        "kind": "countermeasure",
        "resolve": _lines((DECEIVE, 0, 2), (HACK, 2, 2)),
        "needs": "any",
        "countdown": 3,
        "repeat": "d3",
    },
    "basic-node": _NODE,
    "fake-shell": _NODE,
    "root-access": {
        "kind": "module",
        "resolve": _lines((HACK, 20, 1), (HACK, 15, 1), (DECEIVE, 10, 1)),
        "data": False,
    },
    "secure-data": {
        "kind": "module",
        "resolve": _lines((HACK, 0, 1), (PROCESS, 0, 1)),
        "support": ["profession"],
    },
    "wipe": {"kind": "countermeasure", "resolve": _lines((DECEIVE, 0, 1), (HACK, 0, 1))},
    # The book names a data bomb and gives it no figures.
    "data-bomb": {"kind": "countermeasure", "resolve": _lines((PROCESS, 0, 1)), "hidden": True},
}


def dc_for_cr(cr: int) -> int:
    return 15 + 3 * cr // 2


def cr_for_dc(dc: int) -> int:
    """The nearest."""
    return min(range(31), key=lambda cr: abs(dc_for_cr(cr) - dc))


def dc_to_aid(base: int) -> int:
    return max(10, base - 10)


@cache
def full_spreads(limit: int) -> list[Spread]:
    """Every persona that leaves no point unspent."""
    return [(d, h, p) for d, h, p in product(range(-3, 4), repeat=3) if d + h + p == min(limit, 9)]


@lru_cache(200)
def suggested_spread(limit: int, weights: tuple[float, float, float]) -> Spread:
    """The persona that gets through so many checks with each subskill in the fewest tries."""

    def tries(spread: Spread) -> float:
        return sum((w + 0.25) / (11 + points) for w, points in zip(weights, spread, strict=True))

    return min(full_spreads(limit), key=tries)


def spell_spread(spread: Spread) -> str:
    return ", ".join(f"{s.capitalize()} {n:+}" for s, n in zip(SUBSKILLS, spread, strict=True))


def budgets(leads: int, supports: int) -> dict[str, range]:
    """The successful checks in an encounter of each length, countermeasures included."""
    return {
        "short": range(5 + 2 * leads + supports, 7 + 2 * leads + supports + 1),
        "long": range(10 + 2 * leads + supports, 15 + 4 * leads + supports + 1),
    }
