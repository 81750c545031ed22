"""Bringing a fresh draft to its target.

No GM wrote its numbers, so the fewest changes do not matter. The knobs are turned a step each in
turn, which keeps the scene in proportion, and that ladder of settings is searched by halving.
"""

from collections.abc import Iterator
from itertools import islice
from random import Random

from hotsim.analysis.budget import Progress
from hotsim.analysis.estimates import logit
from hotsim.core.ruleset import Rules
from hotsim.formats.scenes import load
from hotsim.prep.dials import PROBE, TRIAL, Dials, Setting, Tuned

CLIMBS = 7
TALLEST = 300
# A guess at what one rung takes off the logit of success, to choose the first rung to try.
RUNG = 0.12


def fit(rules: Rules, target: float, random: Random, progress: Progress | None) -> Tuned:
    dials = Dials(rules, random.getrandbits(32), progress)
    knobs = random.sample(range(len(dials.knobs)), len(dials.knobs))
    return dials.result(climbed(dials, knobs, target), target)


def climbed(dials: Dials, knobs: list[int], target: float) -> Setting:
    setting, nearest = dials.rest, [dials.rest]
    for _ in range(CLIMBS):
        if dials.lands(setting, target):
            return setting
        rungs = _climb(dials, setting, knobs, target)
        nearest += rungs
        if len(rungs) == 1:
            break
        setting = min(rungs, key=lambda each: abs(dials.read(each, TRIAL).chance - target))
        # The step between them may be too coarse, so the next climb does without its knob.
        knobs = [knob for knob in knobs if rungs[0][knob] == rungs[1][knob]]
    return min(nearest, key=lambda each: abs(dials.read(each, TRIAL).chance - target))


def _climb(dials: Dials, start: Setting, knobs: list[int], target: float) -> list[Setting]:
    """The two rungs on either side of the target, or the top one if it is never passed."""

    def gap(setting: Setting) -> float:
        reading = dials.read(setting, PROBE)
        if abs(reading.chance - target) < 2.5 * reading.error:
            reading = dials.read(setting, TRIAL)
        return reading.logit - logit(target, 0.005)

    way = 1 if gap(start) > 0 else -1
    steps, ladder = _ladder(dials, start, knobs, way), [start]
    low, high = 0, max(1, min(round(abs(gap(start)) / RUNG), 40))
    while True:
        ladder += islice(steps, min(high, TALLEST) + 1 - len(ladder))
        high = min(high, len(ladder) - 1)
        if gap(ladder[high]) * way <= 0:
            break
        if high == low:
            return [ladder[high]]
        low, high = high, 2 * high
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if gap(ladder[middle]) * way > 0 else (low, middle)
    return [ladder[low], ladder[high]]


def _ladder(dials: Dials, setting: Setting, knobs: list[int], way: int) -> Iterator[Setting]:
    """Steps that keep to the book's guidelines come first, and the rest only when those run out."""

    def advice(each: Setting) -> int:
        return len(list(load(dials.scene(each)).advice()))

    allowed = advice(setting)
    for careful in (True, False):
        turning = list(knobs)
        for _ in range(12 if careful else TALLEST):
            for knob in list(turning):
                turned = dials.turned(setting, knob, way)
                if turned == setting or (careful and advice(turned) > allowed):
                    turning.remove(knob)
                else:
                    yield (setting := turned)
