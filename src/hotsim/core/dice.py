"""What any handful of dice can do: be rolled, be typed in, and give its odds."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from hotsim.core.errors import DiceError
from hotsim.core.text import quoted, whole_number

# The named parts of a modifier or a pool, such as (("Computers", 12), ("aid", 2)).
Parts = tuple[tuple[str, int], ...]
Faces = tuple[int, ...]


class Result(NamedTuple):
    total: int
    natural: int
    faces: Faces
    note: str = ""


class Throw(ABC):
    """Dice, before the parts of a particular roll are added. Compared by identity."""

    @abstractmethod
    def name(self, bonus: int) -> str:
        """What to pick up, such as `d20` or `9d6`."""

    @abstractmethod
    def sides(self, bonus: int) -> Faces:
        """The sides of each die that is picked up."""

    @abstractmethod
    def roll(self, random: Random, bonus: int) -> Faces: ...

    @abstractmethod
    def result(self, typed: Sequence[str], bonus: int) -> Result:
        """Read the faces as a player gives them. Raises DiceError if they cannot be right."""

    @abstractmethod
    def chances(self, bonus: int) -> Iterator[tuple[int, int, float]]:
        """Every (total, natural, chance)."""

    @abstractmethod
    def working(self, result: Result, parts: Parts) -> str:
        """The total with every part of it, for the log."""

    def counts_hits(self) -> bool:
        return False


@dataclass(frozen=True, eq=False, slots=True)
class Bands:
    """The results of a roll that the rules tell apart, and their chances. Compared by identity."""

    values: tuple[Any, ...]
    chances: tuple[float, ...]

    @classmethod
    def of(cls, results: Iterable[tuple[Hashable, float]]) -> "Bands":
        merged: dict[Hashable, float] = {}
        for value, chance in results:
            if chance > 0:
                merged[value] = merged.get(value, 0.0) + chance
        whole = sum(merged.values())  # 1, but for rounding
        return cls(tuple(merged), tuple(chance / whole for chance in merged.values()))


@lru_cache(maxsize=20_000)
def bands(throw: Throw, parts: Parts, read: Callable[..., Hashable], against: Hashable) -> Bands:
    return Bands.of(
        (read(total, natural, against), chance)
        for total, natural, chance in throw.chances(sum_of(parts))
    )


def in_rank(totals: Sequence[int]) -> tuple[int, ...]:
    """Places, highest first. The earlier wins ties."""
    return tuple(sorted(range(len(totals)), key=totals.__getitem__, reverse=True))


@lru_cache(maxsize=256)
def rankings(throw: Throw, bonuses: tuple[int, ...]) -> Bands:
    """The chance of each order of several rolls. Costs the number of orders, never the faces."""
    totals = [bands(throw, (("", bonus),), as_total, None) for bonus in bonuses]

    def below(order: tuple[int, ...], lowest: dict[float, float]) -> Iterator[tuple[Any, float]]:
        """`lowest` has the chance that `order` holds, by the total of its last."""
        if len(order) == len(bonuses):
            yield order, sum(lowest.values())
        for place, roll in enumerate(totals):
            if place not in order:
                gap = 0 if order and order[-1] < place else 1
                yield from below(
                    (*order, place),
                    {
                        total: chance * sum(p for last, p in lowest.items() if last >= total + gap)
                        for total, chance in zip(roll.values, roll.chances, strict=True)
                    },
                )

    return Bands.of(below((), {float("inf"): 1.0}))


def sum_of(parts: Parts) -> int:
    return sum(value for _, value in parts)


def spell_parts(parts: Parts) -> str:
    """` + 12 Computers - 2 malfunction`. Only the first part is shown when it is 0."""
    return "".join(
        f" {'-' if value < 0 else '+'} {abs(value)} {name}".rstrip()
        for place, (name, value) in enumerate(parts)
        if value or not place
    )


def read_face(word: str, sides: int) -> int:
    face = whole_number(word)
    if face is None or not 1 <= face <= sides:
        raise DiceError(
            f"A d{sides} cannot show {quoted(word)}. "
            f"Give the face, from 1 to {sides}, without any modifier."
        )
    return face


def as_total(total: int, natural: int, against: Hashable) -> int:
    """The reading for a roll whose every total matters."""
    return total


def at_least(total: int, natural: int, needed: int) -> bool:
    return total >= needed


def up_to(total: int, natural: int, most: int) -> int:
    """The reading for a roll whose totals above `most` are all alike."""
    return min(total, most)
