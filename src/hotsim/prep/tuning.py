"""The fewest steps of change that bring a scene to a target chance.

Each knob is tried alone to see what a step of it is worth. The steps that should add up to the
gap are then tried together, and the worths corrected, until the chance is close enough.
"""

import re
from typing import NamedTuple

from hotsim.analysis.budget import Progress
from hotsim.analysis.estimates import Reading, logit
from hotsim.core.errors import HotsimError
from hotsim.core.ruleset import Rules
from hotsim.core.text import plain, quoted
from hotsim.prep.dials import CLOSE, PROBE, PROOFS, TRIAL, Change, Dials, Setting, Tuned
from hotsim.prep.fitting import climbed

ATTEMPTS = 25
PROBINGS = 2
LONGEST_STRIDE = 16
# A step worth less than this, in logits, is not worth a line in the list of changes.
WORTHLESS = 0.004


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


def tune(rules: Rules, target: float, seed: int = 0, progress: Progress | None = None) -> Tuned:
    dials = Dials(rules, seed * 10_000 + 1, progress)
    return dials.result(_Search(dials, target).run(), target)


def levers(rules: Rules, count: int = 3, progress: Progress | None = None) -> list[Lever]:
    """The single steps that move the odds most, one for each knob."""
    dials = Dials(rules, 1, progress)
    base = dials.read(dials.rest, PROOFS[0]).chance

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


class _Search:
    def __init__(self, dials: Dials, target: float) -> None:
        self.dials, self.target = dials, target
        # What one step harder takes off the logit of success, for each knob.
        self.worth = [0.0] * len(dials.knobs)
        self.tried: set[Setting] = set()

    def run(self) -> Setting:
        setting, probings = self.dials.rest, 0
        for _ in range(ATTEMPTS):
            self.tried.add(setting)
            if self.dials.lands(setting, self.target):
                return self.pared(setting)
            proposal = self.proposal(setting)
            if proposal is None:
                if probings == PROBINGS:
                    break
                probings += 1
                setting = self.probe(min(self.tried, key=self.miss))
                continue
            self.learn(setting, proposal)
            setting = proposal
        # A knob can do nothing for many steps and then a lot, which only turning them all finds.
        knobs = sorted(range(len(self.worth)), key=lambda knob: -self.worth[knob])
        self.tried.add(climbed(self.dials, knobs, self.target))
        return self.pared(min(self.tried, key=lambda s: (round(self.miss(s), 3), _steps(s))))

    def read(self, setting: Setting) -> Reading:
        return self.dials.read(setting, TRIAL)

    def miss(self, setting: Setting) -> float:
        return abs(self.read(setting).chance - self.target)

    def probe(self, setting: Setting) -> Setting:
        """Learn each knob's worth. Returns the setting that it was learned at."""
        dials, knobs = self.dials, range(len(self.worth))
        way = 1 if self.read(setting).chance > self.target else -1
        setting = self.off_the_edge(setting, way)
        here = self.read(setting)
        for knob in knobs:
            # A sample needs a longer stride, to stand out from its noise.
            stride = 3 if here.runs and len(dials.knobs[knob].steps) > 8 else 1
            there = dials.turned(setting, knob, way * stride)
            if there == setting:
                there = dials.turned(setting, knob, -way * stride)
            if steps := there[knob] - setting[knob]:
                probed = dials.read(there, PROBE)
                # A knob that does nothing must not earn a worth from noise.
                noise = probed.error / max(probed.chance * (1 - probed.chance), 0.05)
                drop = (here.logit - probed.logit) * (1 if steps > 0 else -1)
                self.worth[knob] = (drop if drop > 1.3 * noise else 0.0) / abs(steps)
                if not dials.readings[there].runs:
                    self.tried.add(there)
        landed = [each for each in self.tried if self.miss(each) <= CLOSE and not here.runs]
        return min(landed, key=lambda s: (_steps(s), self.miss(s)), default=setting)

    def off_the_edge(self, setting: Setting, way: int) -> Setting:
        """At no chance, or no risk, one step shows nothing. Take longer ones until one does."""
        dials, stride = self.dials, 2

        def inward(each: Setting) -> float:
            chance = dials.read(each, PROBE).chance
            return 1 - chance if way > 0 else chance

        edge = 0.04 if self.read(setting).runs else 1e-4
        if min(self.target, 1 - self.target) < edge:
            return setting
        while inward(setting) < edge and stride <= LONGEST_STRIDE:
            strides = (dials.turned(setting, knob, way * stride) for knob in range(len(setting)))
            best = max(strides, key=inward, default=setting)
            if inward(best) > max(1.5 * inward(setting), edge / 4):
                setting = best
            else:
                stride *= 2
        return setting

    def proposal(self, setting: Setting) -> Setting | None:
        """Big steps while the gap is wide, then whichever step should close it."""
        dials, reading = self.dials, self.read(setting)
        gap = reading.logit - logit(self.target, 0.005)
        slack = 0.6 * CLOSE / max(self.target * (1 - self.target), 0.02)
        start = setting
        for _ in range(100):
            options = {
                # Each further step of one knob tends to do less.
                turned: gap - way * worth * 0.9 ** abs(setting[knob] - start[knob])
                for knob, worth in enumerate(self.worth)
                for way in (-1, 1)
                if worth > WORTHLESS and (turned := dials.turned(setting, knob, way)) != setting
            }
            fresh = [each for each in options if each not in self.tried]
            if closing := [each for each in fresh if abs(options[each]) <= slack]:
                return min(closing, key=lambda each: (_steps(each), abs(options[each])))
            best = min(options, key=lambda each: abs(options[each]), default=None)
            if best is None or abs(options[best]) >= abs(gap):
                # No step helps by itself. One that overshoots may be put right by the next.
                if setting not in self.tried:
                    return setting
                near = [each for each in fresh if abs(options[each]) < abs(gap) + 8 * slack]
                near = [each for each in near if options[each] * gap < 0]
                return min(near, key=lambda each: abs(options[each]), default=None)
            setting, gap = best, options[best]
        return setting

    def learn(self, old: Setting, new: Setting) -> None:
        """Scale the worth of the knobs that moved, by how far they really took the odds."""
        before, after = self.read(old), self.read(new)
        moved = {knob: b - a for knob, (a, b) in enumerate(zip(old, new, strict=True)) if a != b}
        expected = sum(self.worth[knob] * steps for knob, steps in moved.items())
        if len({steps > 0 for steps in moved.values()}) == 1 and expected:
            ratio = min(max((before.logit - after.logit) / expected, 0.0), 3.0)
            trust = 0.5 if after.runs else 1.0
            for knob in moved:
                self.worth[knob] *= 1 + trust * (ratio - 1)

    def pared(self, setting: Setting) -> Setting:
        """Take back any step that the result does not need, the whole of a knob's first."""
        dials, exact = self.dials, not self.read(setting).runs
        allowed = max(CLOSE, self.miss(setting) + 1e-9)
        for knob in sorted(range(len(setting)), key=self.worth.__getitem__):
            # A sample can tell only whether a knob that seemed to do nothing is needed.
            stride = setting[knob] if exact or not self.worth[knob] else 0
            while stride and setting[knob]:
                back = dials.turned(setting, knob, -min(stride, setting[knob], key=abs))
                if self.miss(back) <= allowed if exact else dials.lands(back, self.target):
                    setting = back
                else:
                    stride = int(stride / 2) if exact else 0
        return setting


def _steps(setting: Setting) -> int:
    return sum(map(abs, setting))
