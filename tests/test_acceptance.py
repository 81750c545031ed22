"""Scenes whose odds were worked out by models written apart from hotsim."""

import json
from pathlib import Path

import pytest

import hotsim

FOLDER = Path(__file__).parent / "acceptance"
CASES = json.loads((FOLDER / "cases.json").read_text(encoding="utf-8"))
FIGURES = ("success", "clean")
cases = pytest.mark.parametrize(
    "case", CASES, ids=[f"{case['scene'][:-5]}-{place}" for place, case in enumerate(CASES)]
)


@cases
def test_exact_odds_agree(case):
    odds = hotsim.odds(FOLDER / case["scene"], case["tactics"])
    assert (odds.method, odds.margin) == ("exact", 0)
    for figure in case.keys() & FIGURES:
        assert getattr(odds, figure) == pytest.approx(case[figure], abs=1e-9)


@cases
def test_sampled_odds_agree_within_twice_their_margin(case):
    odds = hotsim.odds(FOLDER / case["scene"], case["tactics"], runs=4000, seed=1)
    assert odds.method == "sampled"
    for figure in case.keys() & FIGURES:
        assert getattr(odds, figure) == pytest.approx(case[figure], abs=2 * odds.margin)
