"""A handful of dice, ready to be rolled: whose they are, how many, and who sees them."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from hotsim.core.dice import Parts, sum_of
from hotsim.core.events import GM_ONLY, Audience
from hotsim.core.pool import Pool

POOL = Pool(glitches=True)
EXPLODING = Pool(exploding=True, glitches=True)
# Dice that Edge brings in after a roll, which has already glitched or not.
REROLLED, ADDED = Pool(), Pool(exploding=True)


@dataclass(frozen=True, eq=False, slots=True)
class Roll:
    """Get one from `roll_of`. Odds are cached by identity, which is quick to look up."""

    name: str
    who: str
    parts: Parts
    to: Audience
    throw: Pool
    dice: int


class Watcher(NamedTuple):
    id: str
    roll: Roll
    hops: int


@lru_cache(maxsize=10_000)
def roll_of(name: str, who: str, parts: Parts, to: Audience = GM_ONLY, throw: Pool = POOL) -> Roll:
    return Roll(name, who, parts, to, throw, sum_of(parts))


@lru_cache(maxsize=10_000)
def system_roll(who: str, system: int, times: int, name: str = "System") -> Roll:
    part = f"from System {system} × {times}" if times > 1 else "System"
    return roll_of(name, who, ((part, system * times),))
