"""The numbers that tuning may change."""

from collections.abc import Iterator

from hotsim.core.errors import Path
from hotsim.core.prep import Knob
from hotsim.rulesets.futurepath.advice import path_of
from hotsim.rulesets.futurepath.jobs import Job
from hotsim.rulesets.futurepath.scene import Scene
from hotsim.rulesets.futurepath.tables import SECURITY
from hotsim.rulesets.futurepath.tasks import Device, Work


def around(value: int, reach: int, low: int, high: int) -> list[int]:
    return list(range(max(low, value - reach), min(high, value + reach) + 1))


def knobs(scene: Scene) -> list[Knob]:
    found = {knob.path: knob for knob in (*_tasks(scene), *_defences(scene))}
    names = [knob.name for knob in found.values()]
    # Two things may share a name.
    return [
        knob._replace(name=f"{knob.name} ({number})") if names.count(knob.name) > 1 else knob
        for number, knob in enumerate(found.values(), 1)
    ]


def _tasks(scene: Scene) -> Iterator[Knob]:
    for job in scene.jobs:
        if job in scene.goals.jobs and job.verb != "enter":
            yield _difficulty(scene, job)
            if job.target in scene.task and isinstance(job.thing, Work):
                yield _successes(scene, job)


def _difficulty(scene: Scene, job: Job) -> Knob:
    path: Path
    if job.target in scene.task:
        key = "dc" if job.verb == "assist" else "modifier"
        path, value = (*path_of(scene, job), key), getattr(job.thing, key)
        name = f"{job.label}: {'DC' if key == 'dc' else 'modifier to the DC'} to {job.verb}"
    else:
        key = "disable" if isinstance(job.thing, Device) else job.verb
        path, value = ("modifiers", key), getattr(scene.modifiers, key)
        name = f"Modifier to the DC to {key}"
    return Knob(path, name, value, around(value, 20, *(0, 200) if key == "dc" else (-50, 100)))


def _successes(scene: Scene, job: Job) -> Knob:
    held = job.verb == "control"
    path = (*path_of(scene, job), "hold" if held else "successes")
    name = f"{job.label}: {'rounds to hold it' if held else 'successes needed'}"
    count = job.successes
    return Knob(path, name, count, around(count, max(2, count), max(1, count // 2), 100))


def _defences(scene: Scene) -> Iterator[Knob]:
    if scene.rounds:
        steps = around(scene.rounds, scene.rounds, (scene.rounds + 1) // 2, 1000)
        yield Knob(("rounds",), "Rounds allowed", scene.rounds, steps[::-1])
    # Nobody has a reason to go deeper than the goals lie.
    deepest = max(job.stage for job in scene.goals.jobs)
    if not deepest:
        return
    if (admin := scene.admin) and not admin.player:
        steps = around(admin.ranks, 20, 0, len(scene.ladder) if scene.skill_die else 20)
        yield Knob(("admin", "ranks"), f"{scene.admin_name}: ranks", admin.ranks, steps)
        steps = around(admin.modifier, 10, -50, 100)
        yield Knob(("admin", "modifier"), f"{scene.admin_name}: modifier", admin.modifier, steps)
    for place, stage in enumerate(scene.layers[:deepest]):
        path: Path = ("stages", place, "security") if scene.stages else ("security",)
        # A level adds 5 or 10 to every DC behind it, so two would shut most parties out.
        levels = [*SECURITY][: [*SECURITY].index(stage.security) + 2]
        yield Knob(path, f"{stage.label}: security", stage.security, levels)
