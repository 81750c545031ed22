"""The real command, in a process of its own."""

import json
import os
import signal
import socket
import subprocess
import sys

import pytest
from prompt_toolkit.document import Document

import hotsim
from hotsim.cli.completion import Commands
from hotsim.cli.session import Session
from hotsim.formats.document import parse
from tests.interruptible import interruptible
from tests.scripted import VAULT, run, scene_of


@pytest.fixture
def vault(tmp_path):
    (tmp_path / "vault.yaml").write_text(VAULT, encoding="utf-8")
    return tmp_path / "vault.yaml"


def test_a_script_plays_on_past_an_illegal_line_and_exits_2(vault):
    script = "\ufeffivo hack desk computers = 14\r\nivo hack desk\n\n# note\nend\nivo hack = 14\n"
    done = run("play", vault, stdin=script)
    assert done.returncode == 2
    assert done.stderr.startswith("line 2: Ivo has already acted")
    assert "Won cleanly" in done.stdout
    assert "won" in run("games").stdout
    resumed = run("resume", stdin="undo\nhelp\nodds\nadvise\nhelp gm\nlog\n")
    assert (resumed.returncode, resumed.stderr) == (0, "")
    for words in ("Round 2 of 3", "computers (+7)", "Clean success", "best play", "gm bonus"):
        assert words in resumed.stdout


def test_a_script_that_ignores_a_question_declines_it(vault):
    done = run("play", vault, stdin="mara hack desk computers = 9\nend\n")
    assert (done.returncode, "Round 2" in done.stdout, "spends" in done.stdout) == (0, True, False)


def test_as_a_player_twin_scenes_print_the_same(vault, tmp_path):
    twin = tmp_path / "twin.yaml"
    twin.write_text(VAULT.replace("siren", "mine").replace("failures: 2", "failures: 9"), "utf-8")
    script = (
        "ivo disable siren computers\nivo notice desk computers\nmara exploit clerk\nend\n"
        "help\nodds\nadvise\ngm edit desk.notes secret\ngm hints on\nadvise\nboard\nlog\n"
    )
    one, two = (run("play", f, "--as", "Ivo", "--seed", 3, stdin=script) for f in (vault, twin))
    assert (one.stdout, one.stderr) == (two.stdout, two.stderr)
    assert "A sensible party would now play" in one.stdout
    assert not any(word in one.stdout for word in ("DC 21", "Siren", "secret\n", "resume", "%"))


def test_odds_as_json_and_as_a_report(vault):
    found = json.loads(run("odds", vault, "--json").stdout)
    assert (found["method"], found["margin"]) == ("exact", 0)
    assert found["success"] == hotsim.odds(vault).success
    sampled = json.loads(run("odds", vault, "--json", "--runs", 500, "--seed", 2).stdout)
    assert (sampled["method"], sampled["margin"] > 0) == ("sampled", True)
    report = run("odds", vault, "--tactics", "best", "--levers").stdout
    for words in ("upper bound", "Round 3", "How it is lost", "Siren", "Mara", "moves the odds"):
        assert words in report


def test_small_commands(vault, tmp_path):
    rolled = json.loads(run("roll", "1d20", "-", "2", "--seed", 1, "--json").stdout)
    assert (rolled["min"], rolled["max"], rolled["total"]) == (
        -1,
        18,
        hotsim.roll("d20-2", 1).total,
    )
    assert "cargo-lift" in run("examples").stdout
    assert hotsim.load(parse(run("examples", "cargo-lift").stdout)).scene.name == "The cargo lift"
    assert "AccessPoint" in json.loads(run("schema", "sf2e").stdout)["$defs"]
    assert "High DC 22" in run("tool", "sf2e", "dcs", "level=4").stdout
    vault.write_text(VAULT.replace("computers: 20", "computers: 12"), "utf-8")
    checked = run("check", vault)
    assert (checked.returncode, "vault.yaml:20: " in checked.stdout) == (0, True)
    assert run("backup", tmp_path / "all").returncode == 0
    assert "Restored" in run("restore", tmp_path / "all").stdout


def test_tune_generate_import_and_export_write_only_the_file_to_standard_output(vault):
    tuned = run("tune", vault, "--target", "85%")
    assert hotsim.odds(parse(tuned.stdout)).success == pytest.approx(0.85, abs=0.03)
    assert "Success is" in tuned.stderr
    made = run("generate", "--ruleset", "sf2e", "--party", vault, "--seed", 2, "--length", "short")
    assert made.stdout == hotsim.generate("sf2e", vault, seed=2, length="short").yaml
    party = run("import", "-", "--ruleset", "sf2e", stdin="Name;Computers;Player\nZoë;+9;Sam\n")
    assert parse(party.stdout).typed()["party"] == [
        {"id": "zoë", "name": "Zoë", "skills": {"computers": 9}}
    ]
    assert "Not understood: The column 'Player'" in party.stderr
    assert run("export", vault, "--to", "markdown", "--for", "players").stdout.startswith(
        "# The vault"
    )
    rows = run("sweep", vault, "--vary", "dcs=-1..1", "--csv").stdout.splitlines()
    assert (rows[0], len(rows)) == ("dcs,success,clean,margin", 4)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("odds cargo-lfit", "Did you mean 'cargo-lift'?"),
        ("odds .", "cannot be read"),
        ("odds cargo-lift --tactics bset", "sensible, best, or a plan"),
        ("odds cargo-lift --exact --runs 5", "not both"),
        ("odds cargo-lift --runs 0", "from 1 to"),
        ("play cargo-lift --as nobody", "nobody here is called"),
        ("resume 7", "no game 7"),
        ("roll 2d", "Cannot read '2d'"),
        ("roll 999999d6", "at most 1000 dice"),
        ("tune cargo-lift --target 70", "from 0 to 1"),
        ("generate --ruleset sr4 --party cargo-lift", "This party is for 'sf2e'"),
        ("export cargo-lift --to pdf", "no format 'pdf'"),
        ("serve --public-url table.example/x", "--public-url is like"),
    ],
)
def test_bad_input_exits_2_with_no_traceback(arguments, words):
    done = run(*arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr
    assert "Traceback" not in done.stderr


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run("serve", "--no-browser", "--port", taken.getsockname()[1])
    assert (done.returncode, "--port" in done.stderr) == (2, True)


def test_users_text_stays_text_on_any_console(vault):
    name = '"[bold]Zoë’s −2 × :smile: \\e[31m☃"'
    vault.write_text(VAULT.replace("The vault", name), encoding="utf-8")
    done = run("play", vault, env=os.environ | {"PYTHONIOENCODING": "utf-8"})
    assert "[bold]Zoë’s −2 × :smile: [31m☃" in done.stdout
    for command in ("play", "odds"):
        done = run(command, vault, env=os.environ | {"PYTHONIOENCODING": "ascii"})
        assert "[bold]Zoe's -2 x :smile: [31m?" in done.stdout
        assert (done.returncode, done.stdout.count("?")) == (0, 1)


def on_an_old_console(*arguments, stdin=b""):
    """As on Windows: neither files nor the console are UTF-8 by default. Gives bytes."""
    old = {"PYTHONUTF8": "0", "LC_ALL": "C", "PYTHONIOENCODING": "cp1252"}
    strict = ["-X", "warn_default_encoding", "-W", "error::EncodingWarning"]
    command = [sys.executable, *strict, "-m", "hotsim", *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, env=os.environ | old)


@pytest.mark.parametrize(
    "command", ["export", "export --to markdown", "share", "import", "tune --target 0.5"]
)
def test_a_file_is_written_as_utf_8_on_any_console(vault, command):
    vault.write_text(VAULT.replace("The vault", "Zoë’s 金庫"), encoding="utf-16")
    done = on_an_old_console(*command.split(), vault)
    assert (done.returncode, "Zoë’s 金庫" in done.stdout.decode()) == (0, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_script_from_notepad_plays_and_is_stored_whole_on_any_console(vault, encoding):
    vault.write_text(VAULT.replace("ivo", "zoë"), encoding="utf-8")
    script = "Zoë hack desk computers = 14\r\ngm tell all 金庫\r\nhelp\r\n"
    done = on_an_old_console("play", vault, stdin=script.encode(encoding))
    assert (done.returncode, done.stderr, "zoë" in done.stdout.decode("cp1252")) == (0, b"", True)
    assert str(hotsim.resume().lines()[-1]).endswith("金庫")


def test_a_minus_that_the_locale_mangles_is_not_dropped():
    with pytest.raises(hotsim.HotsimError, match="Cannot read"):
        hotsim.roll("1d20−2".encode().decode("ascii", "surrogateescape"))


def test_a_players_prompt_leaves_the_gms_dice_to_hotsim():
    game = hotsim.play(scene_of(VAULT), typed=True, save=False)
    session = Session(game, "ivo")
    session.do("ivo notice desk perception")
    assert game.moment.held
    session.pass_unseen()
    assert (game.moment.pending, game.position.acted) == (None, {"ivo"})


@pytest.mark.skipif(os.name != "posix", reason="needs a terminal that a test can make")
def test_long_work_shows_progress_and_ctrl_c_stops_it():
    ours, theirs = os.openpty()
    scene = "benchmarks/scenes/sf2e-four-by-five-heroes.yaml"
    command = [sys.executable, "-m", "hotsim", "odds", scene, "--tactics", "best"]
    with interruptible(command, stderr=theirs, stdout=subprocess.PIPE) as process:
        shown = b""
        while b"Ctrl-C stops" not in shown:
            shown += os.read(ours, 200)
        process.send_signal(signal.SIGINT)
        assert (process.communicate()[0], process.returncode) == (b"", 130)
    assert b"Traceback" not in os.read(ours, 10_000)


@pytest.mark.parametrize(
    ("arguments", "unused"),
    [
        (["--help"], "pydantic numpy rich ruamel fastapi"),
        (["roll", "d6"], "hotsim.core.fields numpy rich ruamel fastapi"),
        (["check", "cargo-lift"], "numpy rich sqlite3 hotsim.rulesets.sr4"),
        (["odds", "cargo-lift", "--json"], "scipy rich sqlite3 joblib jinja2 fastapi"),
        (["play", "cargo-lift"], "numpy prompt_toolkit fastapi"),
    ],
)
def test_no_command_imports_what_it_does_not_use(arguments, unused):
    log = run(*arguments, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "typer" in imported
    assert imported.isdisjoint(unused.split())


@pytest.mark.parametrize(
    ("seat", "typed", "offered"),
    [
        ("gm", "m", ["mara"]),
        ("gm", "Mara ", ["hack", "exploit", "notice"]),
        ("gm", "ivo notice desk p", ["perception"]),
        ("gm", "gm reveal s", ["siren", "successes", "skills"]),
        ("gm", "gm check ivo stealth 15 to h", ["hack"]),
        ("ivo", "", ["ivo"]),
        ("ivo", "gm reveal ", []),
    ],
)
def test_completion_offers_what_is_legal(seat, typed, offered):
    completer = Commands(hotsim.play(scene_of(VAULT), save=False), seat, {})
    assert [c.text.strip() for c in completer.get_completions(Document(typed), None)] == offered
