"""Exact odds, sampling, best play and the table must all tell the same story."""

import json
import os
import subprocess
import sys
from functools import cache
from random import Random

import pytest

import hotsim
from hotsim.analysis.tactics import Competent
from hotsim.core.commands import BEGIN_ROUND, END, START
from hotsim.core.events import GM
from hotsim.core.play import Play, Question
from hotsim.core.tactics import Clock
from tests.conformance.playing import every_ruleset, new_game, random_play, sample, settle


def random_plan(rules, seed):
    random = Random(seed)
    commands = random.sample(rules.all_commands, min(12, len(rules.all_commands)))
    return [rules.spell(each) + random.choice(("", "", " x1", " x2")) for each in commands]


@every_ruleset
@pytest.mark.parametrize("seed", range(6))
def test_chances_sum_to_one_and_sampling_agrees_with_exact(name, seed):
    rules = hotsim.load(sample(name, seed, "tiny"))
    for tactics in ("sensible", random_plan(rules, seed)):
        exact = hotsim.odds(rules, tactics, exact=True)
        # Few runs run the rules, and many walk the chain.
        sampled = hotsim.odds(rules, tactics, runs=30_000 if seed % 3 == 2 else 3000, seed=seed)
        assert sampled.mean_rounds == pytest.approx(exact.mean_rounds, rel=0.06)
        for one, other in zip(sampled.figures, exact.figures, strict=True):
            assert one.values == pytest.approx(other.values, rel=0.1, abs=0.12)
        for odds in (exact, sampled):
            assert odds.success + sum(odds.losses.values()) == pytest.approx(1, abs=1e-9)
            assert sum(each.won + each.lost for each in odds.rounds) == pytest.approx(1, abs=1e-9)
            assert odds.clean <= odds.success + 1e-12
            assert all(v <= 1 + 1e-9 for f in odds.figures if f.chance for v in f.values.values())
        assert sampled.success == pytest.approx(exact.success, abs=2 * sampled.margin)
        assert sampled.clean == pytest.approx(exact.clean, abs=2 * sampled.margin)


@every_ruleset
@pytest.mark.parametrize("seed", range(4))
def test_usual_scenes_have_odds_that_sum_to_one(name, seed):
    odds = hotsim.odds(sample(name, seed), runs=200)
    assert odds.success + sum(odds.losses.values()) == pytest.approx(1)


class ForkError(Exception):
    pass


class Fixed(Play):
    """Gives the results it was handed, then stops at the next roll or choice."""

    def __init__(self, results):
        self.results = list(results)

    def check(self, name, who, throw, parts, read, against, to=None):
        if self.results:
            return self.results.pop(0)
        chances = {}
        for total, natural, chance in throw.chances(sum(value for _, value in parts)):
            band = read(total, natural, against)
            chances[band] = chances.get(band, 0) + chance
        raise ForkError({band: p for band, p in chances.items() if p}, True)

    def choose(self, kind, who, options, **seen):
        if who == GM:
            return options[0]
        if self.results:
            return self.results.pop(0)
        raise ForkError(options, False)


def brute_force(rules, aim):
    """Expectimax over every legal command, with no pruning, compacting or merging."""
    below = set()

    def after(command, state, round, acted, results=()):
        do, arguments, spender = rules.step(command)
        play = Fixed(results)
        try:
            reached = do(rules.scene, state, play, *arguments)
        except ForkError as fork:
            ways, by_chance = fork.args
            values = {way: after(command, state, round, acted, (*results, way)) for way in ways}
            return sum(ways[w] * values[w] for w in ways) if by_chance else max(values.values())
        if outcome := rules.outcome(reached):
            return float(getattr(outcome, aim))
        if play.round_ended or command == START:
            round += play.round_ended
            return 0.0 if round > rules.scene.rounds else opening(reached, round)
        return value(reached, round, acted if play.turn_kept or not spender else acted | {spender})

    @cache
    def opening(state, round):
        return after(BEGIN_ROUND, state, round, frozenset())

    known = {}

    def value(state, round, acted):
        """Free moves can go in circles, so a position under way counts as it stood last pass."""
        key = state, round, acted
        if key not in below:
            below.add(key)
            commands = [c for c in rules.legal(state) if rules.step(c)[2] not in acted]
            known[key] = max(after(each, state, round, acted) for each in (END, *commands))
        return known.get(key, 0.0)

    last = None
    while last != known:
        last = dict(known)
        below.clear()
        opening.cache_clear()
        result = after(START, rules.blank(), 1, frozenset())
    return result


@every_ruleset
@pytest.mark.parametrize("seed", range(5))
def test_best_is_brute_force_and_tops_other_tactics(name, seed):
    rules = hotsim.load(sample(name, seed, "tiny"))
    best = hotsim.odds(rules, "best")
    assert best.success == pytest.approx(brute_force(rules, "won"), abs=1e-9)
    assert best.clean == pytest.approx(brute_force(rules, "clean"), abs=1e-9)
    assert sum(each.won for each in best.rounds) == pytest.approx(best.success, abs=1e-9)
    for tactics in ("sensible", random_plan(rules, seed)):
        other = hotsim.odds(rules, tactics, exact=True)
        assert other.success <= best.success + 1e-9
        assert other.clean <= best.clean + 1e-9


@every_ruleset
def test_tiny_scenes_are_not_all_foregone(name):
    chances = [hotsim.odds(sample(name, seed, "tiny")).success for seed in range(5)]
    assert sum(0.02 < chance < 0.98 for chance in chances) >= 3


def sensible_line(game):
    """What `sensible` does now, from the table's own state."""
    rules, (state, round, acted) = game.rules, game.position
    tactics = Competent(rules, game.log.history())
    left = rules.scene.rounds - round + 1 if rules.scene.rounds and tactics.watches_clock else None
    if not (pending := game.moment.pending):
        return rules.spell(tactics.command(state, acted, left, tactics.first_memory)[0])
    ask = pending.ask
    if ask.seat == GM:
        return ask.options[0]
    question = Question(ask.about.kind, ask.seat, ask.options, tuple(ask.about.data.items()))
    return tactics.sensible.answer(question, rules.known(state), Clock(acted, left))


@every_ruleset
def test_the_table_wins_as_often_as_the_odds_say(name):
    scenes = [hotsim.load(sample(name, seed, "tiny")) for seed in range(5)]
    expected = sum(hotsim.odds(rules).success for rules in scenes) / len(scenes)
    won = []
    for seed in range(300):
        game = hotsim.play(scenes[seed % len(scenes)], seed=seed, save=False)
        while not game.outcome:
            game.submit(sensible_line(game))
        won.append(game.outcome.won)
    assert sum(won) / len(won) == pytest.approx(expected, abs=0.09)


@every_ruleset
@pytest.mark.parametrize("seed", range(8))
def test_sensible_is_legal_and_compacting_changes_nothing(name, seed):
    game = new_game(name, seed)
    for _ in random_play(game, seed):
        if game.outcome:
            break
        if game.moment.pending:
            continue
        rules, (state, _, acted) = game.rules, game.position
        compact = rules.compact(state)
        assert rules.compact(compact) == compact
        assert rules.known(compact) == rules.known(state)
        assert rules.outcome(compact) == rules.outcome(state)
        assert set(rules.candidates(compact)) <= set(rules.legal(state))
        tactics = Competent(rules, game.log.history())
        left = 2 if tactics.watches_clock and rules.scene.rounds else None
        command, _ = tactics.command(state, acted, left, tactics.first_memory)
        assert command == END or command in set(game.legal_moves())


@every_ruleset
def test_odds_from_a_game_in_progress(name):
    game = new_game(name, 0, "tiny")
    for _ in random_play(game, 0, steps=3):
        settle(game)
        sensible, best = hotsim.odds(game), hotsim.odds(game, "best")
        assert 0 <= sensible.success <= best.success + 1e-9


@every_ruleset
def test_a_benched_character_does_nothing(name):
    scenes = (sample(name, seed) for seed in range(50))
    scene = next(each for each in scenes if len(each["party"]) > 1)
    game = hotsim.play(scene, seed=1, save=False)
    settle(game)
    who = game.rules.scene.party[-1].id
    game.submit(f"gm bench {who}")
    settle(game)
    assert all(command.actor != who for command in game.legal_moves())
    for _ in range(30):
        if not game.outcome:
            line = sensible_line(game)
            assert game.moment.pending or line.split()[0] != who
            game.submit(line)


@every_ruleset
def test_a_seed_gives_the_same_in_another_process(name, tmp_path):
    """Python orders a set of words differently in each process, and nothing may depend on that."""
    (file := tmp_path / "scene.json").write_text(json.dumps(sample(name, 3)))
    program = (
        "import sys, hotsim; print(hotsim.odds(sys.argv[1], runs=300, seed=1))\n"
        "game = hotsim.play(sys.argv[1], seed=1, save=False)\n"
        "print(game.lines(), *game.legal_moves())"
    )
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", program, file], env=os.environ | {"PYTHONHASHSEED": order}
        )
        for order in "12"
    }
    assert len(outputs) == 1
