"""Looking up many things at once, and working out in Python only those that are new."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
# Odd, above any second number, and far from a multiple of SLOTS, so that pairs scatter.
STRIDE = 0x9E3779B1
SLOTS = 1 << 16
# So few are quicker to ask than to sort out.
FEW = 12


class Lookup:
    """A cache of a function of two numbers. A pair can be pushed out, and is then asked again."""

    def __init__(self) -> None:
        self._keys, self._found = np.zeros(SLOTS, np.int64), np.zeros(SLOTS, np.int64)

    def __call__(self, firsts: Ints, seconds: Ints, ask: Callable[[Ints], Sequence[int]]) -> Ints:
        """`firsts` are above 0. `ask` answers for the pairs at some places."""
        keys = firsts * STRIDE + seconds
        slots = keys & (SLOTS - 1)
        found, missed = self._found.take(slots), (self._keys.take(slots) != keys).nonzero()[0]
        while len(missed) > FEW:
            # Of those that want the same slot, one is asked. It nearly always answers for all.
            wanted = slots[missed]
            self._found[wanted] = missed
            asked = missed[self._found.take(wanted) == missed]
            self._keys[slots[asked]], self._found[slots[asked]] = keys[asked], ask(asked)
            found[missed] = self._found.take(wanted)
            missed = missed[self._keys.take(wanted) != keys[missed]]
        if len(missed):
            self._found[slots[missed]] = found[missed] = ask(missed)
            self._keys[slots[missed]] = keys[missed]
        return found


class Growing:
    """An array that can be added to. `items` has room to spare."""

    def __init__(self, kind: type, *width: int) -> None:
        self.items: NDArray[Any] = np.zeros((1024, *width), kind)

    def put(self, place: int, item: Any) -> None:
        while place >= len(self.items):
            self.items = np.concatenate([self.items, np.zeros_like(self.items)])
        self.items[place] = item
