"""Every command of a scene."""

from collections.abc import Iterator

from hotsim.core.commands import Command
from hotsim.rulesets.sf1e.party import Character
from hotsim.rulesets.sf1e.scene import Scene
from hotsim.rulesets.sf1e.tables import MOST_PUSH, STUDY, SUBSKILLS, full_spreads


def commands(scene: Scene) -> Iterator[Command]:
    for character in scene.party:
        for verb, *args in _actions(scene, character):
            yield Command(character.id, verb, tuple(args))


def _aimed(scene: Scene) -> Iterator[tuple[str, str, str]]:
    """The actions that are aimed at an objective, and so can be aided with its Support skills."""
    yield from (("resolve", id, subskill) for id in scene.objective for subskill in SUBSKILLS)
    yield from (("assess", id, "") for id in scene.objective)
    yield from (("modify", each.id, task) for each in scene.played for task in each.task)
    yield from ((STUDY, each.id, "") for each in scene.played if each.holds_data)


def _actions(scene: Scene, character: Character) -> Iterator[tuple[str, ...]]:
    skills = ("", *character.skills)
    for verb, id, detail in _aimed(scene):
        if verb == STUDY:
            yield from ((verb, id, skill) for skill in skills)
        else:
            yield (verb, id, detail) if detail else (verb, id)
    for lead in (each.id for each in scene.party if each.leads and each is not character):
        yield from (("aid", lead, *deed, skill) for deed in _aimed(scene) for skill in skills)
        for verb in ("blend", "decoy", "purge", "recalibrate"):
            yield "aid", lead, verb, "", "", ""
        yield from (("aid", lead, "repair", who, "", "") for who in scene.character)
    extras = map(str, range(1, MOST_PUSH + 1)) if character.leads else ("",)
    yield from (("push", extra) for extra in extras)
    yield from (("blend", id) for id in ("", *scene.objective))
    yield ("decoy",)
    yield from (("repair", who) for who in scene.character)
    yield ("purge",)
    # A spread that leaves points unspent can be typed, and is never worth offering.
    for verb in ("recalibrate", "configure"):
        yield from ((verb, *map(str, spread)) for spread in full_spreads(character.limit))
    yield from (("leave",), ("rejoin",), ("recover",), ("lead",))
    yield from (("support", who) for who in scene.character)
