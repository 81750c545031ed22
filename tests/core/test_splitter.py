"""The dice that share out a crowd, held to the chances of the rolls themselves."""

from collections import Counter
from itertools import product
from math import prod
from random import Random

import pytest

import hotsim
from hotsim.analysis.forks import Fork, forks
from hotsim.analysis.splitter import Splitter, _Kept
from hotsim.core.commands import END
from hotsim.core.dice import Bands, rankings
from hotsim.core.notation import notation
from tests.scripted import VAULT, scene_of

D4, D6 = notation("d4"), notation("d6")


def shared_out(action, groups, seed=0):
    """The runs that get each result of `action(play)`, by group."""
    rules = hotsim.load(scene_of(VAULT))
    rules.step = lambda _: (lambda scene, state, play: action(play), (), "")
    rules.compact = lambda result: result
    dice = Splitter(rules, str(seed), "")
    node, runs = dice.crowd_at(None, groups)
    found = dice.branches(node, END, runs)
    return Counter((after, group) for after, _, _, share, _ in found for group, _ in share)


def chances_under(fork, chance=1.0):
    if type(fork) is not Fork:
        return {fork: chance}
    low = chance * fork.chance_of_low
    return chances_under(fork.low, low) | chances_under(fork.high, chance - low)


@pytest.mark.parametrize("seed", range(20))
def test_forks_give_each_result_its_chance(seed):
    random = Random(seed)
    roll = Bands.of((n, random.random() ** 20) for n in range(random.randint(1, 60)))
    found = chances_under(forks(roll))
    assert [found.get(n, 0) for n in roll.values] == pytest.approx(roll.chances, abs=1e-14)


@pytest.mark.parametrize("seed", range(5))
def test_each_group_gets_its_share_of_each_result(seed):
    counts = shared_out(lambda play: play.amount("", "", D6), [0, 1, 1] * 200, seed)
    for face, (group, runs) in product(range(1, 7), enumerate((200, 400))):
        assert abs(counts[face, group] - runs / 6) < 2


def test_the_rolls_of_one_action_are_independent_for_each_run():
    def three(play):
        return tuple(play.amount("", "", D4) > low for low in (1, 2, 3))

    # Groups of three are too small to even out, and so can only be fair.
    counts = Counter()
    for (passed, _), runs in shared_out(three, [*range(10_000)] * 3).items():
        counts[passed] += runs / 30_000
    for passed in product((False, True), repeat=3):
        each = (p if did else 1 - p for did, p in zip(passed, (3 / 4, 1 / 2, 1 / 4), strict=True))
        assert counts[passed] == pytest.approx(prod(each), abs=0.006)


@pytest.mark.parametrize("group", [1, 2, 30_000])
def test_orders_come_up_as_often_as_they_should(group):
    bonuses = (1, 0, 1)
    entrants = tuple(("", (("", bonus),), None) for bonus in bonuses)
    groups = [run // group for run in range(30_000)]
    counts = Counter()
    for (order, _), runs in shared_out(lambda p: p.ranking("", D6, entrants), groups).items():
        counts[order] += runs / len(groups)
    exact = rankings(D6, bonuses)
    assert counts == pytest.approx(dict(zip(exact.values, exact.chances, strict=True)), abs=0.008)


def test_a_rule_that_looks_straight_at_a_field_kept_aside_fails_loudly():
    for look in (bool, list, len):
        with pytest.raises(TypeError):
            look(_Kept(print))
