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


@pytest.mark.parametrize("ranks", [4, 5, 6, 7])
def test_an_idle_hacker_helps_at_one_chance_in_five_whatever_dice_give_it(ranks):
    party = [KIT, {"id": "ada", "ranks": ranks, "modifier": 2 - ranks}]
    note = {"id": "note", "complexity": "advanced"}
    table = game(party=party, skill_die=True, messages=[note], goal=["note"])
    table.do("kit encrypt")
    assert sensible_line(table.game) == "ada encrypt note"


def test_sensible_does_quiet_work_first_and_crashes_last_when_time_is_short():
    table = inside(goal=["crash", "disable", "find"], rounds=7)
    for verb in ("find", "disable", "crash"):
        assert sensible_line(table.game).split()[1] == verb
        table.do(f"gm set {verb} successes 1")


def test_sensible_crashes_before_loud_work_when_there_is_time_to_get_back_in():
    data = scene(goal=["crash", "overload"], admin=ADMIN | {"modifier": 4})
    early = hotsim.odds(data, ["kit crash", "kit overload", "kit enter"]).success
    late = hotsim.odds(data, ["kit overload", "kit crash", "kit enter"]).success
    assert hotsim.odds(data).success > early - 1e-9 > late + 0.05


@pytest.mark.parametrize("why", ["alarm", "wrecking virus"])
def test_sensible_leaves_the_crash_until_last_after_all(why):
    table = inside({} if why == "alarm" else {"viruses": "overloader-9000"}, goal="crash, overload")
    table.do(f"gm set kit alarm {int(why == 'alarm')}")
    assert sensible_line(table.game).split()[1] == "overload"


def test_sensible_stops_taking_10_on_a_cipher_that_should_have_been_certain():
    cipher = {"id": "note", "complexity": "simple", "modifier": 9, "rounds": 1}
    table = game(ciphers=[cipher], goal=["decrypt"], rounds=9)
    assert sensible_line(table.game) == "kit decrypt note take 10"
    table.do("kit decrypt take 10", 20)
    table.do("end")
    assert sensible_line(table.game) == "kit decrypt note"


def test_a_novice_lends_a_hand_with_the_ship():
    ship = [{"id": "jam", "function": "jam", "dc": 5, "successes": 3}]
    table = game(party=[KIT, {"id": "ada", "modifier": -1}], ship=ship, goal=["assist"])
    table.do("kit assist", 10)
    assert sensible_line(table.game) == "ada assist jam"


def test_a_plan_line_with_no_target_works_through_every_task():
    devices = [{"id": "lamp"}, {"id": "lift", "enabled": False}]
    data = scene(files=[{"id": "a"}, {"id": "b"}], devices=devices, rounds=12)
    data |= {"goal": ["disable", "enable", "find"]}
    named = ["kit disable lamp", "kit enable lift", "kit find a", "kit find b", "kit enter"]
    bare = ["kit disable", "kit enable", "kit find", "kit enter"]
    assert hotsim.odds(data, bare).success == pytest.approx(hotsim.odds(data, named).success)
    assert hotsim.odds(data, bare).success > 0.5


# Each figure is from a model of the rulings that shares no code with hotsim.
@pytest.mark.parametrize(
    ("plan", "success", "clean"),
    [
        ("crash, overload, enter", 0.6790151578, 0.2975282390),
        ("overload, crash, enter", 0.5897689931, 0.2999459233),
        ("infect, manipulate, enter x2", 0.2304000000, 0.2304000000),
        ("disable x2, find, overload x1, enter", 0.7099670521, 0.5495684906),
    ],
)
def test_other_plans_agree_with_a_separate_model(plan, success, clean):
    verbs = plan.split(", ")
    data = {
        "ruleset": "futurepath",
        "security": "minimum",
        "rounds": 16,
        "party": [{"id": "kit", "ranks": 3, "modifier": 11}],
        "admin": {"ranks": 2, "modifier": 6},
        "goal": [verb.split()[0] for verb in verbs[:2]],
    }
    odds = hotsim.odds(data, [f"kit {verb}" for verb in verbs], exact=True)
    assert (odds.success, odds.clean) == pytest.approx((success, clean), abs=1e-9)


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


def test_sensible_shares_work_that_is_far_too_much_for_one():
    party = [KIT, ADA | {"modifier": 1}, ADA | {"id": "rook", "modifier": 1}]
    files = [{"id": id, "modifier": -10, "rounds": 12} for id in "abcde"]
    data = scene(party=party, security="minimum", files=files, rounds=40)
    assert hotsim.odds(data, runs=200, seed=1).success > 0.5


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
