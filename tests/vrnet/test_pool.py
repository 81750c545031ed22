"""The rules of `vrnet-pool`: pools, tasks and high alert."""

import pytest

import hotsim
from tests.scripted import Scripted
from tests.vrnet.scenes import ADA, WARDEN, ZED, clocks, error, facts, hits, host, inside, meter

ASSETS = {
    "databases": [{"id": "mail"}, {"id": "books", "terabytes": 2, "dc": 4}],
    "files": [{"id": "memo", "database": "books"}, {"id": "forgery", "brought": True}],
    "devices": [{"id": "lift"}, {"id": "camera", "hidden": True}],
}


@pytest.mark.parametrize(
    ("tier", "dice", "dc"),
    [("green", 13, 10), ("orange", 11, 15), ("brown", 9, 20), ("red", 7, 30)],
)
def test_the_tier_sets_the_pool_and_the_dc(tier, dice, dc):
    assert f"The DC is {dc}." in Scripted(host(tier=tier)).do("zed break-in", (1,) * dice)


def test_a_5_or_6_succeeds_and_each_6_adds_a_die():
    game = Scripted(host([ZED | {"computer_use": 3}]))
    assert "That makes 4 successes" in game.do("zed break-in", (4, 5, 6, 6, 5))
    assert "one more for each 6" in game.refused("zed break-in = 4 5 6")


@pytest.mark.parametrize(
    ("task", "count", "dc"),
    [
        ("search", 2, 15),
        ("copy", 2, 15),
        ("upload", 2, 15),
        ("disable", 2, 15),
        ("erase", 1, 15),
        ("erase footprints", 1, 15),
        ("admin", 1, 20),
        ("crash", 1, 20),
    ],
)
def test_each_tasks_target_and_dc(task, count, dc):
    game = inside([ZED | {"computer_use": 3}])
    if task == "copy":
        game.do("gm set database search 15")
    told = game.do(f"zed {task}", (3, 4, 5))
    assert f"That makes {count} success" in told
    assert f"The DC is {dc}." in told


def test_successes_add_up_separately_for_each_task_and_across_the_party():
    game = Scripted(host([ZED, ADA]))
    game.do("zed break-in", hits(9))
    assert "The DC is 25" in game.do("zed sleaze", hits(9))
    assert "The door is down" in game.do("ada break-in", hits(6))
    assert [game.card(id).status for id in ("zed", "ada")] == ["", "to act"]


def test_single_roll_keeps_nothing():
    game = Scripted(host(single_roll=True))
    game.do("zed break-in", hits(14))
    assert "door is down" not in game.do("zed break-in", hits(14))
    assert "door is down" in game.do("zed break-in", hits(15))


def test_exploding_dice_are_exact_however_far_they_run():
    scene = host(
        [ZED | {"computer_use": 1, "ranks": 1, "interface": "glasses"}], rounds=1, goal="break in"
    )
    for dc in (1, 4, 9):
        assert hotsim.odds(scene | {"dc": dc}).success == pytest.approx(
            6.0 ** (1 - dc) / 3, rel=1e-6
        )


def test_twenty_dice_reach_the_lowest_dc_in_one_roll_28_times_in_100():
    sheet = ZED | {"computer_use": 20, "ranks": 1, "interface": "glasses"}
    chances = [
        hotsim.odds(host([sheet], rounds=1, goal="break-in", dc=dc)).success for dc in (10, 15)
    ]
    assert [round(chance, 2) for chance in chances] == [0.28, 0.02]


def test_only_every_third_sleaze_adds_alert():
    game, alerts = Scripted(host()), []
    for verb in ("sleaze", "sleaze", "break-in", "sleaze", "sleaze", "sleaze", "sleaze"):
        game.do(f"zed {verb}", hits(0))
        alerts.append(clocks(game)["Alert"][0])
    assert "".join(alerts) == "0012223"


def test_the_way_in_is_for_outside_and_the_rest_for_inside_each_until_done():
    assert "only from inside" in Scripted(host()).refused("zed search")
    game = inside()
    assert "inside already" in game.refused("zed sleaze")
    assert "Search its database first" in game.refused("zed copy")
    game.do("zed search", hits(15))
    assert "done already" in game.refused("zed search")


def test_admin_needs_a_control_node_and_lowers_every_dc():
    assert "needs a control node" in inside(control_node=False).refused("zed admin")
    game = inside()
    game.do("zed search", hits(12))
    game.do("zed admin", hits(20))
    assert "admin access already" in game.refused("zed admin")
    assert "is found" in game.do("zed search", hits(0))
    assert "The DC is 15" in game.do("zed crash", hits(0))


def test_alert_comes_after_the_roll_and_at_10_is_high_alert_for_good():
    game = inside(ice=[WARDEN], defenders=[WARDEN | {"id": "sysop", "delay": 1}])
    game.do("gm set system alert 9")
    told = game.do("zed search", hits(15), 20, 1, 1)
    assert "is found" in told
    assert "the administrator is called" in told
    assert [game.card(id).status for id in ("warden", "sysop")] == ["awake", "wakes in 1 round"]
    assert "The DC is 25" in game.do("zed copy", hits(15), 1)


def test_ice_cannot_reach_an_avatar_outside():
    game = Scripted(host(ice=[WARDEN | {"awake": True}]), 1, 20)
    assert "Killer" not in game.told()
    assert "Warden (white ICE) is here" in game.do("zed break-in", hits(15))


def test_each_further_terabyte_is_an_action_with_alert_and_no_roll():
    game = inside(terabytes=3)
    game.do("zed search", hits(15))
    game.do("zed copy", hits(15))
    game.do("zed copy")
    assert (meter(game, "database", "Terabytes"), game.outcome) == ("2/3", None)
    game.do("zed copy")
    assert (clocks(game)["Alert"], game.outcome.clean) == ("4/10", True)


def test_each_database_file_and_device_is_a_task_of_its_own():
    game = inside([ZED | {"ranks": 16}], **ASSETS, goal="copy memo, upload, disable lift")
    game.do("zed search mail", hits(15))
    assert "Search its database first" in game.refused("zed copy memo")
    game.do("zed search", hits(4))
    game.do("zed copy memo", hits(15))
    assert "Choose from: forgery" in game.refused("zed upload memo")
    game.do("zed upload", hits(15))
    assert game.outcome is None
    game.do("zed disable", hits(15))
    assert game.outcome.won


def test_a_hidden_device_waits_for_the_gm():
    game = inside(**ASSETS)
    assert "amera" not in game.sees("zed")
    assert "Choose from: lift." in game.refused("zed disable camera", "zed")
    game.do("gm reveal camera")
    game.do("zed disable camera", hits(15))
    assert game.card("camera", "zed").status == "disabled"


def test_a_goal_does_not_name_what_is_hidden():
    assert "amera" not in inside(**ASSETS, goal="disable").sees("zed")


def test_erasing_a_database_takes_its_files_with_it():
    game = inside(**ASSETS, goal="copy memo")
    game.do("zed erase books", hits(4))
    assert "has been erased" in game.refused("zed search books")
    assert "erased before" in game.outcome.reason


def test_a_crash_dumps_everyone_with_1d6_stun():
    game = inside([ZED, ADA], goal="crash")
    game.do("zed crash", hits(20), 4)
    assert game.outcome.won
    assert game.game.rules.carried(game.state) == {id: {"body_damage": 4} for id in ("zed", "ada")}
    assert game.card("ada").status == "disconnected"


def test_erasing_footprints_ends_that_characters_run():
    game = inside([ZED, ADA], goal="erase footprints")
    game.do("zed erase footprints", hits(15))
    assert "has left the run" in game.refused("zed search")
    assert game.outcome is None
    game.do("ada log-off")
    assert not game.outcome.won


def test_a_sleaze_goal_is_lost_by_breaking_in():
    for verb, won in (("sleaze", True), ("break-in", False)):
        game = Scripted(host(goal="sleaze"))
        game.do(f"zed {verb}", hits(25))
        assert game.outcome.won == won


def test_suppression_takes_no_node_and_rolls_a_d20():
    game = inside([ZED | {"programs": {"suppression": 2}}])
    game.do("gm set system alert 7")
    game.do("zed run suppression", 16)
    assert clocks(game)["Alert"] == "3/10"


def test_a_search_program_leaves_the_pool_as_it_is():
    game = inside([ZED | {"programs": {"search": 2}}])
    assert "search_dice" in game.refused("zed run search")
    assert "That makes 5 successes" in game.do("zed search", hits(5))


def test_the_unnamed_file_can_be_copied():
    game = inside(goal="copy file")
    game.do("zed search", hits(15))
    game.do("zed copy file", hits(15))
    assert game.outcome.won


def test_with_search_dice_a_search_program_adds_its_power_in_dice():
    game = inside([ZED | {"programs": {"search": 2}}], search_dice=True)
    assert "That makes 8 successes" in game.do("zed search", hits(5), 16, (4, 4, 5, 1))


def test_with_the_opposition_awake_it_takes_exit_to_leave():
    game = inside([ZED | {"programs": {"exit": 1}}], ice=[WARDEN])
    game.do("gm set warden awake 1", 20, 1)
    assert "Run Exit" in game.refused("zed log-off")
    game.do("zed run exit")
    assert game.card("zed").status == "disconnected"


def test_players_see_their_successes_and_not_the_dc_until_shown():
    game = Scripted(host(dc=23))
    game.do("zed break-in", hits(4))
    assert "23" not in game.sees("zed") + game.told("zed")
    game.do("gm reveal dcs")
    assert (meter(game, "system", "Break-in", "zed"), facts(game, "system")) == ("4/23", ["DC 23"])


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"goal": "admin", "control_node": False}, "needs a control node"),
        ({"goal": "copy payroll"}, "no thing to copy called 'payroll'"),
        ({"files": [{"id": "memo", "database": "mail"}]}, "no database called 'mail'"),
        ({"files": [{"id": "memo"}], "goal": "upload"}, "nothing to upload"),
        ({"devices": [{"id": "system"}]}, "Pick another id"),
    ],
)
def test_a_faulty_scene_is_told_the_fix(keys, words):
    assert words in error(host(**keys))


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (host(goal="crash, erase footprints"), "cannot be met"),
        (host([ZED | {"computer_use": 4}], tier="red"), "Nobody has any dice"),
        (host(**ASSETS, goal="disable camera"), "Camera is hidden"),
    ],
)
def test_advice(scene, words):
    (note,) = hotsim.check(scene)
    assert words in note.message
