"""The nine programs, and what damage does."""

import pytest

from tests.scripted import Scripted
from tests.vrnet.scenes import ADA, AWAKE, HOUND, WARDEN, ZED, cell, facts, fight, meter, network


def running(**programs):
    return {"programs": programs}


@pytest.mark.parametrize(("face", "damage"), [(1, 4), (8, 4), (9, 8), (16, 8), (19, 12)])
def test_power_is_the_level_for_every_10_points_so_27_doubles_it(face, damage):
    game = fight()
    game.do("zed run killer warden", 10, face)
    assert meter(game, "warden", "Damage", "zed") == str(damage)


def test_power_is_at_least_the_level():
    assert "takes 4 damage" in fight({"computer_use": 2}).do("zed run killer", 10, 1)


def test_a_level_10_program_on_8_ranks_works_at_8():
    assert "takes 16 damage" in fight({"ranks": 8} | running(killer=10)).do("zed run killer", 9, 16)


def test_the_tier_changes_skill_checks_but_not_attacks_initiative_or_the_opposition():
    game = fight(tier="red")
    assert "d20 [20] + 3 Int = 23" in game.told()
    told = game.do("zed run killer", 2, 12)
    assert "= 12 (typed) against DC 12 A hit" in told
    assert "- 4 red system = 19" in told
    assert "takes 8 damage" in game.do("end", 19, 10)


def test_each_earlier_action_of_the_turn_is_minus_5_and_a_new_pass_starts_afresh():
    game = fight()
    game.do("zed search cell", 1)
    assert "- 5 later action = 11 (typed) against DC 12 A miss" in game.do("zed run killer", 6, 1)
    assert "= 15 (typed) against DC 15 A hit" in game.do("zed run killer", 5, 1)


def test_a_natural_1_misses_and_a_natural_20_hits():
    assert "A miss" in fight({"ranks": 20}).do("zed run killer", 1)
    assert "takes 4" in fight(warden={"armour": 50}).do("zed run killer", 20, 19, 1)


def test_a_confirmed_critical_adds_one_multiple():
    assert "Level 4 × 3 = power 12" in fight().do("zed run killer", 20, 2, 16)
    assert "Level 4 × 2 = power 8" in fight().do("zed run killer", 20, 1, 16)


def test_blaster_needs_no_attack_and_a_save_halves_it_for_everyone_else():
    party = [ZED | running(blaster=5), ADA]
    game = Scripted(cell(party, [WARDEN, HOUND | {"hidden": True}]))
    assert game.card("hound", "zed") is None
    told = game.do("zed run blaster", 1, 10, 8, 9)
    assert told.count("against DC 12") == 3
    left = [meter(game, id, "HP") for id in ("zed", "ada", "warden", "hound")]
    assert left == ["31/31", "29/31", "36/41", "39/41"]
    assert game.card("hound", "zed").status == "asleep"


def test_blaster_reaches_5_metres_a_level_whatever_its_power():
    game = Scripted(cell([ZED | running(blaster=2)], [WARDEN, HOUND]))
    game.do("gm set warden distance 10")
    game.do("gm set hound distance 11")
    assert "against DC 11" in game.do("zed run blaster", 19, 2)
    assert [meter(game, id, "HP") for id in ("warden", "hound")] == ["35/41", "41/41"]


def test_on_a_save_a_natural_20_succeeds_and_a_natural_1_fails():
    blaster = running(blaster=4)
    assert "takes 2" in fight(blaster, {"saves": {"reflex": -40}}).do("zed run blaster", 1, 20)
    assert "takes 4" in fight(blaster, {"saves": {"reflex": 40}}).do("zed run blaster", 1, 1)


@pytest.mark.parametrize(("save", "attacks"), [(11, 1), (12, 2)])
def test_decrypt_takes_an_action_for_every_5_levels_and_a_save_makes_it_1(save, attacks):
    game = fight({"ranks": 10} | running(decrypt=10), {"ranks": 11})
    assert "against DC 15" in game.do("zed run decrypt warden", save)
    assert game.do("end", *[1] * attacks).count("A miss") == attacks


def test_decrypt_takes_at_least_1_and_only_in_this_round():
    game = fight(running(decrypt=2))
    game.do("zed run decrypt")
    assert "Warden loses 1 action" in game.do("end")
    game.do("zed run decrypt")
    game.do("end")
    assert "A miss" in game.do("end", 1)


def test_shield_lasts_for_this_pass_and_does_not_stack():
    game = fight(running(shield=3), {"passes": 2})
    game.do("zed run shield", 16)
    told = game.do("zed run shield", 1, 19, 10)
    assert "Shield stops 6" in told
    assert meter(game, "zed", "HP") == "29/31"
    game.do("end", 19, 10)
    assert meter(game, "zed", "HP") == "21/31"


def test_sniffer_adds_its_power_for_this_pass_and_does_not_stack():
    game = fight({"ranks": 11} | running(sniffer=2, killer=1))
    game.do("zed run sniffer", 16)
    game.do("zed run sniffer", 16)
    assert "+ 4 Sniffer" in game.do("zed run killer", 1, 1)
    assert "Sniffer" not in game.do("zed run killer", 1)


def test_exit_goes_to_the_entry_node_in_one_action():
    nodes = [{"id": "a", "entry": True, "links": "b"}, {"id": "b", "links": "c"}, {"id": "c"}]
    game = Scripted(network(nodes, [ZED | running(exit=1) | {"start": "c"}]))
    assert "from an entry node" in game.refused("zed log-off")
    game.do("zed run exit")
    assert "In A" in facts(game, "zed")
    assert "entry node already" in game.refused("zed run exit")
    game.do("zed log-off")
    assert game.outcome.reason == "nobody is left in the run"


@pytest.mark.parametrize(
    ("warden", "faces", "traced"),
    [
        ({}, (10, 10), "warden"),
        ({}, (10, 12), "zed"),
        ({}, (10, 11), "warden"),
        ({"int": 17}, (10, 11), "zed"),
        ({"int": 16}, (10, 11, 3, 4, 20, 1), "warden"),
    ],
)
def test_tracer_gives_away_the_loser_and_ties_go_to_int_then_a_reroll(warden, faces, traced):
    game = fight(running(tracer=1), warden)
    game.do("zed run tracer", *faces)
    assert [id for id in ("zed", "warden") if "Traced" in facts(game, id)] == [traced]


def test_a_trace_can_be_the_goal_and_is_lost_with_its_target():
    game = fight(running(tracer=1), goal="trace warden")
    game.do("zed run tracer", 20, 1)
    assert game.outcome.won
    game = fight(running(tracer=1), goal="trace warden")
    game.do("gm set warden damage 41")
    assert "destroyed before it was traced" in game.outcome.reason


def test_search_adds_its_power_only_while_active():
    sheet = ZED | {"int": 12} | running(killer=1, search=3)
    game = Scripted(cell([sheet], [], {"search_dc": 21}))
    assert "Nothing yet" in game.do("zed search cell", 15)
    game.do("zed swap search for killer")
    assert "runs by itself" in game.refused("zed run search")
    assert "Nothing yet" in game.do("zed search cell", 12, 1)
    game.do("zed search cell", 10, 16)
    assert game.outcome.won


def test_swapping_takes_an_action_and_keeps_the_limit():
    game = Scripted(cell([ZED | {"int": 12} | running(exit=1, killer=4)]))
    assert "Killer is not active" in game.refused("zed run killer")
    assert "Too many active programs. The limit is the Int" in game.refused("zed swap killer")
    assert "no Shield program" in game.refused("zed swap shield for exit")
    game.do("zed swap killer for exit")
    assert "- 5 later action" in game.do("zed run killer", 1)


def test_suppression_lowers_the_alert_once_a_round_and_adds_none():
    game = Scripted(cell([ZED | running(suppression=2)], []))
    assert "no alert" in game.refused("zed run suppression cell")
    game.do("gm set cell alert 5")
    game.do("zed run suppression cell", 16)
    assert meter(game, "cell", "Alert") == "1/40"
    game.do("end")
    assert "once a round" in game.refused("zed run suppression")
    game.do("end")
    game.do("zed run suppression", 16)
    assert meter(game, "cell", "Alert") == "0/40"


def test_suppression_can_be_unlimited_but_not_elsewhere_or_after_the_alarm():
    nodes = [{"id": "a", "links": "b"}, {"id": "b"}]
    party = [ZED | running(suppression=1) | {"start": "a"}]
    game = Scripted(network(nodes, party, suppression="unlimited"))
    game.do("gm set a alert 5")
    game.do("zed run suppression", 1)
    game.do("zed run suppression", 1)
    assert meter(game, "a", "Alert") == "3/40"
    assert "only where its avatar is" in game.refused("zed run suppression b")
    game.do("gm set b alert 40")
    assert "too late" in game.refused("zed run suppression")


@pytest.mark.parametrize(
    ("interface", "carried"), [("cold-sim", {}), ("hot-sim", {"body_damage": 8})]
)
def test_damage_reaches_the_body_only_in_hot_sim(interface, carried):
    game = fight({"interface": interface})
    game.do("end", 10, 10)
    assert meter(game, "zed", "HP") == "23/31"
    assert game.game.rules.carried(game.state).get("zed", {}) == carried


@pytest.mark.parametrize(("faces", "drain"), [((17,), {}), ((16, 5), {"wisdom_drain": 5})])
def test_death_in_hot_sim_is_a_will_save_at_15_plus_the_programs_level(faces, drain):
    game = fight({"interface": "hot-sim", "level": 1, "ranks": 2})
    assert "against DC 19" in game.do("end", 10, 10, *faces)
    assert game.game.rules.carried(game.state) == {
        "zed": {"destroyed": True, "body_damage": 8} | drain
    }
    assert game.outcome.reason == "every avatar was destroyed"


@pytest.mark.parametrize(("colour", "faces"), [("white", ()), ("black", (20, 1))])
def test_white_ice_stops_at_ejecting_and_black_ice_traces(colour, faces):
    ice = WARDEN | AWAKE | {"colour": colour} | running(killer=4, tracer=1)
    game = Scripted(cell([ZED | {"level": 1, "ranks": 2}], [ice]), 20, 1)
    assert "ejected" in game.do("end", 10, 10, *faces)
    assert ("Traced" in facts(game, "zed")) == (colour == "black")
