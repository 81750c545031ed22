"""Small scenes whose numbers are easy to follow."""

import pytest

import hotsim
from tests.scripted import Scripted

# 31 HP, Defense 13 (11 flat-footed), attack +10, initiative +3, saves +2, two actions a pass.
ZED = {
    "id": "zed",
    "level": 4,
    "ranks": 7,
    "computer_use": 11,
    "research": 5,
    "int": 16,
    "wis": 14,
    "defense_bonus": 1,
    "interface": "cold-sim",
    "programs": {"killer": 4},
}
ADA = ZED | {"id": "ada"}
NOVICE = ADA | {"ranks": 1, "computer_use": 2, "programs": {}}
# 41 HP, Defense 15 (12 flat-footed), attack +7, initiative +2, saves +3, one action.
WARDEN = {
    "id": "warden",
    "level": 6,
    "ranks": 5,
    "computer_use": 10,
    "int": 14,
    "wis": 16,
    "defense_bonus": 2,
    "programs": {"killer": 4},
}
HOUND = WARDEN | {"id": "hound"}
AWAKE = {"awake": True}


def network(nodes, party=(ZED,), **keys):
    goal = [f"search {nodes[-1]['id']}"]
    nodes = [{"detection": 20} | node for node in nodes]
    return {"ruleset": "vrnet", "party": list(party), "nodes": nodes, "goal": goal} | keys


def cell(party=(ZED,), ice=(WARDEN,), node=None, **keys):
    """Everyone starts in one node."""
    nodes = [{"id": "cell", "entry": True, "ice": list(ice)} | (node or {})]
    return network(nodes, [each | {"start": "cell"} for each in party], **keys)


def fight(zed=None, warden=None, **keys):
    """Zed has won the initiative against the warden, who is awake."""
    return Scripted(cell([ZED | (zed or {})], [WARDEN | AWAKE | (warden or {})], **keys), 20, 1)


def host(party=(ZED,), **keys):
    return {"ruleset": "vrnet-pool", "party": list(party), "goal": ["copy"]} | keys


def inside(party=(ZED,), **keys):
    """The party is in the system, with no alert and no action spent."""
    game = Scripted(host(party, **keys))
    game.do("gm set system break-in 99")
    return game


def hits(number):
    return f"{number} hits"


def meter(game, id, label, seat="gm"):
    return next(each.reading for each in game.card(id, seat).meters if each.label == label)


def facts(game, id, seat="gm"):
    return [fact.text for fact in game.card(id, seat).facts]


def clocks(game):
    view = game.game.rules.view(game.state, "zed")
    return {each.label: each.reading for each in view.clocks}


def error(scene):
    with pytest.raises(hotsim.HotsimError) as raised:
        hotsim.load(scene)
    return str(raised.value)
