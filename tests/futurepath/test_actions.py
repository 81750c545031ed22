"""The six hacking actions."""

import pytest

from tests.futurepath.scenes import ADA, KIT, game, inside


@pytest.mark.parametrize(
    ("site", "dc", "rounds"),
    [
        ("personal", 16, 2),
        ("small-office", 19, 3),
        ("Large office network", 23, 6),
        ("corporate", 31, 12),
    ],
)
def test_finding_goes_by_the_size_of_the_site_and_never_raises_the_alarm(site, dc, rounds):
    table = inside(site=site)
    table.do("kit find")
    told = table.do("gm wait 20", 1)
    assert f"against DC {dc} failure" in told
    assert "alarm" not in told
    assert table.game.position.round == 2 + rounds


@pytest.mark.parametrize(("reading", "level"), [("dc", 25), ("index", 2)])
def test_an_actions_dc_adds_the_security_level(reading, level):
    table = game({"viruses": "trojan"}, security="average", security_level=reading)
    added = {"find": 1, "disable": 5, "overload": 10, "infect": 0, "crash": 5, "manipulate": 10}
    dcs = {job.verb: job.dc for job in table.game.rules.scene.jobs}
    assert {verb: dcs[verb] - level for verb in added} == added
    assert dcs["enter"] == 25


@pytest.mark.parametrize(("verb", "dc"), [("disable", 20), ("control", 20), ("overload", 25)])
def test_any_failure_at_these_raises_the_alarm_and_can_be_retried(verb, dc):
    table = inside()
    assert "alarm is raised" in table.do(f"kit {verb}", dc - 11)
    table.do("end")
    assert f"against DC {dc} success" in table.do(f"kit {verb}", dc - 10)


def test_a_task_has_its_own_modifier_rounds_and_successes():
    junction = {"id": "mains", "modifier": -3, "rounds": 2, "successes": 2}
    table = inside(junctions=[junction], modifiers={"overload": -2}, goal=["overload"])
    table.do("kit overload mains")
    assert "against DC 20 success\nMains: 1 of 2" in table.do("gm wait 2", 10)
    table.do("kit overload mains")
    assert "Destroyed: Mains" in table.do("gm wait 2", 10)
    assert "already managed" in table.refused("kit overload mains")


def test_a_goal_that_names_an_action_means_every_such_task_but_the_optional():
    devices = [{"id": "door"}, {"id": "lamp"}, {"id": "fan", "optional": True}]
    table = inside(devices=devices, goal=["disable"])
    table.do("kit disable door", 10)
    assert not table.outcome
    table.do("end")
    table.do("kit disable lamp", 10)
    assert table.outcome.clean


def test_an_action_with_no_target_takes_the_first_still_to_do_and_goals_first():
    table = inside(devices=[{"id": id} for id in ("fan", "door", "lamp")], goal=["lamp", "door"])
    for name in ("Door", "Lamp"):
        assert f"Disabled: {name}" in table.do("kit disable", 10)
        table.do("end")


def test_a_hidden_goal_does_not_steer_an_action_with_no_target():
    files = [{"id": "menu"}, {"id": "index"}, {"id": "diary", "hidden": True, "after": "index"}]
    assert "find Menu" in inside(files=files, goal=["diary"]).do("kit find")


def test_a_party_that_lists_no_virus_has_one_try_at_a_goal_of_infect():
    table = inside(goal=["infect"])
    table.do("kit infect", 5)
    assert table.outcome.clean
    table = inside(goal=["infect"], files=[{"id": "payload"}])
    table.do("kit infect", 4)
    assert table.outcome.reason == "a goal can no longer be met"


def test_a_task_can_wait_for_another():
    table = inside(devices=[{"id": "door"}], files=[{"id": "map", "after": "door"}])
    assert "First someone must disable Door" in table.refused("kit find map")
    table.do("kit disable door", 10)
    table.do("end")
    assert "starts to find Map" in table.do("kit find")


def test_a_device_can_be_switched_off_and_on_again():
    table = inside()
    assert "already enabled" in table.refused("kit enable")
    table.do("kit disable", 10)
    table.do("end")
    assert "alarm is raised" in table.do("kit enable", 9)
    table.do("end")
    assert "Enabled" in table.do("kit enable", 10)
    table.do("end")
    assert "Disabled" in table.do("kit disable", 10)


def test_a_goal_to_enable_starts_with_the_device_off():
    table = inside(goal=["enable"])
    table.do("kit enable", 10)
    assert table.outcome.clean


def test_keeping_control_is_a_roll_each_round_and_a_gap_restarts_the_count():
    table = inside(party=[KIT, ADA], devices=[{"id": "door", "hold": 2}], goal=["door"])
    table.do("kit control door", 10)
    table.do("ada control door", 10)
    assert table.card("door").meters[0].reading == "1/2"
    table.do("end")
    assert "has lapsed" in table.do("end")
    table.do("kit control door", 10)
    table.do("end")
    assert not table.outcome
    table.do("ada control door", 10)
    assert table.outcome.won


def test_a_destroyed_junction_hurts_those_in_range_with_reflex_for_half():
    blast = {"damage": "2d6 fire", "radius": 10, "reflex": 14}
    junction = {"id": "mains", "near": "kit", "enemies": {"guard": 3}} | blast
    table = inside({"reflex": 4}, junctions=[junction])
    told = table.do("kit overload", 15, (4, 5), 10, 10)
    assert "reaches 10 feet" in told
    assert "Kit takes 4 fire damage" in told
    assert "Guard takes 9 fire damage" in told
    assert table.card("kit").meters[0][:2] == ("Damage", 4)


def test_a_failed_infection_raises_the_alarm_and_bars_only_that_virus():
    table = inside({"viruses": "trojan, backdoor"}, goal=["infect"])
    assert "alarm is raised" in table.do("kit infect trojan", 4)
    table.do("end")
    assert "no retry" in table.refused("kit infect trojan")
    assert not table.outcome
    table.do("kit infect backdoor", 4)
    assert table.outcome.reason == "a goal can no longer be met"


def test_a_virus_must_be_in_the_repertoire_before_the_hack():
    assert "before the hack" in inside().refused("kit infect")
    table = inside(party=[KIT, ADA | {"viruses": "trojan"}])
    assert "not in Kit's repertoire" in table.refused("kit infect trojan")


def test_a_crash_drops_everyone_and_the_system_is_back_in_1d4_rounds():
    table = inside(party=[KIT, ADA])
    assert "alarm" not in table.do("kit crash", 1)
    table.do("ada find")
    table.do("end")
    told = table.do("kit crash", 10, 2)
    assert "back in 2 rounds" in told
    assert "Ada breaks off" in told
    table.do("end")
    assert table.refused("kit enter") == "The system is down."
    assert "back up" in table.do("end")
    table.do("kit enter", 5)
    assert "to stay in" in table.do("end", 5)


def test_manipulating_takes_2_rounds_and_has_no_retry_and_no_alarm():
    table = inside(goal=["manipulate"])
    table.do("kit manipulate")
    table.do("end")
    assert "alarm" not in table.do("end", 2)
    assert "no retry" in table.refused("kit manipulate")
    assert table.outcome.reason == "a goal can no longer be met"


def test_a_natural_1_raises_the_alarm_even_on_a_successful_manipulation():
    table = inside({"modifier": 20}, goal=["manipulate"])
    table.do("kit manipulate")
    assert "alarm is raised" in table.do("gm wait 2", 1)
    assert table.outcome[:2] == (True, False)


def test_a_1_on_the_skill_die_is_no_natural_1():
    table = game({"ranks": 1, "modifier": 20}, skill_die=True, goal=["manipulate"])
    table.do("kit enter take 10", 1)
    table.do("end")
    table.do("kit manipulate take 10")
    table.do("gm wait 2", 1)
    assert table.outcome.clean
