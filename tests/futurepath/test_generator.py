"""Generated scenes, and the numbers that tuning may change."""

from statistics import mean

import pytest

import hotsim
from tests.conformance.test_prep import draft
from tests.futurepath.scenes import ADMIN, scene


@pytest.mark.parametrize("ranks", [(6, 0), (12, 12, 0), (16, 12, 8, 4, 0)])
def test_everyone_in_a_lopsided_party_contributes(ranks):
    party = {"party": [{"id": f"pc{seat}", "ranks": rank} for seat, rank in enumerate(ranks)]}
    for seed in range(8):
        odds = hotsim.odds(draft("futurepath", seed, party=party), runs=100, seed=1)
        successes = next(each for each in odds.figures if each.key == "successes")
        assert min(successes.values.values()) > 0.2


@pytest.mark.parametrize("length", ["short", "long"])
@pytest.mark.parametrize("ranks", [(0,), (4,), (6, 0), (20, 1, 1, 1)])
def test_drafts_start_near_even_odds_for_any_party(ranks, length):
    party = {"party": [{"id": f"pc{seat}", "ranks": rank} for seat, rank in enumerate(ranks)]}
    drafts = [draft("futurepath", seed, length, party) for seed in range(6)]
    assert 0.4 < mean(hotsim.odds(each, runs=100, seed=1).success for each in drafts) < 0.8


def knobs(**changes):
    rules = hotsim.load(scene(admin=ADMIN, **changes))
    return {knob.path: list(knob.steps) for knob in rules.prep().knobs(rules.scene)}


def test_tuning_may_ask_for_more_successes_or_a_longer_hold():
    found = knobs(files=[{"id": "a"}], devices=[{"id": "door", "hold": 2}], goal=["a", "door"])
    assert found["files", 0, "successes"] == [1, 2, 3]
    assert found["devices", 0, "hold"] == [1, 2, 3, 4]


def test_tuning_raises_security_by_one_level_at_most():
    assert knobs(security="minimum")["security",] == ["basic", "minimum", "average"]


def test_defences_that_stand_before_no_goal_are_not_tuned():
    assert [*knobs(ciphers=[{"id": "note"}], goal=["note"])] == [("ciphers", 0, "modifier")]
    stages = [{"id": id, "security": "basic"} for id in ("lobby", "vault")]
    found = knobs(security=None, stages=stages, files=[{"id": "rota", "stage": "lobby"}])
    assert [path for path in found if path[0] == "stages"] == [("stages", 0, "security")]
