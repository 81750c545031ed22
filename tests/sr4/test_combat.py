"""ICE, counter-hackers, damage and the last resort."""

from tests.sr4.runs import NYX, SPIDER, Run


def with_ice(**changes):
    """Nyx is in the camera after one action, and its ICE has seen her."""
    run = Run(camera={"ice": True}, **changes)
    run.do("nyx hack camera read", 1, 0, 2)
    return run


def with_spider(spider=None, **changes):
    """Nyx is in the camera after one action, and the spider has seen her."""
    run = Run(defenders=[SPIDER | (spider or {})], **changes)
    run.do("nyx hack camera read", 1, 0, 4)
    return run


def test_ice_shoots_first_and_she_evades_with_system_and_resists_with_willpower():
    run = with_ice(nyx={"stun": 6})
    told = run.do("end", 4, 1, 1)
    assert told.startswith("Pass 2\nThe ICE in Camera attacks Nyx.")
    for roll in ("its attack: 4d6", "evasion: 3d6 (3 System)", "resistance: 4d6 (4 Willpower)"):
        assert roll in told
    assert (run.of().physical, run.of().actions) == (2, 1)


def test_ice_has_three_actions_a_round():
    run = with_ice()
    for _ in range(4):
        run.do("end", 1, 0, 0)
    assert (run.of().physical, run.game.position.round) == (4, 2)


def test_ice_has_one_attack_a_pass_however_many_hackers_it_faces():
    run = with_ice(party=[NYX, NYX | {"id": "axle"}])
    run.do("axle hack camera read", 1, 0, 2)
    assert run.do("end", "axle", 2, 0, 0).count("attacks") == 1
    assert (run.of().physical, run.of("axle").physical) == (0, 2)


def test_ice_stays_in_its_node_and_remembers_her():
    run = with_ice()
    run.do("nyx move home")
    run.do("end")
    run.do("nyx move camera")
    assert "takes 1 physical" in run.do("end", 1, 0, 0)


def test_a_parting_shot_follows_a_hacker_who_acts_and_leaves():
    run = with_ice(parting_shot=True)
    assert "takes 2 physical" in run.do("nyx move home", 2, 0, 0)
    run.do("end")
    run.do("nyx move camera")
    assert "ICE" not in run.do("nyx move home")


def test_ice_can_be_attacked_only_from_inside_once_it_is_aware():
    run = Run(camera={"ice": True})
    run.do("nyx hack camera read", 3, 0, 0)
    run.do("end")
    assert "once it has turned on them" in run.refused("nyx attack camera")
    run.do("gm set nyx seen 1 on camera")
    run.do("nyx move home")
    assert "only inside its node" in run.refused("nyx attack camera")


def test_ice_defends_twice_with_system_has_system_boxes_and_no_wounds():
    run = Run(camera={"ice": True, "system": 4}, nyx={"passes": 3})
    run.do("nyx hack camera read", 1, 0, 2)
    run.do("end", 0)
    told = run.do("nyx attack camera", 5, 1, 1)
    assert "9d6 (6 Logic + 4 Matrix Combat - 1 earlier action)" in told
    assert "evasion: 4d6" in told
    assert "resistance: 4d6" in told
    assert "its attack: 8d6" in run.do("end", 0)
    assert "destroyed. Replacing it costs 4,000 nuyen" in run.do("nyx attack camera", 1, 0, 0)
    assert "ICE" not in run.do("end")


def test_destroyed_ice_does_not_come_back_with_a_reboot():
    run = Run(camera={"ice": True})
    run.do("gm set camera ice 2")
    run.do("gm set camera reboot 1")
    run.next_round()
    assert "perception" not in run.do("nyx hack camera read", 1, 0)


def test_an_attack_that_deals_nothing_is_a_failed_action():
    run = Run(camera={"ice": True}, defenders=[SPIDER])
    run.do("nyx hack camera read", 1, 0, 2, 0)
    run.do("end", 0)
    assert "Spider notices Nyx" in run.do("nyx attack camera", 2, 1, 1)


def test_ice_does_crash_damage_to_an_item_on_a_track_of_its_system():
    run = with_ice(nyx={"item": True})
    told = run.do("end", 4, 1, 0)
    assert "resistance: 3d6 (3 System)" in told
    assert "takes 3 crash damage" in told
    assert "6 rounds to reboot" in told
    assert not run.outcome.won


def test_any_damage_gives_away_her_location():
    run = with_ice()
    run.do("end", 1, 1)
    assert run.card("nyx").status == "facing ICE"
    assert "gives away where Nyx is" in run.do("end", 1, 0, 0)
    assert "gives away" not in run.do("end", 1, 0, 0)


def test_a_full_track_puts_her_out_and_the_scene_is_lost_when_all_are():
    run = with_ice(party=[NYX | {"physical": 8}, NYX | {"id": "axle"}])
    assert "Nyx is out" in run.do("end", 4, 0, 0)
    assert "Nyx is out" in run.refused("nyx move home")
    assert not run.outcome
    run.do("gm set axle stun 10")
    assert run.outcome.reason == "every hacker is out"
    assert run.game.rules.carried(run.state) == {"nyx": {"physical": 10}, "axle": {"stun": 10}}


def test_edge_can_add_dice_against_a_blow_that_would_put_her_out():
    run = Run(camera={"ice": True}, nyx={"physical": 7, "edge": 2})
    run.do("nyx hack camera read", 1, "keep", 0, 2)
    run.do("end", 1, 0, 0)
    assert "resistance: 2d6! (2 Edge)" in run.do("end", 4, 0, 0, "spend", (6, 6, 5, 2))
    assert (run.of().physical, run.of().edge_spent, run.outcome) == (2, 1, None)


def test_an_aware_defender_comes_to_her_after_the_hackers_and_does_stun_in_each_of_his_passes():
    run = with_spider()
    told = run.do("end", "attack", 4, 1, 1)
    assert told.index("Spider attacks Nyx in Camera") < told.index("Pass 2")
    # On home turf he loses no dice.
    assert "9d6 (4 Logic + 5 Matrix Combat)" in run.do("end", "attack", 1, 0, 0)
    run.do("end")
    assert (run.of().stun, run.of().physical) == (3, 0)


def test_she_can_attack_a_defender_only_in_one_node_once_each_is_aware_of_the_other():
    run = with_spider({"known": True}, nyx={"passes": 3})
    run.do("end", "hold")
    assert "not aware of each other" in run.refused("nyx attack spider")
    run.do("end", "attack", 0)
    run.do("nyx move home")
    assert "one node" in run.refused("nyx attack spider")
    run.do("nyx move camera")
    told = run.do("nyx attack spider", 5, 1, 1)
    assert "evasion: 2d6 (2 System)" in told
    assert "resistance: 3d6 (3 Willpower)" in told
    run.do("end")
    assert "8d6 (4 Logic + 5 Matrix Combat - 1 for wounds)" in run.do("end", "attack", 0)


def test_one_who_follows_her_home_must_hack_in_and_loses_dice_while_she_has_all_hers():
    run = with_spider()
    run.do("nyx move home")
    told = run.do("end", "follow", 1, 1)
    assert "Spider rolls Hacking: 7d6" in told
    assert "Nyx's comlink rolls System: 6d6" in told
    assert "6d6 (4 Logic + 3 Hacking - 1 earlier action)" in run.do("end", "follow", 2, 1)
    run.do("end")
    assert "10d6 (6 Logic + 4 Matrix Combat)" in run.do("nyx attack spider", 0)
    assert "7d6 (4 Logic + 5 Matrix Combat - 2 earlier actions)" in run.do("end", "attack", 0)
    # Back in the network, her old count goes on from where it was.
    assert "11d6 (6 Logic + 6 Hacking - 1 earlier action)" in run.do("nyx hack hub read", 0)


def test_she_has_half_an_eye_on_her_own_comlink():
    for hits, noticed in ((2, False), (3, True)):
        run = with_spider()
        run.do("nyx move home")
        run.do("end", "follow", 3, 1, hits)
        assert ("Spider" in run.told("nyx")) == noticed


def test_wireless_off_ejects_her_clears_her_access_and_says_what_it_costs():
    run = with_spider()
    assert "smartlink" in run.do("end", "wireless-off")
    assert (run.of().at, run.of().access) == ("", frozenset())
    assert "wireless off" in run.refused("nyx hack camera read")


def test_the_scene_is_lost_if_the_target_goes_off_the_air():
    run = with_spider(goal=["edit camera"])
    run.do("end", "wireless-off")
    assert run.outcome.reason == "the target's wireless was switched off"
    run.do("gm set camera wireless 1")
    assert not run.outcome


def test_switching_off_her_own_comlink_ejects_a_pursuer_and_ends_her_run():
    run = with_spider()
    run.do("nyx move home")
    run.do("end", "follow", 3, 0, 0)
    assert "Nyx is offline" in run.do("nyx wireless-off home")
    assert (run.of("spider").at, run.of("spider").access) == ("", frozenset())
    assert run.outcome.reason == "the hackers pulled out"
