"""Who rolls to see a hacker, and what they need."""

import pytest

from tests.sr4.runs import NYX, SPIDER, Run


@pytest.mark.parametrize(("at", "hops"), [("camera", 0), ("hub", 1), ("store", 2)])
def test_a_defender_needs_her_net_hits_and_one_and_one_for_each_hop(at, hops):
    for hits, aware in ((2 + hops, set()), (3 + hops, {"spider"})):
        run = Run(defenders=[SPIDER | {"at": at, "stun": 6}])
        told = run.do("nyx hack camera read", 5, 3, hits)
        assert "Spider rolls perception: 9d6 (4 Logic + 5 Matrix Combat)" in told
        assert run.of().seen_by == aware


def test_gross_stealth_compares_with_all_her_hits():
    run = Run(defenders=[SPIDER | {"at": "camera"}], stealth="gross")
    assert "(needs 6 to notice)" in run.do("nyx hack camera read", 5, 3, 5)
    assert not run.of().seen_by


def test_the_net_hits_of_an_unopposed_action_are_its_hits():
    run = Run(defenders=[SPIDER | {"at": "camera"}]).hold("camera")
    assert "(needs 5 to notice)" in run.do("nyx search camera", 4, 0)


def test_ice_watches_its_own_node_only_with_twice_its_system():
    run = Run(hub={"ice": True})
    run.do("nyx hack camera read", 1, 0)
    run.do("end")
    assert "ICE in Hub rolls perception: 6d6" in run.do("nyx hack hub read", 2, 1, 2)
    assert run.of().seen_by == {"hub"}


def test_a_failure_alerts_every_watcher_with_no_roll_and_the_aware_roll_no_more():
    run = Run(camera={"ice": True}, defenders=[SPIDER])
    run.do("nyx hack camera read", 1, 1)
    assert run.of().seen_by == {"camera", "spider"}
    run.do("end", "hold")
    assert "perception" not in run.do("nyx hack camera read", 2, 1)


def test_an_owner_has_half_an_eye_on_their_own_item_and_on_nothing_else():
    run = Run(hub={"owner": "goon"}, defenders=[{"id": "goon", "logic": 3}])
    run.do("nyx hack camera read", 1, 0)
    run.do("end")
    told = run.do("nyx hack hub read", 1, 0, 2)
    assert "Goon rolls perception: 2d6 (3 Logic - 1 unskilled)" in told
    assert run.of().seen_by == {"goon"}


def test_a_defender_who_is_out_or_on_another_network_sees_nothing():
    run = Run(defenders=[SPIDER | {"stun": 10}])
    run.do("nyx hack camera read", 0)
    assert not run.of().seen_by
    run = Run(defenders=[SPIDER], hub={"links": []}, store={"entry": True})
    run.do("nyx hack camera read", 0)
    assert not run.of().seen_by


def test_each_hacker_has_her_own_count_and_is_seen_by_herself():
    run = Run(party=[NYX, NYX | {"id": "axle"}], camera={"ice": True})
    run.do("nyx hack camera read", 0)
    assert "12d6" in run.do("axle hack camera read", 1, 0, 1)
    assert not run.of("axle").seen_by


@pytest.mark.parametrize(("hits", "clean"), [(1, True), (2, False)])
def test_the_perception_after_the_last_action_decides_whether_it_was_clean(hits, clean):
    run = Run(camera={"ice": True}, goal=["search camera"]).hold("camera")
    run.do("nyx search camera", 1, hits)
    assert run.outcome[:2] == (True, clean)


def test_destroying_a_watcher_does_not_make_it_clean():
    run = Run(camera={"ice": True}, goal=["search camera"], nyx={"passes": 3})
    run.do("nyx hack camera read", 1, 0, 2)
    run.do("end", 0)
    run.do("nyx attack camera", 2, 0, 0)
    run.do("end")
    run.do("nyx search camera", 1)
    assert run.outcome[:2] == (True, False)
