"""Scene files: presets, errors and advice."""

import pytest

import hotsim
from tests.sr4.runs import NYX, SPIDER, network


def node(written):
    scene = network()
    return hotsim.load(
        scene | {"nodes": [*scene["nodes"][1:], written], "party": [NYX | {"start": "hub"}]}
    ).scene.nodes[-1]


@pytest.mark.parametrize(
    ("written", "rating", "mobile"),
    [
        ({"type": "basic comlink"}, 1, True),
        ({"type": "Good Commlink"}, 2, True),
        ({"type": "hacker-comlink"}, 3, True),
        ({"type": "military comlink"}, 4, True),
        ({"type": "small network"}, 3, False),
        ({"type": "secured"}, 4, False),
        ({"type": "hardened network"}, 5, False),
        ({"type": "fortified network"}, 6, False),
        ({"type": "camera"}, 2, False),
        ({"type": "door", "system": 5}, 5, False),
        ({"type": "turret"}, 4, False),
        ({"type": "drone"}, 4, True),
        ({"id": "drone", "ice": True}, 4, False),
        ({"system": "military comlink"}, 4, False),
        ({"type": "gear", "price": 350}, 1, True),
        ({"price": 3000}, 2, True),
        ({"price": 900_000}, 4, True),
    ],
)
def test_equipment_brings_its_rating(written, rating, mobile):
    found = node({"id": "it"} | written)
    assert (found.rating, found.carried) == (rating, mobile)


def test_a_bare_word_is_that_equipment_in_range():
    assert (node("Military Comlink").rating, node("camera").entry) == (4, True)


def test_a_sheet_takes_a_comlink_by_name_and_cybercombat_for_matrix_combat():
    sheet = {"comlink": "Military", "skills": {"Cybercombat": "+3"}}
    (nyx,) = hotsim.load(network(sheet)).scene.party
    assert (nyx.comlink, nyx.skills) == (4, {"matrix-combat": 3})


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"hub": {"links": ["stor"]}}, "no node 'stor'. Did you mean 'store'"),
        ({"hub": {"links": ["hub", "store"]}}, "link to itself"),
        ({"hub": {"links": []}}, "'store', so this goal cannot be reached"),
        ({"camera": {"entry": False}}, "entry: true"),
        ({"goal": ["edit vault"]}, "no node 'vault'"),
        ({"goal": ["eddit store"]}, "Did you mean 'edit'"),
        ({"goal": ["store"]}, "action and a node"),
        ({"goal": ["control store"]}, "not a camera"),
        ({"nyx": {"logic": 600}}, "too high. The most is 15"),
        ({"nyx": {"skills": {"hacking": 10**9}}}, "too high. The most is 12"),
        ({"nyx": {"skills": {"haking": 3}}}, "Did you mean 'hacking'"),
        ({"nyx": {"skills": {"cybercombat": 3, "matrix combat": 4}}}, "given twice"),
        ({"nyx": {"comlink": "gold"}}, "neither a System rating nor equipment"),
        ({"nyx": {"start": "roof"}}, "no node 'roof'"),
        ({"hub": {"system": 99}}, "The most is 12"),
        ({"hub": {"system": None}}, "has no rating"),
        ({"hub": {"type": "good comlink", "ice": True}}, "mobile item has no ICE"),
        ({"hub": {"owner": "bob"}}, "no defender 'bob'"),
        ({"defenders": [SPIDER | {"at": "moon"}]}, "no node 'moon'"),
        ({"defenders": [SPIDER | {"id": "home"}]}, "Commands use 'home'"),
        ({"kind": "defence"}, "Add 'intruders'"),
        ({"intruders": [NYX | {"id": "rival"}]}, "Add kind: defence"),
        ({"kind": "legwork", "hub": {"ice": True}}, "no ICE"),
        ({"kind": "legwork", "defenders": [SPIDER]}, "Nobody watches legwork"),
    ],
)
def test_a_fault_is_named_with_its_fix(changes, message):
    with pytest.raises(hotsim.SceneError, match=message):
        hotsim.load(network(**changes))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"rounds": 1}, "takes 4 actions, more than the round limit"),
        ({"nyx": {"logic": 3, "skills": {"hacking": 6}}}, "Computer die left"),
        ({"nyx": {"skills": {}}, "hub": {"hidden": True}}, "takes Electronic Warfare"),
        ({"camera": {"type": "camera", "system": 8}}, "usually has System 2 to 5"),
        ({"defenders": [SPIDER | {"at": None}]}, "watches nothing"),
        ({"hub": {"links": []}, "goal": ["edit hub"]}, "No chain of links leads here"),
        ({"nyx": {"stun": 10}}, "full track"),
    ],
)
def test_advice(changes, message):
    (note,) = hotsim.check(network(**changes))
    assert message in note.message


def test_the_tools_give_the_tables_figures():
    (card,) = hotsim.tool("sr4", "node", system="basic comlink", pool=1)
    # One die hits a third of the time, and two miss four times in nine.
    assert card.facts[0].text == "Read: 2 dice oppose, and a pool of 1 wins 14.8% of the time"
    (card,) = hotsim.tool("sr4", "equipment")
    assert "Hacker comlink: System 3, 24,000 nuyen" in [fact.text for fact in card.facts]
