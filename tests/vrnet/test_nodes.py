"""The rules of `vrnet`: alert, portals, the map and searching."""

import pytest

import hotsim
from tests.scripted import Scripted
from tests.vrnet.scenes import ADA, WARDEN, ZED, cell, error, facts, meter, network

PORTAL = {"dc": 20, "successes": 2, "failures": 2}


def ship(party=(ZED,), dock=None, hold=None, **keys):
    nodes = [
        {"id": "dock", "entry": True, "links": ["hold"]} | (dock or {}),
        {"id": "hold"} | (hold or {}),
    ]
    return network(nodes, party, **keys)


@pytest.mark.parametrize(
    ("tier", "total", "dc"),
    [("green", 23, 10), ("orange", 21, 15), ("brown", 19, 20), ("red", 17, 30)],
)
def test_the_tier_sets_the_modifier_and_the_usual_dc(tier, total, dc):
    told = Scripted(ship(dock={"portal": {}}, tier=tier)).do("zed enter dock", 10)
    assert f"= {total} (typed) against DC {dc}" in told
    assert " 1 of 3." in told


def test_a_portal_takes_its_successes_and_no_portal_takes_no_roll():
    game = Scripted(ship(hold={"portal": PORTAL}))
    game.do("zed enter dock")
    game.do("zed enter hold", 9)
    game.do("zed enter hold", 8)
    assert "In Dock" in facts(game, "zed")
    game.do("zed enter hold", 9)
    assert "In Hold" in facts(game, "zed")


def test_natural_1_and_20_mean_nothing_on_a_skill_check():
    assert "Failure" in Scripted(ship(dock={"portal": 32})).do("zed enter dock", 20)
    assert "Success" in Scripted(ship(dock={"portal": 12})).do("zed enter dock", 1)


def test_failures_lock_a_portal_for_ten_minutes_and_the_gm_can_let_them_pass():
    game = Scripted(ship(dock={"portal": PORTAL}))
    game.do("zed enter dock", 9)
    game.do("zed enter dock", 1)
    assert "locks down for 10 minutes" in game.do("zed enter dock", 1)
    assert game.outcome.reason == "the only way in was locked down"
    assert "locked down" in game.refused("zed enter dock")
    game.do("gm wait 99")
    assert "locked down" in game.refused("zed enter dock")
    assert "lifts" in game.do("gm wait 1")
    assert game.outcome is None
    assert "Success 1 of 2" in game.do("zed enter dock", 9)


def test_a_lockdown_loses_only_when_there_is_no_other_way():
    game = Scripted(ship(dock={"portal": PORTAL}, hold={"entry": True, "portal": PORTAL}))
    game.do("gm set dock failures 2")
    assert (game.card("dock").status, game.outcome) == ("locked down", None)
    game.do("gm set hold failures 2")
    assert not game.outcome.won
    game.do("gm set hold lockdown 0")
    assert game.outcome is None


def test_each_avatar_needs_its_own_successes_and_failures_are_the_portals():
    game = Scripted(ship([ZED, ADA], {"portal": PORTAL}))
    game.do("zed enter dock", 9)
    game.do("zed enter dock", 1)
    assert "Success 1 of 2" in game.do("ada enter dock", 9)
    assert "locks down" in game.do("ada enter dock", 1)


def test_shared_portals_pool_successes_and_stay_open():
    game = Scripted(ship([ZED, ADA], {"portal": PORTAL}, shared_portals=True))
    game.do("zed enter dock", 9)
    game.do("end")
    assert "Ada enters" in game.do("ada enter dock", 9)
    game.do("end")
    assert "Zed enters" in game.do("zed enter dock")


def test_where_an_avatar_may_enter_move_and_search():
    game = Scripted(ship([ZED | {"ranks": 16}]))
    assert "not an entry" in game.refused("zed enter hold")
    assert "must enter Dock" in game.refused("zed search dock")
    assert "still outside" in game.refused("zed run killer")
    game.do("zed enter dock")
    assert "has not been in Hold" in game.refused("zed move hold")
    game.do("zed enter hold")
    assert "zed move dock" in game.refused("zed enter dock")
    game.do("zed move dock")
    assert "there already" in game.refused("zed move dock")
    game.do("zed search hold", 10)
    assert [meter(game, id, "Alert") for id in ("dock", "hold")] == ["2/40", "2/40"]
    assert game.outcome.clean


def test_moving_follows_links():
    nodes = [{"id": "a", "links": "b, c"}, {"id": "b"}, {"id": "c"}]
    game = Scripted(network(nodes, [ZED | {"start": "a"}]))
    game.do("zed enter b")
    game.do("zed enter c")
    assert "not linked" in game.refused("zed move b")


def test_every_action_adds_alert_and_the_alarm_trips_for_good_at_twice_detection():
    sheet = ZED | {"int": 14, "programs": {"killer": 1, "shield": 1, "exit": 1}}
    game = Scripted(cell([sheet], [WARDEN | {"delay": 9}], {"detection": 2}))
    game.do("zed run killer", 1)
    game.do("zed run shield", 1)
    assert "alarm" not in game.do("zed swap exit for shield")
    assert "The alarm trips" in game.do("zed search cell", 1)
    game.do("zed search cell", 20)
    assert (game.outcome.won, game.outcome.clean) == (True, False)


def test_the_winning_actions_own_alert_counts_against_a_clean_run():
    game = Scripted(cell(ice=[], node={"detection": 1}))
    game.do("zed search cell", 9)
    game.do("zed search cell", 10)
    assert (game.outcome.won, game.outcome.clean) == (True, False)


def test_a_search_gives_its_data_and_shows_hidden_links():
    game = Scripted(
        ship(dock={"data": "A crate of oranges."}, hold={"hidden": True}, goal="search dock")
    )
    game.do("zed enter dock")
    assert "Hold" not in game.sees("zed")
    assert "oranges" not in game.sees("zed")
    assert game.refused("zed enter hold", "zed") == game.refused("zed enter gold", "zed").replace(
        "gold", "hold"
    )
    game.do("zed search dock", 10)
    assert "A crate of oranges." in facts(game, "dock", "zed")
    game.do("end")
    assert "has been searched" in game.refused("zed search dock")
    game.do("zed enter hold")


def test_the_scene_is_won_only_when_every_goal_is_met_and_lost_after_its_rounds():
    game = Scripted(ship(goal="enter hold, search dock", rounds=1))
    game.do("zed enter dock")
    game.do("zed enter hold")
    assert game.outcome is None
    game.do("end")
    assert game.outcome.reason == "time ran out"


def test_odds_count_down_a_lockdown_that_can_lift_in_time():
    """The lock takes one try, and reopens in round 11; the other entry never opens."""
    nodes = [
        {"id": "wall", "entry": True, "portal": {"dc": 99, "failures": 99}},
        {
            "id": "dock",
            "entry": True,
            "portal": {"dc": 22, "successes": 1, "failures": 1, "minutes": 1},
        },
    ]
    for rounds, chance in ((10, 0.5), (11, 0.75)):
        scene = network(
            [*nodes, {"id": "vault", "links": "wall, dock"}], goal="enter vault", rounds=rounds
        )
        assert hotsim.odds(scene, ["zed enter vault", "zed enter dock"]).success == pytest.approx(
            chance
        )


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (ship(dock={"links": ["holt"]}), "Did you mean 'hold'?"),
        (ship(dock={"links": ["dock"]}), "cannot link to itself"),
        (ship(dock={"entry": False}), "no way in"),
        (ship([ZED | {"start": "deck"}]), "Did you mean 'dock'?"),
        (ship(goal="serch hold"), "Did you mean 'search'?"),
        (ship(goal="search attic"), "no thing to search called 'attic'"),
        (ship(goal="destroy"), "nothing to destroy"),
        (ship(hold={"ice": [WARDEN | {"id": "stats"}]}), "Pick another id"),
    ],
)
def test_a_faulty_scene_is_told_the_fix(scene, words):
    assert words in error(scene)


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (ship(dock={"links": []}), "No links lead to Hold"),
        (ship(hold={"search_dc": 26}), "highest possible search is 25"),
        (ship(dock={"portal": 32}), "Nobody can make DC 32"),
        (ship([ZED | {"start": "dock"}, ADA], {"entry": False}), "Ada has no way in"),
        (ship(hold={"ice": [WARDEN | {"programs": {}}]}), "never attacks"),
        (ship(hold={"ice": [WARDEN]}, goal="trace warden"), "needs the Tracer"),
        (ship(hold={"defenders": [WARDEN]}, goal="destroy warden"), "only after the alarm"),
        (ship([ZED | {"skills": {"hide": 4}}]), "rolls Hide with its computer_use"),
    ],
)
def test_advice(scene, words):
    (note,) = hotsim.check(scene)
    assert words in note.message
