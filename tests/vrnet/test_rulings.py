"""The GM's rulings, and edits in mid-round."""

import json

from tests.scripted import Scripted
from tests.vrnet.scenes import (
    ADA,
    HOUND,
    WARDEN,
    ZED,
    cell,
    clocks,
    facts,
    fight,
    inside,
    meter,
    network,
)


def test_most_skills_are_rolled_as_computer_use_with_the_tier():
    game = Scripted(cell([ZED | {"skills": {"bluff": 3, "knowledge-art": 1}}], tier="brown"))
    assert "Computer Use: d20 [9] + 11 - 2 brown system = 18" in game.do("gm check zed hide 18", 9)
    assert "Bluff: d20 [9] + 3 - 2" in game.do("gm check zed bluff 18", 9)
    assert "d20 [9] + 1 - 2" in game.do("gm check zed knowledge-art 18", 9)
    assert "mod +5" in game.refused("gm check zed gamble 10")
    assert "Success" in game.do("gm check zed gamble 10 mod +4", 8)
    assert "Will save: d20 [9] + 2 = 11" in game.do("gm check zed will 11", 9)
    assert clocks(game)["Zed's actions left"] == "2/2"


def test_a_bonus_reaches_the_next_check_in_both_drafts():
    game = fight()
    game.do("gm bonus zed +2 clever")
    assert "+ 2 clever" in game.do("zed search cell", 1)
    game = inside()
    game.do("gm bonus zed +2 clever")
    assert "13d6!" in game.do("zed search", (1,) * 13)


def test_damage_from_outside_destroys_and_can_be_taken_back():
    game = fight()
    game.do("gm set zed damage 31")
    assert not game.outcome.won
    game.do("gm set zed damage 10")
    assert (meter(game, "zed", "HP"), game.outcome) == ("21/31", None)
    game.do("gm set zed actions 1")
    game.do("zed run killer", 1, 1)


def test_harm_to_the_user_is_set_and_carried():
    game = Scripted(cell([ZED | {"body_damage": 5}]))
    game.do("gm set zed body-damage 2")
    game.do("gm set zed wisdom-drain 1")
    assert game.game.rules.carried(game.state) == {"zed": {"body_damage": 2, "wisdom_drain": 1}}


def test_giving_actions_hands_over_the_turn():
    game = Scripted(cell([ZED, ADA]))
    game.do("gm set ada actions 1")
    assert "Pass 1: Zed has 2 actions" in game.do("ada search cell", 1)


def test_ice_can_be_put_to_sleep_and_the_alarm_taken_back():
    game = Scripted(cell(node={"detection": 1}))
    game.do("gm set cell alert 2", 20, 1)
    game.do("gm set warden awake 0")
    game.do("gm edit name Quiet")
    assert game.card("warden").status == "asleep"
    game.do("gm set cell alert 0")
    assert meter(game, "cell", "Alert") == "0/2"
    assert "Set its damage, distance or awake" in game.refused("gm set warden alert 1")


def test_a_portals_successes_and_a_search_can_be_set():
    game = Scripted(network([{"id": "dock", "entry": True, "portal": 15}]))
    game.do("gm set dock successes 9")
    assert "Zed enters" in game.do("zed enter dock", 4)
    game.do("gm set dock searched 1")
    assert game.outcome.won
    game.do("gm set dock searched 0")
    assert game.outcome is None


def test_a_task_can_be_completed_and_taken_back():
    game = inside()
    game.do("gm set device disable 15")
    assert game.card("device").status == "disabled"
    game.do("gm set device disable 3")
    assert meter(game, "device", "Disable") == "3/15"


def test_revealing_and_hiding():
    nodes = [{"id": "a", "links": "b"}, {"id": "b", "hidden": True, "ice": [WARDEN]}]
    game = Scripted(network(nodes, [ZED | {"start": "a"}], goal="search a"))
    for id in ("b", "warden"):
        game.do(f"gm reveal {id}")
        assert game.card(id, "zed")
        game.do(f"gm hide {id}")
        assert game.card(id, "zed") is None
    assert "already been there" in game.refused("gm hide a")
    assert meter(game, "a", "Alert", "zed") == "0"
    game.do("gm reveal detection")
    assert meter(game, "a", "Alert", "zed") == "0/40"


def test_ice_added_in_a_fight_goes_last_and_ice_removed_is_forgotten():
    game = fight()
    game.do(f"gm add cell.ice {json.dumps(HOUND | {'awake': True})}")
    game.do("gm remove warden")
    told = game.do("end", 1)
    assert "Hound runs Killer" in told
    assert "Warden" not in told + game.sees("gm")


def test_an_avatar_whose_node_is_removed_is_outside_and_a_benched_one_loses_the_turn():
    nodes = [{"id": "a", "entry": True}, {"id": "b", "entry": True}]
    game = Scripted(network(nodes, [ZED, ADA]))
    game.do("zed enter a")
    game.do("gm remove a")
    assert not any(fact.startswith("In ") for fact in facts(game, "zed"))
    game.do("gm bench zed")
    assert "Ada has 2 actions" in game.do("end")


def test_taking_back_a_copy_takes_back_its_terabytes():
    game = inside(terabytes=2)
    game.do("gm set database search 15")
    game.do("gm set database copy 15")
    game.do("gm set database copy 0")
    assert "Terabyte 1 of 2" in game.do("zed copy", "15 hits")
