"""Every roll can be typed, and waiting for the GM's dice tells the players nothing."""

from random import Random

import pytest

import hotsim
from hotsim.core.events import DISPLAY, GM
from hotsim.core.registry import ruleset
from hotsim.table.screen import moves, screen
from tests.conformance.playing import every_ruleset, new_game, random_line, sample, settle


def faces_for(ask, random):
    """Never a 6 in a pool, which could explode."""
    return " ".join(str(random.randint(1, sides - ask.counts_hits)) for sides in ask.sides)


@every_ruleset
def test_every_roll_can_be_typed_and_a_face_too_high_costs_nothing(name):
    typed = 0
    for seed in range(10):
        game, random = new_game(name, seed, typed=True), Random(seed)
        for _ in range(30):
            ask = game.moment.ask_for(GM)
            if not ask or ask.options:
                game.submit(random_line(game, random))
                continue
            before, faces = (game.moment, len(game.log.entries)), faces_for(ask, random)
            with pytest.raises(hotsim.HotsimError, match=f"cannot show '{ask.sides[0] + 1}'"):
                game.submit(f"= {ask.sides[0] + 1} {faces.partition(' ')[2]}")
            assert (game.moment, len(game.log.entries)) == before
            assert "(typed)" in str(game.submit(f"= {faces}")[0])
            typed += 1
        # A pool of no dice has nothing to type.
        untyped = [reply for e in game.log.entries for reply in e.replies if reply.how == "rolled"]
        assert not any(reply.words for reply in untyped)
    assert typed >= 20


def shown(game):
    seats = (*game.rules.scene.character, DISPLAY)
    return [(screen(game, seat), moves(game, seat), game.lines(seat)) for seat in seats]


def sights(game, line, phones):
    """Each thing that the players are shown in turn, as a command is played out."""
    seen = [shown(game)]
    seat = line.split()[0] if phones and line != "end" else GM
    while True:
        game.submit(line, seat)
        seen += [now] if (now := shown(game)) != seen[-1] else []
        if not (ask := game.moment.ask_for(GM)):
            return seen
        line, seat = (ask.options or ("roll",))[0], ask.seat if phones else GM


@every_ruleset
@pytest.mark.parametrize("phones", [True, False])
def test_twins_pause_alike(name, phones):
    compared = 0
    for seed in range(5):
        scene, random = sample(name, seed), Random(seed)
        twins = scene, ruleset(name).twin(scene, Random(seed))
        games = [hotsim.play(each, seed=seed, typed=True, save=False) for each in twins]
        for game in games:
            settle(game)
        for _ in range(10):
            line = random_line(games[0], random)
            one, two = (sights(game, line, phones) for game in games)
            if one[-1] != two[-1]:
                break
            assert one == two, line
            compared += 1
    assert compared >= 10


@pytest.mark.parametrize("phones", [True, False])
def test_a_wait_for_an_unseen_watchers_dice_looks_like_any_other(phones):
    door = {"id": "door", "type": "door", "system": 1, "entry": True}
    ace = {"id": "ace", "logic": 15, "skills": {"hacking": 12}}
    scene = {"ruleset": "sr4", "party": [ace], "nodes": [door], "goal": "control door"}
    watched = scene | {"defenders": [{"id": "spider", "logic": 2, "at": "door"}]}
    games = [hotsim.play(each, seed=1, typed=True, save=False) for each in (scene, watched)]
    for line in ("ace hack door read", "end", "ace search door"):
        one, two = (sights(game, line, phones) for game in games)
        assert one == two
    assert ["spider" in str(game.lines()).lower() for game in games] == [False, True]


@every_ruleset
def test_an_action_that_waits_for_the_gm_survives_a_restart_and_is_undone_whole(name):
    game = new_game(name, 0, typed=True, save=True)
    settle(game)
    while not (move := next(game.legal_moves(), None)):
        game.submit("end")
        settle(game)
    before = game.position
    game.submit(game.rules.spell(move), move.actor)
    while (ask := game.moment.ask_for(GM)).seat != GM:
        game.submit((ask.options or ("roll",))[0], ask.seat)
    resumed = hotsim.resume(game.id)
    assert resumed.awaited(move.actor) == "Waiting for the GM."
    settle(resumed)
    assert resumed.log.history()[-1] == move
    resumed.submit("undo")
    assert (resumed.position, resumed.awaited(move.actor)) == (before, "")
