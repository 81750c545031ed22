"""The party as defenders of their own gear."""

import hotsim
from tests.sr4.runs import NYX, Run

SCENE = {
    "ruleset": "sr4",
    "kind": "defense",
    "rounds": 2,
    "party": [
        {"id": "pike", "logic": 5, "comlink": 2, "skills": {"hacking": 2, "matrix-combat": 4}},
        {"id": "tam", "logic": 3, "gear": ["phone"]},
    ],
    "intruders": [NYX],
    "nodes": [{"id": "phone", "type": "good comlink", "entry": True}],
    "goal": ["search phone"],
}


def spotted():
    return Run("go", 1, 0, 3, 0, scene=SCENE)


def test_the_watcher_sees_all_the_gear_from_one_hop_and_its_owner_from_none():
    told = Run("go", 3, 1, 3, 2, scene=SCENE).told()
    assert "Pike rolls perception: 9d6 (5 Logic + 4 Matrix Combat)" in told
    assert "= 3 hits (typed) (needs 4 to notice)" in told
    assert (
        "Tam rolls perception: 2d6 (3 Logic - 1 unskilled) = 2 hits (typed) (needs 3 to notice)"
        in told
    )


def test_the_party_may_choose_who_watches():
    party = [SCENE["party"][0], SCENE["party"][1] | {"watching": True}]
    assert "Pike" not in Run("go", 3, 1, 0, scene=SCENE | {"party": party}).told()


def test_an_unseen_intruder_leaves_no_trace_until_the_scene_is_lost():
    run, idle = Run("go", 3, 1, 0, 0, scene=SCENE), Run("hold", scene=SCENE)
    assert run.told("pike") == idle.told("pike") == "Round 1"
    assert run.card("phone", "pike") == idle.card("phone", "pike")
    assert "Nyx" not in run.sees("pike")
    assert "last resort" in run.refused("pike wireless-off phone", "pike")
    run.do("end", "go", 2, 0, 0)
    assert run.outcome.reason == "the intruders got what they came for"


def test_whoever_sees_her_warns_the_team_who_fight_on_home_turf():
    run = spotted()
    assert "Pike notices Nyx at Phone" in run.told("tam")
    assert "Nyx takes 1 stun" in run.do("tam attack nyx", 1, 0, 0)
    assert "9d6" in run.do("pike attack nyx", 0)
    assert run.of("pike").actions == 0


def test_putting_the_intruder_out_is_a_clean_win():
    run = spotted()
    run.do("gm set nyx stun 9")
    run.do("pike attack nyx", 1, 0, 0)
    assert run.outcome[:2] == (True, True)


def test_switching_the_target_off_wins_but_not_cleanly():
    run = spotted()
    assert "Tam switches off the wireless of Phone." in run.do("tam wireless-off phone")
    assert run.outcome[:2] == (True, False)


def test_lasting_for_the_rounds_wins_and_a_reboot_buys_time():
    run = spotted()
    assert "4 rounds to reboot" in run.do("tam reboot phone")
    run.do("end", "hold")
    for _ in range(4):
        run.do("end", *["hold"] * (run.state.initiative_pass != 2))
    assert not run.outcome
    run.do("end")
    assert run.outcome == (True, False, "the team held out")


def test_a_defender_in_the_party_can_follow_an_intruder_home():
    run = Run("go", 0, scene=SCENE)
    assert "First: pike follow nyx" in run.refused("pike attack nyx")
    assert "Nyx's comlink rolls System: 6d6" in run.do("pike follow nyx", 2, 1, 0)
    run.do("end", "hold")
    assert "8d6 (5 Logic + 4 Matrix Combat - 1 earlier action)" in run.do("pike attack nyx", 0)


def test_the_gm_may_hold_an_intruder_back_and_choose_for_her():
    run = Run("hold", scene=SCENE)
    run.do("gm act nyx hack phone write", 3, 0, 0, 0)
    assert run.card("phone").status == "write"
    assert "is spent" in run.refused("gm act nyx edit phone")


def test_ice_on_the_teams_gear_raises_the_alarm_and_fights_for_them():
    nodes = [{"id": "phone", "system": 2, "entry": True, "ice": True}]
    run = Run("go", 1, 0, 2, 0, 0, scene=SCENE | {"nodes": nodes})
    assert "ICE in Phone notices Nyx" in run.told("pike")
    assert "Nyx takes 2 physical" in run.do("end", 2, 0, 0, "hold")


def test_a_better_watcher_is_a_better_defence():
    keen = [SCENE["party"][0] | {"logic": 9}, SCENE["party"][1]]
    assert hotsim.odds(SCENE | {"party": keen}).success > hotsim.odds(SCENE).success + 0.1
