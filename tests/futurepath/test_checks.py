"""The dice of a Computer Use check, and taking 10 and 20."""

import pytest

import hotsim
from hotsim.table.screen import moves
from tests.futurepath.scenes import game, inside, scene

LADDER = (
    "d2 2d2 2d2+1 d4+d2+1 2d4+1 2d4+2 d6+d4+2 2d6+2 2d6+3 d8+d6+3 2d8+3 2d8+4 d10+d8+4 2d10+4 "
    "2d10+5 d12+d10+5 2d12+5 2d12+6 2d6+d12+7 4d6+8"
)


def hint(table, text):
    return next(move.hint for move in moves(table.game, "kit") if move.text == text)


@pytest.mark.parametrize(("ranks", "die"), list(enumerate(LADDER.split(), 1)))
def test_each_rank_has_its_skill_die(ranks, die):
    table = game({"ranks": ranks, "modifier": 0}, skill_die=True)
    assert hint(table, "kit enter") == f"d20+{die}"


def test_a_check_is_d20_plus_skill_die_plus_modifier_plus_2_for_gearhead():
    told = game({"ranks": 4, "gearhead": True}, skill_die=True).do("kit enter", (6, 3, 1))
    assert "d20 [6] + d4 [3] + d2 [1] + 1 + 2 modifier + 2 Gearhead = 15" in told
    assert "Kit is inside" in told


def test_no_ranks_is_no_skill_die():
    assert "d20 [9] + 2 modifier = 11" in game({"ranks": 0}, skill_die=True).do("kit enter", 9)


def test_a_scene_can_give_its_own_ladder():
    table = game({"ranks": 2}, skill_die=True, skill_dice="d4, d6")
    assert "d20 [9] + d6 [6] + 2 modifier = 17" in table.do("kit enter", (9, 6))
    with pytest.raises(hotsim.SceneError, match="stops at rank 2"):
        hotsim.load(scene(skill_die=True, skill_dice=["d4", "d6"]))


@pytest.mark.parametrize(
    ("sheet", "faces", "working"),
    [
        ({"advantage": 1}, (5, 3), "d20 [5] + d4 [3] + 8 ranks + 2 modifier = 18"),
        ({"disadvantage": 2}, (9, 3, 1), "d20 [9] - 2d4 [3 1] + 8 ranks + 2 modifier = 15"),
        ({"advantage": 2, "disadvantage": 2}, 5, "d20 [5] + 8 ranks + 2 modifier = 15"),
        ({"advantage": 1, "advantage_die": "d8"}, (5, 8), "d20 [5] + d8 [8] + 8 ranks"),
    ],
)
def test_advantage_adds_a_die_and_disadvantage_takes_one_away(sheet, faces, working):
    assert working in game(sheet).do("kit enter", faces)


def test_advantage_stacks_only_to_3():
    table = game({"advantage": 3}, ciphers=[{"id": "note", "advantage": 2}])
    assert hint(table, "kit decrypt note") == "d20+3d4+10, 3 rounds"


def test_taking_10_replaces_only_the_d20():
    told = game({"ranks": 1}, skill_die=True).do("kit enter take 10", 2)
    assert "d2 [2] + 10 taken + 2 modifier = 14" in told


def test_nobody_takes_10_or_20_under_threat():
    table = inside()
    table.do("kit disable", 1)
    table.do("end")
    assert "the alarm is raised" in table.refused("kit find take 10")
    assert "the alarm is raised" in table.refused("kit find take 20")
    assert "under fire" in game(under_fire=True).refused("kit enter take 10")


def test_taking_20_takes_twenty_times_as_long():
    table = inside(modifiers={"find": 14})
    assert "It takes 40 rounds" in table.do("kit find take 20")
    assert "20 taken + 8 ranks + 2 modifier = 30 against DC 30 success" in table.do("gm wait 99")
    assert table.game.position.round == 42


def test_nobody_takes_20_to_get_in():
    assert "take 20 to defeat computer security" in game().refused("kit enter take 20")


@pytest.mark.parametrize(
    "verb", ["disable", "enable", "control", "overload", "infect", "manipulate"]
)
def test_nobody_takes_20_where_failure_costs_something(verb):
    assert "where failure costs nothing" in inside().refused(f"kit {verb} take 20")


def test_an_alarm_makes_whoever_was_taking_20_roll_within_the_usual_time():
    table = inside()
    table.do("kit find take 20")
    assert "can no longer take 20" in table.do("gm set kit alarm 1")
    table.do("end")
    assert "Found" in table.do("end", 6)


def test_a_ship_function_is_assisted_against_the_gms_dc_with_no_entry():
    table = game(ship=[{"id": "scan", "function": "scan", "dc": 18}], goal=["assist"])
    assert "may try again" in table.do("kit assist", 7)
    table.do("end")
    assert "The ship's Scan roll is assisted" in table.do("kit assist scan", 8)
    assert table.outcome.clean


@pytest.mark.parametrize("function", ["Crypto", "Hack", "Jam", "Scan"])
def test_the_gm_can_call_for_an_assist_that_the_scene_lacks(function):
    table = game()
    assert f"{function} roll is assisted" in table.do(f"gm assist kit {function} 12", 2)
    assert "already acted" in table.refused("kit enter")
