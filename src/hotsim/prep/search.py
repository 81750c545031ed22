"""Finding the setting that lands on a target, in the fewest steps from a given one.

Of the settings that may well land, by a guess from all the readings so far, the shortest is read
next. The search is over when nothing shorter than one that lands is worth a reading.
"""

from collections.abc import Callable, Iterator
from math import inf, log

import numpy as np

from hotsim.prep.dials import CLOSE, PROMISED, TRIAL, Dials, Setting
from hotsim.prep.surface import Surface

# What a search may spend on a shorter answer, in runs of a rule and in turns. Until it has an
# answer at all, it may spend DESPERATE times as much.
WORK, TURNS, DESPERATE = 80_000, 60, 1.6
# The most steps that it is worth adding to land close, and not only within the promise.
DETOUR = 3
# A shorter setting is read if it is this likely to land, beside the likeliest. It rises to 1.
DARING = 0.1
BEAM, FURTHEST = 6, 120


class Search:
    def __init__(
        self, dials: Dials, target: float, home: Setting, fits: Callable[[Setting], bool]
    ) -> None:
        self.dials, self.target, self.home, self.fits = dials, target, home, fits
        # Settings about which there is nothing more to learn.
        self.settled: set[Setting] = set()

    def run(self) -> Setting:
        """If none that `fits` is found to land, the nearest of those that were read."""
        dials = self.dials
        for turn in range(2 * TURNS):
            used = max(dials.work / WORK, turn / TURNS)
            if not dials.knobs or used > (1 if self.shortest(PROMISED) else DESPERATE):
                break
            best = self.shortest(CLOSE)
            hopes = dict(self.hopes(self.steps(best) if best else FURTHEST))
            likeliest = 0.0 if best else max(hopes.values(), default=0.0)
            least = likeliest + log(min(1.0, DARING + used**3))
            chosen = next((each for each in hopes if hopes[each] >= least), None)
            if not chosen:
                break
            if not (self.fits(chosen) and dials.look_closer(chosen, self.target)):
                self.settled.add(chosen)
        close, passable = self.shortest(CLOSE), self.shortest(PROMISED)
        if close and passable and self.steps(close) <= self.steps(passable) + DETOUR:
            return close
        return passable or self.pared(min(filter(self.fits, dials.readings), key=self.distance))

    def pared(self, setting: Setting) -> Setting:
        """Reaching for a target that is too far turns knobs that do nothing. Turn them back."""
        for knob, home in enumerate(self.home):
            stride = home - setting[knob]
            while stride and setting[knob] != home and self.dials.work < 1.8 * WORK:
                back = self.dials.turned(setting, knob, min(stride, home - setting[knob], key=abs))
                runs = self.dials.readings[setting].runs or TRIAL
                noise = self.dials.read(back, runs).error
                if self.distance(back) < self.distance(setting) + noise / 2 and self.fits(back):
                    setting = back
                else:
                    stride = int(stride / 2)
        return setting

    def steps(self, setting: Setting) -> int:
        return sum(abs(here - there) for here, there in zip(setting, self.home, strict=True))

    def distance(self, setting: Setting) -> float:
        """From the target. A step has to bring it a tenth of a point nearer to be worth taking."""
        doubt = self.dials.readings[setting].error
        return self.dials.miss(setting, self.target) + doubt + self.steps(setting) / 1000

    def shortest(self, within: float) -> Setting | None:
        dials = self.dials
        landed = [s for s in dials.readings if dials.lands(s, self.target, within) and self.fits(s)]
        return min(landed, key=lambda s: (self.steps(s), self.distance(s)), default=None)

    def hopes(self, too_many: int) -> Iterator[tuple[Setting, float]]:
        """For more and more steps, the likeliest setting and the log of its chance to land."""
        dials, home = self.dials, np.array(self.home)
        surface = Surface(dials.readings, dials.usual)
        moves = np.concatenate([np.eye(len(home), dtype=int), -np.eye(len(home), dtype=int)])
        # What was read is always in the running, and so are the neighbours of the best of it.
        near = np.array(sorted(dials.readings, key=self.distance)[:3])
        seeds = np.concatenate([[home], [*dials.readings], *(near[:, None] + moves)])
        beam, top, last = seeds[:0], -inf, abs(near - home).sum(axis=1).max()
        for steps in range(too_many):
            grown = np.concatenate([*(beam[:, None] + moves), seeds])
            inside = ((dials.lowest <= grown) & (grown <= dials.highest)).all(axis=1)
            grown = grown[inside & (abs(grown - home).sum(axis=1) == steps)]
            settings: list[Setting] = list(dict.fromkeys(map(tuple, grown.tolist())))
            if not settings or steps > last + 3:
                return
            grown = np.array(settings)
            misses, hopes = surface.landing(grown, self.target)
            likeliest = np.argsort(-hopes, kind="stable")
            beam = grown[[*likeliest[:BEAM], *np.argsort(misses, kind="stable")[:BEAM]]]
            place = next((each for each in likeliest if settings[each] not in self.settled), None)
            if place is not None:
                yield settings[place], hopes[place]
                if hopes[place] > top + 0.1:
                    top, last = hopes[place], max(last, steps)
