"""What every ruleset owes the table: commands as text, undo, resume, edits and secrets."""

import json
from random import Random
from string import Formatter

import pytest
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

import hotsim
from hotsim.core.events import DISPLAY, GM
from hotsim.core.registry import ruleset
from hotsim.formats.files import example_text
from hotsim.table.reading import read
from hotsim.table.screen import moves, screen
from hotsim.table.words import phrase_for
from tests.conformance.playing import (
    every_ruleset,
    new_game,
    random_line,
    random_play,
    sample,
    settle,
)
from tests.conformance.test_odds import sensible_line


def seats(game):
    return [*game.rules.scene.character, DISPLAY]


def everything(game):
    return game.position, game.moment, game.rules.scene.written(), screen(game, GM).view


@every_ruleset
@pytest.mark.parametrize("seed", range(4))
def test_commands_round_trip_as_text(name, seed):
    game = new_game(name, seed)
    for command in game.rules.all_commands:
        text = game.rules.spell(command)
        assert read(game.rules, game.position, text.upper(), secrets=True) == (command, None)
    for _ in random_play(game, seed, steps=15):
        for command in game.legal_moves():
            text = game.rules.spell(command)
            assert read(game.rules, game.position, text, secrets=False) == (command, None)


@every_ruleset
@pytest.mark.parametrize("seed", range(8))
def test_events_have_words_and_views_are_whole(name, seed):
    game = new_game(name, seed, "large" if seed == 0 else "usual")
    for _ in random_play(game, seed, steps=60):
        for seat in (GM, *seats(game)):
            view = screen(game, seat).view
            ids = [card.id for card in view.nodes]
            assert len(ids) == len(set(ids))
            assert {end for link in view.links for end in link} <= set(ids)
            assert [card.id for card in view.party] == list(game.rules.scene.character)
            assert seat == GM or "secret=True" not in repr(view)
        assert all(move.text for move in moves(game, GM))
        asked = [game.moment.pending.ask.about] if game.moment.pending else []
        for event in (*game.log.entries[-1].events, *asked):
            template = phrase_for(game.rules, event.kind).template
            assert {key for _, key, _, _ in Formatter().parse(template) if key} <= set(event.data)


@every_ruleset
@pytest.mark.parametrize("seed", range(4))
def test_undo_redo_and_resume_restore_everything(name, seed):
    game = new_game(name, seed, save=True, typed=seed % 2 == 1)
    settle(game)
    stops = [everything(game)]
    for _ in random_play(game, seed, steps=30):
        assert everything(hotsim.resume(game.id)) == everything(game)
        if not game.moment.pending:
            stops.append(everything(game))
    if game.moment.pending:
        game.submit("undo")
    resumed = hotsim.resume(game.id)
    assert resumed.lines() == game.lines()
    for stop in reversed(stops[:-1]):
        resumed.submit("undo")
        assert everything(resumed) == stop
    for stop in stops[1:]:
        resumed.submit("redo")
        assert everything(resumed) == stop


@every_ruleset
@pytest.mark.parametrize("seed", range(4))
def test_an_edit_in_mid_round_keeps_the_progress(name, seed):
    game = new_game(name, seed)
    for _ in random_play(game, seed, steps=7):
        pass
    settle(game)
    before, revision = everything(game), game.moment.scene
    game.submit("gm edit name Another name")
    assert (game.rules.scene.name, game.position) == ("Another name", before[0])
    game.replace_scene(hotsim.load(ruleset(name).twin(sample(name, seed), Random(seed))))
    settle(game)
    game.replace_scene(hotsim.load(sample(name, seed + 1)))
    for _ in random_play(game, seed, steps=10):
        assert screen(game, GM).view.party
    while game.moment.scene != revision:
        game.submit("undo")
    assert everything(game) == before


@every_ruleset
def test_twins_that_differ_in_a_secret_look_the_same_until_it_shows(name):
    """A secret may show only through an event. Until then, every byte and every tactic agrees."""
    compared = 0
    for seed in range(20):
        scene = sample(name, seed)
        twin = ruleset(name).twin(scene, Random(seed))
        assert twin != scene
        one, two = games = [hotsim.play(each, seed=seed, save=False) for each in (scene, twin)]
        random = Random(seed)
        for step in range(25):
            for game in games:
                while game.moment.pending and game.moment.pending.ask.seat == GM:
                    game.submit(game.moment.pending.ask.options[0])
            if any(one.lines(seat) != two.lines(seat) for seat in seats(one)):
                assert step, "the twins differ before anyone has acted"
                break
            for seat in seats(one):
                assert screen(one, seat) == screen(two, seat)
                assert moves(one, seat) == moves(two, seat)
            if not (one.outcome or two.outcome):
                assert sensible_line(one) == sensible_line(two)
            compared += 1
            line = random_line(one, random)
            for game in games:
                game.submit(line)
    assert compared >= 60, "the twins part too soon to test anything"


@every_ruleset
@pytest.mark.parametrize("seed", range(5))
def test_a_hidden_name_gets_the_same_reply_as_no_name(name, seed):
    scene = sample(name, seed)
    twins = scene, ruleset(name).twin(scene, Random(seed))
    games = [hotsim.play(each, seed=seed, save=False) for each in twins]
    lines = {game.rules.spell(each) for game in games for each in game.rules.all_commands}
    for game in games:
        settle(game)
    legal = {games[0].rules.spell(each) for each in games[0].legal_moves()}
    for line in sorted(lines - legal)[:400]:
        replies = []
        for game in games:
            with pytest.raises(hotsim.CommandError) as error:
                game.submit(line, line.split()[0])
            replies.append((error.type, str(error.value)))
        assert replies[0] == replies[1], line


@every_ruleset
def test_the_gm_has_the_usual_rulings(name):
    assert {"check", "reveal", "hide", "set"} <= {verb.name for verb in ruleset(name).rulings}


@every_ruleset
def test_examples_are_sound_and_fit_the_schema(name):
    schema = Draft202012Validator(json.loads(json.dumps(hotsim.schema(name))))
    examples = [each.name for each in hotsim.list_examples() if each.ruleset == name]
    assert examples
    for example in examples:
        assert hotsim.check(example) == []
        assert 0.25 < hotsim.odds(example, runs=500).success < 0.95
        schema.validate(YAML(typ="safe").load(example_text(example)))
    assert not schema.is_valid({"ruleset": name, "party": [], "no-such-key": 1})


@every_ruleset
@pytest.mark.parametrize("seed", range(4))
def test_a_scene_survives_being_written_and_carried(name, seed):
    game = new_game(name, seed)
    for _ in random_play(game, seed):
        pass
    written = json.loads(json.dumps(game.rules.scene.written()))
    assert hotsim.load(written).scene.model_dump() == game.rules.scene.model_dump()
    assert all(note.message for note in hotsim.check(written))
    carried = game.rules.carried(game.position.state)
    party = [sheet | carried.get(sheet["id"], {}) for sheet in written["party"]]
    assert len(hotsim.load(written | {"party": party}).scene.party) == len(party)
