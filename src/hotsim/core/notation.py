"""Dice notation: `2d6+3`, `d20 - 2`, `2d20kh1`, `d%`, with an optional label after it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from math import comb
from random import Random
from typing import NamedTuple

from hotsim.core.dice import Faces, Parts, Result, Throw, read_face, spell_parts
from hotsim.core.errors import DiceError
from hotsim.core.text import counted, plain, printable, quoted

MOST_DICE = 1000
MOST_SIDES = 1000
LONGEST = 500

_TERM = re.compile(
    r"\s*(?P<sign>[+-])?\s*"
    r"(?:(?P<dice>[0-9]+)?\s*d(?P<sides>[0-9]+|%)(?:\s*k(?P<end>[hl])(?P<keep>[0-9]*))?"
    r"|(?P<number>[0-9]+))(?=[\s+-]|$)",
    re.IGNORECASE,
)
# Arithmetic that would be dropped in silence if it were taken for a label.
_NOT_A_LABEL = re.compile(r"^(?:[-+*/×.\d]|x\s*\d|d\s*\d|d$)|(?:\+|\s-)\s*\d|\b\d*d\d+\b", re.I)

Distribution = dict[int, float]


class Term(NamedTuple):
    sign: int
    dice: int
    sides: int
    keep: int
    highest: bool

    def __str__(self) -> str:
        kept = f"k{'h' if self.highest else 'l'}{self.keep}" if self.keep < self.dice else ""
        return f"{self.dice if self.dice > 1 else ''}d{self.sides}{kept}"

    def value(self, faces: Sequence[int]) -> int:
        return self.sign * sum(sorted(faces, reverse=self.highest)[: self.keep])

    def distribution(self) -> Distribution:
        faces = range(self.sides, 0, -1) if self.highest else range(1, self.sides + 1)
        if self.keep == self.dice:
            return _added([{self.sign * face: 1 / self.sides for face in faces}] * self.dice)
        # Deal out the faces from the kept end, counting the ways to (dice dealt, sum kept).
        ways = {(0, 0): 1}
        for face in faces:
            after: dict[tuple[int, int], int] = defaultdict(int)
            for (dealt, total), count in ways.items():
                for more in range(self.dice - dealt + 1):
                    kept = max(0, min(more, self.keep - dealt))
                    after[dealt + more, total + kept * face] += count * comb(
                        self.dice - dealt, more
                    )
            ways = after
        return {
            self.sign * total: count / self.sides**self.dice
            for (dealt, total), count in ways.items()
            if dealt == self.dice
        }


def _added(distributions: Sequence[Distribution]) -> Distribution:
    total = {0: 1.0}
    for distribution in distributions:
        after: Distribution = defaultdict(float)
        for left, chance in total.items():
            for right, other in distribution.items():
                after[left + right] += chance * other
        total = after
    return dict(total)


class Notation(Throw):
    """Dice that are added up. The first term is the natural roll."""

    def __init__(self, terms: tuple[Term, ...], constant: int, label: str) -> None:
        self.terms, self.constant, self.label = terms, constant, label
        self._sides = [term.sides for term in terms for _ in range(term.dice)]

    def __str__(self) -> str:
        return self.name(0) + (f"{self.constant:+}" if self.terms and self.constant else "")

    @property
    def lowest(self) -> int:
        return self.constant + sum(t.keep * min(t.sign, t.sign * t.sides) for t in self.terms)

    @property
    def highest(self) -> int:
        return self.constant + sum(t.keep * max(t.sign, t.sign * t.sides) for t in self.terms)

    def name(self, bonus: int) -> str:
        text = "".join(f"{'+' if term.sign > 0 else '-'}{term}" for term in self.terms)
        return text.removeprefix("+") or str(self.constant)

    def sides(self, bonus: int) -> Faces:
        return tuple(self._sides)

    def roll(self, random: Random, bonus: int = 0) -> Faces:
        return tuple(random.randint(1, sides) for sides in self._sides)

    def result(self, typed: Sequence[str], bonus: int = 0) -> Result:
        if len(typed) != len(self._sides):
            wanted = counted(len(self._sides), "face")
            raise DiceError(f"{self.name(0)} needs {wanted}, one for each die, not {len(typed)}.")
        faces = tuple(map(read_face, typed, self._sides))
        values = [term.value(shown) for term, shown in self._by_term(faces)]
        return Result(sum(values) + self.constant + bonus, sum(values[:1]), faces)

    def chances(self, bonus: int) -> Iterator[tuple[int, int, float]]:
        first, rest = self._distributions
        for natural, chance in first.items():
            for more, other in rest.items():
                yield natural + more + self.constant + bonus, natural, chance * other

    def distribution(self) -> Distribution:
        """The chance of each total. Costs the square of the number of totals."""
        return dict(sorted(_added([*self._distributions, {self.constant: 1.0}]).items()))

    def working(self, result: Result, parts: Parts) -> str:
        text = "".join(
            f" {'+' if term.sign > 0 else '-'} {term} [{' '.join(map(str, shown))}]"
            for term, shown in self._by_term(result.faces)
        )
        text += spell_parts((("", self.constant),)) if self.constant else ""
        return f"{(text + spell_parts(parts)).removeprefix(' +').strip() or 0} = {result.total}"

    @cached_property
    def _distributions(self) -> tuple[Distribution, Distribution]:
        each = [term.distribution() for term in self.terms]
        return _added(each[:1]), _added(each[1:])

    def _by_term(self, faces: Faces) -> list[tuple[Term, Faces]]:
        left = iter(faces)
        return [(term, tuple(islice(left, term.dice))) for term in self.terms]


@lru_cache(maxsize=4096)
def notation(text: str) -> Notation:
    """Parse dice. The same text gives the same object, so this is cheap to call in a rule."""
    if len(text) > LONGEST:
        raise DiceError(f"Dice can be at most {LONGEST} characters long.")
    source, at, constant = plain(text), 0, 0
    terms = []
    while (match := _TERM.match(source, at)) and (match["sign"] or not at):
        at, sign = match.end(), -1 if match["sign"] == "-" else 1
        if match["number"]:
            constant += sign * int(match["number"])
        else:
            terms.append(_term(match, sign))
    label = source[at:].strip()
    if not at or _NOT_A_LABEL.search(label):
        raise DiceError(
            f"Cannot read {quoted(label)} as dice. Write them like 2d6+3 or 2d20kh1, "
            "with any label at the end."
        )
    if sum(term.dice for term in terms) > MOST_DICE:
        raise DiceError(f"A roll can have at most {MOST_DICE} dice.")
    return Notation(tuple(terms), constant, printable(label).strip())


def _term(match: re.Match[str], sign: int) -> Term:
    dice = int(match["dice"] or 1)
    sides = 100 if match["sides"] == "%" else int(match["sides"])
    keep = int(match["keep"] or 1) if match["end"] else dice
    if not 1 <= sides <= MOST_SIDES:
        raise DiceError(f"A die has from 1 to {MOST_SIDES} sides, not {quoted(sides)}.")
    if not 1 <= keep <= dice:
        raise DiceError(f"{quoted(match[0].strip())} must roll a die, and keep from 1 to all.")
    return Term(sign, dice, sides, keep, (match["end"] or "h").lower() == "h")


D20 = notation("d20")
