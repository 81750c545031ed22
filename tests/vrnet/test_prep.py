"""What the generator drafts, and what tuning is offered."""

from random import Random

import pytest

import hotsim
from hotsim.core.fiction import Fiction
from hotsim.core.registry import ruleset
from tests.vrnet.scenes import AWAKE, NOVICE, WARDEN, ZED, cell, host, network

SIX = [ZED | {"id": f"pc{n}"} for n in range(6)]


def draft(name, party, length, seed):
    sheets, random = hotsim.load(host(party)).scene.party, Random(seed)
    scene, starts = ruleset(name).prep().generate(sheets, Fiction(None, random), length, random)
    party = [each | {"start": starts.get(each["id"])} for each in party]
    return {"ruleset": name, "party": party} | scene


def knobs(scene):
    rules = hotsim.load(scene)
    return {knob.name: knob for knob in rules.prep().knobs(rules.scene)}


@pytest.mark.parametrize("name", ["vrnet", "vrnet-pool"])
def test_drafts_suit_parties_of_any_size_and_level(name):
    chances = []
    for seed in range(12):
        level = 1 + 17 * seed // 11
        star = ZED | {"level": level, "ranks": level + 3, "computer_use": level + 7}
        party = [(NOVICE if n == 2 else star) | {"id": f"pc{n}"} for n in range(1 + seed % 6)]
        scene = draft(name, party, ("short", "medium", "long")[seed % 3], seed)
        assert hotsim.check(scene) == []
        odds = hotsim.odds(scene, runs=150)
        chances.append(odds.success)
        work = [each for each in odds.figures if each.key in ("successes", "terabytes")]
        if len(party) > 2:
            assert sum(each.values["pc2"] for each in work) > 0.2, "the novice has nothing to do"
    assert 0.45 < sorted(chances)[6] < 0.8


@pytest.mark.parametrize(("name", "key"), [("vrnet", "nodes"), ("vrnet-pool", "")])
def test_every_template_fits_a_scene(name, key):
    prep = ruleset(name).prep()
    lists = {key: list(items.values()) for key, items in prep.templates.items()}
    scene = {"ruleset": name} | prep.new_scene | lists
    if key:
        guards = {each: scene.pop(each) for each in ("ice", "defenders")}
        scene["nodes"] = [*prep.new_scene["nodes"], lists["nodes"][0] | guards, *lists["nodes"][1:]]
    blocks = prep.stat_blocks(hotsim.load(scene).scene)
    assert sum("ICE" in block.tag or block.tag == "defender" for block in blocks) == 12


@pytest.mark.parametrize("seed", range(4))
def test_two_steps_of_the_last_search_move_a_draft_a_little(seed):
    scene = draft("vrnet", [ZED], "medium", seed)
    before = hotsim.odds(scene, exact=True).success
    heart = next(node for node in scene["nodes"] if f"search {node['id']}" == scene["goal"][0])
    heart["search_dc"] += 2
    assert 0.002 < before - hotsim.odds(scene, exact=True).success < 0.06


def test_a_slow_novice_has_time_for_their_errand():
    slow = NOVICE | {"interface": "glasses", "programs": {"killer": 1, "search": 1}, "int": 10}
    quick = [each | {"interface": "hot-sim", "ranks": 11} for each in SIX[:4]]
    assert hotsim.odds(draft("vrnet", [*quick, slow], "short", 0), runs=200).success > 0.3


def test_a_dead_end_has_no_knobs_but_either_way_round_a_loop_has():
    nodes = [
        {"id": "gate", "entry": True},
        {"id": "annex", "links": "gate", "portal": 15},
        {"id": "attic", "links": "annex", "portal": 15},
        {"id": "shed", "entry": True, "portal": 15},
        {"id": "north", "links": "gate", "portal": 15},
        {"id": "south", "links": "gate", "portal": 15},
        {"id": "vault", "links": "north, south"},
    ]
    assert {knob.path[1] for knob in knobs(network(nodes)).values()} == {4, 5, 6}


def test_the_search_that_finds_a_hidden_goal_is_a_knob():
    nodes = [{"id": "hall", "entry": True}, {"id": "vault", "links": "hall", "hidden": True}]
    assert [knob.path for knob in knobs(network(nodes)).values()] == [
        ("nodes", 0, "search_dc"),
        ("nodes", 1, "search_dc"),
    ]


@pytest.mark.parametrize(
    ("party", "ice", "keys"),
    [
        ([ZED], WARDEN, {"detection", "killer"}),
        (SIX, WARDEN, set()),
        (SIX, WARDEN | AWAKE, {"killer"}),
        (SIX, WARDEN | {"ranks": 11, "programs": {"killer": 11}}, {"detection", "killer"}),
    ],
)
def test_the_alarm_is_tuned_only_if_the_opposition_is_a_threat(party, ice, keys):
    offered = {knob.path[-1] for knob in knobs(cell(party, [ice], rounds=3)).values()}
    assert offered - {"rounds", "search_dc"} == keys


def test_ice_that_high_alert_cannot_wake_in_time_is_not_tuned():
    for rounds, offered in ((2, False), (3, True)):
        paths = [knob.path for knob in knobs(host(ice=[WARDEN], rounds=rounds)).values()]
        assert (("ice", 0, "programs", "killer") in paths) == offered


def test_every_step_of_a_weapon_changes_the_level_that_it_works_at():
    ice = WARDEN | {"programs": {"killer": 7, "blaster": 3}}
    (knob,) = (each for each in knobs(cell(ice=[ice])).values() if "programs" in each.path)
    assert knob.steps[:8] == [1, 2, 3, 4, 7, 12, 14, 16]
