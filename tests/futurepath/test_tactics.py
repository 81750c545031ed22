"""`sensible` and `best`."""

import json
from pathlib import Path

import pytest

import hotsim
from hotsim.core.ruleset import Ruleset
from tests.conformance.test_odds import brute_force, sensible_line
from tests.futurepath.scenes import ADA, ADMIN, KIT, game, inside, scene

FOLDER = Path(__file__).parents[1] / "acceptance"
CASES = json.loads((FOLDER / "cases.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", [each for each in CASES if each["scene"].startswith("futurepath")])
def test_sensible_keeps_up_with_the_acceptance_plans(case):
    assert hotsim.odds(FOLDER / case["scene"], exact=True).success > case["success"] - 0.03


def test_sensible_takes_10_when_that_is_enough_and_rolls_when_it_is_not():
    assert sensible_line(game().game) == "kit enter take 10"
    assert sensible_line(game(security="average").game) == "kit enter"


def test_sensible_rolls_once_taking_10_has_shown_a_hidden_modifier():
    table = inside(modifiers={"find": 5})
    assert sensible_line(table.game) == "kit find take 10"
    table.do("kit find take 10")
    table.do("gm wait 2")
    assert sensible_line(table.game) == "kit find"


def test_sensible_does_quiet_work_first_and_crashes_last():
    table = inside(goal=["crash", "disable", "find"])
    for verb in ("find", "disable", "crash"):
        assert sensible_line(table.game).split()[1] == verb
        table.do(f"gm set {verb} successes 1")


def test_sensible_plants_a_virus_that_does_the_job_better():
    table = inside({"viruses": "try-delete"}, goal=["manipulate"])
    assert sensible_line(table.game) == "kit infect try-delete take 10"


def test_sensible_keeps_a_weak_hacker_out_and_splits_work_when_time_is_short():
    def idle(party, rounds):
        data = scene(party=party, files=[{"id": "a"}, {"id": "b"}], rounds=rounds, admin=ADMIN)
        figure = next(each for each in hotsim.odds(data).figures if each.key == "successes")
        return figure.values["ada"] == 0

    assert idle([KIT, ADA | {"ranks": 0}], 10)
    assert not idle([KIT, ADA], 3)


def test_a_plan_moves_on_from_a_cipher_that_is_read():
    ciphers = [{"id": id, "complexity": "simple", "modifier": -1} for id in "ab"]
    data = scene(ciphers=ciphers, goal=["decrypt"], rounds=4)
    assert hotsim.odds(data, ["kit decrypt a", "kit decrypt b"]).success == pytest.approx(1)


def test_best_is_brute_force_with_two_hackers():
    data = scene(party=[KIT, ADA], admin={"ranks": 0, "modifier": -8}, rounds=2, under_fire=True)
    rules = hotsim.load(data | {"goal": ["disable"]})
    assert hotsim.odds(rules, "best").success == pytest.approx(brute_force(rules, "won"), abs=1e-9)


@pytest.mark.parametrize("goal", [["find"], ["manipulate", "disable"]])
def test_the_moves_that_best_leaves_out_never_help(goal, monkeypatch):
    data = scene({"ranks": 2}, admin={"ranks": 0, "modifier": -4}, rounds=7, goal=goal)
    pruned = hotsim.odds(data, "best")
    monkeypatch.setattr(type(hotsim.load(data)), "candidates", Ruleset.candidates)
    whole = hotsim.odds(data, "best")
    assert (pruned.success, pruned.clean) == pytest.approx((whole.success, whole.clean), abs=1e-9)


def test_the_manuals_figures_for_the_two_readings_of_security_level():
    data = hotsim.load("quiet-ledger").scene.written()
    assert hotsim.odds(data).success == pytest.approx(0.689, abs=5e-4)
    assert hotsim.odds(data | {"security_level": "index"}).success == pytest.approx(1, abs=5e-4)
