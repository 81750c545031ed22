"""Encrypting, decrypting, and the false reading."""

import pytest

import hotsim
from hotsim.core.events import DISPLAY
from tests.futurepath.scenes import ADA, KIT, game, scene

NOTE = {"id": "note", "complexity": "simple", "text": "Go north.", "false_reading": "Go south."}
COMPLEXITIES = pytest.mark.parametrize(
    ("complexity", "dc", "rounds"),
    [
        ("simple", 12, 2),
        ("standard", 15, 3),
        ("advanced", 20, 5),
        ("Top Secret", 30, 7),
        ("exotic", 40, 10),
    ],
)


def read(skill, wisdom, note=NOTE, **changes):
    table = game(**{"security": None, "ciphers": [note], "goal": ["decrypt"]} | changes)
    table.do("kit decrypt")
    table.do("gm wait 20", skill, wisdom)
    return table


@COMPLEXITIES
def test_decrypting_has_a_dc_and_a_time_and_needs_no_entry(complexity, dc, rounds):
    table = read(10, 1, NOTE | {"complexity": complexity}, kit={"modifier": dc - 18})
    assert f"= {dc} (typed) against DC {dc} success" in table.told()
    assert "Go north." in table.told("kit")
    assert (table.outcome.won, table.game.position.round) == (True, rounds + 1)


@COMPLEXITIES
def test_meeting_a_complexitys_dc_encrypts_at_it(complexity, dc, rounds):
    table = game({"modifier": dc - 18}, messages=[{"id": "plan", "complexity": complexity}])
    for face, words in ((9, "may try again"), (10, "Encrypted: Plan")):
        table.do("kit encrypt")
        assert words in table.do("gm wait 20", face)
    assert table.game.position.round == 2 * rounds + 1


def test_a_failure_with_wisdom_10_draws_no_conclusion_and_can_be_tried_again():
    table = read(1, 8, kit={"wisdom": 2})
    assert "can make nothing of Note" in table.told("kit")
    assert "starts to decrypt" in table.do("kit decrypt")


def test_a_failure_below_wisdom_10_is_a_false_reading_that_seems_to_win():
    table = read(1, 7, kit={"wisdom": 2})
    assert "Go south.\nThe scene is won" in table.told("kit")
    assert "rolls" not in table.told("kit")
    assert "FALSE" in table.told()
    assert table.outcome.reason == "the party trusts a false reading"


@pytest.mark.parametrize("goal", [["decrypt"], ["decrypt", "find"]])
@pytest.mark.parametrize("show_dcs", [False, True])
def test_a_false_reading_reaches_the_players_exactly_as_a_true_one_would(goal, show_dcs):
    changes = {"party": [KIT, ADA], "security": "basic", "goal": goal, "show_dcs": show_dcs}
    true = read(20, 1, NOTE | {"text": "Go south.", "false_reading": "Go west."}, **changes)
    false = read(1, 1, **changes)
    assert false.state.misread
    for seat in ("kit", "ada", DISPLAY):
        assert true.game.lines(seat) == false.game.lines(seat)
        assert true.sees(seat) == false.sees(seat)
    rules = true.game.rules
    assert rules.known(true.state) == rules.known(false.state)
    assert rules.carried(true.state) == rules.carried(false.state)


def test_with_only_one_text_written_players_are_shown_neither():
    note = {"id": "note", "complexity": "simple", "text": "Go north."}
    true, false = read(20, 1, note), read(1, 1, note)
    assert true.told("kit") == false.told("kit")
    assert "north" not in true.sees("kit")


def test_a_player_cannot_type_the_secret_roll():
    table = game(ciphers=[NOTE])
    table.do("kit decrypt")
    table.do("end")
    with pytest.raises(hotsim.CommandError, match="secret"):
        table.game.submit("kit finish = 20", "kit")


def test_a_cipher_can_be_read_again_and_the_latest_reading_stands():
    table = read(1, 1, security="basic", goal=["decrypt", "enter"])
    table.do("kit decrypt")
    assert "Go north." in table.do("gm wait 2", 20, 1)
    table.do("kit enter", 5)
    assert table.outcome.won


@pytest.mark.parametrize(("take", "rounds"), [(10, 2), (20, 40)])
def test_a_reader_can_take_10_or_20(take, rounds):
    table = game(ciphers=[NOTE], goal=["note"])
    table.do(f"kit decrypt take {take}")
    table.do("gm wait 99", 1)
    assert (table.outcome.won, table.game.position.round) == (True, rounds + 1)


def test_helpful_texts_give_advantage():
    assert "d20 [1] + d4 [1]" in read((1, 1), 1, NOTE | {"advantage": 1}).told()


def test_nobody_works_on_a_cipher_while_fighting():
    table = game(ciphers=[NOTE])
    table.do("kit decrypt")
    assert "breaks off" in table.do("gm edit kit.fighting true")
    table.do("end")
    assert "is fighting" in table.refused("kit decrypt")


def test_the_odds_count_a_false_reading_as_a_loss():
    data = scene(security=None, ciphers=[NOTE | {"complexity": "advanced"}], goal=["note"])
    odds = hotsim.odds(data, ["kit decrypt"])
    assert odds.success == pytest.approx(0.55 / (0.55 + 0.45 * 0.45))
    assert list(odds.losses) == ["the party trusts a false reading"]
