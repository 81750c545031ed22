"""sr4 before play: templates and the book's figures."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any

from hotsim.core.fiction import Fiction
from hotsim.core.prep import Block, Data, Draft, Imported, Incoming, Knob, Length, Prep
from hotsim.core.text import title
from hotsim.rulesets.sr4 import chummer, generator, statblock
from hotsim.rulesets.sr4.knobs import knobs
from hotsim.rulesets.sr4.scene import Scene
from hotsim.rulesets.sr4.sheets import Character
from hotsim.rulesets.sr4.tables import COMBAT, COMPUTER, HACKING, PRESETS, WARFARE


def _sheet(id: str, logic: int, comlink: int, skills: dict[str, int], **more: Any) -> Data:
    sheet = {"id": id, "name": title(id), "logic": logic, "willpower": 3, "body": 3}
    return sheet | {"comlink": comlink, "skills": skills} | more


HACKER = _sheet("hacker", 5, 3, {HACKING: 5, COMPUTER: 4, COMBAT: 4, WARFARE: 3}, edge=2)
RIGGER = _sheet("rigger", 4, 2, {COMPUTER: 2, WARFARE: 4, "gunnery": 4, "vehicle": 5}, reaction=5)


class Shadowrun4Prep(Prep[Scene, Character]):
    new_character = HACKER
    new_scene = {
        "name": "New run",
        "rounds": 2,
        "nodes": [
            {"id": "camera", "type": "camera", "entry": True, "links": ["server"]},
            {"id": "server", "type": "small-network", "ice": True},
        ],
        "goal": ["edit server"],
    }
    templates = {
        "party": {
            "Hacker": HACKER,
            "Rigger": RIGGER,
            "No hacker": _sheet("runner", 3, 1, {COMPUTER: 1}, edge=2),
        },
        "nodes": {
            title(type).capitalize(): {"id": type, "type": type}
            | ({} if preset.lowest else {"price": 1000} if preset.mobile else {"system": 3})
            for type, preset in PRESETS.items()
        },
        "defenders": {
            "Owner": _sheet("owner", 3, 1, {}, when_aware="wireless-off"),
            "Spider": _sheet("spider", 4, 3, {HACKING: 3, COMBAT: 3}),
            "Elite spider": _sheet("elite-spider", 6, 4, {HACKING: 5, COMBAT: 6}, passes=3),
        },
        "intruders": {
            "Street hacker": _sheet("street-hacker", 4, 2, {HACKING: 4, COMPUTER: 3, COMBAT: 2}),
            "Professional": _sheet("professional", 6, 4, {HACKING: 6, COMPUTER: 5, COMBAT: 5}),
        },
    }

    def generate(
        self, party: Sequence[Character], fiction: Fiction, length: Length, random: Random
    ) -> Draft:
        return generator.generate(party, fiction, length, random)

    def knobs(self, scene: Scene) -> Iterator[Knob]:
        return knobs(scene)

    def stat_blocks(self, scene: Scene) -> Sequence[Block]:
        return statblock.blocks(scene)

    def guidance(self, scene: Scene) -> Mapping[str, str]:
        return {
            "system": "Comlinks 1 to 4. Cameras and doors 2 to 5. Turrets and drones 4 to 7. "
            "Networks: small 3, secured 4, hardened 5, fortified 6 to 9.",
            "comlink": "Basic 1, good 2, hacker 3, military 4.",
            "ice": "It rolls System × 2, and has System boxes. Mobile items have none.",
            "at": "Each hop from here is one more hit needed to see a hacker.",
            "rounds": "One try at legwork." if scene.legwork else "Three passes each.",
        }

    def read(self, incoming: Incoming) -> Sequence[Imported]:
        return () if incoming.xml is None else chummer.read(incoming.xml)
