"""Odds across a range of one or two numbers, for designers."""

import re
from collections.abc import Sequence
from itertools import product
from typing import Any, NamedTuple

from hotsim.analysis.budget import Progress
from hotsim.analysis.cores import spread
from hotsim.analysis.odds import Way, odds
from hotsim.core.errors import HotsimError, Path
from hotsim.core.prep import Data
from hotsim.core.ruleset import Rules
from hotsim.core.scene import Scene
from hotsim.core.text import plain, quoted
from hotsim.formats.paths import at, path_of, resolved, with_values
from hotsim.formats.scenes import load

MOST_POINTS = 1000
PARTY, EVERY_DC = "party", "dcs"


class Axis(NamedTuple):
    name: str
    values: range


class Point(NamedTuple):
    values: tuple[int, ...]
    success: float
    clean: float
    margin: float


class Sweep(NamedTuple):
    axes: list[Axis]
    points: list[Point]


def axis_of(text: str) -> Axis:
    number = r"\s*([+-]?[0-9]{1,4})\s*"
    match = re.fullmatch(rf"([^=]+)={number}\.\.{number}(?::{number})?", plain(text))
    step = int(match[4] or 1) if match else 0
    if not match or step < 1 or int(match[2]) > int(match[3]):
        raise HotsimError(f"Write a range like desk.successes=1..5, not {quoted(text)}.")
    return Axis(match[1].strip(), range(int(match[2]), int(match[3]) + 1, step))


def sweep(
    rules: Rules, axes: Sequence[Axis], tactics: Way, seed: int, progress: Progress | None
) -> Sweep:
    grid = list(product(*(axis.values for axis in axes))) if 1 <= len(axes) <= 2 else []
    if not 1 <= len(grid) <= MOST_POINTS:
        raise HotsimError(f"A sweep varies one or two numbers, over at most {MOST_POINTS} points.")
    jobs = []
    for values in grid:
        varied = rules
        # Changing the party moves the paths into it, so it goes last.
        for axis, value in sorted(zip(axes, values, strict=True), key=lambda a: a[0].name == PARTY):
            varied = load(_varied(varied, axis.name, value))
        jobs.append((values, varied, tactics, seed))
    points = []
    for point in spread(_point, jobs):
        points.append(point)
        if progress:
            progress("Sweeping", len(points), len(grid))
    return Sweep(list(axes), points)


def _point(values: tuple[int, ...], rules: Rules, tactics: Way, seed: int) -> Point:
    found = odds(rules, tactics, seed=seed)
    return Point(values, found.success, found.clean, found.margin)


def _varied(rules: Rules, name: str, value: int) -> Data:
    scene: Scene[Any] = rules.scene
    data = scene.written()
    if name == PARTY:
        # Past the party's own size, its members are copied in turn.
        size = len(sheets := data[PARTY])
        copies = [
            sheets[n % size] | {"id": f"{sheets[n % size]['id']}-{n + 1}"}
            for n in range(size, value)
        ]
        return data | {PARTY: sheets[: max(value, 0)] + copies}
    if name == EVERY_DC:
        knobs = [k for k in rules.prep().knobs(scene) if "DC" in k.name and type(k.value) is int]
        if not knobs:
            raise HotsimError("This scene has no DCs to shift. Name a number by its path.")
        return with_values(data, {knob.path: knob.value + value for knob in knobs})
    path = path_of(name)
    paths: list[Path] = [path]
    if "*" in path:
        star = path.index("*")
        items = resolved(scene, path[:star])
        paths = [(*items, n, *path[star + 1 :]) for n in range(len(at(data, items) or ()))]
    return with_values(data, {resolved(scene, each): value for each in paths})
