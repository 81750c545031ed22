"""Generated scenes."""

import pytest

import hotsim
from tests.conformance.test_prep import draft


@pytest.mark.parametrize("ranks", [(6, 0), (12, 12, 0), (16, 12, 8, 4, 0)])
def test_everyone_in_a_lopsided_party_contributes(ranks):
    party = {"party": [{"id": f"pc{seat}", "ranks": rank} for seat, rank in enumerate(ranks)]}
    for seed in range(8):
        odds = hotsim.odds(draft("futurepath", seed, party=party), runs=100, seed=1)
        successes = next(each for each in odds.figures if each.key == "successes")
        assert min(successes.values.values()) > 0.2
