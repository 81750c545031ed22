"""sf1e before play: templates, the generator, numbers to tune, stat blocks and readers."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

from hotsim.core.fiction import Fiction
from hotsim.core.prep import Block, Data, Draft, Imported, Incoming, Knob, Length, Prep
from hotsim.core.text import title
from hotsim.rulesets.sf1e import advice, generator, hephaistos, pasting
from hotsim.rulesets.sf1e.entries import entries, sentence
from hotsim.rulesets.sf1e.knobs import knobs
from hotsim.rulesets.sf1e.party import Character
from hotsim.rulesets.sf1e.scene import Scene
from hotsim.rulesets.sf1e.tables import TEMPLATES, dc_for_cr, dc_to_aid, spell_spread


def _template(template: str, id: str, name: str, **keys: object) -> Data:
    return {"id": id, "name": name, "template": template} | TEMPLATES[template] | keys


def _countermeasure(id: str, name: str, skill: str, **keys: object) -> Data:
    resolve = [{"skill": skill, "successes": 2}]
    return {"id": id, "name": name, "kind": "countermeasure", "resolve": resolve} | keys


class Starfinder1ePrep(Prep[Scene, Character]):
    new_character = {"id": "hacker", "computers": 9, "ranks": 3}
    new_scene = {
        "cr": 2,
        "rounds": 8,
        "objectives": [
            {"id": "node", "template": "basic-node", "links": ["files"]},
            {"id": "files", "template": "secure-data"},
            _countermeasure("alarm", "Alarm", "deceive", countdown=4, effect={"dcs": 2})
            | {"resolve": [{"skill": "deceive", "successes": 2}, {"skill": "hack"}]},
        ],
        "goal": ["resolve files"],
    }
    templates = {
        "objectives": {
            # Players see the id and the name, so a fake shell has a basic node's.
            "Basic node": _template("basic-node", "node", "Node"),
            "Fake shell": _template("fake-shell", "node", "Node"),
            "Secure data": _template("secure-data", "data", "Secure data"),
            "Root access": _template("root-access", "root", "Root access"),
            "Counterhacker": _template("counterhacker", "counterhacker", "Counterhacker"),
            "Wipe": _template("wipe", "janitor", "Janitor"),
            "Alarm": _countermeasure(
                "alarm", "Alarm", "deceive", countdown=4, effect={"text": "The alarm is raised."}
            ),
            "Lockout": _countermeasure(
                "lockout", "Lockout", "hack", countdown=5, effect={"lose": True}
            ),
        }
    }

    def generate(
        self, party: Sequence[Character], fiction: Fiction, length: Length, random: Random
    ) -> Draft:
        return Draft(generator.generate(party, fiction, length, random))

    def knobs(self, scene: Scene) -> Iterator[Knob]:
        return knobs(scene)

    def stat_blocks(self, scene: Scene) -> list[Block]:
        heading = _block(
            f"{scene.name} (Encounter)",
            scene.rating,
            ("Description", sentence(scene.description)),
            ("Notes", sentence(scene.notes)),
            ("Check DC", f"{scene.base_dc}."),
            ("Phases", f"{scene.rounds}." if scene.rounds else ""),
            ("Options", " ".join(text for key, text in pasting.options() if _has(scene, *key))),
            ("Goal", f"{'; '.join(scene.goal)}."),
        )
        return [heading] + [
            _block(
                f"{each.label} ({title(each.kind)})",
                f"DC {scene.dc_of[each.id]}",
                ("Description", sentence(each.description)),
                ("Notes", sentence(each.notes)),
                *entries(scene, each),
                ("Id", f"{each.id}."),
            )
            for each in scene.objectives
        ]

    def guidance(self, scene: Scene) -> Mapping[str, str]:
        usual, budget = dc_for_cr(scene.challenge), advice.budget_in_words(scene)
        spreads = (
            f"{each.label}: {spell_spread(advice.suggestion(scene, each))}"
            for each in scene.active
            if each.leads
        )
        return {
            "cr": "The base DC is 15 + 1½ × CR. Match the party's level for a fair encounter.",
            "tier": "The base DC is 15 + 3 × tier.",
            "dc": f"The book gives DC {usual}. Aiding is DC {dc_to_aid(scene.base_dc)}.",
            "adjust": "The samples run from -2 to +2, and root access from +10 to +20.",
            "successes": budget,
            "objectives": budget,
            "countdown": "A counterhacker starts at 3, and then rolls 1d3.",
            "persona": f"To suit this scene. {'; '.join(spreads)}.",
        }

    def read(self, incoming: Incoming) -> Sequence[Imported]:
        if party := hephaistos.read(incoming.data):
            return [party]
        is_text = incoming.xml is None and not incoming.text.lstrip().startswith(("{", "[{"))
        return pasting.read(incoming.text) if is_text else ()


def _has(scene: Scene, key: str, value: object) -> bool:
    return bool(getattr(scene, key) == value)


def _block(heading: str, tag: str, *lines: tuple[str, str]) -> Block:
    return Block(heading, tag, tuple((label, text) for label, text in lines if text))
