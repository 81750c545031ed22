"""Games last: through a changed rule, a full disk, a second process and a move."""

import errno
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import hotsim
from hotsim.core.errors import StaleError, StorageError
from hotsim.rulesets.sf2e import checks, phrases
from hotsim.rulesets.sf2e.tables import Degree
from hotsim.table import store as stores
from hotsim.table.screen import screen
from hotsim.table.shelf import Shelf
from hotsim.table.store import Store
from tests.scripted import VAULT, scene_of


def played(*lines):
    game = hotsim.play(scene_of(VAULT), seed=1)
    for line in lines:
        game.submit(line)
    return game


def test_games_are_listed_latest_first():
    first, second = played(), played("ivo hack desk computers = 20")
    first.submit("end")
    assert [(g.id, g.name, g.round, g.status) for g in hotsim.games()] == [
        (first.id, "The vault", 2, "open"),
        (second.id, "The vault", 1, "won"),
    ]
    assert hotsim.resume().id == first.id


def test_a_dry_run_touches_no_file(home):
    hotsim.play(scene_of(VAULT), save=False).submit("end")
    assert not home.exists()


def test_a_later_change_to_a_rule_rewrites_nothing(monkeypatch):
    game = played("ivo hack desk computers = 14", "end", "ivo hack desk computers = 9")
    monkeypatch.setattr(checks, "degree", lambda *_: Degree.CRITICAL_SUCCESS)
    monkeypatch.delitem(phrases.PHRASES, "hacks")
    with game.store.transaction():
        # An older state had a field that is gone, and lacked one that has come.
        game.store.rows(
            "UPDATE entries SET moment = json_set("
            "json_remove(moment, '$.state.fields.support'), '$.state.fields.gone', 1)"
        )
    resumed = hotsim.resume(game.id)
    assert resumed.position == game.position
    assert "hacks: Ivo, Desk" in str(resumed.lines()[1])
    resumed.submit("undo")
    assert resumed.position.state[:2] == ((1,), (0,))
    resumed.submit("redo")
    assert resumed.position == game.position


def test_two_processes_share_one_game_without_losing_a_move():
    one = played()
    two = hotsim.resume(one.id)
    one.submit("ivo hack desk computers = 14")
    with pytest.raises(hotsim.IllegalCommandError, match="already acted"):
        two.submit("ivo hack desk computers = 14")
    two.submit("end")
    one.catch_up = lambda: None  # as if both wrote in the same instant
    with pytest.raises(StaleError):
        one.submit("end")
    assert hotsim.resume(one.id).position.round == 2


@pytest.mark.parametrize(
    ("pragma", "cause"), [("max_page_count = 1", "disk is full"), ("query_only = ON", "readonly")]
)
def test_a_write_that_fails_says_why_and_loses_nothing(pragma, cause):
    game = played("ivo hack desk computers = 14")
    game.store.db.execute(f"PRAGMA {pragma}")
    with pytest.raises(StorageError, match=cause):
        game.submit("gm tell all " + "long " * 3000)
    assert (
        game.lines()
        == hotsim.resume(game.id).lines()
        == played("ivo hack desk computers = 14").lines()
    )


def test_a_damaged_or_newer_file_is_refused_and_left_alone(home):
    home.mkdir()
    file = home / "hotsim.db"
    with closing(sqlite3.connect(file)) as db:
        db.execute("PRAGMA user_version = 99")
    for content, words in ((file.read_bytes(), "newer hotsim"), (b"junk" * 999, "not a database")):
        file.write_bytes(content)
        with pytest.raises(StorageError, match=words):
            hotsim.games()
        assert file.read_bytes() == content


def test_a_copy_is_made_before_a_migration(home, monkeypatch):
    game, version = played("end"), len(stores.MIGRATIONS)
    monkeypatch.setattr(stores, "MIGRATIONS", (*stores.MIGRATIONS, ("CREATE TABLE more (x)",)))
    assert hotsim.resume(game.id).position == game.position
    with closing(sqlite3.connect(home / f"hotsim.v{version}.db")) as copy:
        assert copy.execute("PRAGMA user_version").fetchone() == (version,)
        assert copy.execute("SELECT count(*) FROM entries").fetchone() == (2,)


def test_the_shelf_undoes_edits_and_deletions():
    shelf = Shelf(Store(None))
    id = shelf.add("scene", {"ruleset": "sf2e", "name": "a"})
    shelf.save(id, {"ruleset": "sf2e", "name": "ab"}, 0)
    shelf.save(id, {"ruleset": "sf2e", "name": "abc"}, 1, amend=True)
    with pytest.raises(StaleError):
        shelf.save(id, {"ruleset": "sf2e", "name": "from another tab"}, 1)
    for way, name in (("undo", "a"), ("undo", "a"), ("redo", "abc")):
        shelf.step(id, way)
        assert shelf.get(id).data["name"] == name
    shelf.delete(id)
    assert (shelf.items(), len(shelf.items(deleted=True))) == ([], 1)
    shelf.delete(id, False)
    assert shelf.items()[0].name == "abc"


def test_a_backup_restores_whole_and_writes_over_nothing(home, tmp_path, monkeypatch):
    game = played("gm edit siren.failures 3", "ivo hack desk computers = 14", "end", "undo")
    shelf = Shelf(game.store)
    party = shelf.add("party", {"ruleset": "sf2e", "name": "Crew", "party": []})
    scene = shelf.add("scene", scene_of(VAULT), party)
    game.store.rows("INSERT INTO tokens VALUES ('sesame-sesame', 'gm', 0, '')")
    hotsim.backup(file := tmp_path / "all.hotsim")
    assert b"sesame" not in file.read_bytes()
    with pytest.raises(hotsim.HotsimError, match="already exists"):
        hotsim.backup(file)

    monkeypatch.setenv("HOTSIM_HOME", str(tmp_path / "other"))
    theirs = Shelf(played().store)
    theirs.add("party", {"ruleset": "sr4", "name": "Already here"})
    assert hotsim.restore(file) == (1, 1, 1, 0, 0)
    moved = hotsim.resume(2)
    assert (moved.lines(), screen(moved, "gm")) == (game.lines(), screen(game, "gm"))
    assert theirs.get(3).data == shelf.get(scene).data
    assert theirs.get(theirs.get(3).party).data["name"] == "Crew"

    moved.submit("redo")
    assert hotsim.restore(file) == (0, 0, 1, 2, 1)
    assert (hotsim.resume(2).position.round, hotsim.resume(3).position.round) == (2, 1)
    for content in (file.read_bytes()[:6000], b"not a backup", b""):
        (bad := tmp_path / "bad").write_bytes(content)
        with pytest.raises(hotsim.HotsimError, match="not a hotsim backup"):
            hotsim.restore(bad)
    assert len(hotsim.games()) == 3


def test_a_backup_that_cannot_be_written_says_why_and_leaves_no_part(tmp_path, monkeypatch):
    for file in (tmp_path / "no" / "folder", tmp_path / ("x" * 300)):
        with pytest.raises(StorageError, match="Cannot write"):
            hotsim.backup(file)

    def fill_the_disk(_, file):
        file.write_bytes(b"SQLite")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "move", fill_the_disk)
    with pytest.raises(StorageError, match="No space left"):
        hotsim.backup(tmp_path / "all")
    assert not (tmp_path / "all").exists()


@pytest.mark.parametrize("release", sorted((Path(__file__).parents[1] / "stored").glob("format-*")))
def test_what_each_release_stored_opens_whole(release, home):
    """Never change these samples. A new format adds a folder."""
    home.mkdir()
    with closing(sqlite3.connect(home / "hotsim.db")) as db:
        db.executescript((release / "hotsim.sql").read_text(encoding="utf-8"))
    expected = json.loads((release / "expected.json").read_text(encoding="utf-8"))
    assert len(hotsim.games()) == len(expected) >= 6
    for id, facts in expected.items():
        game = hotsim.resume(int(id))
        view = screen(game, "gm").view
        meters = {card.id: [m.value for m in card.meters] for card in (*view.nodes, *view.party)}
        assert (game.position.round, len(game.lines()), meters) == tuple(facts)
        game.submit("redo")
        while game.log.undo_target() is not None:
            game.submit("undo")
        assert game.position.round == 1
    shelf = Shelf(Store(home))
    scenes = [shelf.get(item.id) for item in shelf.items() if item.kind == "scene"]
    assert len(scenes) >= 6
    for item in scenes:
        file = release / f"{item.data['ruleset']}.yaml"
        assert hotsim.load(item.data, shelf.get(item.party).data).scene == hotsim.load(file).scene
