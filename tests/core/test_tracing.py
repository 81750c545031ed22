"""Rules remembered as trees, held to the same rules run plainly."""

from collections import Counter
from random import Random

import numpy as np
import pytest

import hotsim
from hotsim.analysis import cores, odds
from hotsim.analysis.branches import Explorer
from hotsim.analysis.sampled import sample as sampled
from hotsim.analysis.tactics import Competent
from hotsim.analysis.traced import lookups
from hotsim.analysis.traced.lockstep import Lockstep, Trees
from hotsim.analysis.traced.tracing import Tracer
from hotsim.core.asides import apart
from hotsim.core.commands import END
from hotsim.core.notation import notation
from hotsim.rulesets.sf1e.ruleset import Starfinder1e
from tests.conformance.playing import new_game, random_play, sample, settle
from tests.sf1e.test_merging import Uncompacted, figures

RUNS = 600


class Untraced(Starfinder1e):
    traceable = False


def traced(trees, state, rule, args=(), groups=None):
    """The share of runs with each (state, answers, whether the round ended), and the tallies."""
    values = trees.tracer.probes.values
    groups = np.zeros(RUNS, int) if groups is None else groups
    runs = np.arange(len(groups))
    dice = Lockstep(trees, np.tile([*map(values.number, state)], (len(runs), 1)), groups, "")
    results = dice.run(runs, np.full(len(runs), values.number((rule, args))))
    shares = Counter()
    for (*row, result), count in Counter(map(tuple, np.c_[dice.rows, results].tolist())).items():
        after = tuple(values[number] for number in row)
        shares[after, values[result].answers, values[result].round_ended] += count / len(runs)
    return shares, {key: amount / len(runs) for key, amount in dice.tallied().items()}


@pytest.mark.parametrize("seed", range(8))
def test_a_tree_gives_what_its_rule_gives_in_every_position(seed):
    """One set of trees serves the whole game, so a read that they missed would show."""
    game, random = new_game("sf1e", seed, ("usual", "large")[seed % 2]), Random(seed)
    rules = Uncompacted(game.rules.scene)
    trees = Trees(Tracer(rules))
    for _ in random_play(game, seed, steps=60):
        settle(game)
        state = game.position.state._replace(configuring=False)
        legal = [*rules.legal(state)]
        by_verb = {command.verb: command for command in random.sample(legal, len(legal))}
        for command in (END, *by_verb.values()):
            chances, tallies = Counter(), Counter()
            for after, _, ended, chance, counted in Explorer(rules).branches(state, command):
                chances[after, (), ended] += chance
                for key, amount in counted:
                    tallies[key] += chance * amount
            shares, tallied = traced(trees, state, *rules.step(command)[:2])
            assert shares.keys() <= chances.keys()
            assert all(abs(shares[each] - chances[each]) < 10 / RUNS for each in chances)
            assert {key: tallied.get(key, 0) for key in tallies | Counter(tallied)} == (
                pytest.approx({key: tallies[key] for key in +tallies}, abs=0.02, rel=0.1)
            )


@pytest.mark.parametrize("seed", range(6))
def test_a_traced_sample_has_the_figures_of_a_plain_one(seed):
    rules = hotsim.load(sample("sf1e", seed, ("usual", "large")[seed > 3]))
    found, plain = (hotsim.odds(each, runs=2000) for each in (rules, Untraced(rules.scene)))
    assert found.mean_rounds == pytest.approx(plain.mean_rounds, rel=0.03)
    found, plain = figures(found), figures(plain)
    for key in found | plain:
        assert found.get(key, 0) == pytest.approx(plain.get(key, 0), abs=0.05, rel=0.15), key
    assert found["success"] == pytest.approx(plain["success"], abs=0.025)


def test_the_rolls_of_one_action_are_independent_for_each_run():
    def coin(scene, state, play):
        return state, play.amount("", "", notation("d2"))

    def three(scene, state, play):
        state, first = apart(coin)(scene, state, play)
        return state, first, coin(scene, state, play)[1], play.amount("", "", notation("d3"))

    rules = hotsim.load(sample("sf1e", 0))
    # Groups of three are too small to even out, and so can only be fair.
    shares, _ = traced(Trees(Tracer(rules)), rules.blank(), three, (), np.arange(30_000) // 3)
    assert [*shares.values()] == pytest.approx([1 / 12] * 12, abs=0.006)


def test_each_result_of_one_roll_gets_its_share_of_the_next():
    def two(scene, state, play):
        first = min(3, play.amount("", "", notation("d4")))
        return state, first, play.amount("", "", notation("d6"))

    rules = hotsim.load(sample("sf1e", 0))
    shares, _ = traced(Trees(Tracer(rules)), rules.blank(), two)
    assert sorted(shares.values()) == pytest.approx([1 / 24] * 12 + [1 / 12] * 6, abs=2 / RUNS)


def test_what_was_learned_before_changes_no_result():
    rules = hotsim.load(sample("sf1e", 1, "large"))
    fresh, used, origin = Competent(rules), Competent(rules), odds.origin_of(rules, None)
    sampled(rules, used, origin, 600, seed=9)
    first, second = (sampled(rules, tactics, origin, 700, seed=1) for tactics in (fresh, used))
    assert second.work < first.work
    assert (first.endings, first.tallies) == (second.endings, second.tallies)


def test_a_seed_gives_the_same_traced_sample_on_any_number_of_cores(monkeypatch):
    monkeypatch.setattr(odds, "PATIENT", 0)
    monkeypatch.setattr(cores, "WORTH_IT", 999)
    alone = hotsim.odds("wasp-nest", runs=30_000, seed=4)
    monkeypatch.setattr(cores, "WORTH_IT", 0)
    assert hotsim.odds("wasp-nest", runs=30_000, seed=4) == alone


@pytest.mark.parametrize("slots", [1, 8, 1 << 16])
def test_a_lookup_agrees_with_its_function_however_pairs_collide(slots, monkeypatch):
    monkeypatch.setattr(lookups, "SLOTS", slots)
    lookup, random = lookups.Lookup(), np.random.default_rng(slots)
    for _ in range(20):
        firsts, seconds = random.integers(1, 9, 200), random.integers(0, 9, 200)
        right = 10 * firsts + seconds
        assert lookup(firsts, seconds, right.take).tolist() == right.tolist()


def unchanged(scene, state, play):
    return state


MISUSES = {
    "sums a field": lambda scene, state, play: state._replace(shift=state.shift + 1),
    "compares one": lambda scene, state, play: state.shift == 0,
    "hashes one": lambda scene, state, play: {state.aids},
    "swaps two": lambda scene, state, play: state._replace(aids=state.insights),
    "reads an old state": lambda scene, state, play: (
        apart(unchanged)(scene, state, play),
        state.turns[0],
    ),
    "returns an old state": lambda scene, state, play: (
        apart(unchanged)(scene, state, play) and state
    ),
}


@pytest.mark.parametrize("misuse", MISUSES)
def test_a_rule_that_a_trace_cannot_follow_fails_loudly(misuse):
    rules = hotsim.load(sample("sf1e", 0))
    with pytest.raises(TypeError):
        traced(Trees(Tracer(rules)), rules.blank(), MISUSES[misuse])
