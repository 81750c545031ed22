"""The GM's rulings, and what players are not told."""

import pytest

from tests.futurepath.scenes import ADA, ADMIN, KIT, alarmed, game, inside

HIDDEN = [{"id": "diary", "hidden": True, "optional": True}]


def test_no_ruling_puts_a_hacker_where_they_cannot_be():
    table = inside(party=[KIT, ADA | {"benched": True}], admin=ADMIN)
    for line in ("set ada stage 1", "set ada alarm 1", "check ada computer-use 5 to enter"):
        assert "Ada is benched" in table.refused(f"gm {line}")
    table.do("gm set system down 2")
    assert "The system is down" in table.refused("gm set kit stage 1")
    table.do("gm set system down 0")
    table.do("gm set kit total 1")
    table.do("gm admin deny kit", 20)
    assert "gm relocate kit" in table.refused("gm set kit stage 1")


def test_the_administrator_turns_to_the_next_hacker_when_the_first_is_benched():
    table = inside(party=[KIT, ADA], admin=ADMIN)
    table.do("kit disable", 5)
    table.do("ada disable", 7)
    table.do("gm edit kit.benched true")
    assert (table.state.suspect, table.state.latest) == ("ada", 17)


def test_a_waiver_covers_a_stage_that_is_added_later():
    table = inside(security=None, stages=[{"id": "lobby", "security": "basic"}])
    assert "Kit is inside Core" in table.do("gm add stages {id: core, security: maximum}")
    assert table.state.depth == (2,)


def test_a_check_can_use_any_skill_and_count_as_an_action():
    table = inside()
    assert "Give a modifier" in table.refused("gm check kit study 12")
    assert "Study: d20 [9] + 3 modifier = 12" in table.do("gm check kit study 12 mod 3 to find", 9)
    assert table.outcome.won
    assert "already acted" in table.refused("kit crash")


def test_a_check_that_counts_as_an_action_has_its_alarm():
    assert "alarm is raised" in inside().do("gm check kit computer-use 12 to disable", 1)


def test_any_computer_use_check_becomes_the_latest_total():
    table = alarmed()
    table.do("gm check kit computer-use 12", 19)
    assert "against the hacker's 29" in table.do("end", "deny", 20)


def test_a_hidden_task_leaves_no_trace_until_it_is_revealed():
    table, plain = inside(files=HIDDEN), inside()
    assert table.sees("kit") == plain.sees("kit")
    assert table.refused("kit find diary", "kit") == plain.refused("kit find diary", "kit")
    assert "gm reveal diary" in table.refused("kit find diary")


def test_reveal_and_hide_a_task():
    table = inside(files=[{"id": "map"}, *HIDDEN])
    assert "learns of Diary" in table.do("gm reveal diary")
    table.do("kit find diary")
    assert "breaks off" in table.do("gm hide diary")
    assert "diary" not in table.sees("kit").lower()


def test_players_see_no_dc_and_no_administrator_unless_shown():
    table = inside(admin=ADMIN, modifiers={"disable": 17})
    table.do("kit disable", 1)
    assert not any(word in table.told("kit") + table.sees("kit") for word in ("37", "DC", "Vale"))
    table.do("gm reveal dcs")
    assert "Enter DC 15" in table.sees("kit")
    table.do("gm hide dcs")
    assert "DC" not in table.sees("kit")


def test_set_moves_a_hacker_and_their_clock():
    table = game(site="corporate")
    assert "1 stage" in table.refused("gm set kit stage 2")
    assert "middle of anything" in table.refused("gm set kit rounds-left 0")
    table.do("gm set kit stage 1")
    table.do("kit find")
    table.do("gm set kit rounds-left 0")
    assert "tries to find" in table.do("end", 1, 10)


def test_set_changes_the_total_and_silences_the_alarm():
    table = alarmed()
    table.do("gm set kit total 25")
    assert "holds on" in table.do("end", "deny", 20)
    assert "falls silent" in table.do("gm set kit alarm 0")
    assert table.do("end") == "Round 5"


def test_set_changes_successes_damage_readings_and_viruses():
    table = inside({"viruses": "backdoor"}, ciphers=[{"id": "note"}], goal=["find", "note"])
    table.do("gm set kit damage 7")
    assert table.card("kit").meters[0].value == 7
    table.do("kit infect", 10)
    table.do("gm set backdoor removed 1")
    assert table.card("backdoor") is None
    table.do("gm set note false 1")
    table.do("gm set find successes 1")
    assert not table.outcome.won
    table.do("gm set note false 0")
    assert table.outcome.clean


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("gm set kit successes 1", "Set its stage"),
        ("gm admin scan", "no administrator"),
        ("gm check kit computer-use 10 to find", "security comes first"),
    ],
)
def test_a_ruling_that_cannot_apply_says_why(line, words):
    assert words in game().refused(line)


def test_play_goes_on_when_a_task_or_the_suspect_is_removed():
    table = inside(party=[KIT, ADA], admin=ADMIN, files=[{"id": "map"}, {"id": "key"}])
    table.do("ada find key")
    table.do("kit disable", 1)
    table.do("gm remove key")
    table.do("gm remove kit")
    assert table.do("end") == "Round 3"
    table.do("ada disable", 1)
    assert "deny Ada" in table.do("end", "deny", 1)
