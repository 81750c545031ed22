"""Initiative, turn order, and what ICE and defenders do."""

from collections import Counter
from itertools import product

import pytest

import hotsim
from hotsim.core.dice import rankings
from hotsim.core.notation import D20
from tests.scripted import Scripted
from tests.vrnet.scenes import (
    ADA,
    AWAKE,
    HOUND,
    WARDEN,
    ZED,
    cell,
    facts,
    fight,
    host,
    meter,
    network,
)


def corridor(ice, **keys):
    nodes = [
        {"id": "a", "entry": True, "detection": 1, "links": "b"},
        {"id": "b", "links": "c", "portal": 30},
        {"id": "c", "ice": [ice]},
    ]
    return Scripted(network(nodes, [ZED | {"start": "a", "interface": "glasses"}], **keys))


def test_the_intruder_wins_a_tied_initiative():
    assert "Initiative: Zed, Warden" in Scripted(cell(ice=[WARDEN | AWAKE]), 9, 10).told()
    assert "Initiative: Warden, Zed" in Scripted(cell(ice=[WARDEN | AWAKE]), 9, 11, 1).told()


def test_an_avatar_is_flat_footed_until_its_first_turn_starts():
    game = Scripted(cell(ice=[WARDEN | AWAKE | {"passes": 2}]), 1, 20, 3)
    assert "against DC 11" in game.told()
    assert "against DC 15" in game.do("zed run killer", 1)
    assert "against DC 13" in game.do("end", 3)


def test_in_each_pass_those_who_have_it_act_in_initiative_order():
    party = [ZED | {"interface": "hot-sim"}, ADA | {"interface": "glasses"}]
    game = Scripted(cell(party, [WARDEN | AWAKE | {"passes": 2}, HOUND | AWAKE]), 10, 15, 12, 2)
    assert "It is Ada's turn" in game.refused("zed search cell")
    told = [game.do("end", 1), game.do("end", 1, 1), game.do("end"), game.do("end")]
    turns = [[line.split()[:3] for line in t.splitlines() if "rolls" not in line] for t in told]
    assert [[" ".join(words) for words in lines if words[0] != "A"] for lines in turns] == [
        ["Warden runs Killer", "Pass 1: Zed"],
        ["Hound runs Killer", "Warden runs Killer", "Pass 2: Zed"],
        ["Pass 3: Zed"],
        ["Round 2", "Pass 1: Ada"],
    ]


def test_ice_sleeps_until_the_alarm_even_when_attacked_and_then_joins_the_pass():
    game = Scripted(cell([ZED | {"ranks": 11}], node={"detection": 1}))
    assert "against DC 12" in game.do("zed run killer", 1)
    assert game.card("warden").status == "asleep"
    assert "Initiative: Warden, Zed" in game.do("zed run killer", 1, 1, 20)
    assert "Warden runs Killer" in game.do("zed run killer", 1, 1)


def test_initiative_is_rolled_once_and_covers_those_who_wake_later():
    game = Scripted(cell(ice=[WARDEN | AWAKE, HOUND], node={"detection": 1}), 20, 2, 10)
    game.do("zed search cell", 1)
    told = game.do("zed search cell", 1, 1, 1)
    assert told.index("Hound runs") < told.index("Warden runs")


def test_ice_attacks_with_every_action_at_whoever_has_the_fewest_hp():
    game = Scripted(cell([ZED, ADA], [WARDEN | AWAKE | {"ranks": 6}]), 20, 19, 1)
    game.do("gm set ada damage 28")
    game.do("end")
    told = game.do("end", 10, 1, 10, 1)
    assert told.index("against Ada") < told.index("Ada is ejected") < told.index("against Zed")
    assert "- 5 later action" in told
    assert game.outcome is None


def test_ice_without_killer_runs_blaster():
    assert "Zed takes 3" in fight(warden={"programs": {"blaster": 3}}).do("end", 1, 2)


def test_after_the_alarm_ice_crosses_one_link_an_action_whatever_the_portals():
    game = corridor(WARDEN)
    game.do("zed search a", 1)
    game.do("zed enter b", 1)
    game.do("gm set a alert 2", 20, 1)
    game.do("end")
    assert "In B" in facts(game, "warden")
    assert game.card("warden", "zed") is None
    assert "Warden (white ICE) is here" in game.do("end")
    assert "runs Killer" in game.do("end", 1)


@pytest.mark.parametrize(("keys", "alert"), [({"stays": True}, 2), ({}, 0)])
def test_ice_keeps_to_its_node_if_it_stays_or_there_is_no_alarm(keys, alert):
    game = corridor(WARDEN | keys)
    game.do("gm set warden awake 1", 20, 1)
    game.do(f"gm set a alert {alert}")
    game.do("end")
    assert "In C" in facts(game, "warden")


def test_a_defender_is_not_there_until_their_delay_has_passed():
    admin = WARDEN | {"id": "admin", "delay": 2, "interface": "cold-sim"}
    game = Scripted(cell([ZED | {"interface": "glasses"}], [], {"defenders": [admin]}))
    assert "no ICE or defender here" in game.refused("zed run killer admin")
    game.do("gm set cell alert 40")
    game.do("end")
    assert game.card("admin").status == "wakes in 1 round"
    assert game.card("admin", "zed") is None
    assert "Admin (defender) is here" in game.do("end", 20, 1)
    assert game.do("end", 1, 1).count("Admin runs Killer") == 2


def test_the_gm_can_choose_each_action_of_the_opposition():
    programs = {"killer": 4, "decrypt": 5, "shield": 2}
    game = fight(warden={"int": 16, "ranks": 6, "programs": programs}, ice_tactics="ask")
    game.game.submit("end")
    assert game.game.moment.pending.ask.options == ("killer-zed", "decrypt-zed", "shield", "wait")
    game.game.submit("undo")
    assert "Zed loses 1 action" in game.do("end", "decrypt-zed", "wait")


@pytest.mark.parametrize(
    ("tier", "faces", "present", "skill"),
    [
        ("green", (75, 26, 1), ["white-ice"], 1),
        ("green", (76, 25, 5), ["black-ice"], 5),
        ("orange", (50, 1), ["white-ice", "black-ice"], 5),
        ("orange", (51, 6), ["white-ice"], 10),
        ("brown", (75, 6), ["white-ice", "black-ice"], 15),
        ("red", (76, 1), ["white-ice"], 20),
    ],
)
def test_the_tier_rolls_the_ice_and_the_administrators_skill(tier, faces, present, skill):
    game = Scripted(host(tier=tier, rolled="ice, administrator"), *faces)
    assert [id for id in ("white-ice", "black-ice") if game.card(id)] == present
    assert f"Computer Use +{skill}" in game.told()
    assert f"Attack +{skill + 2}" in " ".join(facts(game, "administrator"))
    assert "ICE" not in game.sees("zed") + game.told("zed")


def test_a_win_is_not_clean_once_ice_has_been_awake():
    for keys, faces, clean in (({}, (), True), (AWAKE, (20, 1), False)):
        game = Scripted(cell(ice=[WARDEN | keys], goal="destroy warden"), *faces)
        game.do("gm set warden damage 40")
        game.do("zed run killer", 10, 1)
        assert (game.outcome.won, game.outcome.clean) == (True, clean)


def test_a_win_stands_before_the_opposition_can_answer():
    game = fight()
    game.do("zed search cell", 1)
    assert "Warden runs" not in game.do("zed search cell", 20)
    assert game.outcome.won


def test_a_round_in_which_nobody_can_act_waits_for_the_gm():
    game = fight()
    game.do("gm set zed damage 31")
    for round in (2, 3):
        game.do("end")
        assert game.game.position.round == round


def test_the_chance_of_each_initiative_order_is_that_of_every_face():
    bonuses = (3, 0, 3)
    orders = Counter(
        tuple(sorted(range(3), key=lambda n: -faces[n] - bonuses[n]))
        for faces in product(range(20), repeat=3)
    )
    found = rankings(D20, bonuses)
    assert dict(zip(found.values, found.chances, strict=True)) == pytest.approx(
        {order: ways / 8000 for order, ways in orders.items()}
    )


def test_a_crowded_fight_is_sampled():
    party = [ZED | {"id": f"pc{n}"} for n in range(5)]
    ice = [WARDEN | AWAKE | {"id": f"ice{n}", "level": 1} for n in range(3)]
    assert hotsim.odds(cell(party, ice, goal="destroy"), runs=50).success > 0.9


def test_players_see_damage_but_not_the_oppositions_numbers_until_shown():
    game = fight()
    game.do("zed run killer", 10, 1)
    assert "37" not in game.told("zed") + game.sees("zed")
    game.do("end", 10, 1)
    assert "d20" not in game.told("zed")
    game.do("gm reveal stats")
    assert meter(game, "warden", "HP", "zed") == "37/41"
    game.do("gm hide stats")
    game.do("gm set warden damage 99")
    assert game.card("warden", "zed").meters == ()


def test_ice_with_one_memory_block_still_kills_and_traces():
    programs = {"tracer": 3, "shield": 3, "killer": 4}
    game = fight(warden={"colour": "black", "int": 10, "programs": programs})
    game.do("gm set zed damage 30")
    assert "Zed is traced" in game.do("end", 19, 10, 20, 1)
