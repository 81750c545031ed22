"""All that can be rolled for in a scene, with its DC and time, and which of it is the goal."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from hotsim.core.fields import Thing
from hotsim.core.text import title
from hotsim.rulesets.futurepath.tables import (
    ACTIONS,
    COMPLEXITY,
    HACKING,
    SECURITY,
    SITES,
    TAKE_20_TIME,
    Action,
    Row,
)
from hotsim.rulesets.futurepath.tasks import Device, Junction, Target, Task, Work

if TYPE_CHECKING:
    from hotsim.rulesets.futurepath.scene import Scene

# The progress of a job that allows no retry, once it has failed.
FAILED = -1
# The key of the one job that crashes the system.
CRASH = "crash "


@dataclass(slots=True, eq=False)
class Job:
    """One action on one target. `target` is "" where the scene names none.

    `stage` counts from 1, and is 0 for what needs no entry. `book` is the DC less any misc
    modifier. A `side` job is one that a goal never means: switching a device back, say.
    """

    verb: str
    target: str
    label: str
    book: int
    rounds: int
    stage: int = 0
    modifier: int = 0
    successes: int = 1
    advantage: int = 0
    thing: Thing | None = None
    side: bool = False
    undoes: str = ""
    # Filled in by `jobs_of`, after which a job never changes.
    key: str = field(init=False)
    dc: int = field(init=False)
    action: Action = field(init=False)
    hidden: bool = field(init=False)
    place: int = field(init=False)
    after: str = field(init=False)

    @property
    def wording(self) -> str:
        """Such as "find Payroll"."""
        verb = {"infect": "plant", "assist": "assist with"}.get(self.verb, self.verb)
        return f"{verb} {inside(self.label)}"

    def attempt(self, take: int) -> str:
        """Such as "find Payroll, taking 10"."""
        return self.wording + (f", taking {take}" if take else "")

    def time(self, take: int) -> int:
        return self.rounds * (TAKE_20_TIME if take == 20 else 1)


def inside(label: str) -> str:
    """A name as it is written inside a sentence."""
    return f"the {label[4:]}" if label.startswith("The ") else label


def jobs_of(scene: Scene) -> tuple[Job, ...]:
    """Hidden jobs come last, so that the others have the same places without them."""
    jobs = [*_hacking(scene), *_needing_no_entry(scene)]
    main = {job.target: f"{job.verb} {job.target}" for job in jobs if not job.side}
    for job in jobs:
        task = job.thing if isinstance(job.thing, Task) else None
        job.key, job.action = f"{job.verb} {job.target}", ACTIONS[job.verb]
        job.dc = job.book + job.modifier
        job.hidden = bool(task and task.hidden)
        job.after = main[task.after] if task and task.after else ""
    jobs.sort(key=lambda job: job.hidden)
    for place, job in enumerate(jobs):
        job.place = place
    return tuple(jobs)


def _hacking(scene: Scene) -> Iterator[Job]:
    if not scene.layers:
        return
    for depth, stage in enumerate(scene.layers, 1):
        id = stage.id if scene.stages else ""
        yield Job("enter", id, stage.label, *SECURITY[stage.security], depth, thing=stage)
    for id, file in _named(scene.files, Target(id="file", name="The file")):
        yield _on(scene, "find", id, file)
    off = "enable" in scene.goal and "disable" not in scene.goal
    for id, device in _named(
        scene.devices, Device(id="device", name="The device", enabled=not off)
    ):
        there, back = ("disable", "enable") if device.enabled else ("enable", "disable")
        yield _on(scene, there, id, device, side=bool(device.hold))
        yield _on(scene, back, id, device, side=True, successes=1, undoes=f"{there} {id}")
        yield _on(
            scene, "control", id, device, side=not device.hold, successes=device.hold, rounds=1
        )
    for id, junction in _named(scene.junctions, Junction(id="junction", name="The junction")):
        yield _on(scene, "overload", id, junction)
    for id, virus in scene.virus.items():
        carrier = Target(id=id, name=virus.label, stage=scene.infect_at)
        yield _on(scene, "infect", id, carrier, advantage=virus.contagion)
    system = Target(id="system", name=scene.system or "The system", stage=scene.crash_at)
    yield _on(scene, "crash", "", system)
    for id, record in _named(scene.records, Target(id="data", name="The data")):
        yield _on(scene, "manipulate", id, record)


def _named(targets: Sequence[Any], usual: Target) -> list[tuple[str, Any]]:
    """With none that the players know of, there is one. Its absence would tell of a hidden one."""
    named = [(each.id, each) for each in targets]
    if any(not each.hidden for each in targets):
        return named
    if any(not each.optional for each in targets):
        usual = usual.model_copy(update={"optional": True})
    return [("", usual), *named]


def _on(scene: Scene, verb: str, id: str, target: Target, **more: Any) -> Job:
    ids = [stage.id for stage in scene.layers]
    depth = ids.index(target.stage) + 1 if target.stage else len(ids)
    security = scene.layers[depth - 1].security
    level = SECURITY[security].dc if scene.security_level == "dc" else [*SECURITY].index(security)
    row = SITES[scene.site] if verb == "find" else HACKING[verb]
    shared = getattr(scene.modifiers, "disable" if isinstance(target, Device) else verb)
    more |= {"stage": depth, "modifier": target.modifier + shared}
    return _task(verb, id, target, Row(row.dc + level, row.rounds), **more)


def _needing_no_entry(scene: Scene) -> Iterator[Job]:
    for verb, messages in (("decrypt", scene.ciphers), ("encrypt", scene.messages)):
        for each in messages:
            yield _task(verb, each.id, each, COMPLEXITY[each.complexity], advantage=each.advantage)
    for task in scene.ship:
        named = task.name or task.id != task.function
        label = task.label if named else f"The ship's {title(task.function)}"
        yield _task("assist", task.id, task, Row(task.dc, 1), label=label)


def _task(verb: str, id: str, task: Task, row: Row, **more: Any) -> Job:
    usual: dict[str, Any] = {
        "label": task.label,
        "book": row.dc,
        "rounds": task.rounds or row.rounds,
        "modifier": task.modifier,
        "successes": task.successes if isinstance(task, Work) else 1,
    }
    return Job(verb, id, thing=task, **usual | more)


class Standing(NamedTuple):
    """`unmet` has, for each goal still open, the jobs that could meet it."""

    unmet: tuple[tuple[Job, ...], ...]
    blocked: bool
    needs_system: bool


class Goals:
    """Each goal is some jobs, of which any one will do."""

    def __init__(self, jobs: Sequence[Job], words: Sequence[str]) -> None:
        self._jobs = {job.key: job for job in jobs}
        self.all = tuple(dict.fromkeys(goal for word in words for goal in self.named(word)))
        self._standings: dict[tuple[int, ...], Standing] = {}
        ends = [job for goal in self.all for job in goal]
        self.jobs = self._steps(ends)
        # What a hidden goal waits for is no goal to the players.
        self.shown = self._steps(job for job in ends if not job.hidden)

    def _steps(self, ends: Iterable[Job]) -> frozenset[Job]:
        return frozenset(step for job in ends for step in self.leading_to(job))

    def named(self, word: str) -> list[tuple[Job, ...]]:
        jobs = [job for job in self._jobs.values() if not job.side]
        if any(job.target == word for job in jobs):
            return [(job,) for job in jobs if job.target == word]
        jobs = [job for job in jobs if job.verb == word]
        if word == "infect":
            return [tuple(jobs)] if jobs else []
        if word == "enter":
            return [(job,) for job in jobs[-1:]]
        return [(job,) for job in jobs if not (isinstance(job.thing, Task) and job.thing.optional)]

    def leading_to(self, job: Job) -> list[Job]:
        """The job, after all that it waits for."""
        return [*self.leading_to(self._jobs[job.after]), job] if job.after else [job]

    def standing(self, progress: tuple[int, ...]) -> Standing:
        if (known := self._standings.get(progress)) is None:
            known = self._standings[progress] = self._judge(progress)
        return known

    def _judge(self, progress: tuple[int, ...]) -> Standing:
        def left(job: Job) -> list[Job]:
            return [each for each in self.leading_to(job) if progress[each.place] < each.successes]

        unmet = tuple(
            tuple(job for job in goal if all(progress[each.place] != FAILED for each in left(job)))
            for goal in self.all
            if not any(progress[job.place] >= job.successes for job in goal)
        )
        on_system = any(step.stage for goal in unmet for job in goal for step in left(job))
        return Standing(unmet, not all(unmet), on_system)
