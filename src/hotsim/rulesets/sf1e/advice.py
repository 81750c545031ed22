"""The book's guidelines for building an encounter, as advice. None of it stops a scene."""

import re
from collections.abc import Iterator

from hotsim.core.errors import Path, Problem
from hotsim.core.text import counted, title
from hotsim.rulesets.sf1e.objectives import Effect, Objective
from hotsim.rulesets.sf1e.party import Character
from hotsim.rulesets.sf1e.scene import RESOLVE, Scene
from hotsim.rulesets.sf1e.tables import (
    DECEIVE,
    HACK,
    MOST_AID,
    NEGATE_BONUS,
    PROCESS,
    ROOT_SHIFT,
    STUDY,
    SUBSKILLS,
    Spread,
    budgets,
    suggested_spread,
)


def counted_objectives(scene: Scene) -> list[Objective]:
    """Root access is a short cut, so it counts only as a goal. Spawned copies do not count."""
    return [e for e in scene.objectives if e.template != "root-access" or e.id in scene.wanted]


def checks(scene: Scene) -> int:
    tasks = sum(goal.deed != RESOLVE for goal in scene.goals)
    return tasks + sum(each.checks for each in counted_objectives(scene))


def party_budgets(scene: Scene) -> dict[str, range]:
    return budgets(len(scene.leads), len(scene.playing) - len(scene.leads))


def budget(scene: Scene) -> range:
    """The counts of checks that draw no advice."""
    both = party_budgets(scene)
    return both[scene.length] if scene.length else range(both["short"][0], both["long"].stop)


def budget_in_words(scene: Scene) -> str:
    short, long = party_budgets(scene).values()
    return (
        f"It takes {counted(checks(scene), 'successful check')}. For this party, a short encounter "
        f"has {short[0]} to {short[-1]} and a long one {long[0]} to {long[-1]}."
    )


def suggestion(scene: Scene, character: Character) -> Spread:
    """The persona that suits the checks of this scene."""
    uses = dict.fromkeys(SUBSKILLS, 0.0)
    for each in counted_objectives(scene):
        easiest = min(each.resolve, key=lambda line: (line.successes, line.adjust))
        for line in each.resolve if each.needs == "all" else (easiest,):
            # Most countermeasures are outrun, and never resolved.
            uses[line.skill] += line.successes / (3 if each.kind == "countermeasure" else 1)
    for id, deed in scene.goals:
        if deed != RESOLVE:
            uses[PROCESS if deed == STUDY else scene.objective[id].task[deed].skill] += 1
    return suggested_spread(character.limit, (uses[DECEIVE], uses[HACK], uses[PROCESS]))


def advice(scene: Scene) -> Iterator[Problem]:
    yield from _length(scene)
    for place, each in enumerate(scene.objectives):
        yield from _objective(scene, each, ("objectives", place))
    yield from _goals(scene)


def _length(scene: Scene) -> Iterator[Problem]:
    count, allowed = checks(scene), budget(scene)
    if count < allowed[0]:
        yield Problem(
            ("objectives",),
            f"{budget_in_words(scene)} Add {allowed[0] - count}: another countermeasure, or more "
            "successes on a Resolve line.",
        )
    elif count > allowed[-1]:
        yield Problem(
            ("objectives",),
            f"{budget_in_words(scene)} Take away {count - allowed[-1]}: an objective, or successes "
            "from a Resolve line.",
        )
    if not any(each.kind == "countermeasure" for each in scene.objectives):
        yield Problem(
            ("objectives",),
            "Nothing opposes the hackers. Add a countermeasure, like template: counterhacker.",
        )


def _objective(scene: Scene, each: Objective, path: Path) -> Iterator[Problem]:
    if each.id not in scene.reachable:
        yield Problem(path, "It can never appear: the links to it go round in a circle.")
    if each.kind == "node" and not (each.links or each.success != Effect() or each.tasks):
        yield Problem(path, "This node leads nowhere. List what lies behind it under 'links'.")
    public = f"{each.id} {each.name} {each.description} {each.special}"
    if each.template == "fake-shell" and re.search(r"\b(fake|false|shell)\b", public, re.I):
        yield Problem(
            path,
            "Players see a fake shell's id, name, description and special, and these give it "
            "away. Name it like any other node, and keep the truth in 'notes'.",
        )
    fires = each.countdown or each.guards
    if not fires and each.effect != Effect():
        yield Problem((*path, "effect"), "Nothing sets this off. Add 'countdown' or 'guards'.")
    elif each.kind == "countermeasure" and not (fires or each.special or each.id in scene.wipes):
        yield Problem(path, "This countermeasure does nothing. Give it a countdown and an effect.")
    if each.template == "wipe" and not scene.wipes[each.id]:
        yield Problem(path, "This wipe has nothing to erase. List objectives under 'targets'.")


def _goals(scene: Scene) -> Iterator[Problem]:
    """The objectives that no roll of this party could resolve."""
    best = max((_highest_roll(scene, scene.character[who]) for who in scene.playing), default=0)
    easing = sum(min(0, each.success.dcs) for each in scene.played)
    for place, each in enumerate(scene.objectives):
        root = bool(scene.roots) and each.template != "root-access"
        negate = each.kind == "countermeasure" and any(
            character.negate_countermeasures for character in scene.active
        )
        line = (max if each.needs == "all" else min)(each.resolve, key=lambda line: line.adjust)
        dc = scene.dc_of[each.id] + line.adjust
        over = dc + easing + ROOT_SHIFT * root - NEGATE_BONUS * negate - best
        wanted = each.id in scene.wanted
        if over > 0 and (wanted or each.template != "root-access"):
            yield Problem(
                ("objectives", place),
                f"{'This goal cannot be reached' if wanted else 'Nobody can resolve this'}: "
                f"{title(line.skill)} is DC {dc}, the party's best total is {best}, and a natural "
                f"20 means nothing on a skill check. Lower the DC by {over} or more.",
            )


def _highest_roll(scene: Scene, character: Character) -> int:
    """With the best persona, an assessment, and full aid if there is anyone to give it."""
    if not (character.leads or character.resolve_points):
        return 0
    aid = MOST_AID * (character.leads and len(scene.playing) > 1)
    return character.dice.highest + character.computers + 3 + 1 + aid
