"""A scene as stat blocks, for the GM."""

from collections.abc import Iterator

from hotsim.core.prep import Block
from hotsim.core.text import counted, listed, title
from hotsim.rulesets.futurepath.jobs import Job
from hotsim.rulesets.futurepath.scene import Scene
from hotsim.rulesets.futurepath.skill import dice_of
from hotsim.rulesets.futurepath.tables import SITE_NAMES, Trips
from hotsim.rulesets.futurepath.tasks import Cipher, Junction, Message, ShipTask, Work
from hotsim.rulesets.futurepath.view import WORDS, blast, goal_wording

ALARMS = {
    Trips.NEVER: "no alarm",
    Trips.ON_FAILURE: "alarm on a failure",
    Trips.FAILING_BY_10: "alarm if failed by 10",
    Trips.ON_A_NATURAL_1: "alarm on a natural 1",
}


def stat_blocks(scene: Scene) -> Iterator[Block]:
    options = {
        "Security Level is read as 0 to 4": scene.security_level == "index",
        "ranks are added flat": not scene.skill_die,
        f"skill dice are {', '.join(scene.skill_dice)}": bool(scene.skill_dice),
        "under fire, so no taking 10 or 20": scene.under_fire,
        "the system controls sensitive machinery": scene.machinery,
    }
    yield _block(
        scene.system_name,
        SITE_NAMES[scene.site] if scene.layers else "",
        ("Goal", listed(map(goal_wording, scene.goals.all))),
        ("Time", counted(scene.rounds, "round") if scene.rounds else ""),
        ("Special", "; ".join(text for text, applies in options.items() if applies)),
    )
    if scene.admin:
        yield _block(
            scene.admin_name,
            "administrator",
            (
                "Computer Use",
                f"{dice_of(scene.admin_skill)}, against the hacker's latest total",
            ),
            ("Acts", "last in each round that began with the alarm raised"),
            ("Notes", scene.admin.notes),
        )
    for stage, job in zip(scene.layers, scene.jobs, strict=False):
        unnamed = {
            each.verb: (title(each.verb), _check(each))
            for each in scene.jobs
            if each.stage == job.stage
            and (each.verb == "infect" or not (each.target or each.side or each is job))
        }
        yield _block(
            stage.label,
            f"{stage.security} security",
            ("", stage.description),
            ("Enter", _check(job)),
            ("Stay in", f"DC {job.dc // 2} each round, unless an entry roll made {job.dc + 10}"),
            *unnamed.values(),
            ("Notes", stage.notes),
        )
    for job in scene.jobs:
        if job.target in scene.task and not job.side:
            yield _task(scene, job)


def _task(scene: Scene, job: Job) -> Block:
    task = scene.task[job.target]
    tag = [WORDS[job.verb][0], *["hidden"] * task.hidden]
    entries = [("", task.description), (title(job.verb), _check(job))]
    if job.stage and scene.stages:
        entries.append(("Behind", scene.layers[job.stage - 1].label))
    if task.after:
        entries.append(("After", scene.task[task.after].label))
    if isinstance(task, Junction) and task.damage:
        caught = [scene.character[who].label for who in task.near]
        caught += [f"{title(id)} (Reflex {save:+})" for id, save in task.enemies.items()]
        entries += [("Destroyed", blast(task)), ("In range", listed(caught))]
    if isinstance(task, Message):
        tag.append(task.complexity.replace("-", " "))
        entries.append(("Help", counted(task.advantage, "advantage") if task.advantage else ""))
    if isinstance(task, Cipher):
        entries += [("It says", task.text), ("False reading (Wisdom DC 10)", task.false_reading)]
    if isinstance(task, ShipTask):
        tag.append(title(task.function))
    if isinstance(task, Work):
        entries.append(("Result", task.result))
    return _block(job.label, ", ".join(tag), *entries, ("Notes", task.notes))


def _check(job: Job) -> str:
    parts = [f"DC {job.dc}", counted(job.rounds, "round")]
    if job.successes > 1:
        parts.append(f"{job.successes} successes" + " running" * (job.verb == "control"))
    parts += [ALARMS[job.action.trips]] * bool(job.stage)
    return ", ".join(parts + ["no retry"] * (not job.action.retry))


def _block(heading: str, tag: str, *entries: tuple[str, str]) -> Block:
    return Block(heading, tag, tuple(entry for entry in entries if entry[1]))
