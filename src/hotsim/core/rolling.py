"""A roll outside any game."""

from random import Random
from typing import NamedTuple

from hotsim.core.notation import notation


class Rolled(NamedTuple):
    total: int
    min: int
    max: int
    faces: tuple[int, ...]
    dice: str
    label: str
    working: str


def roll(dice: str, seed: int | None = None) -> Rolled:
    """Roll dice such as `2d6+3 fire`."""
    parsed = notation(dice)
    result = parsed.result([str(face) for face in parsed.roll(Random(seed))])
    working = parsed.working(result, ())
    return Rolled(
        result.total,
        parsed.lowest,
        parsed.highest,
        result.faces,
        str(parsed),
        parsed.label,
        working,
    )
