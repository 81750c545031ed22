"""Commands, typed dice, questions, undo and the GM's rulings."""

import pytest

import hotsim
from hotsim.core.errors import StaleError
from hotsim.core.events import DISPLAY
from hotsim.table.closing import carried, recap
from tests.scripted import VAULT, Scripted, scene_of


@pytest.fixture
def table():
    return Scripted(VAULT)


@pytest.fixture
def game():
    return hotsim.play(scene_of(VAULT), seed=1)


def text(lines):
    return "\n".join(map(str, lines))


@pytest.mark.parametrize(
    ("line", "kind", "words"),
    [
        ("iva hack desk computers", hotsim.InvalidCommandError, "Did you mean 'ivo'?"),
        ("hack desk", hotsim.InvalidCommandError, "Start with who acts"),
        ("ivo hak desk", hotsim.InvalidCommandError, "Did you mean 'hack'?"),
        ("ivo hack desk computers now", hotsim.InvalidCommandError, "does not fit"),
        ("ivo notice desk", hotsim.AmbiguousCommandError, "'ivo notice desk perception'"),
        ("ivo exploit clerk diplomacy", hotsim.IllegalCommandError, "not on Ivo's sheet"),
        ("ivo hack desk computers = 21", hotsim.HotsimError, "A d20 cannot show '21'"),
        ("ivo hack desk computers = 3 4", hotsim.HotsimError, "needs 1 face"),
        ("end = 4", hotsim.HotsimError, "no roll to give faces for"),
        ("undo", hotsim.IllegalCommandError, "nothing to undo"),
        ("gm bonus ivo lots", hotsim.InvalidCommandError, "a number from -50 to 50"),
        ("gm edit desk.successes many", hotsim.SceneError, "not a whole number"),
        ("gm edit dsk.successes 3", hotsim.InvalidCommandError, "Did you mean 'desk'?"),
        ("gm edit ruleset sr4", hotsim.InvalidCommandError, "cannot change its ruleset"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(game, line, kind, words):
    with pytest.raises(kind) as error:
        game.submit(line)
    assert words in str(error.value)
    assert len(hotsim.resume(game.id).log.entries) == 1


def test_a_command_may_stop_short_and_be_in_any_case(game):
    assert "d20 [14] + 7 = 21 (typed) against DC 21 success" in text(game.submit("IVO Hack =14"))


def test_a_player_acts_only_as_their_own_character(game):
    for line in ("mara hack desk computers", "end", "undo", "gm reveal siren"):
        with pytest.raises(hotsim.IllegalCommandError, match=r"only as yourself|Only the GM"):
            game.submit(line, "ivo")
    with pytest.raises(hotsim.IllegalCommandError, match="secret"):
        game.submit("ivo notice desk perception = 20", "ivo")


def test_a_question_stops_play_and_survives_a_restart(game):
    game.submit("mara hack desk computers = 2", "mara")
    resumed = hotsim.resume(game.id)
    assert resumed.position.state.failures == (0,)
    assert resumed.awaited("ivo") == "Waiting for Mara."
    for line, seat in (("ivo hack desk computers", "ivo"), ("reroll", "ivo"), ("end", "gm")):
        with pytest.raises(hotsim.IllegalCommandError, match="Waiting for Mara"):
            resumed.submit(line, seat)
    assert "[17] + 5 = 22" in text(resumed.submit("reroll = 17", "mara"))
    assert (resumed.position.state.successes, resumed.position.acted) == ((1,), {"mara"})
    assert carried(resumed)[1]["hero_points"] == 0
    resumed.submit("undo")
    assert (resumed.position, resumed.moment.pending) == (
        hotsim.play(scene_of(VAULT)).position,
        None,
    )


def test_undo_does_not_rewind_the_dice_but_redo_keeps_them(game):
    rolls = set()
    for _ in range(8):
        rolls.add(str(game.submit("ivo hack desk computers")[1]))
        reached = game.position
        game.submit("undo")
        game.submit("redo")
        assert game.position == reached
        game.submit("undo")
    assert len(rolls) > 3


def test_a_failed_reroll_undone_and_redone_tells_no_dc(game):
    for line in ("mara hack desk computers = 9", "reroll = 8", "undo", "redo"):
        game.submit(line)
    assert "21" in text(game.lines())
    assert "21" not in text(game.lines("mara"))


def test_secret_rulings_and_their_undoing_leave_no_trace_for_players(game):
    before = game.lines("ivo"), game.log.revision("ivo")
    for line in ("gm edit siren.failures 1", "gm tell mara psst", "undo", "undo", "redo"):
        game.submit(line)
    assert (game.lines("ivo"), game.log.revision("ivo")) == before
    assert "For Mara only: psst" in text(game.lines("mara"))
    assert "psst" not in recap(game)


def test_two_players_act_at_once_but_nobody_acts_twice(game):
    revisions = {seat: game.log.revision(seat) for seat in ("gm", "ivo", "mara")}
    game.submit("ivo hack desk computers = 9", "ivo", revision=revisions["ivo"])
    game.submit("mara exploit clerk diplomacy = 12", "mara", revision=revisions["mara"])
    for line, seat in (("end", "gm"), ("ivo hack desk computers", "ivo")):
        with pytest.raises(StaleError):
            game.submit(line, seat, revision=revisions[seat])


def test_a_bonus_is_part_of_the_next_check_and_its_reroll_only(table):
    table.do("gm bonus mara +2 good plan")
    told = table.do("mara hack desk computers", 3, "reroll", 14)
    assert "[3] + 5 + 2 good plan = 10" in told
    assert "[14] + 5 + 2 good plan = 21" in told
    table.do("end")
    assert "[14] + 5 = 19" in table.do("mara hack desk computers", 14)


def test_an_edit_in_mid_round_keeps_progress_by_id_and_can_be_undone(table):
    table.do("ivo hack desk computers", 14)
    table.do("gm add access_points {id: port, successes: 3, hack: {computers: 15}}")
    table.do("gm add party {id: zed, skills: {computers: 9}}")
    table.do("gm edit desk.hack.computers 25")
    table.do("gm edit desk.description Steel: cold = hard")
    scene = table.game.rules.scene
    assert scene.points[0].hack["computers"].model_dump() == {"dc": 25, "rank": "trained"}
    assert scene.points[0].description == "Steel: cold = hard"
    table.do("zed hack port computers", 10)
    assert table.do("gm remove desk").startswith("Ruling:")
    assert (table.state.successes, table.game.position.acted) == ((1,), {"ivo", "zed"})
    for _ in range(6):
        table.do("undo")
    assert table.game.rules.scene.written() == hotsim.load(scene_of(VAULT)).scene.written()
    assert table.state.successes == (1,)


def test_the_first_outcome_stands_until_a_ruling_overturns_it(table):
    assert "time ran out" in table.do("gm wait 9")
    assert table.game.position.round == 4
    table.do("ivo hack desk computers", 20)
    assert not table.outcome.won
    table.do("undo")
    table.do("gm edit rounds 5")
    assert table.outcome is None
    table.do("ivo hack desk computers", 20)
    assert table.outcome.clean


def test_bench_ready_round_and_close(table):
    table.do("gm bench mara")
    assert "sitting this out" in table.refused("mara hack desk computers")
    table.do("gm unbench mara")
    table.do("ivo hack desk computers", 14)
    assert "already acted" in table.refused("ivo hack desk computers")
    table.do("gm ready ivo")
    table.do("gm round 3")
    assert (table.game.position.round, table.game.position.acted) == (3, frozenset())
    table.do("gm close")
    assert "closed" in table.refused("ivo hack desk computers")
    table.do("undo")
    assert list(table.game.legal_moves())


def test_real_dice_for_one_seat(game):
    game.submit("gm dice typed ivo")
    game.submit("mara exploit clerk diplomacy = 15")
    game.submit("ivo hack desk computers", "ivo")
    assert "d20 + 7" in game.awaited("ivo")
    assert "(typed)" not in text(game.submit("roll", "ivo"))


def test_looking_at_the_dice_to_come_changes_nothing(game):
    assert game.dice_for("ivo hack desk computers", "ivo").sides == (20,)
    assert game.dice_for("ivo notice desk perception", "ivo") is None
    assert game.dice_for("ivo notice desk perception", "gm").sides == (20,)
    assert game.dice_for("end", "gm") is None
    assert len(game.log.entries) == 1


def test_the_recap_has_what_everyone_saw_and_nothing_undone(table):
    table.do("mara exploit clerk diplomacy", 15)
    table.do("undo")
    table.do("ivo hack desk computers", 20)
    story = recap(table.game)
    assert "- Ivo tries to Hack Desk. (critical success)" in story
    assert story.endswith("Won: the party is in")
    assert not any(word in story.lower() for word in ("siren", "clerk", "dc", "d20"))
    assert "siren" not in table.sees(DISPLAY).lower()


def test_the_gms_own_pause_shows_players_nothing():
    table = Scripted(VAULT.replace("effect: alarm", "damage: d6").replace("res: 2", "res: 1"))
    table.do("mara exploit clerk diplomacy", 15)
    game, before = table.game, (table.sees("ivo"), table.game.lines("ivo"))
    for line in ("end", "undo", "redo"):
        assert game.submit(line, reader="ivo") == []
        assert (table.sees("ivo"), game.lines("ivo")) == before
    assert "rolls Damage" in game.awaited("gm")
    game.submit("undo")
    game.submit("end")
    told = text(game.submit("= 4", reader="ivo"))
    assert told.index("Siren triggers") < told.index("takes 4") < told.index("Round 2")
    assert game.log.revision("ivo") == 1
