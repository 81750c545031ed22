"""A guess at the odds of every setting, from those that have been read: a Gaussian process.

On the logit scale, each knob has a worth for each step. The worths drift as the scene changes, and
no two steps are quite alike. Both of those are in proportion to the knob's worth.
"""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from hotsim.analysis.estimates import Reading
from hotsim.prep.dials import CLOSE, PROMISED, Setting

Array = NDArray[np.float64]

# How far the worths drift over one logit of change, and how far steps differ.
DRIFT, UNEVEN = 0.45, 0.3
# Exact readings get this much doubt, to keep the arithmetic stable.
LEAST_DOUBT = 1e-5
# The runs that show a wide miss, as a share of those that judge a narrow one.
QUICK_LOOK = 0.15


def height(chance: float) -> float:
    """A logit, flattened far from even odds, where it means little."""
    chance = min(max(chance, 1e-9), 1 - 1e-9)
    return 4 * float(np.arcsinh(np.log(chance / (1 - chance)) / 4))


class Surface:
    def __init__(self, readings: Mapping[Setting, Reading], usual: Array) -> None:
        """`usual` is what a step of each knob is taken to be worth, until it has been tried."""
        self._usual, self._spread = usual, (2 * usual) ** 2
        self._exact = not any(each.runs for each in readings.values())
        settings = np.array(list(readings), dtype=np.float64)
        heights, doubts, edges = np.array([_observed(each) for each in readings.values()]).T
        # A reading of 0% or 100% is only a bound, and tells nothing unless the rest overstep it.
        used = edges == 0
        if used.any() and not used.all():
            self._fit(settings[used], heights[used], doubts[used])
            used |= (self._guess(settings)[0] - heights) * edges < 0
        else:
            used[:] = True
        self._fit(settings[used], heights[used], doubts[used])

    def _fit(self, settings: Array, heights: Array, doubts: Array) -> None:
        self._settings, self._scale = settings, self._usual
        for _ in range(3):
            self._inverse = np.linalg.inv(self._likeness(settings) + np.diag(doubts))
            self._weights = self._inverse @ (heights + settings @ self._usual)
            pulls = settings * self._spread
            worth = self._usual - self._weights @ pulls
            unknown = self._spread - ((self._inverse @ pulls) * pulls).sum(axis=0)
            fitted, self._scale = self._scale, np.sqrt(worth**2 + unknown.clip(0) / 4 + 1e-4)
        self._scale = fitted

    def _likeness(self, settings: Array) -> Array:
        """The covariance of each of these with each that was read."""
        read, squares = self._settings, self._scale**2
        apart = (settings**2 @ squares)[:, None] + read**2 @ squares
        apart -= 2 * (settings * squares) @ read.T
        shared = (abs(settings) @ squares)[:, None] + abs(read) @ squares
        shared -= abs(settings[:, None] - read) @ squares
        straight = 25 + (settings * self._spread) @ read.T
        return np.asarray(straight + DRIFT**2 * np.exp(-apart / 2) + UNEVEN**2 * shared / 2)

    def landing(self, settings: Array, target: float) -> tuple[Array, Array]:
        """How far each setting is guessed to miss, and the log of its chance to land.

        A sample takes far longer to judge a narrow miss than a wide one, so there the chance is
        for the same effort.
        """
        heights, errors = self._guess(settings.astype(np.float64))

        def within(tolerance: float) -> Array:
            low = height(max(target - tolerance, 0.001))
            high = height(min(target + tolerance, 0.999))
            misses, width = abs(heights - (low + high) / 2), (high - low) / 2
            # The logistic curve stands in for the normal one: its tails allow for being wrong.
            inner, outer = 1.7 * (misses - width) / errors, 1.7 * (misses + width) / errors
            between = np.log1p(-np.exp(inner - outer))
            return np.asarray(between - np.logaddexp(0, inner) - np.logaddexp(0, -outer))

        misses = abs(heights - height(min(max(target, 0.005), 0.995)))
        if self._exact:
            return misses, within(CLOSE)
        effort = QUICK_LOOK + (1 - QUICK_LOOK) * np.exp(within(1.2 * PROMISED))
        return misses, within(0.7 * CLOSE) - np.log(effort)

    def _guess(self, settings: Array) -> tuple[Array, Array]:
        """The height of each setting, and its standard error."""
        likeness = self._likeness(settings)
        alone = 25 + settings**2 @ self._spread + DRIFT**2
        alone += UNEVEN**2 * abs(settings) @ self._scale**2
        doubt = alone - ((likeness @ self._inverse) * likeness).sum(axis=1)
        return likeness @ self._weights - settings @ self._usual, np.sqrt(doubt.clip(LEAST_DOUBT))


def _observed(reading: Reading) -> tuple[float, float, int]:
    """Its height, the variance of that, and which edge it is at, if any."""
    least = 0.5 / reading.runs if reading.runs else 1e-9
    chance = min(max(reading.chance, least), 1 - least)
    edge = (reading.chance > chance) - (reading.chance < chance)
    doubt = min(1.0, (reading.error / (chance * (1 - chance))) ** 2)
    return height(chance), doubt + LEAST_DOUBT + abs(edge), edge
