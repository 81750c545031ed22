"""Roles, and each action of a phase."""

import pytest

import hotsim
from tests.sf1e.table import ADA, ALARM, BO, CY, FILES, GATE, Table, scene


def lines(*written, **keys):
    resolve = [{"skill": s, "adjust": adjust, "successes": n} for s, adjust, n in written]
    return FILES | {"resolve": resolve} | keys


@pytest.mark.parametrize(
    ("keys", "dc", "cr"),
    [
        ({"cr": 5}, 22, 5),
        ({"cr": None, "tier": 3}, 24, 6),
        ({"cr": "1/2"}, 15, 0),
        ({"dc": 30}, 30, 4),
    ],
)
def test_the_base_dc_comes_from_cr_or_tier(keys, dc, cr):
    loaded = hotsim.load(scene(**keys)).scene
    assert (loaded.base_dc, loaded.challenge) == (dc, cr)


def test_a_subskill_is_computers_plus_the_persona_and_adjustments_move_the_dc():
    table = Table(GATE, party=[ADA | {"persona": {"hack": 3, "deceive": -2}}])
    assert "= 18 against DC 19 failure" in table.do("ada resolve gate hack", 5)
    assert "+ 3 persona = 19 against DC 19 success" in table.turn("ada resolve gate hack", 6)
    assert "10 Computers = 20 against DC 21" in table.turn("ada resolve gate process", 10)


def test_a_natural_1_or_20_means_nothing():
    assert "failure" in Table(dc=31).do("ada resolve files hack", 20)
    assert "success" in Table(dc=11).do("ada resolve files hack", 1)


def test_a_lead_has_a_major_and_a_minor_action_and_a_support_only_a_minor():
    table = Table(party=[ADA, BO])
    assert "Resolve Point: bo push" in table.refused("bo resolve files hack")
    table.do("bo assess files", 1)
    table.do("ada resolve files hack", 1)
    table.do("ada assess files", 1)
    assert "no major action" in table.refused("ada decoy")
    assert "no minor action" in table.refused("ada assess files")
    assert "no minor action" in table.refused("bo assess files")
    table.do("end")
    assert {"ada decoy", "ada assess files", "bo assess files"} <= table.menu()


@pytest.mark.parametrize(
    ("faster", "extra", "penalty"), [(False, 1, 5), (False, 3, 15), (True, 2, 6)]
)
def test_pushing_buys_major_actions_with_a_penalty_on_every_check_of_the_turn(
    faster, extra, penalty
):
    table = Table(party=[ADA | {"faster_hacking": faster}])
    table.do(f"ada push {extra}")
    assert f"- {penalty} extra actions" in table.do("ada assess files", 1)
    for _ in range(1 + extra):
        assert f"- {penalty} extra actions" in table.do("ada resolve files hack", 1)
    table.refused("ada decoy")
    table.do("end")
    assert "extra actions" not in table.do("ada decoy", 1)


def test_a_push_is_declared_once_before_ones_own_first_action():
    table = Table(party=[ADA, BO, CY])
    table.do("bo aid ada decoy", 10)
    table.do("ada push 1")
    assert "declared once" in table.refused("ada push 1")
    assert "extra actions" not in table.do("cy aid ada decoy", 10)
    assert "declared once" in table.refused("cy push 1")
    assert "from 1 to 3" in table.refused("ada push 4")


def test_a_support_spends_a_resolve_point_to_swap_the_minor_action_for_a_major():
    table = Table(party=[ADA, BO | {"resolve_points": 1}])
    table.refused("bo push 2")
    table.do("bo push")
    table.refused("bo assess files")
    assert "5 Computers = 21 against DC 21 success" in table.do("bo resolve files hack", 16)
    table.do("end")
    assert "has none" in table.refused("bo push")
    assert table.game.rules.carried(table.state) == {"bo": {"resolve_points": 0}}


def test_an_objective_is_resolved_at_its_last_success_and_its_links_appear_at_once():
    table = Table(GATE)
    table.do("ada push 2")
    table.do("ada resolve gate hack", 19)
    assert not table.of("files").present
    table.do("gm bonus ada 5")
    assert "Gate is resolved.\nIn view: Files." in table.do("ada resolve gate process", 16)
    assert "ada resolve files hack" in table.menu()


@pytest.mark.parametrize(("face", "needed", "won"), [(10, 3, 1), (11, 3, 2), (11, 1, 1)])
def test_beating_the_dc_by_10_is_two_successes_if_two_are_open(face, needed, won):
    table = Table(lines(("hack", 0, needed), ("process", 0, 1)), dc=11)
    table.do("ada resolve files hack", face)
    assert table.of("files").successes == (won, 0)


@pytest.mark.parametrize(
    ("face", "won"), [(4, (0, 0)), (5, (0, 1)), (10, (1, 0)), (19, (1, 0)), (20, (1, 1))]
)
def test_a_result_fills_the_hardest_open_line_that_it_meets(face, won):
    table = Table({"id": "root", "template": "root-access", "dc": 0})
    table.do("ada resolve root hack", face)
    assert table.of("root").successes == (*won, 0)


def test_root_access_lowers_dcs_to_resolve_by_20_and_makes_assessing_certain():
    table = Table({"id": "root", "template": "root-access", "dc": 0})
    table.do("ada resolve root hack", 20)
    assert "root access" in table.turn("ada resolve root deceive", 1)
    assert "against DC 1 success" in table.turn("ada resolve files hack", 1)
    table.do("ada assess files", 1)
    assert (table.of("files").assessed, table.of("files").searched) == (True, False)
    assert "against DC 21" in table.turn("ada decoy", 1)


def test_lines_joined_by_or_need_only_one_to_be_finished():
    table = Table(lines(("deceive", 0, 2), ("hack", 2, 2), needs="any"))
    table.do("ada resolve files deceive", 11)
    table.turn("ada resolve files hack", 13)
    assert not table.outcome
    table.turn("ada resolve files hack", 13)
    assert table.outcome.won


def test_an_unassessed_objective_offers_every_subskill_and_a_wrong_guess_is_wasted():
    table = Table(party=[ADA, BO])
    assert {
        "ada resolve files deceive",
        "bo aid ada resolve files hack with culture",
    } <= table.menu()
    assert "wasted" in table.do("bo aid ada resolve files hack with culture", 20)
    assert "wasted" in table.do("ada resolve files deceive", 20)
    assert (table.state.aids, table.of("files").successes) == (frozenset(), (0, 0))
    table.refused("ada resolve files hack")
    table.do("ada assess files", 11)
    table.do("end")
    assert "no open Deceive line. Try hack or process" in table.refused("ada resolve files deceive")
    assert "lists Profession" in table.refused("bo aid ada resolve files hack with culture")


def test_a_plan_skips_a_wrong_guess():
    plan = ["ada resolve files deceive", "ada resolve files hack", "ada resolve files process"]
    assert hotsim.odds(scene(rounds=2), plan).success == pytest.approx(0.25)


@pytest.mark.parametrize(("face", "bonus"), [(5, 0), (6, 2), (10, 2), (11, 3), (15, 3), (16, 4)])
def test_aid_is_against_the_base_dc_less_10_and_gives_2_to_4(face, bonus):
    table = Table(GATE, party=[ADA, BO])
    assert "against DC 11" in table.do("bo aid ada resolve gate hack", face)
    assert f"= {11 + bonus} against DC 19" in table.do("ada resolve gate hack", 1)


def test_aid_is_never_below_dc_10_and_may_use_a_support_skill():
    table = Table(GATE, party=[ADA, BO], cr=1)
    told = table.do("bo aid ada resolve gate hack with perception", 1)
    assert "Perception: d20 [1] + 9 = 10 against DC 10 success" in told


def test_any_profession_fits_a_support_entry_that_names_none():
    cook = BO | {"skills": {"Profession (cook)": 9}}
    table = Table(party=[ADA, cook])
    assert "has +2" in table.do("bo aid ada resolve files hack with profession-cook", 2)


def test_aids_add_up_to_4_go_to_the_next_such_check_and_lapse():
    table = Table(party=[ADA, BO, CY])
    table.do("bo aid ada resolve files hack", 11)
    assert "has +4" in table.do("cy aid ada resolve files hack", 6)
    assert "has +4" in table.turn("bo aid ada resolve files hack", 20)
    table.do("ada push 2")
    assert "aid" not in table.do("ada resolve files process", 1)
    assert "+ 4 aid" in table.do("ada resolve files hack", 1)
    assert "aid" not in table.do("ada resolve files hack", 1)
    table.turn("bo aid cy decoy", 20)
    table.do("end")
    assert "aid" not in table.do("cy decoy", 1)


def test_aid_needs_another_lead_who_could_still_take_the_action():
    table = Table(party=[ADA, BO])
    assert "own action" in table.refused("ada aid ada decoy")
    assert "Only a lead" in table.refused("ada aid bo assess files")
    assert "lost no Connection" in table.refused("bo aid ada repair ada")
    assert "resolve OBJECTIVE SUBSKILL" in table.refused("bo aid ada resolve files")
    assert "Support entry" in table.refused("bo aid ada decoy with culture")
    table.do("ada decoy", 1)
    assert "Ada has no major action" in table.refused("bo aid ada decoy")


def test_assessing_tells_the_entries_but_no_dc():
    table = Table(ALARM | {"support": ["bluff"], "effect": "Bells.", "special": "It hums."})
    assert "Deceive (DC" not in table.sees("ada")
    table.do("ada assess alarm", 10)
    assert not table.of("alarm").assessed
    table.do("end")
    table.do("ada assess alarm", 11)
    for entry in ("Deceive (DC + 0, 1 success)", "Bluff", "Countdown (1): Bells.", "It hums."):
        assert entry in table.told("ada")
        assert entry in table.sees("ada")
    assert "DC 21" not in table.told("ada") + table.sees("ada")
    table.do("gm reveal dcs")
    assert "Deceive (DC 21, 1 success)" in table.sees("ada")


def test_the_assessors_own_bonus_lasts_three_phases_and_is_renewed_not_stacked():
    table = Table(party=[ADA, CY])
    table.do("ada assess files", 11)
    table.do("end")
    table.do("ada assess files", 11)
    assert "assessed" not in table.do("cy resolve files hack", 1)
    for _ in range(3):
        assert "+ 1 assessed = 12" in table.do("ada resolve files hack", 1)
        table.do("end")
    assert "assessed" not in table.do("ada resolve files hack", 1)


@pytest.mark.parametrize(("rolls", "counts"), [((10,), (2, 2)), ((15,), (3, 3)), ((16, 3), (5, 3))])
def test_blending_raises_every_countdown_and_by_5_the_named_one_by_1d3(rolls, counts):
    table = Table(ALARM, ALARM | {"id": "siren"}, GATE, FILES | {"countdown": 2})
    table.do("ada blend alarm", *rolls)
    assert (table.of("alarm").countdown, table.of("siren").countdown) == counts
    assert table.of("files").countdown == 0


def test_a_countdown_stops_at_10_in_the_odds_but_not_at_the_table():
    lockout = ALARM | {"countdown": 10, "effect": {"lose": True}}
    table = Table(lockout)
    table.do("ada blend", 11)
    assert table.of("alarm").countdown == 11
    plan = ["ada push 3 x1", "ada blend x4"]
    for start, phases in ((10, 10), (12, 12), (5, 9)):
        odds = hotsim.odds(
            scene(lockout | {"countdown": start}, dc=0, party=[ADA | {"computers": 20}]), plan
        )
        assert [each.lost for each in odds.rounds] == [0] * (phases - 1) + [1]


def test_each_decoy_made_raises_its_makers_dc_by_4():
    table = Table(party=[ADA, CY])
    table.do("ada decoy", 11)
    assert "against DC 21" in table.do("cy decoy", 1)
    table.do("gm set ada decoys 0")
    assert "against DC 25 success" in table.turn("ada decoy", 15)
    assert "against DC 29" in table.turn("ada decoy", 15)


def test_recalibrating_is_process_at_dc_less_2_within_the_same_limit():
    table = Table()
    assert "add up to 2" in table.refused("ada recalibrate 0 2 0")
    assert "already has" in table.refused("ada recalibrate 0 0 0")
    assert "against DC 19 failure" in table.do("ada recalibrate -2 3 0", 8)
    table.turn("ada recalibrate -2 3 0", 9)
    assert "+ 3 persona" in table.turn("ada resolve files hack", 1)


@pytest.mark.parametrize(
    ("sheet", "face", "left"),
    [({}, 6, 8), ({}, 11, 6), ({"engineering_ranks": 7}, 6, 7), ({"medicine_ranks": 20}, 11, 0)],
)
def test_repair_restores_1d6_and_half_ranks_or_all_by_5_up_to_the_maximum(sheet, face, left):
    table = Table(party=[ADA | sheet, CY | {"damage": 13}], opening=[1])
    assert "lost no Connection Points" in table.refused("ada repair ada")
    assert "against DC 16" in table.do("ada repair cy", face, 3)
    assert table.of("cy").damage == left


@pytest.mark.parametrize(
    ("task", "subskill"),
    [("copy", "Process"), ("change", "Hack"), ("forge", "Deceive"), ("delete", "Hack")],
)
def test_modifying_follows_a_resolved_data_module(task, subskill):
    table = Table(goal=[f"modify files {task}"])
    assert "resolved first" in table.refused(f"ada modify files {task}")
    table.open("files")
    assert f"rolls {subskill}" in table.turn(f"ada modify files {task}", 10)
    assert not table.outcome
    table.turn(f"ada modify files {task}", 11)
    assert table.outcome.won


def test_deleting_data_before_copying_it_loses_that_goal():
    table = Table(goal=["copy files", "delete files"])
    table.open("files")
    table.turn("ada modify files delete", 11)
    assert not table.outcome.won


def test_studying_is_a_minor_action_with_process_or_a_related_skill():
    table = Table(FILES | {"support": ["culture"]}, party=[ADA, BO], goal=["study files"])
    table.open("files")
    assert "rolls Process" in table.do("ada study files", 10)
    table.refused("bo study files with perception")
    table.do("bo study files with culture", 12)
    assert table.outcome.won


def test_a_scene_or_the_gm_can_name_another_task():
    door = {"id": "backdoor", "skill": "deceive", "adjust": 5}
    table = Table(FILES | {"tasks": [door]}, goal=["modify files backdoor"])
    table.open("files")
    table.do("gm task files virus hack -3")
    assert "against DC 18 success" in table.turn("ada modify files virus", 8)
    assert "against DC 26 success" in table.turn("ada modify files backdoor", 16)
    assert table.outcome.won


def test_a_bonus_die_and_rolling_twice_apply_to_computers_checks_only():
    envoy = CY | {"bonus_die": "1d6+1", "roll_twice": True, "skills": {"perception": 0}}
    table = Table(GATE, party=[ADA, envoy])
    assert "= 21 against DC 21 success" in table.do("cy resolve gate process", (2, 7, 3))
    assert "= 11 against" in table.do("cy aid ada resolve gate hack with perception", 11)


def test_negating_gives_10_on_the_first_check_against_each_countermeasure():
    table = Table(ALARM | {"dc": 40}, party=[ADA | {"negate_countermeasures": True}])
    assert "+20" not in table.sees("ada")
    assert "negate" not in table.do("ada resolve files hack", 1)
    assert "+ 10 negate" in table.turn("ada resolve alarm deceive", 1)
    assert "negate" not in table.turn("ada resolve alarm deceive", 1)


def test_delaying_adds_1_to_a_countermeasures_starting_countdown():
    party = [ADA, BO | {"delay_countermeasures": True}]
    table = Table(ALARM, FILES | {"countdown": 2}, party=party)
    assert (table.of("alarm").countdown, table.of("files").countdown) == (3, 2)
