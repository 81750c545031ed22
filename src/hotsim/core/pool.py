"""Pools of d6 that count hits. The parts of the roll add up to the number of dice."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from random import Random

from hotsim.core.dice import Faces, Parts, Result, Throw, read_face, spell_parts, sum_of
from hotsim.core.errors import DiceError
from hotsim.core.text import counted

_COUNTS = re.compile(r"([0-9]{1,4}) ?hits?(?: (?:and )?([0-9]{1,4}) ?ones?)?", re.IGNORECASE)


class Pool(Throw):
    """Make each kind once, as a constant: odds are cached by identity.

    With `glitches`, a roll that is half or more 1s is noted for the GM.
    """

    def __init__(self, hit: int = 5, *, exploding: bool = False, glitches: bool = False) -> None:
        self.hit, self.exploding, self.glitches = hit, exploding, glitches

    def name(self, bonus: int) -> str:
        return f"{max(bonus, 0)}d6{'!' if self.exploding else ''}"

    def sides(self, bonus: int) -> Faces:
        return (6,) * bonus

    def counts_hits(self) -> bool:
        return True

    def roll(self, random: Random, bonus: int) -> Faces:
        faces: list[int] = []
        left = bonus
        while left > 0:
            faces.append(random.randint(1, 6))
            left -= not (self.exploding and faces[-1] == 6)
        return tuple(faces)

    def result(self, typed: Sequence[str], bonus: int) -> Result:
        """Read faces, or a count such as `3 hits 1 one`."""
        size = max(bonus, 0)
        if counts := _COUNTS.fullmatch(" ".join(typed)):
            hits, ones, faces = int(counts[1]), int(counts[2] or 0), Faces()
            if ones + (hits > 0 if self.exploding else hits) > size:
                raise DiceError(f"That is more than {counted(size, 'die', 'dice')} can show.")
        else:
            faces = tuple(read_face(word, 6) for word in typed)
            wanted = size + (faces.count(6) if self.exploding else 0)
            if len(faces) != wanted:
                extra = ", with one more for each 6" if self.exploding else ""
                raise DiceError(
                    f"This pool needs {counted(wanted, 'face')}{extra}, not {len(faces)}. "
                    "Or give a count, like: = 3 hits 1 one"
                )
            hits, ones = sum(face >= self.hit for face in faces), faces.count(1)
        glitch = self.glitches and ones > 0 and 2 * ones >= size
        return Result(hits, 0, faces, ("glitch" if hits else "critical glitch") if glitch else "")

    def chances(self, bonus: int) -> Iterator[tuple[int, int, float]]:
        odds = _hits(max(bonus, 0), self.hit, self.exploding)
        return ((hits, 0, chance) for hits, chance in enumerate(odds))

    def working(self, result: Result, parts: Parts) -> str:
        made_of = spell_parts(parts).removeprefix(" +").strip()
        faces = f" [{' '.join(map(str, result.faces))}]" if result.faces else ""
        return f"{self.name(sum_of(parts))} ({made_of}){faces} = {counted(result.total, 'hit')}"


@lru_cache(maxsize=1000)
def _hits(size: int, hit: int, exploding: bool) -> tuple[float, ...]:
    """The chance of each number of hits. Costs dice × hits, never the faces."""
    miss, again = (hit - 1) / 6, 1 / 6 if exploding else 0.0
    odds = [1.0] + [0.0] * (2 * size + 40 if exploding and size else size)
    for _ in range(size):
        last_die = (
            miss * same + (1 - miss - again) * fewer
            for same, fewer in zip(odds, [0.0, *odds], strict=False)
        )
        odds = list(accumulate(last_die, lambda fewer, here: here + again * fewer))
    if exploding:
        # The last count stands for itself and all above it, so no chance is cut off.
        odds[-1] = max(odds[-1], 1 - sum(odds[:-1]))
    return tuple(odds)
