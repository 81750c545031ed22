"""The GM can overrule anything."""

from contextlib import suppress
from random import Random

import pytest

import hotsim
from hotsim.core.events import GM
from hotsim.table.screen import screen
from tests.conformance.playing import new_game, random_line, settle
from tests.conformance.test_odds import sensible_line
from tests.sr4.runs import SPIDER, Run


def test_a_check_is_free_unless_it_is_an_action_on_a_node():
    run = Run(camera={"ice": True})
    assert "dice 8" in run.refused("gm check nyx con 4")
    assert "Success." in run.do("gm check nyx con 4 dice 7", 2, 1)
    assert run.of().actions == 0
    assert "ICE in Camera notices" in run.do("gm check nyx computer 0 on camera", 1, 2)
    assert run.of().actions == 1
    assert "is spent" in run.refused("nyx hack camera read")
    run.do("gm ready nyx")
    assert "11d6" in run.do("nyx hack camera read", 0)


def test_nodes_defenders_and_ratings_can_be_revealed_and_hidden():
    run = Run(defenders=[SPIDER]).hold("camera")
    for id in ("store", "spider"):
        run.do(f"gm reveal {id}")
        assert run.card(id, "nyx")
    for id in ("store", "spider", "hub"):
        run.do(f"gm hide {id}")
        assert run.card(id, "nyx") is None
    assert "A hacker holds it" in run.refused("gm hide camera")
    for of in ("", " of camera"):
        run.do(f"gm reveal ratings{of}")
        assert "System 2" in run.sees("nyx")
        run.do(f"gm hide ratings{of}")
        assert "System 2" not in run.sees("nyx")


def test_damage_from_outside_costs_dice_but_gives_nothing_away():
    run = Run(nyx={"physical": 4})
    run.do("gm set nyx physical 6")
    assert "- 2 for wounds" in run.do("nyx hack camera read", 0)
    assert not run.of().located
    run.do("gm set nyx physical 0")
    assert run.game.rules.carried(run.state) == {"nyx": {"physical": 0}}


def test_crash_damage_that_fills_a_nodes_track_reboots_it():
    run = Run().hold("camera")
    run.do("gm set camera crash 1")
    assert run.card("camera").status == "read"
    run.do("gm set camera crash 2")
    assert run.card("camera").status == "rebooting"


def test_a_counter_that_something_lacks_is_refused_with_those_it_has():
    run = Run(defenders=[SPIDER])
    assert "Set its ice, crash" in run.refused("gm set camera stun 1")
    assert "gm edit camera.ice true" in run.refused("gm set camera ice 1")
    assert "one of: spider" in run.refused("gm set nyx seen 1")
    assert "3 for root" in run.refused("gm set nyx access 4 on hub")
    assert "Write: gm act spider attack TARGET" in run.refused("gm act spider attack")


def test_a_goal_can_be_granted_and_taken_back():
    run = Run()
    run.do("gm goal edit store")
    assert run.outcome.won
    run.do("gm goal edit store")
    assert not run.outcome


def test_a_node_added_next_door_is_found_and_one_removed_lets_go_of_her():
    run = Run().hold("camera")
    assert "Found: Lift" in run.do("gm add nodes {id: lift, system: 1, links: [camera]}")
    run.do("nyx hack lift read", 1, 0)
    run.do("gm remove lift")
    assert (run.of().at, run.of().actions) == ("", 1)
    assert run.card("camera").status == "read"


def test_a_defender_who_has_acted_by_the_gms_hand_does_not_act_again():
    run = Run(defenders=[SPIDER])
    run.do("nyx hack camera read", 1, 0, 4)
    run.do("gm act spider attack nyx", 1, 0, 0)
    assert run.do("end") == "Pass 2"


def random_ruling(rules, random):
    verb, words = random.choice(rules.rulings), []
    for arg in verb.args:
        if arg.required or random.random() < 0.5:
            fits = arg.choices or (rules.names_of(arg.kind, None) if arg.named else ())
            others = ["0", "1", "3"] if arg.kind == "number" else ["hacking"]
            words += [arg.keyword, random.choice([*fits] or others)]
    return " ".join(["gm", verb.name, *filter(None, words)])


@pytest.mark.parametrize("seed", range(12))
def test_after_any_rulings_the_board_draws_and_sensible_is_legal(seed):
    game, random = new_game("sr4", seed), Random(seed)
    for _ in range(60):
        settle(game)
        with suppress(hotsim.CommandError):
            game.submit(random_ruling(game.rules, random))
        settle(game)
        for seat in (GM, "pc0"):
            assert screen(game, seat).view.party
        game.submit(sensible_line(game) if random.random() < 0.5 else random_line(game, random))


def test_healing_a_sheet_twice_over_gives_no_extra_dice_or_edge():
    run = Run(nyx={"physical": 6, "edge": 1, "edge_spent": 1})
    for line in ("set nyx physical 0", "set nyx edge 1"):
        run.do(f"gm {line}")
    for line in ("edit nyx.physical 0", "edit nyx.edge_spent 0"):
        run.do(f"gm {line}")
    assert (run.of().physical, run.of().edge_spent) == (0, 0)
    assert " 12d6" in run.do("nyx hack camera read", 0, "keep")
