"""The dice of a Computer Use check."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from hotsim.core.dice import Parts, sum_of
from hotsim.core.notation import Notation, notation
from hotsim.rulesets.futurepath.party import Skilled
from hotsim.rulesets.futurepath.tables import GEARHEAD, MOST_ADVANTAGE


class Skill(NamedTuple):
    """What a sheet brings to every check. Ranks give a `die`, or else are among the `parts`."""

    die: str
    parts: Parts
    advantage: int
    advantage_die: str


class SkillThrow(Notation):
    """Only a natural 1 is special, so the odds take every other face of the d20 for a 2."""

    def chances(self, bonus: int) -> Iterator[tuple[int, int, float]]:
        return ((total + bonus, natural, p) for (total, natural), p in self._merged.items())

    @cached_property
    def _merged(self) -> dict[tuple[int, int], float]:
        merged: dict[tuple[int, int], float] = defaultdict(float)
        for total, natural, chance in super().chances(0):
            merged[total, min(natural, 2)] += chance
        return merged


@lru_cache(maxsize=1024)
def _throw(text: str) -> SkillThrow:
    dice = notation(text)
    return SkillThrow(dice.terms, dice.constant, dice.label)


class Dice(NamedTuple):
    """The d20, the skill die and any advantage dice, in the order that their faces are typed."""

    throw: Notation
    parts: Parts
    lowest: int
    highest: int

    @classmethod
    def of(cls, throw: Notation, parts: Parts) -> "Dice":
        return cls(throw, parts, throw.lowest + sum_of(parts), throw.highest + sum_of(parts))

    def __str__(self) -> str:
        bonus = self.throw.constant + sum_of(self.parts)
        return (
            f"{self.throw.name(0)}{bonus:+}".removesuffix("+0") if self.throw.terms else str(bonus)
        )


def skill_of(sheet: Skilled, ladder: tuple[str, ...]) -> Skill:
    """With no ladder of skill dice, ranks are added flat."""
    die = ladder[sheet.ranks - 1] if ladder and sheet.ranks else ""
    parts = (
        ("ranks", 0 if die else sheet.ranks),
        ("modifier", sheet.modifier),
        ("Gearhead", GEARHEAD * sheet.gearhead),
    )
    given = tuple(part for part in parts if part[1])
    return Skill(die, given, sheet.advantage - sheet.disadvantage, sheet.advantage_die)


@lru_cache(maxsize=4096)
def dice_of(skill: Skill, advantage: int = 0, take: int = 0) -> Dice:
    """`advantage` is the situation's, on top of the sheet's own."""
    text = "0" if take else "d20"
    if skill.die:
        text += f"+{notation(skill.die)}".replace("+-", "-")
    if stack := max(-MOST_ADVANTAGE, min(MOST_ADVANTAGE, skill.advantage + advantage)):
        text += f"{stack:+}{notation(skill.advantage_die)}"
    return Dice.of(_throw(text), (("taken", take), *skill.parts) if take else skill.parts)
