"""Two taps are one, and an `end` can be taken back and played again, under every ruleset."""

import pytest

import hotsim
from hotsim.core.errors import StaleError
from hotsim.core.events import GM
from hotsim.table.screen import screen
from tests.conformance.playing import every_ruleset, new_game, settle


@every_ruleset
def test_a_second_tap_from_the_same_screen_does_nothing(name):
    game = new_game(name, 1)
    settle(game)
    move = next(game.legal_moves())
    for line, seat in ((game.rules.spell(move), move.actor), ("end", GM)):
        revision = screen(game, seat).revision
        game.submit(line, seat, revision=revision)
        entries = len(game.log.entries)
        with pytest.raises(StaleError):
            game.submit(line, seat, revision=revision)
        assert len(game.log.entries) == entries
        settle(game)


def test_an_end_that_ejects_a_persona_and_its_supporter_is_undone_and_redone_with_its_dice():
    files = {"id": "files", "kind": "module", "resolve": "hack"}
    trap = {"id": "trap", "kind": "countermeasure", "countdown": 1, "effect": {"damage": "20d20"}}
    party = [{"id": "ada"}, {"id": "bo", "lead": "ada"}]
    scene = {"ruleset": "sf1e", "cr": 1, "party": party, "goal": "resolve files"}
    game = hotsim.play(scene | {"objectives": [files, files | trap]}, seed=1)

    def now():
        return game.position, game.outcome, screen(game, GM).view, game.log.story(game.rules, GM)

    before = now()
    game.submit("end")
    after = now()
    assert [card.status for card in after[2].party] == ["ejected", "ejected"]
    assert "20d20 [" in str(after[3])
    game.submit("undo")
    assert now() == before
    game.submit("redo")
    assert now() == after
