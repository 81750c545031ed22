"""The fewest steps of change that bring a scene to a target chance, and the steps that do most."""

import re
from typing import NamedTuple

from hotsim.analysis.budget import Progress, uncollected
from hotsim.core.errors import HotsimError
from hotsim.core.ruleset import Rules
from hotsim.core.text import plain, quoted
from hotsim.prep.dials import FINE, PROBE, PROMISED, PROOF, TRIAL, Change, Dials, Setting, Tuned
from hotsim.prep.search import Search

STRIDES = (0, 1, 2, 4, 8, 16, 32, 64)


class Lever(NamedTuple):
    """One step of one knob, and the chance of success with it."""

    change: Change
    success: float
    shift: float


def target_of(written: str | float) -> float:
    match = re.fullmatch(r"([0-9]*[.,]?[0-9]+) ?(%?)", plain(str(written)))
    target = float(match[1].replace(",", ".")) / (100 if match[2] else 1) if match else -1
    if not 0 <= target <= 1:
        raise HotsimError(f"A target is from 0 to 1, like 0.7 or 70%, not {quoted(written)}.")
    return target


@uncollected()
def tune(rules: Rules, target: float, seed: int = 0, progress: Progress | None = None) -> Tuned:
    dials = Dials(rules, seed * 10_000 + 1, progress)
    start = dials.read(dials.rest, TRIAL)
    if dials.miss(dials.rest, target) > PROMISED + start.error:
        way = 1 if start.chance > target else -1
        _try_each_knob(dials, _off_the_edge(dials, way), way)
    return dials.result(Search(dials, target, dials.rest, lambda _: True).run(), target)


def _try_each_knob(dials: Dials, setting: Setting, way: int) -> None:
    for knob, usual in enumerate(dials.usual):
        # A sample needs a longer stride, to stand out from its noise.
        stride = 2 if dials.readings[setting].runs and usual == FINE else 1
        dials.read(dials.turned(setting, knob, way * stride), PROBE)


def _off_the_edge(dials: Dials, way: int) -> Setting:
    """At no chance, or no risk, a step shows nothing. Find a setting at which one would."""

    def shows(setting: Setting) -> bool:
        chance, runs = dials.read(setting, PROBE)
        return (1 - chance if way > 0 else chance) > (0.04 if runs else 1e-4)

    knobs = range(len(dials.knobs))
    for stride in STRIDES:
        setting = dials.rest
        for knob in knobs:
            setting = dials.turned(setting, knob, way * stride)
        if shows(setting):
            break
    else:
        return setting
    # Every knob was turned, and most need not have been.
    for knob in knobs:
        while setting[knob]:
            backs = (dials.turned(setting, knob, -setting[knob] // part) for part in (1, 2))
            if (back := next((e for e in backs if e != setting and shows(e)), None)) is None:
                break
            setting = back
    return setting


@uncollected()
def levers(rules: Rules, count: int = 3, progress: Progress | None = None) -> list[Lever]:
    """The single steps that move the odds most, one for each knob."""
    dials = Dials(rules, 1, progress)
    base = dials.read(dials.rest, PROOF).chance

    def ranked(settings: list[Setting], runs: int) -> list[Setting]:
        return sorted(settings, key=lambda each: -abs(dials.read(each, runs).chance - base))

    steps = [dials.turned(dials.rest, k, way) for k in range(len(dials.knobs)) for way in (-1, 1)]
    likeliest = ranked([each for each in steps if each != dials.rest], PROBE)[: 3 * count]
    found: dict[str, Lever] = {}
    for setting in ranked(likeliest, TRIAL):
        (change,), chance = dials.changes(setting), dials.readings[setting].chance
        if abs(chance - base) > 1e-4:
            found.setdefault(change.name, Lever(change, chance, chance - base))
    return list(found.values())[:count]
