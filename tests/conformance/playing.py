"""Seeded random scenes and random legal play, for every registered ruleset."""

from random import Random

import pytest

import hotsim
from hotsim.core.events import GM
from hotsim.core.registry import ruleset, ruleset_names

every_ruleset = pytest.mark.parametrize("name", ruleset_names())


def sample(name, seed, size="usual"):
    return ruleset(name).sample(Random(f"{name} {size} {seed}"), size)


def random_line(game, random):
    """A line that the game must accept. Verbs are drawn evenly, however many commands each has."""
    if pending := game.moment.pending:
        return random.choice(pending.ask.options or ("roll",))
    by_verb = {}
    for command in game.legal_moves():
        by_verb.setdefault(command.verb, []).append(command)
    if not by_verb or random.random() < 0.1:
        return "end"
    return game.rules.spell(random.choice(random.choice(list(by_verb.values()))))


def random_play(game, seed, steps=40):
    """Yields after each line. Play goes on past the outcome, as it may at the table."""
    random = Random(seed)
    for _ in range(steps):
        line = random_line(game, random)
        game.submit(line)
        yield line


def new_game(name, seed, size="usual", **options):
    return hotsim.play(sample(name, seed, size), seed=seed, **{"save": False} | options)


def settle(game):
    """Give the usual answer to every question."""
    while pending := game.moment.pending:
        game.submit(pending.ask.options[0] if pending.ask.options else "roll", GM)
