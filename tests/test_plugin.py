"""A ruleset in a package of its own is found, conforms, and gets every interface."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.web.table import Table

PLUGIN = Path(__file__).parent / "plugin"
SCENE = "{ruleset: tinyhack, rounds: 2, dc: 11, pins: 1, party: [{id: zed, skill: 0}]}"


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """What pip would write, without needing a network for the build."""
    points = tomllib.loads((PLUGIN / "pyproject.toml").read_text())["project"]["entry-points"]
    (info := tmp_path / "tinyhack-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: tinyhack\nVersion: 1\n")
    (group, entries), *_ = points.items()
    (info / "entry_points.txt").write_text(f"[{group}]\ntinyhack = {entries['tinyhack']}\n")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(tmp_path), str(PLUGIN)]))


def test_it_passes_the_conformance_suite(installed):
    # Examples, their golden playthroughs, and prep are asked only of the bundled rulesets.
    chosen = "tinyhack and not (examples or golden or test_prep)"
    command = [sys.executable, "-m", "pytest", "-q", "tests/conformance", "-k", chosen]
    done = subprocess.run(command, capture_output=True, text=True, cwd=PLUGIN.parents[1])
    assert done.returncode == 0, done.stdout
    assert int(done.stdout.splitlines()[-1].split()[0]) > 50


def test_it_is_played_at_the_table_with_no_web_code(installed, home):
    with Table(home) as table:
        assert "Tiny Hack" in table.http.get(table.gm).text
        found = table.http.post(f"{table.gm}/import", content=SCENE)
        assert "tinyhack scene" in found.text
        data = (
            '[{"ruleset": "tinyhack", "dc": 11, "pins": 1, "party": [{"id": "zed", "skill": 0}]}]'
        )
        assert table.http.get(table.post(f"{table.gm}/import/save", data=data)["go"]).is_success
        game = table.origin + table.post(f"{table.gm}/scenes/1/play")["go"]
        assert "DC 11" in table.http.get(f"{game}/sheet?to=html&audience=gm").text
        zed = table.seat(game, "zed")
        table.do(zed, "zed pick", face=11)
        assert "Won: it is open" in table.http.get(zed).text
        assert (
            "nothing that hotsim can read"
            in table.http.post(f"{table.gm}/import", content="x").text
        )
