"""The analysis, on scenes small enough to work out by hand."""

from itertools import count
from types import SimpleNamespace

import psutil
import pytest

import hotsim
from hotsim.analysis import budget, cores, odds
from tests.scripted import VAULT, scene_of

HACK = ["ivo hack desk computers"]


def door(dc=18, successes=1, **changes):
    """Ivo needs an 11 at DC 18: a 20 counts twice."""
    point = {"id": "desk", "successes": successes, "hack": {"computers": dc}}
    return scene_of(VAULT, access_points=[point], **changes)


def test_rounds_losses_and_shares():
    found = hotsim.odds(door(), HACK)
    assert found.success == pytest.approx(7 / 8)
    assert [(r.round, r.won, r.lost) for r in found.rounds] == [
        pytest.approx(each) for each in ((1, 1 / 2, 0), (2, 1 / 4, 0), (3, 1 / 8, 1 / 8))
    ]
    assert found.mean_rounds == pytest.approx(1.75)
    assert found.losses == pytest.approx({"time ran out": 1 / 8})
    figures = {figure.key: figure.values for figure in found.figures}
    assert figures["successes"] == pytest.approx({"ivo": 7 / 8, "mara": 0})
    assert figures["idle"] == pytest.approx({"ivo": 0, "mara": 7 / 8})
    assert found.remarks() == ["Mara has nothing to do in this scene."]


def test_a_limited_line_is_played_only_so_often():
    assert hotsim.odds(door(), [HACK[0] + " x2"]).success == pytest.approx(3 / 4)


@pytest.mark.parametrize("runs", [None, 4000, 20_000])
def test_a_plan_that_runs_out_in_an_endless_scene_stalls(runs):
    found = hotsim.odds(door(rounds=None), [HACK[0] + " x1"], runs=runs)
    assert found.losses == pytest.approx({"the party ran out of things to try": 0.5}, abs=0.03)


def test_a_very_long_scene_is_still_exact():
    """Only a 20 helps, so the tail past the horizon holds most of the chance."""
    found = hotsim.odds(door(dc=30, successes=12, rounds=None), HACK)
    assert (found.method, found.success) == ("exact", pytest.approx(1, abs=1e-9))
    assert found.mean_rounds == pytest.approx(240)
    assert len(found.spans()) <= 10
    assert hotsim.odds(door(dc=30, successes=2, rounds=None), "best").success == pytest.approx(1)


def test_past_the_budget_it_samples_and_says_so(monkeypatch):
    exact = hotsim.odds("salvage-auction")
    monkeypatch.setattr(odds, "QUICK", 50)
    monkeypatch.setattr(odds, "UTMOST", 50)
    found = hotsim.odds("salvage-auction")
    assert found.method == "sampled"
    assert abs(found.success - exact.success) < 2 * found.margin <= 0.02
    assert f"Sampled from {found.runs:,}" in found.basis
    for options in ({"exact": True}, {"tactics": "best"}):
        with pytest.raises(hotsim.TooLargeError, match="would fit"):
            hotsim.odds("salvage-auction", **options)


def test_more_memory_lets_a_larger_scene_be_solved(monkeypatch):
    monkeypatch.setattr(odds, "UTMOST", 6000)
    for options in ({"exact": True}, {"tactics": "best"}):
        with pytest.raises(hotsim.TooLargeError, match="--memory"):
            hotsim.odds("salvage-auction", memory=0.25, **options)
        assert hotsim.odds("salvage-auction", memory=64, **options).method == "exact"


@pytest.mark.parametrize("options", [{"exact": True}, {"tactics": "best"}])
def test_work_stops_when_the_memory_is_full_however_little_was_done(options, monkeypatch):
    monkeypatch.setattr(budget, "WATCHED", 0)
    assert hotsim.odds("salvage-auction", memory=0.25, **options).method == "exact"
    sizes = (SimpleNamespace(rss=megabytes * 10**6) for megabytes in count(500, 100))
    monkeypatch.setattr(psutil.Process, "memory_info", lambda _: next(sizes))
    with pytest.raises(hotsim.TooLargeError):
        hotsim.odds("salvage-auction", memory=0.25, **options)


@pytest.mark.parametrize("memory", [0, -1, 1024, float("nan"), float("inf")])
def test_memory_out_of_range_is_refused(memory):
    with pytest.raises(hotsim.HotsimError, match="Memory is in GB"):
        hotsim.odds("cargo-lift", memory=memory)


def test_the_margin_holds_nineteen_times_in_twenty_with_fewer_runs(monkeypatch):
    scene = hotsim.load(door(successes=4, rounds=7))
    truth = hotsim.odds(scene, HACK).success
    monkeypatch.setattr(odds, "PATIENT", 0)
    found = [hotsim.odds(scene, HACK, seed=seed) for seed in range(100)]
    assert sum(abs(each.success - truth) <= each.margin <= 0.01 for each in found) >= 92
    assert sum(each.runs for each in found) / 100 < 4000


def test_groups_that_agree_by_luck_do_not_narrow_the_margin(monkeypatch):
    monkeypatch.setattr(odds, "PATIENT", 0)
    assert {hotsim.odds(door(rounds=1), HACK, seed=seed).margin for seed in range(5)} == {0.01}
    assert 0 < hotsim.odds(door(dc=60), HACK).margin < 0.002


def test_luck_on_one_roll_says_nothing_of_the_next():
    """Runs that pass a rare result by stay in step, roll after roll."""
    scene = hotsim.load(door(dc=27, rounds=14))
    truth = hotsim.odds(scene, HACK).success
    misses = [hotsim.odds(scene, HACK, runs=250, seed=seed).success - truth for seed in range(60)]
    assert sum(miss**2 for miss in misses) / 60 < truth * (1 - truth) / 250


def test_each_run_meets_fair_dice_however_few_there_are():
    scene = hotsim.load(door(successes=2))
    truth = hotsim.odds(scene, HACK).success
    for runs, seeds in ((1, 2000), (3, 700), (7, 300)):
        found = [hotsim.odds(scene, HACK, runs=runs, seed=seed).success for seed in range(seeds)]
        assert sum(found) / seeds == pytest.approx(truth, abs=0.03)


def test_a_seed_gives_the_same_answer_on_any_number_of_cores(monkeypatch):
    monkeypatch.setattr(odds, "PATIENT", 0)
    alone = hotsim.odds("cargo-lift", runs=40_000, seed=4)
    monkeypatch.setattr(cores, "WORTH_IT", 0)
    assert hotsim.odds("cargo-lift", runs=40_000, seed=4) == alone
    assert hotsim.odds("cargo-lift", runs=40_000, seed=5) != alone


def test_odds_and_advice_from_a_game():
    game = hotsim.play(door(), save=False)
    game.submit("ivo hack desk computers = 2")
    game.submit("end")
    assert hotsim.odds(game, HACK).success == pytest.approx(3 / 4)
    assert hotsim.odds(game, HACK).rounds[0].round == 2
    advice = hotsim.advise(game)
    chances = {option.command: option.success for option in advice.options}
    assert advice.method == "best"
    assert chances.keys() == {"end", *map(game.rules.spell, game.legal_moves())}
    assert advice.options[0].success == pytest.approx(hotsim.odds(game, "best").success)
    assert (
        chances["ivo hack desk computers"] > chances["ivo notice desk perception"] > chances["end"]
    )
    game.submit("ivo hack desk computers = 19")
    assert (hotsim.odds(game).success, hotsim.advise(game).options) == (1, [])


def test_advice_falls_back_on_rollouts_and_says_so(monkeypatch):
    monkeypatch.setattr("hotsim.analysis.advice.UNITS", 5)
    advice = hotsim.advise(hotsim.play(door(rounds=1), save=False))
    assert (advice.method, advice.options[-1].command) == ("rollouts", "end")
    assert "rollouts" in advice.basis
    assert advice.options[0].success == pytest.approx(1 - 0.5 * 0.6**2, abs=0.04)


def test_rollouts_put_no_merely_lucky_move_above_the_sensible_one(monkeypatch):
    monkeypatch.setattr("hotsim.analysis.advice.UNITS", 5)
    game = hotsim.play("seed-vault", save=False, seed=1)
    options = hotsim.advise(game).options
    place = [each.command for each in options].index(hotsim.hint(game))
    assert len(options) > 50
    assert all(each.success - each.margin > options[place].success for each in options[:place])
