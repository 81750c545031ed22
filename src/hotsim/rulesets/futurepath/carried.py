"""What a scene leaves on the sheets: backdoors that stay open, and bans that run down."""

from typing import Any

from hotsim.rulesets.futurepath.party import Backdoor, Ban, Character
from hotsim.rulesets.futurepath.scene import Scene
from hotsim.rulesets.futurepath.state import State


def carried(scene: Scene, state: State) -> dict[str, dict[str, Any]]:
    changes: dict[str, dict[str, Any]] = {}
    for character in scene.party:
        for key, marks in (
            ("backdoors", _backdoors(scene, state, character)),
            ("bans", _bans(scene, state, character)),
        ):
            if tuple(marks) != getattr(character, key):
                changes.setdefault(character.id, {})[key] = [mark.model_dump() for mark in marks]
    return changes


def _backdoors(scene: Scene, state: State, character: Character) -> list[Backdoor]:
    elsewhere = [door for door in character.backdoors if not scene.is_here(door)]
    here = {
        each.name: Backdoor(system=scene.system_name, virus=each.name, dc=each.dc)
        for each in sorted(state.infections, key=lambda each: each.dc)
        if each.owner == character.id and "backdoor" in each.effects and not each.dormant
    }
    return [*elsewhere, *here.values()]


def _bans(scene: Scene, state: State, character: Character) -> list[Ban]:
    moved, denied = character.id in state.relocated, character.id in state.denied
    bans = []
    for ban in character.bans:
        hours, here = ban.hours_ago + scene.hours_later, scene.is_here(ban)
        if hours < ban.days * 24 and not (here and denied):
            relocated = ban.relocated or (here and moved)
            bans.append(ban.model_copy(update={"hours_ago": hours, "relocated": relocated}))
    if denied and scene.admin:
        name, days = scene.admin_name, scene.admin.ban_days
        bans.append(Ban(system=scene.system_name, admin=name, days=days, relocated=moved))
    return bans
