"""Best play counts Hero Points outside its nodes. Brute force keeps them in the state."""

import pytest

import hotsim
from tests.conformance.playing import sample
from tests.conformance.test_odds import brute_force


@pytest.mark.parametrize("seed", range(12))
def test_it_agrees_with_brute_force(seed):
    scene = sample("sf2e", seed, "tiny")
    for place, sheet in enumerate(scene["party"]):
        sheet["hero_points"] = (2, 1, 0)[(seed + place) % 3]
    rules = hotsim.load(scene)
    best = hotsim.odds(rules, "best")
    assert best.success == pytest.approx(brute_force(rules, "won"), abs=1e-9)
    assert best.clean == pytest.approx(brute_force(rules, "clean"), abs=1e-9)
    assert sum(each.won for each in best.rounds) == pytest.approx(best.success, abs=1e-9)


def test_points_set_in_play_count_as_if_they_were_on_the_sheet():
    game = hotsim.play("cargo-lift", save=False)
    for line in ("gm set juno hero-points 0", "gm set brack hero-points 2"):
        game.submit(line)
    scene = game.rules.scene.written()
    scene["party"][0]["hero_points"], scene["party"][1]["hero_points"] = 0, 2
    expected = hotsim.odds(scene, "best").success
    assert hotsim.odds(game, "best").success == pytest.approx(expected, abs=1e-12)
    assert hotsim.advise(game).options[0].success == pytest.approx(expected, abs=1e-12)
