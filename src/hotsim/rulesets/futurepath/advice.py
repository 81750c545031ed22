"""What would make a valid scene play badly. None of it stops a scene."""

from collections.abc import Iterator

from hotsim.core.errors import Path, Problem
from hotsim.core.text import counted
from hotsim.rulesets.futurepath.checks import dice_for
from hotsim.rulesets.futurepath.jobs import Job
from hotsim.rulesets.futurepath.party import Character
from hotsim.rulesets.futurepath.scene import LISTS, Scene
from hotsim.rulesets.futurepath.state import blank, dc_of
from hotsim.rulesets.futurepath.viruses import EFFECTS


def advice(scene: Scene) -> Iterator[Problem]:
    if not scene.hackers:
        yield Problem(("party",), "Nobody is here to hack, so this cannot be won.")
        return
    yield from _goals(scene)
    for place, cipher in enumerate(scene.ciphers):
        if bool(cipher.text) != bool(cipher.false_reading):
            yield Problem(
                ("ciphers", place),
                "Give both 'text' and 'false_reading'. With only one, players are shown neither.",
            )
    for place, junction in enumerate(scene.junctions):
        if (junction.near or junction.enemies) and not junction.damage:
            yield Problem(("junctions", place), "People stand near it, but it has no 'damage'.")
    if scene.admin and not scene.layers:
        yield Problem(("admin",), "There is no system to defend. Give its 'security'.")
    threatened = scene.admin or scene.rounds
    if not threatened and all(
        job.action.retry and job.verb != "decrypt" for job in scene.goals.jobs
    ):
        yield Problem(
            (), "Nothing can make the party lose. Add an 'admin', or a limit of 'rounds'."
        )
    for hacker in scene.hackers:
        if not any(_within_reach(scene, hacker, job) for job in scene.jobs if job.verb != "enter"):
            yield Problem(
                ("party", scene.seat[hacker.id]),
                f"{hacker.label} cannot make any DC here. A cipher or a ship function needs no "
                "entry, and can be easier.",
            )


def path_of(scene: Scene, job: Job) -> Path:
    for key in ("stages", *LISTS):
        for place, thing in enumerate(getattr(scene, key)):
            if thing is job.thing:
                return key, place
    return ("goal",)


def _goals(scene: Scene) -> Iterator[Problem]:
    for goal in scene.goals.all:
        job = goal[0]
        quickest = sum(stage.rounds for stage in scene.jobs[: min(job.stage, 1)])
        steps = (step for step in scene.goals.leading_to(job) if step.verb != "enter")
        quickest += sum(step.rounds for step in steps)
        if job.hidden:
            yield Problem(
                path_of(scene, job),
                "This is a goal, but hidden. The odds assume that you never reveal it.",
            )
        elif not any(_within_reach(scene, each, way) for each in scene.hackers for way in goal):
            yield Problem(
                path_of(scene, job),
                f"Nobody can roll high enough to {job.wording}. Lower its DC, or the security.",
            )
        elif scene.rounds and quickest > scene.rounds and not _has_virus_for(scene.hackers, job):
            yield Problem(
                ("rounds",),
                f"It takes at least {counted(quickest, 'round')} to {job.wording}. Allow more.",
            )
        if all(_needs_machinery(scene, way) for way in goal):
            yield Problem(("goal",), f"{job.label} works only with machinery: true.")


def _needs_machinery(scene: Scene, job: Job) -> bool:
    burns = job.verb == "infect" and "burn-out" in scene.virus[job.target].effects
    return burns and not scene.machinery


def _has_virus_for(hackers: tuple[Character, ...], job: Job) -> bool:
    effects = (effect for each in hackers for virus in each.viruses for effect in virus.effects)
    return any(EFFECTS[effect].does == job.verb for effect in effects)


def _within_reach(scene: Scene, hacker: Character, job: Job) -> bool:
    state = blank(scene)

    def can_make(step: Job) -> bool:
        return dice_for(scene, state, hacker.id, step).highest >= dc_of(state, step)

    if job.verb == "infect" and all(
        virus.id != job.target for virus in scene.repertoire[hacker.id]
    ):
        return False
    gets_in = all(map(can_make, scene.jobs[: job.stage]))
    return gets_in and (can_make(job) or _has_virus_for((hacker,), job))
