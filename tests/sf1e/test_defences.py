"""Personas under attack, the end of a phase, and how a scene ends."""

import pytest

from tests.sf1e.table import ADA, ALARM, BO, CY, FILES, GATE, SYSOP, WIPE, Table


def penalties(table):
    facts = table.card("ada").facts[0].text
    return tuple(int(part.split()[1]) - 10 for part in facts.split(", "))


def test_malfunction_follows_the_current_cp():
    table = Table()
    for cp, draw, expected in (
        (16, (), (0, 0, 0)),
        (15, (2,), (0, -2, 0)),
        (11, (), (0, -2, 0)),
        (10, (), (-2, -2, -2)),
        (6, (), (-2, -2, -2)),
        (5, (), (-3, -3, -3)),
        (12, (), (0, -2, 0)),
        (16, (), (0, 0, 0)),
        (4, (3,), (-3, -3, -3)),
        (15, (), (0, 0, -2)),
    ):
        table.do(f"gm set ada cp {cp}", *draw)
        assert penalties(table) == expected, cp


def test_at_0_cp_a_lead_is_ejected_with_their_supporters_until_repaired():
    table = Table(party=[ADA, BO, CY])
    assert "Ada is ejected.\nBo is ejected." in table.do("gm set ada cp 0")
    assert "not connected" in table.refused("bo assess files")
    assert "0 CP" in table.refused("ada rejoin")
    table.do("cy repair ada", 6, 1, 1)
    assert "Ada has to rejoin first" in table.refused("bo rejoin")
    table.do("ada rejoin")
    table.do("bo rejoin")
    assert "bo aid ada decoy" in table.menu()
    assert not table.outcome


def test_with_no_lead_connected_the_scene_is_lost_and_a_resolve_point_restores_all_cp():
    table = Table(party=[ADA | {"resolve_points": 1}, BO])
    table.do("gm set ada cp 19")
    assert "10 minutes" in table.refused("ada recover")
    table.do("gm set ada cp 0")
    assert table.outcome.reason == "no lead hacker is connected"
    assert table.game.rules.carried(table.state) == {"ada": {"damage": 20}}
    table.do("ada recover")
    assert table.game.rules.carried(table.state) == {"ada": {"resolve_points": 0}}
    table.do("ada rejoin")
    assert "success" in table.do("ada resolve files hack", 11)


def test_leaving_and_rejoining_gives_no_action_back():
    table = Table(party=[ADA, BO, CY])
    table.do("ada decoy", 1)
    assert "Bo disconnects" in table.do("ada leave")
    table.do("ada rejoin")
    table.refused("ada decoy")


def test_a_countdown_drops_at_each_end_and_fires_once_with_its_text():
    table = Table(ALARM | {"effect": "Bells ring."})
    assert "Bells" not in table.do("end")
    assert "Bells ring." in table.do("end")
    assert "Bells" not in table.do("end") + table.do("end")
    table.open("files")
    assert (table.outcome.won, table.outcome.clean) == (True, False)


def test_resolving_stops_a_countdown_and_keeps_the_scene_clean():
    table = Table(ALARM | {"countdown": 1})
    table.do("ada resolve alarm deceive", 11)
    table.do("end")
    table.open("files")
    assert table.outcome.clean


def test_a_rolled_countdown_is_rolled_in_secret_when_its_objective_appears():
    table = Table(GATE | {"links": ["alarm"]}, ALARM | {"countdown": "1d4+1"})
    table.do("end")
    table.do("ada resolve gate hack", 20)
    table.turn("ada resolve gate process", 20, 3)
    assert table.of("alarm").countdown == 4
    assert "d4" not in table.told("ada")


def test_the_end_of_a_phase_is_viruses_then_wipes_then_countdowns_in_file_order():
    table = Table(ALARM, ALARM | {"id": "bell"}, WIPE | {"failures": 1})
    table.do("ada resolve files hack", 1)
    table.do("end")
    table.do("gm set ada infected 1")
    told = table.do("end", 1)
    marks = ("virus", "Files is gone", "Alarm goes", "Bell goes")
    assert [told.index(each) for each in marks] == sorted(told.index(each) for each in marks)


@pytest.mark.parametrize(("save", "lost"), [(12, 9), (13, 4)])
def test_an_attack_turns_1s_to_2s_and_is_2_harder_to_halve(save, lost):
    table = Table(SYSOP)
    table.do("ada push 3")
    told = table.do("end", "attack", (1, 3), save, *[1] * (lost >= 5), 2)
    assert f"10 Computers = {save + 10} against DC 23" in told
    assert (table.of("ada").damage, table.of("sysop").countdown) == (lost, 2)


def test_the_counterhacker_picks_a_connected_lead_at_random_or_as_the_gm_says():
    table = Table(SYSOP, party=[ADA, BO, CY])
    table.do("end", "random", 2, "repair", (1, 1), 11, 1)
    table.do("end", "ada", "repair", (2, 2), 11, 1)
    table.do("ada leave")
    table.do("end", "repair", (1, 1), 11, 1, 1)
    assert [table.of(who).damage for who in ("ada", "bo", "cy")] == [4, 0, 6]


def test_the_save_has_the_penalties_from_before_the_damage_and_the_security_bonus():
    table = Table(SYSOP, party=[ADA | {"security": 2}])
    told = table.do("end", "trace", (6, 6), 8, 1, 13, 1)
    assert "10 Computers + 2 security = 20 against DC 21 failure" in told
    assert "Deceive: d20 [13] + 10 Computers - 3 malfunction = 20 against DC 21" in told
    assert table.of("ada").traced


def test_a_deceive_check_foils_a_trace():
    table = Table(SYSOP)
    table.do("end", "trace", (1, 1), 11, 11, 1)
    assert not table.of("ada").traced


def test_a_decoy_that_is_hit_soaks_the_whole_effect_and_the_countdown_restarts():
    table = Table(SYSOP)
    table.do("gm set ada decoys 2")
    assert "d3" in table.do("end", "infect", 3, 1)
    assert (table.of("ada").decoys, table.of("ada").damage, table.of("ada").infected) == (
        1,
        0,
        False,
    )
    table.do("end", "infect", 1, (1, 1), 11, 3)
    assert (table.of("ada").decoys, table.of("ada").damage, table.of("ada").infected) == (
        1,
        3,
        True,
    )


def test_a_virus_first_hurts_at_the_next_end_does_not_stack_and_is_purged_with_hack():
    table = Table(SYSOP, party=[ADA | {"ranks": 20, "computer": {"tier": 1, "hp": 30}}])
    assert "no virus" in table.refused("ada purge")
    table.do("end", "infect", (1, 1), 11, 1)
    table.do("end", 1, "infect", (1, 1), 11, 3)
    table.do("end", 1)
    assert (table.of("ada").damage, table.of("ada").computer_damage) == (3 + 3 + 3 + 3, 12)
    assert "Hack: d20 [11] + 10 Computers = 21 against DC 21" in table.do("ada purge", 11)
    table.do("end")


def test_a_computer_has_5_and_twice_its_tier_in_hp_and_at_0_ejects_its_user():
    table = Table(party=[ADA | {"computer": 1}, CY])
    assert table.card("ada").meters[1].limit == 7
    table.do("gm set ada infected 1")
    assert "Ada is ejected" in table.do("end", 2)
    assert "0 HP" in table.refused("ada rejoin")
    assert table.game.rules.carried(table.state)["ada"]["computer"] == {"tier": 1, "damage": 7}


def test_its_repair_undoes_one_success_on_the_first_objective_with_any_even_past_a_decoy():
    table = Table(GATE | {"links": []}, FILES, SYSOP)
    table.do("ada resolve files hack", 11)
    table.turn("ada resolve gate process", 11)
    table.do("gm set ada decoys 1")
    table.do("end", "repair", 2, 1)
    assert (table.of("gate").successes, table.of("files").successes) == ((0, 0), (1, 0))


def test_a_wipe_begins_at_the_second_failure_and_removes_its_targets_a_phase_later():
    table = Table(WIPE)
    table.do("gm set ada decoys 3")
    table.do("ada resolve files deceive", 1)
    table.turn("ada assess files", 1)
    table.turn("ada resolve burner hack", 1)
    assert not table.state.alerted
    assert "erasing Files" in table.turn("ada resolve files hack", 1)
    assert "- 5 wipe" in table.turn("ada resolve files hack", 16)
    assert "wipe" not in table.turn("ada resolve burner hack", 11)
    table.do("ada assess files", 1)
    table.do("end")
    table.do("ada blend", 11)
    assert not table.outcome
    assert "Files is gone" in table.do("end")
    assert table.outcome.reason == "what the party came for is gone"


def test_resolving_a_wipe_in_time_stops_it_and_lifts_the_penalty():
    table = Table(WIPE | {"failures": 1})
    table.do("ada resolve files hack", 1)
    table.turn("ada resolve burner hack", 11)
    table.do("end")
    assert "erasing stops" in table.do("ada resolve burner deceive", 11)
    table.do("end")
    assert "wipe" not in table.open("files")
    assert (table.outcome.won, table.outcome.clean) == (True, False)


def test_a_wipe_counts_nothing_before_it_appears():
    table = Table(GATE | {"links": ["burner"]}, WIPE)
    table.do("ada resolve gate hack", 1)
    table.open("gate")
    assert table.of("burner").failures == 0


def test_a_loss_that_the_players_cannot_know_of_is_told_to_the_gm_alone():
    table = Table(GATE, WIPE | {"failures": 1})
    table.do("ada resolve gate hack", 1)
    assert "Files" not in table.told("ada")
    table.do("end")
    assert "In truth the scene is lost" in table.do("end")
    assert table.told("ada") == "Phase 3"
    table.open("gate")
    assert "The scene is lost" in table.told("ada")


def test_losing_the_only_way_to_the_goal_loses_the_scene():
    table = Table(GATE, ALARM | {"countdown": 1, "effect": {"remove": ["gate"]}})
    table.do("end")
    assert not table.outcome.won


def test_the_scene_is_lost_after_its_phases():
    table = Table(rounds=1)
    table.do("end")
    assert table.outcome.reason == "time ran out"


def test_a_gms_own_effects_are_applied():
    effect = {"damage": "d4+2", "save": "hack", "everyone": True, "dcs": 2}
    table = Table(ALARM | {"countdown": 1, "effect": effect}, party=[ADA, CY])
    table.do("end", 2, 10, 2, 11)
    assert (table.of("ada").damage, table.of("cy").damage) == (4, 2)
    assert "against DC 23" in table.do("ada resolve files hack", 1)

    table = Table(ALARM | {"countdown": 1, "effect": {"eject": True}}, party=[ADA, CY])
    table.do("end", "cy")
    assert "cy rejoin" in table.menu()

    table = Table(ALARM | {"countdown": 1, "effect": {"lose": True}})
    table.do("end")
    assert table.outcome.reason == "Alarm ended the hack"

    table = Table(ALARM, GATE | {"success": {"remove": ["alarm"], "dcs": -3}})
    table.open("gate")
    assert table.of("alarm").removed
    assert "against DC 18" in table.turn("ada resolve files hack", 1)


def test_a_timed_encounter_spawns_up_to_its_number():
    nest = ALARM | {
        "id": "nest",
        "countdown": 1,
        "repeat": 1,
        "effect": {"spawn": "alarm", "up_to": 2},
    }
    table = Table(nest, ALARM)
    assert not table.of("alarm").present
    assert "In view: Alarm." in table.do("end")
    assert table.of("alarm").countdown == 2
    assert "In view: Alarm 2." in table.do("end")
    assert "In view" not in table.do("end")
    assert "Alarm 2 is resolved" in table.do("ada resolve alarm-2 deceive", 11)


def test_leaving_as_a_goal_comes_last_and_takes_every_lead():
    table = Table(party=[ADA, CY], goal=["resolve files", "leave"])
    table.open("files")
    table.do("ada leave")
    assert not table.outcome
    table.do("cy leave")
    assert table.outcome.won

    table = Table(goal=["resolve files", "leave"])
    table.do("ada leave")
    assert not table.outcome.won


def test_summary_order_gives_a_free_assess_drops_countdowns_first_and_clears_last():
    table = Table(GATE, ALARM | {"countdown": 3}, order="summary")
    assert table.of("alarm").countdown == 2
    table.do("ada assess alarm", 1)
    table.do("ada push 1")
    table.do("ada assess alarm", 1)
    table.refused("ada assess alarm")
    table.do("ada resolve gate hack", 20)
    table.do("ada resolve gate process", 20)
    assert not table.of("files").present
    assert "In view: Files" in table.do("end")
    table.do("ada assess alarm", 1)
    table.refused("ada assess alarm")
