"""A scene's knobs, and its chance of success with them turned."""

from collections.abc import Iterable
from math import log, sqrt
from typing import Any, NamedTuple

from hotsim.analysis.budget import Progress
from hotsim.analysis.odds import Estimator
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
# Runs that share a position cost no more than one, so most scenes can afford many.
LIGHT, HEAVY, HEAVY_WORK = (400, 2000, 8000), (120, 900, 5000), 3000
# A result is promised within 3 points. Sampling error must fit in that too.
PROMISED = 0.03


class Change(NamedTuple):
    path: Path
    name: str
    before: Any
    after: Any
    steps: int

    def __str__(self) -> str:
        return f"{self.name}: {in_words(self.before)} to {in_words(self.after)}"


class Reading(NamedTuple):
    """A chance of success, exact if `runs` is 0."""

    chance: float
    runs: int

    @property
    def error(self) -> float:
        return sqrt(max(self.chance * (1 - self.chance), 0.01) / self.runs) if self.runs else 0.0

    @property
    def close(self) -> float:
        """How near a target this must be, to be sure of the promise."""
        return min(max(PROMISED - 2.5 * self.error, 0.012), 0.02)

    @property
    def logit(self) -> float:
        return logit(self.chance, 0.5 / self.runs if self.runs else 1e-6)


def logit(chance: float, edge: float = 1e-6) -> float:
    """Changes to a scene add up far better on this scale than in points."""
    chance = min(max(chance, edge), 1 - edge)
    return log(chance / (1 - chance))


def unlocked(scene: Scene[Any], knobs: Iterable[Knob]) -> list[Knob]:
    """`locked` has ids, paths, and bare keys, which lock that key everywhere."""
    knobs, paths, keys = list(knobs), [], set()
    for name in scene.locked:
        keys.add(key_of(name))
        try:
            paths.append(resolved(scene, path_of(name)))
        except HotsimError as error:
            if not any(key_of(name) in map(key_of, knob.path) for knob in knobs):
                raise HotsimError(f"locked: {error}") from None
    return [
        knob
        for knob in knobs
        if keys.isdisjoint(map(key_of, knob.path))
        and not any(knob.path[: len(path)] == path for path in paths)
    ]


class Tuned(NamedTuple):
    scene: Data
    changes: list[Change]
    before: float
    success: float
    target: float
    exact: bool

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
        self._estimator, self._seed, self._progress = Estimator(), seed, progress
        # Runs to try a knob, to try a setting, and to be sure of one.
        self.probe, self.trial, self.proof = LIGHT
        self.read(self.rest, self.probe)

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
        if known and not 0 < known.runs < runs:
            return known
        had, self._seed = known or Reading(0.0, 0), self._seed + 1
        if self._progress:
            self._progress("Trying changes", len(self.readings), None)
        chance, more = self._estimator.success(
            load(self.scene(setting)), runs - had.runs, self._seed
        )
        if more:
            if self._estimator.work > HEAVY_WORK * (more / LIGHT[0]) ** 0.7:
                self.probe, self.trial, self.proof = HEAVY
            chance = (had.chance * had.runs + chance * more) / runs
        self.readings[setting] = Reading(chance, runs if more else 0)
        return self.readings[setting]

    def lands(self, setting: Setting, target: float) -> bool:
        """More runs are spent only while the setting may still be right."""
        for runs in (self.trial, self.proof):
            reading = self.read(setting, runs)
            doubt = reading.error if runs < self.proof else 0
            if abs(reading.chance - target) > reading.close + doubt:
                return False
        return True

    def result(self, setting: Setting, target: float) -> Tuned:
        chance, runs = self.read(setting, self.proof)
        before = self.readings[self.rest].chance
        return Tuned(self.scene(setting), self.changes(setting), before, chance, target, not runs)
