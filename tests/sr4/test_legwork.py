"""Find, enter, do."""

import pytest

import hotsim
from hotsim.rulesets.sr4.estimate import chance_to_beat
from tests.sr4.runs import NYX, Run

SCENE = {
    "ruleset": "sr4",
    "kind": "legwork",
    "party": [NYX],
    "nodes": [{"id": "office", "system": 3}, "camera"],
    "goal": ["plant office"],
}


@pytest.mark.parametrize(("level", "dice", "verb"), [("read", 6, "search"), ("write", 9, "edit")])
def test_three_rolls_in_one_go_with_no_count(level, dice, verb):
    run = Run(scene=SCENE | {"goal": [f"{verb} office"]})
    assert "starts by finding" in run.refused(f"nyx hack office {level}")
    told = run.do("nyx find office", 1, 0)
    assert "9d6 (6 Logic + 3 Electronic Warfare)" in told
    assert "System: 6d6" in told
    told = run.do(f"nyx hack office {level}", 1, 0)
    assert "12d6 (6 Logic + 6 Hacking)" in told
    assert f"System: {dice}d6" in told
    assert "10d6 (6 Logic + 4 Computer)" in run.do(f"nyx {verb} office", 1)
    assert run.outcome[:2] == (True, True)


@pytest.mark.parametrize("passed", range(3))
def test_any_failure_ends_the_try_and_costs_two_dice_on_all_three_rolls(passed):
    run = Run(scene=SCENE)
    rolls = [("nyx find office", 1, 0), ("nyx hack office write", 1, 0), ("nyx edit office", 1)]
    for roll in rolls[:passed]:
        run.do(*roll)
    assert "Office bans Nyx: -2 dice" in run.do(rolls[passed][0], 0)
    assert "try is over" in run.refused("nyx find office")
    run.do("end")
    assert "starts by finding" in run.refused("nyx hack office write")
    assert all("- 2 for being banned" in run.do(*roll) for roll in rolls)
    assert run.outcome[:2] == (True, False)


def test_bans_add_up_stay_with_one_target_and_carry_to_the_next_scene():
    run = Run(scene=SCENE | {"party": [NYX | {"bans": {"office": 1, "bank": 3}}]})
    assert "7d6" in run.do("nyx find office", 0)
    run.do("end")
    assert "9d6" in run.do("nyx find camera", 1, 0)
    assert "5d6" in run.do("nyx find office", 1, 0)
    assert run.game.rules.carried(run.state) == {"nyx": {"bans": {"office": 2, "bank": 3}}}


def test_legwork_gives_no_root_no_footage_and_no_steering():
    run = Run(scene=SCENE).hold("camera", level=2)
    assert "full run" in run.refused("nyx hack camera root")
    assert "footage" in run.refused("nyx search camera")
    assert "steering" in run.refused("nyx control camera")
    for goal in ("root office", "search camera", "control camera"):
        with pytest.raises(hotsim.SceneError, match="full run"):
            hotsim.load(SCENE | {"goal": [goal]})


def test_the_odds_of_two_tries_are_those_of_three_rolls_and_three_smaller_ones():
    def one_try(ban):
        return (
            chance_to_beat(9 - ban, 6) * chance_to_beat(12 - ban, 9) * (1 - (2 / 3) ** (10 - ban))
        )

    odds = hotsim.odds(SCENE | {"rounds": 2})
    assert odds.clean == pytest.approx(one_try(0))
    assert odds.success == pytest.approx(one_try(0) + (1 - one_try(0)) * one_try(2))
