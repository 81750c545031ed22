"""Bringing a fresh draft to its target.

No GM wrote its numbers, so the fewest changes do not matter. The knobs are turned a step each in
turn, which keeps the scene in proportion, and the search goes on from the nearest rung.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from random import Random

from hotsim.analysis.budget import Progress, uncollected
from hotsim.core.ruleset import Rules
from hotsim.formats.scenes import load
from hotsim.prep.dials import PROBE, Dials, Setting, Tuned
from hotsim.prep.search import Search
from hotsim.prep.surface import height

TALLEST = 300
# A guess at what one rung takes off the logit of success, to choose the first rung to try.
RUNG = 0.15


@uncollected()
def fit(rules: Rules, target: float, random: Random, progress: Progress | None) -> Tuned:
    dials = Dials(rules, random.getrandbits(32), progress)
    shuffled = random.sample(range(len(dials.knobs)), len(dials.knobs))

    @cache
    def advice(setting: Setting) -> int:
        return len(list(load(dials.scene(setting)).advice()))

    knobs = sorted(shuffled, key=lambda knob: dials.usual[knob])
    rung = _climb(dials, knobs, target, lambda each: advice(each) <= advice(dials.rest))
    found = Search(dials, target, rung, lambda each: advice(each) <= advice(rung)).run()
    return dials.result(found, target)


def _climb(
    dials: Dials, knobs: list[int], target: float, careful: Callable[[Setting], bool]
) -> Setting:
    """The rung nearest the target, by doubling and then halving."""

    def gap(setting: Setting) -> float:
        chance = dials.read(setting, PROBE).chance
        return height(min(max(chance, 0.004), 0.996)) - height(min(max(target, 0.005), 0.995))

    way = 1 if gap(dials.rest) > 0 else -1
    steps, ladder = _ladder(dials, knobs, way, careful), [dials.rest]
    low, high = 0, min(round(abs(gap(dials.rest)) / RUNG), 40)
    while high:
        ladder += islice(steps, min(high, TALLEST) + 1 - len(ladder))
        high = min(high, len(ladder) - 1)
        if gap(ladder[high]) * way <= RUNG or high == low:
            break
        low, high = high, 2 * high
    while high - low > 1 and gap(ladder[high]) * way < -RUNG:
        middle = (low + high) // 2
        low, high = (middle, high) if gap(ladder[middle]) * way > RUNG else (low, middle)
    return min(ladder[low], ladder[high], key=lambda each: abs(gap(each)))


def _ladder(
    dials: Dials, knobs: list[int], way: int, careful: Callable[[Setting], bool]
) -> Iterator[Setting]:
    """Steps that keep to the book's guidelines come first, and the rest only when those run out."""
    setting = dials.rest
    for strict in (True, False):
        turning = list(knobs)
        for _ in range(12 if strict else TALLEST):
            for knob in list(turning):
                turned = dials.turned(setting, knob, way)
                if turned == setting or (strict and not careful(turned)):
                    turning.remove(knob)
                else:
                    yield (setting := turned)
