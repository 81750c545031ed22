"""What `sensible` does, and what the odds report."""

import json
from pathlib import Path
from random import Random

import pytest

import hotsim
from hotsim.core.commands import Command
from hotsim.core.play import Question
from hotsim.rulesets.sr4.estimate import chance_to_beat
from hotsim.rulesets.sr4.ruleset import Shadowrun4
from tests.conformance.test_odds import brute_force, sensible_line
from tests.sr4.runs import NYX, SPIDER, Run, network

FOLDER = Path(__file__).parent.parent / "acceptance"
CASES = json.loads((FOLDER / "cases.json").read_text(encoding="utf-8"))


def figure(odds, key):
    return next(each.values for each in odds.figures if each.key == key)


@pytest.mark.parametrize("case", [case for case in CASES if case["scene"].startswith("sr4")])
def test_sensible_is_within_three_points_of_every_acceptance_plan(case):
    scene = FOLDER / case["scene"]
    assert hotsim.odds(scene).success > hotsim.odds(scene, case["tactics"]).success - 0.03


def test_sensible_reads_its_way_in_and_writes_only_where_it_must():
    run, lines = Run(), []
    while not run.outcome:
        lines.append(line := sensible_line(run.game))
        run.do(line, *{"end": (), "nyx edit store": (1,)}.get(line, (1, 0)))
    assert [line for line in lines if line != "end"] == [
        "nyx hack camera read",
        "nyx hack hub read",
        "nyx hack store write",
        "nyx edit store",
    ]


def test_without_signposts_sensible_has_to_explore():
    nodes = network()["nodes"] + [{"id": "mail", "system": 3, "links": ["camera"]}]
    signed, blind = (hotsim.odds(network(nodes=nodes, signposts=s)) for s in (True, False))
    assert 0.1 < blind.success < signed.success - 0.05


def test_sensible_sweeps_when_the_way_stops():
    assert sensible_line(Run(hub={"hidden": True}).hold("camera").game) == "nyx find"


def test_sensible_backs_away_from_ice_once_hurt_and_draws_a_defender_home():
    run = Run(camera={"ice": True})
    run.do("nyx hack camera read", 1, 0, 2)
    assert sensible_line(run.game) == "end"
    run.do("end", 1, 0, 0)
    run.do("nyx hack hub read", 0)
    assert sensible_line(run.game) == "nyx move home"
    run = Run(defenders=[SPIDER], nyx={"passes": 1})
    run.do("nyx hack camera read", 1, 0, 4)
    run.do("end", "attack", 0)
    assert sensible_line(run.game) == "nyx move home"


def test_sensible_pulls_out_with_no_dice_left_and_a_teammate_takes_over():
    run = Run()
    run.do("gm set nyx actions 12")
    assert sensible_line(run.game) == "nyx wireless-off home"
    run = Run(party=[NYX, NYX | {"id": "axle", "logic": 3}])
    run.do("gm set nyx actions 12")
    assert sensible_line(run.game) == "axle hack camera read"


def test_sensible_adds_edge_to_a_small_pool_and_rerolls_a_poor_roll():
    run = Run(nyx={"edge": 3})
    assert sensible_line(run.game) == "nyx hack camera read"
    run.do("gm set nyx actions 7")
    assert sensible_line(run.game) == "nyx edge"
    answers = [
        run.game.rules.sensible().answer(
            Question("reroll", "nyx", ("keep", "reroll"), (("hits", hits), ("times", 2))), (), None
        )
        for hits in (2, 3)
    ]
    assert answers == ["reroll", "keep"]


def test_sensible_saves_teamwork_for_the_target():
    run = Run(party=[NYX, {"id": "axle", "logic": 4}], teamwork=True)
    assert sensible_line(run.game) == "nyx hack camera read"
    assert sensible_line(run.hold("camera", "hub").game) == "axle assist nyx"


def test_the_chance_of_having_been_seen_builds_up_to_the_chance_that_a_watcher_is_aware():
    odds = hotsim.odds(network(defenders=[SPIDER], rounds=2))
    seen = list(figure(odds, "seen").values())
    assert seen == sorted(seen)
    assert seen[0] > 1 - chance_to_beat(12, 4)
    assert seen[-1] == pytest.approx(figure(odds, "aware")["spider"])


def test_expected_damage_is_that_of_the_shots_that_ice_gets():
    # With one die, she gets in 4 times in 27, and its 2 dice then both hit 1 time in 9.
    nyx = {"logic": 2, "willpower": 1, "comlink": 1, "skills": {}, "passes": 1}
    scene = network(nyx, {"system": 1, "ice": True}, rounds=1)
    odds = hotsim.odds(scene, ["nyx hack camera read"])
    one_shot = 4 / 9 * 4 / 9 + 1 / 9 * (2 * 4 / 9 + 4 / 9)
    # It shoots in passes 2 and 3.
    assert figure(odds, "physical")["nyx"] == pytest.approx(4 / 27 * 1 / 9 * 2 * one_shot)


def test_a_defenders_response_decides_what_the_odds_assume():
    chances = [
        hotsim.odds(network(defenders=[SPIDER | {"when_aware": response}], rounds=3)).success
        for response in ("wireless-off", "attack", "hold")
    ]
    assert chances[0] < chances[1] < chances[2]
    assert chances[2] == pytest.approx(hotsim.odds(network(rounds=3)).success)


@pytest.mark.parametrize("seed", range(5, 14))
def test_best_is_brute_force_on_every_kind_of_scene(seed):
    rules = hotsim.load(Shadowrun4.sample(Random(seed), "tiny"))
    assert hotsim.odds(rules, "best").success == pytest.approx(brute_force(rules, "won"), abs=1e-9)


def test_what_is_shared_between_scenes_never_carries_one_scenes_odds_into_another():
    nyx = {"logic": 2, "passes": 1}
    for hacking, system in ((2, 1), (2, 2), (3, 2), (2, 1)):
        sheet = nyx | {"skills": {"hacking": hacking}}
        scene = network(sheet, {"system": system}, goal=["read camera"], rounds=2)
        first, second = (chance_to_beat(2 + hacking - spent, 2 * system) for spent in (0, 1))
        assert hotsim.odds(scene).success == pytest.approx(first + (1 - first) * second)


def test_what_sensible_decided_for_one_party_is_not_reused_for_another():
    for logic, hacker in ((3, "nyx"), (9, "axle"), (3, "nyx")):
        run = Run(party=[NYX, NYX | {"id": "axle", "logic": logic}])
        assert sensible_line(run.game) == f"{hacker} hack camera read"


def test_a_hint_is_the_pool_that_is_then_rolled():
    run = Run(nyx={"stun": 3}).hold("camera")
    run.do("gm set nyx actions 2")
    hint = run.game.rules.hint(run.state, Command("nyx", "hack", ("hub", "read")))
    assert hint == "9 dice"
    assert " 9d6" in run.do("nyx hack hub read", 0)


WEAK = {"logic": 2, "willpower": 1, "comlink": 1, "physical": 8, "stun": 7, "passes": 3}
LURKER = {"id": "spider", "at": "hub", "logic": 3, "willpower": 1, "stun": 8, "passes": 1}


@pytest.mark.parametrize(
    "changes",
    [
        {"camera": {"system": 1, "ice": True}},
        {"camera": {"system": 1, "ice": True}, "parting_shot": True, "goal": ["read hub"]},
        {"defenders": [LURKER]},
        {"defenders": [LURKER], "goal": ["write hub"]},
        {"defenders": [LURKER | {"when_aware": "wireless-off"}]},
    ],
)
def test_the_commands_that_best_leaves_out_never_help(changes, monkeypatch):
    nyx = WEAK | {"skills": {"hacking": 7, "computer": 6, "matrix-combat": 6}}
    usual = {"camera": {"system": 1}, "hub": {"system": 1}, "goal": ["search camera"], "rounds": 1}
    scene = network(nyx, **usual | changes)
    pruned = hotsim.odds(scene, "best")
    monkeypatch.setattr(Shadowrun4, "candidates", Shadowrun4.legal)
    monkeypatch.setattr(Shadowrun4, "candidates_within", lambda rules, state, _: rules.legal(state))
    whole = hotsim.odds(scene, "best")
    assert 0.05 < whole.success < 0.99
    assert (pruned.success, pruned.clean) == pytest.approx((whole.success, whole.clean), abs=1e-9)


def test_best_weighs_only_what_leaves_time_for_the_goal():
    run = Run(defenders=[SPIDER], goal=["search hub"])
    run.do("nyx hack camera read", 1, 0, 4)
    run.do("end", "attack", 0)
    rules = run.game.rules
    last, two = ({*map(rules.spell, rules.candidates_within(run.state, n))} for n in (1, 2))
    assert not last
    assert two == {"nyx hack hub read", "nyx attack spider", "nyx move home"}
