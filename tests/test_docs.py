"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

import hotsim
from hotsim.cli.main import app
from hotsim.formats.document import parse
from hotsim.table.rulings import RULINGS
from tests.scripted import run

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


def read(page):
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", read(page), re.S | re.M)


def test_every_scene_loads():
    scenes = [b for page in PAGES for b in blocks(page, "yaml") if b.startswith("ruleset:")]
    assert len({hotsim.load(parse(scene)).scene.ruleset for scene in scenes}) >= 5


@every_page
def test_links_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', read(page))
    for file, anchor in links:
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(target), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


@pytest.mark.parametrize("page", ["../README.md", "tutorial.md", "prep.md"])
def test_commands_run(page, tmp_path):
    (tmp_path / "door.yaml").write_text(blocks("tutorial.md", "yaml")[0])
    lines = [line for block in blocks(page, "sh") for line in block.splitlines()]
    commands = [shlex.split(re.sub("^(hotsim|python run.py)", "", line), True) for line in lines]
    for words in (each for each in commands if each not in ([], ["test"])):
        done = run(*words, cwd=tmp_path)
        assert (done.returncode, bool(done.stdout)) == (0, True), done.stderr


def test_the_tutorials_play_wins():
    game = hotsim.play(parse(blocks("tutorial.md", "yaml")[0]))
    for line in blocks("tutorial.md", "play")[0].splitlines():
        game.submit(line)
    assert game.outcome.clean


def test_the_plan_and_the_rulings_work():
    assert hotsim.odds("salvage-auction", blocks("files.md", "plan")[0].splitlines()).success > 0.5
    game = hotsim.play("salvage-auction")
    table = read("commands.md").partition("| Ruling |")[2].partition("\n\n")[0]
    lines = re.findall(r"`(gm [^`]+)`", table)
    for line in lines:
        assert game.submit(line)[0].ruling
    assert {line.split()[1] for line in lines} == set(RULINGS) - {"scene"}


def test_the_python_examples_run():
    exec("\n".join(blocks("python.md", "python")), names := {})
    assert names["easier"].reached


def test_every_command_and_call_is_in_the_manual():
    commands = [
        each for group in app.registered_groups for each in group.typer_instance.registered_commands
    ]
    for command in commands:
        assert re.search(
            rf"`(hotsim )?{command.name or command.callback.__name__}\b", read("commands.md")
        )
    assert all(name in read("python.md") for name in hotsim.__all__ if name != "CommandError")
