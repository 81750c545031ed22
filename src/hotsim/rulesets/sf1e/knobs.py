"""The numbers that `tune` may turn: only those that can change whether the party succeeds."""

from collections.abc import Iterator

from hotsim.core.errors import Path
from hotsim.core.notation import notation
from hotsim.core.prep import Knob
from hotsim.core.text import title
from hotsim.rulesets.sf1e import advice
from hotsim.rulesets.sf1e.objectives import Objective
from hotsim.rulesets.sf1e.scene import Scene

# The most phases or failures that tuning takes off a count, and adds to one.
SOONER, LATER = 2, 4


def knobs(scene: Scene) -> Iterator[Knob]:
    base = scene.base_dc
    yield Knob(("dc",), "Base DC", base, range(max(0, base - 12), min(200, base + 12) + 1))
    # However the successes are turned, their count stays within the book's budget.
    count, budget = advice.checks(scene), advice.budget(scene)
    fewer, more = count - budget[0], budget[-1] - count
    for place, each in enumerate(scene.objectives):
        if each.id not in scene.reachable:
            continue
        path: Path = ("objectives", place)
        owner = scene.called(each)
        if _strikes_in_time(scene, each) and (countdown := str(each.countdown)).isdigit():
            # From the last phase's end on, every countdown is as good as none.
            yield _count(
                (*path, "countdown"), f"{owner}: countdown", int(countdown), _too_late(scene)
            )
        if each.template == "wipe":
            yield _count((*path, "failures"), f"{owner}: failures to start", each.failures, 20)
        if not _worth_resolving(scene, each):
            continue
        skills = [line.skill for line in each.resolve]
        for number, line in enumerate(each.resolve):
            at, skill = (*path, "resolve", number), title(line.skill)
            skill += f" (line {number + 1})" * (skills.count(line.skill) > 1)
            steps = range(max(-30, line.adjust - 5), min(30, line.adjust + 5) + 1)
            yield Knob((*at, "adjust"), f"{owner}: {skill} DC adjustment", line.adjust, steps)
            down, up = fewer > 0 and line.successes > 1, more > 0 and line.successes < 20
            if each.kind != "countermeasure" and (down or up):
                fewer, more = fewer - down, more - up
                steps = range(line.successes - down, line.successes + up + 1)
                yield Knob((*at, "successes"), f"{owner}: {skill} successes", line.successes, steps)


def _count(path: Path, name: str, now: int, most: int) -> Knob:
    easiest = max(now, min(now + LATER, most, 20))
    return Knob(path, name, now, range(easiest, max(1, now - SOONER) - 1, -1))


def _too_late(scene: Scene) -> int:
    """The lowest countdown that lets every phase be played before it fires."""
    return scene.rounds + (scene.order == "summary") if scene.rounds else 1000


def _strikes_in_time(scene: Scene, objective: Objective) -> bool:
    if not (objective.countdown and objective.harms):
        return False
    return notation(objective.countdown).lowest - SOONER < _too_late(scene)


def _worth_resolving(scene: Scene, objective: Objective) -> bool:
    """To a sensible party, which passes over side prizes, root access and mere noise."""
    return (
        objective.id in scene.wanted
        or bool(objective.links or objective.success.spawn or objective.guards)
        or objective.template == "wipe"
        or _strikes_in_time(scene, objective)
    )
