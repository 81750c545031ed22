"""Generating, tuning and sweeping scenes."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from hotsim.analysis.budget import Progress
from hotsim.api.chances import AnyTactics, way_of
from hotsim.api.scenes import AnyScene, document, load
from hotsim.core.errors import HotsimError
from hotsim.core.prep import Data
from hotsim.core.text import percent
from hotsim.formats.document import Document, parse
from hotsim.formats.writing import patched, to_yaml
from hotsim.prep import generating, sweeps, tuning
from hotsim.prep.dials import Change, Tuned


@dataclass(frozen=True)
class Built:
    """A scene as data and as YAML, with its chance of success under sensible tactics."""

    scene: Data
    yaml: str
    success: float
    target: float
    reached: bool
    changes: Sequence[Change] = ()
    before: float | None = None

    @property
    def verdict(self) -> str:
        was = "" if self.before is None or not self.changes else f", from {percent(self.before)}"
        if self.reached:
            return f"Success is {percent(self.success)}{was}."
        return (
            f"{percent(self.target)} cannot be reached. This is the nearest scene found: "
            f"{percent(self.success)}{was}."
        )


def generate(
    ruleset: str,
    party: AnyScene,
    target: float | str = 0.7,
    *,
    seed: int | None = None,
    theme: str | None = None,
    length: str = "medium",
    progress: Progress | None = None,
) -> Built:
    """A whole scene for a party. The same seed gives the same scene."""
    aim, seed = tuning.target_of(target), secrets.randbelow(1_000_000) if seed is None else seed
    made = generating.generate(ruleset, document(party), aim, seed, theme, length, progress)
    heading = f"# Generated with seed {seed}, for a target of {percent(aim)}.\n"
    return Built(made.scene, heading + to_yaml(made.scene), made.success, aim, made.reached)


def tune(
    scene: AnyScene,
    target: float | str,
    *,
    party: AnyScene | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> Built:
    """The same scene, changed by the fewest steps that were found to reach the target."""
    aim, source = tuning.target_of(target), document(scene)
    tuned = tuning.tune(load(source, party), aim, seed, progress)
    text = _as_written(source, tuned, party)
    return Built(tuned.scene, text, tuned.success, aim, tuned.reached, tuned.changes, tuned.before)


def _as_written(source: Document, tuned: Tuned, party: AnyScene | None) -> str:
    if source.text:
        try:
            text = patched(source.text, tuned.scene, [change.path for change in tuned.changes])
            if load(parse(text), party).scene.model_dump() == load(tuned.scene).scene.model_dump():
                return text
        except HotsimError:
            pass
    # A value shared through a YAML alias cannot be changed in one place only.
    comments = [line.strip() for line in source.text.splitlines() if line.lstrip().startswith("#")]
    return "".join(f"{line}\n" for line in comments) + to_yaml(tuned.scene)


def levers(
    scene: AnyScene, party: AnyScene | None = None, *, progress: Progress | None = None
) -> list[tuning.Lever]:
    """The three single steps of change that move the odds most."""
    return tuning.levers(load(scene, party), progress=progress)


def sweep(
    scene: AnyScene,
    *ranges: str,
    party: AnyScene | None = None,
    tactics: AnyTactics = "sensible",
    seed: int = 0,
    progress: Progress | None = None,
) -> sweeps.Sweep:
    """The odds across one or two ranges, such as "dcs=-3..3" and "party=1..4"."""
    axes, rules = [sweeps.axis_of(each) for each in ranges], load(scene, party)
    return sweeps.sweep(rules, axes, way_of(rules, tactics), seed, progress)
