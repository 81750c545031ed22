"""What futurepath offers before play: templates, the generator, and the numbers to tune."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from hotsim.core.fiction import Fiction
from hotsim.core.prep import Block, Draft, Knob, Length, Prep
from hotsim.core.text import counted, title
from hotsim.rulesets.futurepath.generator import SHIP_WORK, Builder
from hotsim.rulesets.futurepath.knobs import knobs
from hotsim.rulesets.futurepath.party import Character
from hotsim.rulesets.futurepath.scene import Scene
from hotsim.rulesets.futurepath.statblock import stat_blocks
from hotsim.rulesets.futurepath.tables import COMPLEXITY, HACKING, SECURITY, SITES, Row
from hotsim.rulesets.futurepath.viruses import EXAMPLES


def rows(table: Mapping[Any, Row], sign: str = "DC ") -> str:
    return "; ".join(
        f"{name}: {sign}{row.dc}, {counted(row.rounds, 'round')}" for name, row in table.items()
    )


class FuturePathPrep(Prep[Scene, Character]):
    new_character = {"id": "hacker", "name": "Hacker", "ranks": 6, "modifier": 3}
    new_scene = {
        "name": "New system",
        "security": "basic",
        "site": "small-office",
        "rounds": 10,
        "admin": {"ranks": 3, "modifier": 1},
        "goal": ["find"],
    }
    templates = {
        "stages": {
            f"{title(level)} security": {"id": f"{level}-stage", "security": level}
            for level in SECURITY
        },
        "files": {"File": {"id": "file"}, "Well-buried file": {"id": "secret", "modifier": 5}},
        "devices": {
            "Cameras to disable": {"id": "cameras"},
            "Lift to enable": {"id": "lift", "enabled": False},
            "Door to hold for 3 rounds": {"id": "door", "hold": 3},
        },
        "junctions": {
            "Power junction": {"id": "power", "successes": 2, "damage": "3d6 electricity"}
        },
        "records": {
            "Accounts": {"id": "accounts"},
            "Large database": {"id": "database", "rounds": 5},
        },
        "ciphers": {
            f"{title(level)} cipher": {"id": f"{level}-cipher", "complexity": level}
            for level in COMPLEXITY
        },
        "messages": {
            f"{title(level)} message": {"id": f"{level}-message", "complexity": level}
            for level in COMPLEXITY
        },
        "ship": {title(id): {"id": id, "function": id, "dc": 15} for id in SHIP_WORK},
        "viruses": {each.name: {"id": id, "base": id} for id, each in EXAMPLES.items()},
    }

    def generate(
        self, party: Sequence[Character], fiction: Fiction, length: Length, random: Random
    ) -> Draft:
        return Draft(Builder(party, fiction, length, random).build())

    def knobs(self, scene: Scene) -> list[Knob]:
        return knobs(scene)

    def stat_blocks(self, scene: Scene) -> list[Block]:
        return list(stat_blocks(scene))

    def guidance(self, scene: Scene) -> Mapping[str, str]:
        level = "the entry DC" if scene.security_level == "dc" else "0 to 4, by security"
        actions = ", ".join(f"{verb} +{row.dc}" for verb, row in HACKING.items())
        return {
            "security": rows(SECURITY),
            "site": f"Added to the Security Level to find a file. {rows(SITES, '+')}",
            "complexity": rows(COMPLEXITY),
            "modifiers": f"An action's DC is the Security Level ({level}) and: {actions}",
        }
