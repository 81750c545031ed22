"""What `sensible` does, and what `best` may leave out."""

import json
from pathlib import Path

import pytest

import hotsim
from tests.conformance.test_odds import brute_force, sensible_line
from tests.scripted import Scripted
from tests.vrnet.scenes import (
    ADA,
    AWAKE,
    HOUND,
    NOVICE,
    WARDEN,
    ZED,
    cell,
    fight,
    host,
    inside,
    network,
)

FOLDER = Path(__file__).parents[1] / "acceptance"
CASES = json.loads((FOLDER / "cases.json").read_text(encoding="utf-8"))


def next_line(game):
    return sensible_line(game.game)


@pytest.mark.parametrize("case", [case for case in CASES if case["scene"].startswith("vrnet")])
def test_sensible_keeps_up_with_every_acceptance_plan_and_best_tops_it(case):
    assert hotsim.odds(FOLDER / case["scene"]).success >= case["success"] - 0.03
    if "portals" in case["scene"]:
        best = hotsim.odds(FOLDER / case["scene"], "best")
        assert (best.success >= case["success"] - 1e-9) and (best.clean >= case["clean"] - 1e-9)


def test_best_is_brute_force_when_ice_wakes_in_mid_turn():
    sheet = ZED | {"level": 1, "ranks": 1, "computer_use": 3, "programs": {}}
    ice = WARDEN | {"level": 1, "passes": 2, "computer_use": -5, "programs": {"killer": 9}}
    rules = hotsim.load(cell([sheet], [ice], {"detection": 1}, rounds=2))
    assert hotsim.odds(rules, "best").success == pytest.approx(brute_force(rules, "won"), abs=1e-9)


def test_it_takes_the_way_with_the_fewest_successes_and_turns_back_at_a_lockdown():
    nodes = [
        {"id": "long", "entry": True, "portal": {"successes": 4}},
        {"id": "short", "entry": True, "portal": {"successes": 2}},
        {"id": "vault", "links": "long, short"},
    ]
    game = Scripted(network(nodes))
    assert next_line(game) == "zed enter short"
    game.do("gm set short lockdown 100")
    assert next_line(game) == "zed enter long"


def test_it_searches_for_a_hidden_link_when_no_way_is_known():
    nodes = [{"id": "hall", "entry": True}, {"id": "vault", "links": "hall", "hidden": True}]
    assert hotsim.odds(network(nodes)).success == pytest.approx(1)


def test_a_novice_keeps_off_portals_and_takes_an_open_errand():
    nodes = [{"id": "gate", "entry": True, "portal": 15}, {"id": "shed", "entry": True}]
    scene = network(nodes, [NOVICE, ZED], shared_portals=True, goal="search gate")
    assert next_line(Scripted(scene)) == "end"
    assert next_line(Scripted(scene | {"goal": "search"})) == "ada enter shed"


def test_it_suppresses_only_when_there_is_time():
    party = [ZED | {"programs": {"suppression": 2}}]
    for rounds, line in ((1, "zed search cell"), (5, "zed run suppression cell")):
        game = Scripted(cell(party, [], rounds=rounds))
        game.do("gm set cell alert 2")
        assert next_line(game) == line


def test_it_fights_what_is_awake_unless_one_search_would_win():
    assert next_line(fight()) == "zed search cell"
    game = Scripted(cell(ice=[WARDEN | AWAKE, HOUND | AWAKE], goal="destroy"), 20, 1, 1)
    game.do("gm set hound damage 3")
    assert next_line(game) == "zed run killer hound"


def test_it_shields_with_its_last_action_and_swaps_a_weapon_in():
    game = fight({"programs": {"killer": 4, "shield": 3}}, goal="destroy")
    game.do(next_line(game), 1)
    assert next_line(game) == "zed run shield"
    game = fight({"int": 12, "programs": {"exit": 1, "killer": 4}}, goal="destroy")
    assert next_line(game) == "zed swap killer for exit"


def test_it_blasts_a_crowd_but_never_an_ally():
    zed = ZED | {"programs": {"killer": 4, "blaster": 3}}
    for party, line in (([zed], "zed run blaster"), ([zed, ADA], "zed run killer warden")):
        assert next_line(Scripted(cell(party, [WARDEN, HOUND], goal="destroy"))) == line


def test_it_sleazes_when_breaking_in_would_bring_high_alert_and_there_is_time():
    assert next_line(Scripted(host(terabytes=2))) == "zed sleaze"
    assert next_line(Scripted(host(terabytes=2, rounds=3))) == "zed break-in"


def test_it_erases_and_leaves_last():
    scene = host(goal="erase footprints, erase database, copy", dc=3)
    assert hotsim.odds(scene, runs=100).success == 1


def test_it_makes_its_rolls_before_moving_terabytes_but_erases_the_data_after():
    game = inside(terabytes=3, goal="copy, disable, erase database", control_node=False)
    game.do("gm set database search 15")
    game.do("gm set database copy 15")
    assert next_line(game) == "zed disable device"
    game.do("gm set device disable 15")
    assert next_line(game) == "zed copy database"


@pytest.mark.parametrize("keys", [{"goal": "disable"}, {"terabytes": 2}, {"goal": "sleaze"}])
def test_best_loses_nothing_by_leaving_out_the_slower_task(keys, monkeypatch):
    sheet = ZED | {"computer_use": 3, "interface": "hot-sim", "programs": {}}
    scene = host([sheet], dc=4, entry_dc=1, rounds=2, **keys)
    pruned = hotsim.odds(scene, "best")
    monkeypatch.setattr("hotsim.rulesets.vrnet.pool.pruning.outdone", lambda scene, state: "")
    whole = hotsim.odds(scene, "best")
    assert 0 < pruned.clean <= pruned.success < 1
    assert (pruned.success, pruned.clean) == pytest.approx((whole.success, whole.clean), abs=1e-10)


def test_a_small_pool_only_moves_terabytes():
    game = inside([NOVICE, ZED], terabytes=3)
    assert next_line(game) == "end"
    game.do("gm set database search 15")
    game.do("gm set database copy 15")
    assert next_line(game) == "ada copy database"
