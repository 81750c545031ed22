"""Fake shells, hidden countermeasures, and what players may not learn."""

import json
from random import Random

import pytest

import hotsim
from hotsim.table.screen import moves, screen
from tests.conformance.playing import random_line
from tests.scripted import run
from tests.sf1e.table import ADA, ALARM, BO, FILES, GATE, SHELL, SYSOP, WIPE, Table, scene

BOMB = {"id": "bomb", "template": "data-bomb", "guards": "files"}


def test_a_fooled_party_is_shown_the_win_that_it_believes_in():
    table = Table(SHELL)
    table.open("gate", process=15)
    assert "In truth the scene is lost: a fake shell" in table.open("files")
    assert "The scene is won" in table.told("ada")
    assert "fake" not in table.sees("ada")
    assert not table.outcome.won


def test_beating_a_shells_process_dc_by_5_leads_to_the_real_objectives():
    table = Table(SHELL)
    table.open("gate", process=16)
    table.open("files")
    assert table.outcome.won


@pytest.mark.parametrize(("face", "won"), [(15, False), (16, True)])
def test_assessing_by_5_exposes_a_shell(face, won):
    table = Table(SHELL)
    table.do("ada assess gate", face)
    assert ("fake shell" in table.told("ada")) == won
    table.open("gate", process=10)
    table.open("files")
    assert table.outcome.won == won


@pytest.mark.parametrize("looked_at", ["gate", "files"])
def test_a_shell_that_fooled_them_can_be_exposed_and_resolved_again(looked_at):
    table = Table(SHELL)
    table.open("gate", process=11)
    table.turn("ada resolve files hack", 11)
    assert "Only fakes lay behind it: Files" in table.do(f"ada assess {looked_at}", 16)
    assert table.card("files", "ada") is None
    table.open("gate", process=11)
    assert table.of("files").successes == (0, 0)
    table.open("files")
    assert table.outcome.won


def test_all_that_lies_behind_a_fake_is_fake_until_a_true_way_reaches_it():
    inner = GATE | {"id": "inner"}
    table = Table(SHELL | {"links": ["inner"]}, inner, GATE | {"id": "side", "links": ["inner"]})
    table.open("gate", process=11)
    table.open("inner")
    assert table.of("files").fake
    table.open("side")
    assert not table.of("files").fake


def test_fake_root_access_gives_nothing():
    table = Table(SHELL | {"links": ["root"]}, {"id": "root", "template": "root-access", "dc": 0})
    table.open("gate", process=11)
    table.turn("ada resolve root hack", 20)
    table.turn("ada resolve root deceive", 20)
    assert "against DC 21" in table.turn("ada resolve files hack", 1)


@pytest.mark.parametrize("seed", range(12))
def test_a_shell_and_a_node_give_players_the_same_bytes_until_it_is_exposed(seed):
    party = [ADA | {"computers": 12}, BO]
    games = [
        hotsim.play(scene(node, party=party, goal=["copy files"]), seed=seed, save=False)
        for node in (GATE, SHELL)
    ]
    random = Random(seed)
    for _ in range(70):
        line = random.choice([random_line(games[0], random), "end", "ada resolve", "ada resolve"])
        if line == "ada resolve":
            work = [c for c in games[0].legal_moves() if c.verb in ("resolve", "modify")]
            line = games[0].rules.spell(random.choice(work)) if work else "end"
        node, shell = (game.submit(line, reader="ada") for game in games)
        if "is a fake shell!" in "".join(map(str, shell)):
            assert "assess" in line
            return
        assert node == shell
        assert screen(games[0], "ada") == screen(games[1], "ada")
        assert moves(games[0], "bo") == moves(games[1], "bo")


def test_the_terminal_prints_the_same_for_a_shell_and_a_node(tmp_path):
    steps = (
        "assess gate = 11",
        "resolve gate hack",
        "resolve gate process",
        "resolve files hack",
        "resolve files process",
    )
    script = "".join(f"ada {step}{'' if '=' in step else ' = 11'}\nboard\nend\n" for step in steps)
    outputs = []
    for node in (GATE, SHELL):
        (tmp_path / "scene.json").write_text(json.dumps(scene(node)))
        outputs.append(
            run("play", tmp_path / "scene.json", "--as", "ada", "--seed", 1, stdin=script)
        )
    assert "The scene is won" in outputs[0].stdout
    assert (outputs[0].stdout, outputs[0].stderr) == (outputs[1].stdout, outputs[1].stderr)


def test_the_editors_shell_and_node_differ_in_nothing_but_the_template():
    templates = hotsim.load(scene()).prep().templates["objectives"]
    assert templates["Fake shell"] | {"template": "basic-node"} == templates["Basic node"]


@pytest.mark.parametrize(
    "other", [SYSOP, WIPE, SHELL | {"links": []}, FILES, {"template": "root-access"}]
)
def test_menus_and_errors_tell_nothing_about_an_unassessed_objective(other):
    party = [ADA | {"negate_countermeasures": True}, BO]
    one, two = (Table(each | {"id": "thing"}, party=party) for each in (ALARM, other))
    assert one.sees("ada") + one.sees("bo") == two.sees("ada") + two.sees("bo")
    for line in (
        "ada study thing",
        "ada modify thing copy",
        "bo aid ada study thing",
        "ada resolve thing",
    ):
        assert one.refused(line, "ada") == two.refused(line, "ada")


def test_a_hidden_or_absent_name_gets_the_reply_of_a_name_that_does_not_exist():
    hidden, plain = Table(BOMB, GATE | {"links": ["alarm"]}, ALARM), Table(GATE | {"links": []})
    for line in ("ada resolve bomb process", "ada assess alarm", "ada blend alarm"):
        assert hidden.refused(line, "ada") == plain.refused(line, "ada")


def test_a_data_bomb_destroys_what_it_guards_unless_it_is_resolved_first():
    table = Table(BOMB)
    table.do("ada assess files", 15)
    assert table.card("bomb", "ada") is None
    assert "Files is gone" in table.open("files")
    assert not table.outcome.won

    table = Table(BOMB)
    assert "A hidden countermeasure: Bomb" in table.do("ada assess files", 16)
    table.do("ada resolve bomb process", 11)
    table.open("files")
    assert table.outcome.clean


def test_a_guard_with_its_own_effect_hits_whoever_set_it_off():
    table = Table(BOMB | {"effect": {"damage": 3}})
    table.open("files")
    assert (table.of("ada").damage, table.outcome.won, table.outcome.clean) == (3, True, False)


def test_a_hidden_countdown_runs_and_shows_itself_when_it_fires():
    table = Table(ALARM | {"hidden": True})
    table.do("end")
    assert "Alarm" not in table.sees("ada")
    table.do("end")
    assert "Something was hidden: Alarm" in table.told("ada")


def test_damage_rolls_do_not_tell_the_cr():
    table = Table(SYSOP)
    assert "2d6 [3 3] + 4" in table.do("end", "infect", (3, 3), 20, 1, 3)
    assert "loses 5 CP" in table.told("ada")
    assert "2d6" not in table.told("ada")
    assert "d6 [1] + 2" in table.do("end", 1)
    assert "d6" not in table.told("ada")


def test_what_happens_to_an_unseen_objective_does_not_name_it():
    trap = ALARM | {"id": "trap", "hidden": True, "resolve": ["hack", "process"]}
    table = Table(trap | {"success": {"damage": 1}}, SYSOP)
    table.do("gm set trap hack 1")
    assert "repairs Trap" in table.do("end", "repair", (1, 1), 20, 3)
    assert "Trap is resolved" in table.do("gm set trap resolved 1")
    assert "trap" not in repr([*map(str, table.game.lines("ada")), table.sees("ada")]).lower()
