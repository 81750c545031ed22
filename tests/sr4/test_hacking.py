"""Access, the actions on a node, finding, and the order of a round."""

import pytest

import hotsim
from tests.sr4.runs import NYX, SKILLS, SPIDER, Run, network


@pytest.mark.parametrize(("level", "dice"), [("read", 4), ("write", 6), ("root", 8)])
def test_a_node_rolls_twice_its_system_for_read_thrice_for_write_four_times_for_root(level, dice):
    run = Run().hold(*["camera"] * (level == "root"))
    assert f"Camera rolls System: {dice}d6" in run.do(f"nyx hack camera {level}", 3, 2)
    assert run.card("camera").status == level


def test_root_needs_read_first_and_a_level_held_cannot_be_hacked_again():
    run = Run()
    assert "needs read access" in run.refused("nyx hack camera root")
    run.hold("camera", level=2)
    assert "already has read" in run.refused("nyx hack camera read")


def test_a_hack_needs_an_entry_or_a_link_from_a_held_node_and_links_run_both_ways():
    assert "not an entry" in Run(hub={"known": True}).refused("nyx hack hub read")
    run = Run(camera={"links": []}, hub={"links": ["camera", "store"]}).hold("camera")
    run.do("nyx hack hub read", 1, 0)
    assert run.of().at == "hub"


def test_a_physical_way_in_is_an_entry_for_that_character_alone():
    run = Run(party=[NYX | {"start": "store"}, NYX | {"id": "axle"}])
    assert "not an entry for Axle" in run.refused("axle hack store read")
    run.do("nyx hack store write", 1, 0)
    assert run.card("store").status == "write"


def test_a_failed_hack_leaves_her_where_she_was_and_acting_on_a_held_node_moves_her():
    run = Run().hold("camera")
    run.do("nyx hack hub read", 0)
    assert run.of().at == ""
    run.do("end")
    run.do("nyx search camera", 0)
    assert run.of().at == "camera"


def test_moving_is_free_and_only_to_what_she_holds():
    run = Run().hold("camera")
    assert "only home, or to a node" in run.refused("nyx move hub")
    for place in ("camera", "home", "camera"):
        run.do(f"nyx move {place}")
    assert "12d6" in run.do("nyx hack hub read", 0)
    run.do("nyx move home")


@pytest.mark.parametrize(
    ("verb", "type", "needs", "pool", "against"),
    [
        ("search", None, 1, "6 Logic + 4 Computer", 0),
        ("edit", None, 2, "6 Logic + 4 Computer", 0),
        ("block", "good-comlink", 1, "6 Logic + 4 Matrix Combat", 4),
        ("fake", "good-comlink", 2, "6 Logic + 4 Computer", 0),
        ("control", "camera", 2, "6 Logic + 4 Computer", 0),
        ("control", "door", 2, "6 Logic + 4 Computer", 0),
        ("control", "turret", 2, "5 Reaction + 2 Gunnery", 0),
        ("control", "drone", 2, "5 Reaction + 1 Vehicle", 0),
        ("confuse", "drone", 0, "6 Logic + 3 Electronic Warfare", 4),
        ("account", None, 3, "6 Logic + 4 Computer", 0),
        ("lockout", None, 3, "6 Logic + 4 Computer", 0),
        ("reboot", None, 3, "6 Logic + 4 Computer", 0),
    ],
)
def test_each_action_has_its_pool_its_opposition_and_its_access(verb, type, needs, pool, against):
    run = Run(
        nyx={"reaction": 5, "skills": SKILLS | {"gunnery": 2, "vehicle": 1}},
        nodes=[{"id": "it", "type": type, "system": 2, "entry": True}],
        goal=[f"{verb} it"],
    )
    if needs:
        assert "access" in run.hold("it", level=needs - 1).refused(f"nyx {verb} it")
        run.hold("it", level=needs)
    run.do(f"nyx {verb} it", 0)
    assert not run.outcome
    run.do("end")
    told = run.do(f"nyx {verb} it", 1, *[0] * bool(against))
    assert pool in told
    assert (f"It rolls System: {against}d6" in told) == bool(against)
    assert run.outcome.won


def test_only_devices_are_controlled_only_drones_confused_and_devices_send_no_messages():
    run = Run().hold("camera", "hub", level=2)
    assert "not a camera, door" in run.refused("nyx control hub")
    assert "not a drone" in run.refused("nyx confuse camera")
    assert "no messages" in run.refused("nyx block camera")


def test_a_search_turns_up_the_nodes_data():
    run = Run(camera={"data": "A van, at 3 am."}).hold("camera")
    assert "van" not in run.sees("nyx")
    run.do("nyx search camera", 1)
    assert "A van, at 3 am." in run.told("nyx")
    assert "van" in run.sees("nyx")


def test_finding_is_opposed_and_neither_counts_nor_suffers_nor_is_noticed():
    run = Run(nyx={"stun": 6}, camera={"hidden": True, "ice": True}, defenders=[SPIDER])
    run.do("gm set nyx actions 3")
    assert run.card("camera", "nyx") is None
    told = run.do("nyx find", 2, 2)
    assert "9d6 (6 Logic + 3 Electronic Warfare)" in told
    assert "Camera rolls System: 4d6" in told
    assert "is spent" in run.refused("nyx find")
    run.do("end")
    run.do("nyx find", 2, 1)
    assert run.card("camera", "nyx")
    assert (run.of().actions, run.of().seen_by) == (3, frozenset())


def test_a_sweep_reaches_only_what_she_could_hack():
    run = Run(hub={"hidden": True})
    assert "Nothing turns up" in run.do("nyx find", 5)
    run.hold("camera").do("end")
    assert run.card("hub", "nyx") is None
    assert "Found: Hub" in run.do("nyx find", 1, 0)


def test_a_plan_passes_over_a_sweep_with_nothing_to_find():
    scene = network(camera={"hidden": True}, goal=["read camera"], rounds=2)
    assert hotsim.odds(scene, ["nyx find", "nyx hack camera read"]).success > 0.9


@pytest.mark.parametrize("passes", [1, 2, 3])
def test_a_round_is_three_passes_and_she_acts_once_in_each_that_she_has(passes):
    run = Run(nyx={"passes": passes}, rounds=1)
    for number in (1, 2, 3):
        assert not run.outcome
        if number <= passes:
            run.do("nyx hack camera read", 0)
        assert run.refused("nyx hack camera read")
        run.do("end")
    assert (run.of().actions, run.outcome.reason) == (passes, "time ran out")


def test_the_scene_is_won_when_every_goal_is_met():
    run = Run(goal=["hack camera read", "search camera"])
    run.do("nyx hack camera write", 1, 0)
    assert not run.outcome
    run.do("end")
    run.do("nyx search camera", 1)
    assert run.outcome[:2] == (True, True)


@pytest.mark.parametrize(
    ("mobile", "time", "rounds"), [(True, "4 rounds", 4), (False, "4 minutes", 80)]
)
def test_a_reboot_takes_twice_system_in_rounds_if_worn_and_in_minutes_if_not(mobile, time, rounds):
    run = Run(camera={"mobile": mobile}).hold("camera", level=3)
    assert time in run.do("nyx reboot camera", 1)
    assert time not in run.told("nyx")
    assert (run.of().at, run.of().access) == ("", frozenset())
    run.do(f"gm wait {rounds - 1}")
    assert "is rebooting" in run.refused("nyx hack camera read")
    run.next_round()
    run.do("nyx hack camera read", 0)


def test_an_account_outlasts_a_reboot_but_not_wireless_off():
    run = Run().hold("camera", level=3)
    run.do("nyx account camera", 1)
    run.do("gm set camera reboot 1")
    run.next_round()
    assert run.card("camera").status == "root"
    run.do("gm set camera wireless 0")
    run.do("gm set camera wireless 1")
    assert run.card("camera").status == ""


def test_a_lockout_keeps_a_defender_out_of_the_node():
    run = Run(defenders=[SPIDER]).hold("camera", level=3)
    assert "Spider notices" in run.do("nyx lockout camera", 1, 9)
    assert "Spider" not in run.do("end")
    assert "locked everyone out" in run.refused("gm act spider wireless-off camera")
