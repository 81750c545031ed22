"""A scene's knobs, and its chance of success with them turned."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from hotsim.analysis.budget import Progress
from hotsim.analysis.estimates import Estimator, Reading
from hotsim.analysis.tactics import Competent
from hotsim.core.errors import HotsimError, Path
from hotsim.core.fields import key_of
from hotsim.core.prep import Data, Knob
from hotsim.core.ruleset import Rules
from hotsim.core.scene import Scene
from hotsim.core.text import in_words
from hotsim.formats.paths import path_of, resolved, with_values
from hotsim.formats.scenes import load

# How far each knob is turned from where the GM left it. Up is harder.
Setting = tuple[int, ...]
# Runs to try a knob, to try a setting, and to be sure of one; then all the stages of being sure.
PROBE, TRIAL, PROOF = 100, 350, 1100
STAGES = (PROBE, TRIAL, PROOF, 1850, 2850)
# What a step is usually worth, in logits, on a knob of many steps and of few.
FINE, COARSE = 0.15, 0.3
# A result is promised within 3 points, sampling error and all, and is looked for within 2.
PROMISED, CLOSE = 0.03, 0.02


class Change(NamedTuple):
    path: Path
    name: str
    before: Any
    after: Any
    steps: int

    def __str__(self) -> str:
        return f"{self.name}: {in_words(self.before)} to {in_words(self.after)}"


def unlocked(scene: Scene[Any], knobs: Iterable[Knob]) -> list[Knob]:
    """`locked` has ids, paths, and bare keys, which lock that key everywhere."""
    paths, keys = [], set()
    for name in scene.locked:
        keys.add(key_of(name))
        try:
            paths.append(resolved(scene, path_of(name)))
        except HotsimError as error:
            if key_of(name) not in _keys(scene.model_dump(by_alias=True)):
                raise HotsimError(f"locked: {error}") from None
    return [
        knob
        for knob in knobs
        if keys.isdisjoint(map(key_of, knob.path))
        and not any(knob.path[: len(path)] == path for path in paths)
    ]


def _keys(data: Any) -> set[str]:
    if isinstance(data, dict):
        return {*map(key_of, data), *_keys([*data.values()])}
    return set().union(*map(_keys, data)) if isinstance(data, list | tuple) else set()


class Tuned(NamedTuple):
    scene: Data
    changes: list[Change]
    before: float
    success: float
    target: float

    @property
    def reached(self) -> bool:
        return abs(self.success - self.target) <= PROMISED


class Dials:
    def __init__(self, rules: Rules, seed: int, progress: Progress | None) -> None:
        self.data = rules.scene.written()
        self.knobs = unlocked(rules.scene, rules.prep().knobs(rules.scene))
        self.rest: Setting = (0,) * len(self.knobs)
        self.readings: dict[Setting, Reading] = {}
        self._home = [list(knob.steps).index(knob.value) for knob in self.knobs]
        lengths = np.array([len(knob.steps) for knob in self.knobs])
        self.lowest = -np.array(self._home)
        self.highest = self.lowest + lengths - 1
        self.usual = np.where(lengths > 10, FINE, COARSE)
        self._estimator, self._progress = Estimator(seed), progress
        # A setting is often read again at once, and has learned much of its scene by then.
        self._tactics = lru_cache(2)(lambda setting: Competent(load(self.scene(setting))))

    def turned(self, setting: Setting, knob: int, steps: int) -> Setting:
        """As far as the knob will go."""
        home = self._home[knob]
        place = min(max(home + setting[knob] + steps, 0), len(self.knobs[knob].steps) - 1)
        return (*setting[:knob], place - home, *setting[knob + 1 :])

    def changes(self, setting: Setting) -> list[Change]:
        return [
            Change(knob.path, knob.name, knob.value, knob.steps[home + turn], abs(turn))
            for knob, home, turn in zip(self.knobs, self._home, setting, strict=True)
            if turn
        ]

    def scene(self, setting: Setting) -> Data:
        return with_values(self.data, {each.path: each.after for each in self.changes(setting)})

    def read(self, setting: Setting, runs: int) -> Reading:
        """Exact if that is about as cheap, or else from at least this many runs in all."""
        known = self.readings.get(setting)
        if not known or 0 < known.runs < runs:
            if self._progress:
                self._progress("Trying changes", len(self.readings), None)
            self.readings[setting] = self._estimator.read(self._tactics(setting), runs, known)
        return self.readings[setting]

    @property
    def work(self) -> int:
        return self._estimator.work

    def miss(self, setting: Setting, target: float) -> float:
        return abs(self.readings[setting].chance - target)

    def lands(self, setting: Setting, target: float, within: float = CLOSE) -> bool:
        reading = self.readings[setting]
        # A long look is needed to pass a setting that is not close, but then less is asked of it.
        sureness = 1.7 if within > CLOSE and reading.runs >= PROOF else 2.3
        margin = max(0.001, sureness * reading.error)
        return self.miss(setting, target) <= min(within, PROMISED - margin)

    def look_closer(self, setting: Setting, target: float) -> bool:
        """Read it, for as long as it seems right on target. Whether there is more to learn."""
        had = self.readings.get(setting)
        for runs in STAGES:
            if not had or 0 < had.runs < runs:
                reading = self.read(setting, runs)
                if not reading.runs or self.lands(setting, target):
                    break
                if runs < STAGES[-1] and self.miss(setting, target) > 0.8 * CLOSE:
                    return True
        return False

    def result(self, setting: Setting, target: float) -> Tuned:
        chance = self.read(setting, PROOF).chance
        before = self.read(self.rest, PROBE).chance
        return Tuned(self.scene(setting), self.changes(setting), before, chance, target)
