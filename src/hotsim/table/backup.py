"""One file with every scene, party and game. Restoring adds, and never writes over anything."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from hotsim.core.errors import HotsimError, StorageError
from hotsim.core.text import counted, listed
from hotsim.formats.files import SQLITE_HEADER, cause, read_bytes
from hotsim.table.store import Store

# For each top table: the columns that are copied, and its parts with the column that owns them.
TABLES = {
    "items": ("uid, kind, changed, version, stamp, deleted", {"versions": "item"}),
    "games": (
        "uid, seed, name, ruleset, played, round, status, deleted",
        {"revisions": "game", "entries": "game"},
    ),
}
# What makes two of a kind the same.
CONTENT = {
    "items": "SELECT data FROM versions JOIN items ON item = id AND number = version WHERE id = ?",
    "games": "SELECT entry, moment FROM entries WHERE game = ? ORDER BY place",
}


class Restored(NamedTuple):
    """`copies` differ from something that was already here, so both were kept."""

    scenes: int
    parties: int
    games: int
    already_here: int
    copies: int

    def __str__(self) -> str:
        kinds = counted(self.scenes, "scene"), counted(self.parties, "party", "parties")
        text = f"Restored {listed([*kinds, counted(self.games, 'game')])}."
        if self.already_here:
            text += f" Left out {self.already_here} already here."
        if self.copies:
            text += f" For {self.copies}, a different version was here, and both are kept."
        return text


def back_up(store: Store, file: Path) -> None:
    """Links and tokens stay behind: they belong to this install."""
    if os.path.lexists(file):
        raise HotsimError(f"{file} already exists. Choose another name, or delete it first.")
    with TemporaryDirectory() as folder:
        draft = Path(folder) / "backup"
        try:
            with closing(sqlite3.connect(draft, isolation_level=None)) as copy:
                store.db.backup(copy)
                copy.executescript("PRAGMA journal_mode = DELETE; DELETE FROM tokens; VACUUM;")
            shutil.move(draft, file)
        except (sqlite3.Error, OSError) as error:
            # Half a backup could be taken for a whole one.
            with suppress(OSError):
                file.unlink()
            raise StorageError(f"Cannot write {file}: {cause(error)}.") from None


def restore(store: Store, file: Path) -> Restored:
    not_ours = HotsimError(f"{file.name} is not a hotsim backup, or is cut off or damaged.")
    # The wrong file may be huge, so look before copying it.
    if not read_bytes(file, len(SQLITE_HEADER)).startswith(SQLITE_HEADER):
        raise not_ours
    # A copy is opened, so that an old backup is migrated and the file itself never changes.
    with TemporaryDirectory() as folder:
        try:
            shutil.copyfile(file, copy := Path(folder) / "hotsim.db")
            with closing(sqlite3.connect(copy)) as db:
                sound = db.execute("PRAGMA quick_check").fetchone() == ("ok",)
                ours = db.execute("SELECT count(*) FROM sqlite_master WHERE name = 'revisions'")
                if not (sound and ours.fetchone()[0]):
                    raise not_ours
            backup = Store(Path(folder))
        except OSError as error:
            raise HotsimError(f"{file}: cannot be read: {cause(error)}.") from None
        except sqlite3.Error:
            raise not_ours from None
        except StorageError as error:
            raise HotsimError(str(error).replace(str(copy), file.name)) from None
        with backup, store.transaction():
            return _merge(backup, store)


def _merge(backup: Store, store: Store) -> Restored:
    added = {"scene": 0, "party": 0, "game": 0}
    same = copies = 0
    items: dict[int, int] = {}
    new: dict[tuple[str, int], int] = {}
    for table, (columns, _) in TABLES.items():
        for id, *row in backup.rows(f"SELECT id, {columns} FROM {table} ORDER BY id"):
            content = backup.rows(CONTENT[table], id)
            kin = [n for (n,) in store.rows(f"SELECT id FROM {table} WHERE uid = ?", row[0])]
            here = next((n for n in kin if store.rows(CONTENT[table], n) == content), None)
            if here is None:
                here = _copy(backup, store, table, id, row)
                copies += bool(kin)
                added[row[1] if table == "items" else "game"] += not row[-1]
                new[table, id] = here
            else:
                # Restoring is how a GM gets back what they deleted.
                store.rows(
                    f"UPDATE {table} SET deleted = deleted AND ? WHERE id = ?", row[-1], here
                )
                same += 1
            if table == "items":
                items[id] = here
    for (table, id), here in new.items():
        party = backup.value(f"SELECT party FROM {table} WHERE id = ?", id)
        store.rows(f"UPDATE {table} SET party = ? WHERE id = ?", items.get(party), here)
    return Restored(added["scene"], added["party"], added["game"], same, copies)


def _copy(backup: Store, store: Store, table: str, id: int, row: list[Any]) -> int:
    columns, parts = TABLES[table]
    marks = ", ".join("?" * len(row))
    new: int = store.value(f"INSERT INTO {table} ({columns}) VALUES ({marks}) RETURNING id", *row)
    for part, owner in parts.items():
        for _, *rest in backup.rows(f"SELECT * FROM {part} WHERE {owner} = ?", id):
            store.rows(f"INSERT INTO {part} VALUES (?{', ?' * len(rest)})", new, *rest)
    return new
