"""A party from a spreadsheet: one character a row, under a row of headings."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from pydantic import BaseModel

from hotsim.core.errors import HotsimError, Path
from hotsim.core.fields import key_of
from hotsim.core.prep import Data, Imported
from hotsim.core.scene import LARGEST_PARTY, Character
from hotsim.core.text import fold, listed, plain, quoted, slug, whole_number
from hotsim.formats.forms import Shape, fields_of, shape_of
from hotsim.formats.paths import holder_of

# How far down the headings are looked for, under any title.
TITLE_ROWS = 20
MOST_ROWS = 200
MOST_COLUMNS = 300
ALIASES = {"character": "name", "character_name": "name", "pc": "name"}
BLANKS = ("", "-", "n/a")
SUMS = ("total", "totals", "sum", "average")

Rows = list[list[str]]


def table_in(text: str) -> tuple[list[str], Rows] | None:
    """The headings and the rows under them, if some row names a character column."""
    found = []
    for delimiter in ("\t", ";", ",", "|"):
        reader = csv.reader(io.StringIO(text, None), delimiter=delimiter, skipinitialspace=True)
        filled = (row for row in reader if "".join(row).strip("-: \t\n\xa0"))
        try:
            rows = [list(map(str.strip, row)) for row in islice(filled, TITLE_ROWS + MOST_ROWS + 1)]
        except csv.Error:
            continue
        for place, row in enumerate(rows[:TITLE_ROWS]):
            if sum(map(bool, row)) > 1 and {"id", "name"} & set(map(_key, row)):
                found.append((row, rows[place + 1 :]))
                break
    if not found:
        return None
    headings, rows = max(found, key=lambda table: len(table[0]))
    if len(rows) > MOST_ROWS or len(headings) > MOST_COLUMNS:
        raise HotsimError(
            f"A spreadsheet can have at most {MOST_ROWS} rows and {MOST_COLUMNS} columns. "
            "Copy only the party's cells."
        )
    return headings, rows


def _key(heading: str) -> str:
    key = key_of(re.sub(r"[.:()*]", " ", heading).strip())
    return ALIASES.get(key, key)


def _shapes(sheet: type[BaseModel]) -> dict[str, Shape]:
    return {key: shape_of(field) for key, field in fields_of(sheet).items()}


def _columns(sheet: type[BaseModel]) -> Iterator[tuple[str, Path]]:
    """Every heading that a sheet knows, the less direct ones first."""
    shapes = _shapes(sheet)
    for key, shape in shapes.items():
        for inner in (
            fields_of(shape.model) if shape.kind == "model" and shape.model else shape.keys
        ):
            for heading in (inner, f"{key}_{inner}", f"{inner}_{key.removesuffix('s')}"):
                yield key_of(heading), (key, inner)
    yield from ((key, (key,)) for key in shapes)


def known_headings(sheet: type[Character], headings: list[str]) -> int:
    return len(set(map(_key, headings)) & dict(_columns(sheet)).keys())


def read_party(ruleset: str, sheet: type[Character], headings: list[str], rows: Rows) -> Imported:
    shapes, known = _shapes(sheet), dict(_columns(sheet))
    paths: dict[int, Path] = {}
    guessed, skipped = [], []
    for place, heading in enumerate(headings):
        cells = [row[place] for row in rows if place < len(row) and fold(row[place]) not in BLANKS]
        path = known.get(_key(heading)) or _in_a_mapping(_key(heading), shapes)
        numbers = sum(whole_number(cell) is not None for cell in cells)
        if not path and heading and "skills" in shapes and numbers and 2 * numbers >= len(cells):
            path = ("skills", fold(heading))
            guessed.append(heading)
        if path in paths.values():
            raise HotsimError(f"There are two columns for {quoted(heading)}. Keep one of them.")
        if path:
            paths[place] = path
        elif cells:
            skipped.append(f"The column {quoted(heading or place + 1)}")

    party: list[Data] = []
    for row in rows:
        if any(row[len(headings) :]):
            raise HotsimError(
                f"The row for {quoted(row[0])} has more cells than there are headings. "
                "Put quotes around any cell that has a comma in it."
            )
        character: Data = {}
        for place, path in paths.items():
            if place < len(row) and fold(row[place]) not in BLANKS:
                _put(character, path, row[place], shapes[str(path[0])])
        id = character.get("id") or slug(str(character.get("name", "")))
        if row == headings or len(character) < 2 or id in ("", *SUMS):
            skipped.append(f"The row {quoted(' '.join(row).strip())}")
        elif len(party) == LARGEST_PARTY:
            raise HotsimError(f"A party has at most {LARGEST_PARTY} characters. Copy fewer rows.")
        else:
            party.append({"id": id} | character)
    doubts = [f"These columns were read as skills: {listed(guessed)}."] if guessed else []
    return Imported("party", {"ruleset": ruleset, "party": party}, doubts, (), skipped)


def _in_a_mapping(key: str, shapes: dict[str, Shape]) -> Path | None:
    """`Computers rank` and `ranks.computers` are both `ranks: {computers: ...}`."""
    for name, shape in shapes.items():
        word = f"{name.removesuffix('s')}s?"
        if shape.kind == "mapping" and (match := re.fullmatch(f"{word}_(.+)|(.+)_{word}", key)):
            return name, fold(match[1] or match[2])
    return None


def _put(character: Data, path: Path, cell: str, shape: Shape) -> None:
    value: Any = cell
    if len(path) == 1 and shape.kind in ("mapping", "model"):
        pairs = (
            re.fullmatch(r"(.*?[^\s:=])[\s:=]++([+-]?\w++)", part.strip())
            for part in re.split("[,;]", plain(cell))
        )
        value = character.get(str(path[0]), {})
        for pair in pairs:
            if not pair:
                raise HotsimError(f"Write {quoted(cell)} as names and values, like: stealth +5")
            value[fold(pair[1])] = pair[2]
    elif len(path) == 1 and shape.kind == "flag" and fold(cell) in ("x", "✓", "✔"):
        value = True
    holder_of(character, path)[path[-1]] = value
