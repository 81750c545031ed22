"""The SQLite file that holds every game. A write is on disk before it returns."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar
from uuid import uuid4

from platformdirs import user_data_path
from pydantic import ValidationError

from hotsim.core.errors import HotsimError, StaleError, StorageError
from hotsim.core.ruleset import Rules
from hotsim.formats.files import cause
from hotsim.table.records import Entry, Moment, Record

RecordT = TypeVar("RecordT", bound=Record)

# Each takes the file from the version before it. Never change one that has been released.
MIGRATIONS = (
    (
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT, uid TEXT NOT NULL, seed TEXT NOT NULL,
            name TEXT NOT NULL, ruleset TEXT NOT NULL, played TEXT NOT NULL,
            round INTEGER NOT NULL DEFAULT 1, status TEXT NOT NULL DEFAULT 'open',
            deleted INTEGER NOT NULL DEFAULT 0, party INTEGER)""",
        """CREATE TABLE revisions (
            game INTEGER NOT NULL REFERENCES games, revision INTEGER NOT NULL, scene TEXT NOT NULL,
            PRIMARY KEY (game, revision))""",
        """CREATE TABLE entries (
            game INTEGER NOT NULL REFERENCES games, place INTEGER NOT NULL, entry TEXT NOT NULL,
            moment TEXT NOT NULL, PRIMARY KEY (game, place))""",
        """CREATE TABLE items (
            id INTEGER PRIMARY KEY AUTOINCREMENT, uid TEXT NOT NULL, kind TEXT NOT NULL,
            changed TEXT NOT NULL, version INTEGER NOT NULL DEFAULT 0,
            stamp INTEGER NOT NULL DEFAULT 0, deleted INTEGER NOT NULL DEFAULT 0, party INTEGER)""",
        "CREATE INDEX items_by_uid ON items (uid)",
        """CREATE TABLE versions (
            item INTEGER NOT NULL REFERENCES items, number INTEGER NOT NULL, data TEXT NOT NULL,
            PRIMARY KEY (item, number))""",
        """CREATE TABLE tokens (
            token TEXT PRIMARY KEY, role TEXT NOT NULL, game INTEGER NOT NULL, seat TEXT NOT NULL,
            UNIQUE (role, game, seat))""",
    ),
)


class Saved(NamedTuple):
    id: int
    name: str
    ruleset: str
    played: datetime
    round: int
    status: str


def home() -> Path:
    return Path(os.environ.get("HOTSIM_HOME") or user_data_path("hotsim", False)).expanduser()


class Store:
    def __init__(self, folder: Path | None) -> None:
        """With no folder, nothing is written to disk."""
        self.path = folder / "hotsim.db" if folder else None
        with self._explained():
            if folder:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.db = sqlite3.connect(
                self.path or ":memory:", timeout=10, isolation_level=None, check_same_thread=False
            )
            # Windows cannot move or delete a file that a refused open has left open.
            with ExitStack() as on_failure:
                on_failure.callback(self.db.close)
                self._migrate()
                self.db.execute("PRAGMA journal_mode = WAL")
                self.db.execute("PRAGMA synchronous = FULL")
                on_failure.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.db.close()

    def _migrate(self) -> None:
        version = self._version()
        if version == len(MIGRATIONS):
            return
        if version and self.path:
            with closing(sqlite3.connect(self.path.with_suffix(f".v{version}.db"))) as copy:
                self.db.backup(copy)
        with self.transaction():
            for statements in MIGRATIONS[self._version() :]:
                for statement in statements:
                    self.db.execute(statement)
            self.db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def _version(self) -> int:
        version: int = self.db.execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            raise StorageError(f"{self.path} is from a newer hotsim. Upgrade to open it.")
        return version

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise StorageError(
                f"Cannot use {self.path}: {cause(error)}. "
                "Nothing was changed. Put that right, or set HOTSIM_HOME to another folder."
            ) from None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if self.db.in_transaction:
            yield
            return
        with self._explained(), self.db:
            self.db.execute("BEGIN IMMEDIATE")
            yield

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._explained():
            return self.db.execute(query, values).fetchall()

    def value(self, query: str, *values: object) -> Any:
        """For a query with one row of one column."""
        return self.rows(query, *values)[0][0]

    def add_game(self, rules: Rules, seed: str) -> int:
        scene = rules.scene
        with self.transaction():
            id: int = self.value(
                "INSERT INTO games (uid, seed, name, ruleset, played) VALUES (?, ?, ?, ?, ?) "
                "RETURNING id",
                *(uuid4().hex, seed, scene.name, scene.ruleset, now()),
            )
            self._add_revision(id, 0, rules)
        return id

    def _add_revision(self, game: int, revision: int, rules: Rules) -> None:
        scene = json.dumps(rules.scene.written())
        self.rows("INSERT INTO revisions VALUES (?, ?, ?)", game, revision, scene)

    def append(
        self, game: int, place: int, entry: Entry, moment: Moment, edited: Rules | None
    ) -> None:
        outcome = moment.outcome and ("won" if moment.outcome.won else "lost")
        status = ", ".join(filter(None, (outcome, "closed" if moment.closed else None))) or "open"
        with self.transaction():
            if self.rows("SELECT 1 FROM entries WHERE game = ? AND place = ?", game, place):
                raise StaleError("This game has just moved on in another window. Try again.")
            self.rows(
                "INSERT INTO entries VALUES (?, ?, ?, ?)",
                *(game, place, entry.model_dump_json(), moment.model_dump_json()),
            )
            if edited:
                self._add_revision(game, moment.scene, edited)
            self.rows(
                "UPDATE games SET played = ?, round = ?, status = ?, name = (SELECT "
                "coalesce(json_extract(scene, '$.name'), name) FROM revisions "
                "WHERE game = id AND revision = ?) WHERE id = ?",
                *(now(), moment.round, status, moment.scene, game),
            )

    def games(self, *, deleted: bool = False) -> list[Saved]:
        """The most recently played comes first."""
        rows = self.rows(
            "SELECT id, name, ruleset, played, round, status FROM games "
            "WHERE deleted = ? ORDER BY played DESC, id DESC",
            deleted,
        )
        return [
            Saved(id, name, ruleset, datetime.fromisoformat(played), round, status)
            for id, name, ruleset, played, round, status in rows
        ]

    def delete_game(self, game: int, deleted: bool = True) -> None:
        """It is only hidden, so this can be undone."""
        self.rows("UPDATE games SET deleted = ? WHERE id = ?", deleted, game)

    def cast_game(self, game: int, party: int | None) -> None:
        self.rows("UPDATE games SET party = ? WHERE id = ?", party, game)

    def party_of(self, game: int) -> int | None:
        """The saved party that a game is played by, if any."""
        party: int | None = self.value("SELECT party FROM games WHERE id = ?", game)
        return party

    def seed(self, game: int) -> str:
        found = 0 < game < 2**63 and self.rows("SELECT seed FROM games WHERE id = ?", game)
        if not found:
            raise HotsimError(f"There is no game {game}. 'hotsim games' lists them.")
        return str(found[0][0])

    def scene(self, game: int, revision: int) -> Any:
        query = "SELECT scene FROM revisions WHERE game = ? AND revision = ?"
        return json.loads(self.value(query, game, revision))

    def entries(self, game: int, since: int) -> list[Entry]:
        query = "SELECT entry FROM entries WHERE game = ? AND place >= ? ORDER BY place"
        return [self._read(Entry, game, text) for (text,) in self.rows(query, game, since)]

    def moment(self, game: int, place: int) -> Moment:
        query = "SELECT moment FROM entries WHERE game = ? AND place = ?"
        return self._read(Moment, game, self.value(query, game, place))

    def _read(self, record: type[RecordT], game: int, text: str) -> RecordT:
        try:
            return record.model_validate_json(text)
        except ValidationError:
            raise StorageError(f"Game {game} in {self.path} is damaged.") from None


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")
