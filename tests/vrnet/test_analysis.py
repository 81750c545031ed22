"""Compacting and caching must change nothing."""

import pytest

import hotsim
from hotsim.rulesets.vrnet.d20 import actions as nodes
from hotsim.rulesets.vrnet.d20.tactics import map_of, survey_of
from hotsim.rulesets.vrnet.pool import actions as tasks
from hotsim.rulesets.vrnet.state import acting
from hotsim.rulesets.vrnet.tactics import turn_of
from tests.conformance.playing import new_game, random_play
from tests.vrnet.scenes import WARDEN, ZED, cell

# One action a pass, and one hit destroys it.
FRAIL = ZED | {"level": 1, "ranks": 1, "computer_use": 3, "programs": {}}
DEADLY = WARDEN | {"passes": 2, "computer_use": -5, "programs": {"killer": 9}}


def one_round(*interfaces, ice=(DEADLY,)):
    """The second action trips the alarm."""
    party = [
        FRAIL | {"id": f"pc{n}", "interface": each, "research": n}
        for n, each in enumerate(interfaces)
    ]
    return cell(party, ice, {"detection": 1, "search_dc": 18}, rounds=1)


@pytest.mark.parametrize(
    "scene",
    [
        one_round("hot-sim", "glasses", "cold-sim"),
        one_round("hot-sim", "hot-sim", "glasses", ice=[DEADLY | {"passes": 1}]),
        one_round("cold-sim", "cold-sim", ice=[DEADLY | {"awake": True}, WARDEN | {"id": "moth"}]),
        one_round("cold-sim", "glasses", ice=[DEADLY, WARDEN | {"id": "late", "delay": 1}]),
    ],
)
def test_forgetting_initiative_in_a_single_round_changes_no_figure(scene, monkeypatch):
    rules, plain = hotsim.load(scene), hotsim.load(scene)
    monkeypatch.setattr(plain, "compact", lambda state: state)
    odds, whole = (hotsim.odds(each, exact=True) for each in (rules, plain))
    assert 0.1 < odds.success < 0.95
    assert (odds.success, odds.clean) == pytest.approx((whole.success, whole.clean), abs=1e-12)
    assert odds.losses == pytest.approx(whole.losses, abs=1e-12)
    for one, other in zip(odds.figures, whole.figures, strict=True):
        assert one.values == pytest.approx(other.values, abs=1e-12)


def test_forgetting_initiative_costs_best_play_nothing(monkeypatch):
    rules, plain = (hotsim.load(one_round("hot-sim", "cold-sim")) for _ in range(2))
    monkeypatch.setattr(plain, "compact", lambda state: state)
    assert hotsim.odds(rules, "best").success == pytest.approx(
        hotsim.odds(plain, "best").success, abs=1e-12
    )


def test_orders_that_differ_only_in_finished_turns_merge():
    rules = hotsim.load(one_round("hot-sim", "glasses", "cold-sim"))
    state = rules.blank()._replace(alarm=True, pass_number=1)

    def compact(*order):
        return rules.compact(state._replace(order=order))

    merged = compact("pc1", "pc0", "warden", "pc2")
    assert merged == compact("pc0", "warden", "pc2", "pc1") == rules.compact(merged)
    assert merged != compact("pc1", "warden", "pc0", "pc2")


@pytest.mark.parametrize("name", ["vrnet", "vrnet-pool"])
@pytest.mark.parametrize("seed", range(6))
def test_the_caches_miss_no_field_of_the_state(name, seed):
    game = new_game(name, seed, "large" if seed % 2 else "usual")
    for _ in random_play(game, seed, steps=80):
        rules, scene, state = game.rules, game.rules.scene, game.position.state
        assert rules.outcome(state) == (nodes if name == "vrnet" else tasks).outcome(scene, state)
        if not (who := acting(state)):
            assert rules.known(state) is None
        elif name == "vrnet":
            assert rules.known(state)[0] == survey_of(scene, state, who, map_of(scene, state))
        else:
            assert rules.known(state)[0] == turn_of(scene, state, who)
