"""The GM's saved scenes and parties. Every version is kept, so that any change can be undone."""

import json
from datetime import datetime
from typing import Any, Literal, NamedTuple
from uuid import uuid4

from hotsim.core.errors import HotsimError, StaleError
from hotsim.core.prep import Data
from hotsim.core.registry import ruleset
from hotsim.core.scene import FORMAT
from hotsim.table.store import Store, now

Kind = Literal["scene", "party"]
VERSIONS_KEPT = 200


class Listed(NamedTuple):
    id: int
    kind: Kind
    name: str
    ruleset: str
    changed: datetime


class Item(NamedTuple):
    """`data` may be a draft with mistakes in it. `stamp` goes up with every change."""

    id: int
    kind: Kind
    data: Data
    stamp: int
    party: int | None
    can_undo: bool
    can_redo: bool


class Shelf:
    def __init__(self, store: Store) -> None:
        self.store = store

    def items(self, *, deleted: bool = False) -> list[Listed]:
        rows = self.store.rows(
            "SELECT id, kind, json_extract(data, '$.name'), json_extract(data, '$.ruleset'),"
            " changed FROM items JOIN versions ON item = id AND number = version WHERE deleted = ?"
            " ORDER BY changed DESC, id DESC",
            deleted,
        )
        return [
            Listed(id, kind, name or f"Untitled {kind}", ruleset, datetime.fromisoformat(changed))
            for id, kind, name, ruleset, changed in rows
        ]

    def parties_for(self, name: str) -> list[Listed]:
        """The saved parties whose sheets fit a ruleset."""
        sheet = ruleset(name).scene_model.sheet()
        parties = (each for each in self.items() if each.kind == "party")
        return [each for each in parties if ruleset(each.ruleset).scene_model.sheet() is sheet]

    def get(self, id: int) -> Item:
        rows = 0 < id < 2**63 and self.store.rows(
            "SELECT kind, data, stamp, party,"
            " version > (SELECT min(number) FROM versions WHERE item = id),"
            " version < (SELECT max(number) FROM versions WHERE item = id)"
            " FROM items JOIN versions ON item = id AND number = version WHERE id = ?",
            id,
        )
        if not rows:
            raise HotsimError(f"There is no saved scene or party {id}.")
        kind, data, stamp, party, can_undo, can_redo = rows[0]
        return Item(id, kind, json.loads(data), stamp, party, bool(can_undo), bool(can_redo))

    def add(self, kind: Kind, data: Data, party: int | None = None) -> int:
        with self.store.transaction():
            id: int = self.store.value(
                "INSERT INTO items (uid, kind, party, changed) VALUES (?, ?, ?, ?) RETURNING id",
                *(uuid4().hex, kind, party, now()),
            )
            self._write(id, 0, data)
        return id

    def save(self, id: int, data: Data, stamp: int | None = None, *, amend: bool = False) -> None:
        """With a `stamp`, refuses to write over a change that the caller has not seen.

        `amend` goes on with the last change, so that one undo takes back both.
        """
        with self.store.transaction():
            item = self._current(id, stamp)
            if item.data != {"format": FORMAT} | data:
                version = self._touch(id, "version = version + ?", not (amend and item.can_undo))
                self.store.rows(
                    "DELETE FROM versions WHERE item = ? AND (number >= ? OR number < ?)",
                    *(id, version, version - VERSIONS_KEPT),
                )
                self._write(id, version, data)

    def step(self, id: int, way: Literal["undo", "redo"], stamp: int | None = None) -> None:
        with self.store.transaction():
            item = self._current(id, stamp)
            if item.can_undo if way == "undo" else item.can_redo:
                self._touch(id, "version = version + ?", -1 if way == "undo" else 1)

    def cast(self, id: int, party: int | None) -> None:
        """Play a scene with a saved party, in place of its own."""
        self.store.rows("UPDATE items SET party = ? WHERE id = ?", party, id)

    def delete(self, id: int, deleted: bool = True) -> None:
        self._touch(self.get(id).id, "deleted = ?", deleted)

    def _current(self, id: int, stamp: int | None) -> Item:
        item = self.get(id)
        if stamp is not None and stamp != item.stamp:
            raise StaleError("This was changed in another tab.")
        return item

    def _touch(self, id: int, change: str, *values: object) -> Any:
        """Returns the item's version."""
        query = f"UPDATE items SET {change}, stamp = stamp + 1, changed = ? WHERE id = ?"
        return self.store.value(f"{query} RETURNING version", *values, now(), id)

    def _write(self, id: int, version: int, data: Data) -> None:
        text = json.dumps({"format": FORMAT} | data, default=str)
        self.store.rows("INSERT INTO versions VALUES (?, ?, ?)", id, version, text)
