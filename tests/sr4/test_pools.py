"""Pools, net hits, glitches, wounds, Edge and teamwork."""

import pytest

from hotsim.rulesets.sr4.rolls import POOL
from tests.sr4.runs import NYX, Run


def test_a_five_or_a_six_is_a_hit_and_one_net_hit_is_enough():
    run = Run()
    told = run.do("nyx hack camera read", (5, 6, 4, 4, 3, 3, 2, 2, 2, 2, 1, 1), (5, 4, 4, 4))
    assert "12d6 (6 Logic + 6 Hacking)" in told
    assert "Net hits: 1" in told
    assert run.card("camera").status == "read"


def test_a_result_has_a_line_of_its_own_since_the_last_roll_is_the_nodes():
    lines = Run().do("nyx hack camera read", 3, 1).splitlines()
    assert lines[2].startswith("Camera rolls System: 4d6 (4 from System 2 × 2)")
    assert lines[3] == "Success. Net hits: 2."


def test_a_tie_goes_to_the_node():
    run = Run()
    assert "Failure." in run.do("nyx hack camera read", 2, 2)
    assert run.card("camera").status == ""


def test_real_dice_are_faces_or_a_count_and_too_many_cost_nothing():
    run = Run()
    assert "more than 12 dice" in run.refused("nyx hack camera read = 13 hits")
    assert "needs 12 faces" in run.refused("nyx hack camera read = 5 5 1")
    assert "= 3 hits (typed)" in run.do("nyx hack camera read = 3 hits 1 one", 0)


def test_a_glitch_is_flagged_to_the_gm_and_changes_no_number():
    run = Run()
    assert "(glitch)" in run.do("nyx hack camera read", "2 hits 6 ones", 1)
    assert "glitch" not in run.told("nyx")
    assert run.card("camera").status == "read"
    assert "glitch" not in Run().do("nyx hack camera read", "2 hits 5 ones", 1)


def test_an_unskilled_roll_is_the_attribute_less_one():
    assert "5d6 (6 Logic - 1 unskilled)" in Run(nyx={"skills": {}}).do("nyx hack camera read", 0)


def test_electronic_warfare_cannot_be_rolled_unskilled():
    assert "cannot be rolled unskilled" in Run(nyx={"skills": {}}).refused("nyx find")


def test_a_pool_of_nothing_has_no_hits():
    run = Run()
    run.do("gm set nyx actions 13")
    assert "Failure." in run.do("nyx hack camera read")


def test_each_earlier_action_costs_a_die_failed_or_not_and_from_node_to_node():
    run = Run()
    run.do("nyx hack camera read", 0)
    run.do("end")
    assert "11d6" in run.do("nyx hack camera read", 2, 0)
    run.next_round()
    assert "10d6 (6 Logic + 6 Hacking - 2 earlier actions)" in run.do("nyx hack hub read", 0)


@pytest.mark.parametrize(("physical", "stun", "dice"), [(2, 2, 12), (3, 0, 11), (5, 7, 9)])
def test_three_full_boxes_on_either_track_cost_a_die(physical, stun, dice):
    run = Run(nyx={"physical": physical, "stun": stun})
    assert f" {dice}d6" in run.do("nyx hack camera read", 0)


def test_tracks_are_eight_boxes_and_half_the_attribute_rounded_up():
    meters = Run(nyx={"body": 5, "willpower": 4}).card("nyx").meters
    assert [(meter.label, meter.limit) for meter in meters] == [("Physical", 11), ("Stun", 10)]


def test_edge_before_a_roll_adds_its_dice_and_sixes_explode():
    run = Run(nyx={"logic": 1, "edge": 2, "skills": {"hacking": 1}})
    run.do("nyx edge")
    assert "most for one test" in run.refused("nyx edge")
    # No reroll is offered, though a point is left.
    told = run.do("nyx hack camera read", (6, 6, 5, 2, 2, 2), 2)
    assert "4d6! (1 Logic + 1 Hacking + 2 Edge)" in told
    assert "Net hits: 1" in told
    run.do("end")
    assert " 1d6 (" in run.do("nyx hack hub read", 0, "keep")


def test_edge_after_a_roll_rerolls_the_misses_until_it_is_gone():
    run = Run(nyx={"edge": 1})
    told = run.do("nyx hack camera read", 2, "reroll", 3, 4)
    assert "10d6 (10 that missed)" in told
    assert "Hits kept from the first roll: 2." in told
    assert "Net hits: 1" in told
    run.do("end")
    assert "no Edge left" in run.refused("nyx edge")
    run.do("nyx hack hub read", 0)
    assert run.game.rules.carried(run.state) == {"nyx": {"edge_spent": 1}}


def test_a_gms_bonus_joins_the_pool_and_its_reroll():
    run = Run(nyx={"edge": 1})
    run.do("gm bonus nyx 2")
    told = run.do("nyx hack camera read", 3, "reroll", 0, 0)
    assert "14d6" in told
    assert "11d6" in told


def test_teamwork_lends_hits_to_one_test_once_a_scene():
    party = [NYX, {"id": "axle", "logic": 4, "skills": {"computer": 2}}]
    assert "no teamwork" in Run(party=party).refused("axle assist nyx")
    run = Run(party=party, teamwork=True)
    assert "6d6" in run.do("axle assist nyx", 5)
    assert "16d6 (6 Logic + 6 Hacking + 4 teamwork)" in run.do("nyx hack camera read", 0)
    run.do("end")
    assert "assisted once" in run.refused("axle assist nyx")
    assert "11d6" in run.do("nyx hack camera read", 0)


def test_a_pool_costs_its_hits_to_enumerate():
    assert [hits for hits, _, _ in POOL.chances(30)] == list(range(31))
