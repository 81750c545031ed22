"""Errors and advice for scene files, and preparing a scene."""

from random import Random

import pytest

import hotsim
from hotsim.core.fiction import Fiction
from hotsim.core.registry import ruleset
from tests.futurepath.scenes import ADA, ADMIN, KIT, scene

PREP = ruleset("futurepath").prep()


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"goal": ["fnd"]}, "Did you mean 'find'"),
        ({"goal": ["decrypt"]}, "Add one to 'ciphers'"),
        ({"goal": ["control"]}, "hold: 3"),
        ({"security": None}, "Give the system's 'security'"),
        ({"security": "averge"}, "Did you mean 'average'"),
        ({"stages": [{"id": "a", "security": "basic"}]}, "has its own"),
        ({"files": [{"id": "a", "stage": "core"}]}, "no stage 'core'"),
        ({"files": [{"id": "a", "after": "b"}, {"id": "b", "after": "a"}]}, "waiting for itself"),
        ({"files": [{"id": "a", "after": "b"}, {"id": "b", "hidden": True}]}, "give away"),
        ({"junctions": [{"id": "a", "near": "kat"}]}, "no character 'kat'"),
        ({"admin": {"name": "Vale"}}, "administrator's 'ranks'"),
        ({"admin": {"player": "kit", "ranks": 3}}, "their own sheet"),
        ({"kit": {"ranks": 21}}, "The most is 20"),
        ({"kit": {"advantage_die": "2d4"}}, "Give one die"),
        ({"kit": {"viruses": "trojen"}}, "Did you mean 'trojan'"),
        ({"kit": {"viruses": [{"id": "x"}]}}, "Give a 'base'"),
        ({"kit": {"viruses": ["trojan", {"id": "trojan", "stealth": 1}]}}, "used twice"),
    ],
)
def test_a_fault_is_named_with_its_fix(changes, words):
    with pytest.raises(hotsim.SceneError, match=words):
        hotsim.load(scene(**changes))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"security": "maximum"}, "Nobody can roll high enough"),
        ({"rounds": 2}, "at least 3 rounds"),
        ({"admin": None}, "Nothing can make the party lose"),
        ({"files": [{"id": "a", "hidden": True}]}, "a goal, but hidden"),
        ({"ciphers": [{"id": "a", "text": "Hello"}]}, "both 'text' and 'false_reading'"),
        ({"junctions": [{"id": "a", "near": "kit"}]}, "no 'damage'"),
        ({"party": [KIT, ADA | {"modifier": -20}]}, "Ada cannot make any DC"),
        ({"kit": {"viruses": "defective"}, "goal": ["infect"]}, "machinery: true"),
    ],
)
def test_advice(changes, words):
    assert hotsim.check(scene(admin=ADMIN)) == []
    assert any(words in note.message for note in hotsim.check(scene(**{"admin": ADMIN} | changes)))


def test_every_template_fits_a_scene():
    for key, items in PREP.templates.items():
        data = scene(security=None, stages=[{"id": "gate", "security": "basic"}])
        (data["party"][0] if key == "viruses" else data)[key] = list(items.values())
        assert hotsim.load(data).scene.jobs


@pytest.mark.parametrize("ranks", [(0,), (20,), (1, 1, 1), (20, 0), (14, 9, 6, 3, 1, 0)])
@pytest.mark.parametrize("modifier", [-4, 3])
def test_a_scene_is_generated_for_any_party(ranks, modifier):
    party = [{"id": f"pc{n}", "ranks": each, "modifier": modifier} for n, each in enumerate(ranks)]
    sheets = hotsim.load(scene(party=party)).scene.party
    for seed, length in enumerate(("short", "medium", "long")):
        random = Random(seed)
        draft = PREP.generate(sheets, Fiction(None, random), length, random).scene
        assert hotsim.check({"ruleset": "futurepath", "party": party} | draft) == []


def test_the_stat_block_has_the_numbers_that_play_uses():
    blocks = PREP.stat_blocks(hotsim.load("smelter-sabotage").scene)
    entries = {block.heading: dict(block.entries) for block in blocks}
    assert entries["Plant control"]["Enter"] == "DC 25, 3 rounds, alarm if failed by 10"
    assert entries["Furnace coils"]["Overload"] == "DC 35, 1 round, 2 successes, alarm on a failure"
    assert entries["Controller Dace"]["Computer Use"].startswith("d20+2d6+7")
