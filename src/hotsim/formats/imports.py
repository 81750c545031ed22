"""Bringing in what a GM already has. The kind of input is told from its content."""

import json
import re
from collections.abc import Iterator, Sequence, Sized
from contextlib import suppress
from typing import Any

from defusedxml import DefusedXmlException, ElementTree

from hotsim.core.errors import HotsimError, SceneError
from hotsim.core.prep import Data, Imported, Incoming
from hotsim.core.registry import ruleset, ruleset_names
from hotsim.core.text import fold, listed, quoted, slug
from hotsim.formats import spreadsheet
from hotsim.formats.document import Document, get, parse
from hotsim.formats.files import LARGEST_FILE, SQLITE_HEADER, decode
from hotsim.formats.scenes import document_of, is_party, load, load_party, stand_in

LARGEST_IMPORT = 10_000_000
# Tags of XML, or items of JSON. A well-equipped character has under 10,000.
MOST_ITEMS = 300_000
MOST_SCENES = 500
_BINARY = {
    SQLITE_HEADER: "This is a hotsim backup. Bring it in with: hotsim restore FILE",
    b"%PDF": "This is a PDF. Copy the stat block out of it, and paste that.",
    b"PK\x03\x04": "This is a workbook or an archive. Save the sheet as CSV, or paste its cells.",
}


def read(content: bytes | str, name: str, only: str | None = None) -> list[Imported]:
    """Everything in a file or a paste, checked. One fault anywhere refuses the whole."""
    if isinstance(content, bytes):
        for start, what in _BINARY.items():
            if content.startswith(start):
                raise HotsimError(f"{name}: {what}")
    text = decode(
        content if isinstance(content, bytes) else content.encode(errors="replace"),
        name,
        LARGEST_IMPORT,
    )
    names = [fold(only)] if only else ruleset_names()
    try:
        found = _found(text, name, names)
        _require_few(found)
    except SceneError:
        raise
    except HotsimError as error:
        raise HotsimError(f"{name}: {error}") from None
    return [_checked(each, name) for each in found]


def _require_few(scenes: Sized) -> None:
    if len(scenes) > MOST_SCENES:
        raise HotsimError(f"This has over {MOST_SCENES} scenes. Import fewer at a time.")


def _found(text: str, name: str, names: list[str]) -> Sequence[Imported]:
    if not text.strip():
        raise HotsimError("This is empty.")
    if re.search(r"""^[ \t\xa0{]*["']?ruleset["']?\s*:""", text[:LARGEST_FILE], re.I | re.M):
        return list(_our_own(text, name, names))
    incoming = _incoming(text, name)
    data = incoming.data
    if get(data, "ruleset") or isinstance(get(data, "party"), list):
        return list(_our_own(text, name, names))
    if get(data, "system") is not None and (get(data, "prototypeToken") or get(data, "items")):
        raise HotsimError(
            "This is a Foundry actor, which stores no totals. Enter the modifiers shown on the "
            "character's sheet in the party editor, or paste them from a spreadsheet."
        )
    for each in names:
        if found := ruleset(each).prep().read(incoming):
            return found
    if data is None and incoming.xml is None and (table := spreadsheet.table_in(text)):
        return [_from_table(*table, names, name)]
    raise HotsimError(
        f"This is nothing that hotsim can read{f' for {names[0]}' if len(names) == 1 else ''}. It "
        "takes pasted stat blocks, exports from character builders, and a spreadsheet whose "
        "headings include 'name'."
    )


def _incoming(text: str, name: str) -> Incoming:
    start = text.lstrip()
    is_xml, is_json = start.startswith("<"), re.match(r'\{\s*"|\[\s*\{', start)
    if (is_xml or is_json) and sum(map(text.count, "<" if is_xml else ",[{")) > MOST_ITEMS:
        raise HotsimError(f"This has over {MOST_ITEMS:,} tags or items. Export less at a time.")
    if is_xml:
        try:
            # The text is already decoded, so a declared encoding would only mislead the parser.
            return Incoming(text, xml=ElementTree.fromstring(re.sub(r"^<\?xml[^>]*>", "", start)))
        except DefusedXmlException:
            raise HotsimError(
                "This XML defines entities, which are refused. Export it again."
            ) from None
        except ElementTree.ParseError as error:
            raise HotsimError(
                f"This XML is cut off or damaged ({error}). Export it again."
            ) from None
    if is_json:
        try:
            return Incoming(text, json.loads(text))
        except (ValueError, RecursionError) as error:
            raise HotsimError(
                f"This JSON is cut off or damaged ({error}). Export it again."
            ) from None
    if len(text) > LARGEST_FILE:
        raise HotsimError(f"Text can be at most {LARGEST_FILE // 1000} KB. Paste less at a time.")
    if re.search(r"^[ -]*\w+: *\r?$", text, re.M):
        with suppress(SceneError):
            return Incoming(text, parse(text, name).data)
    return Incoming(text)


def _our_own(text: str, name: str, names: list[str]) -> Iterator[Imported]:
    if len(text) > LARGEST_FILE:
        raise HotsimError(f"A scene can be at most {LARGEST_FILE // 1000} KB.")
    line, parts = 1, re.split(r"(?m)^---\s*?$", text)
    _require_few(parts)
    for part in parts:
        document = parse(part, name, line)
        line += part.count("\n")
        if not isinstance(document.data, dict):
            continue
        theirs = fold(str(get(document.data, "ruleset") or (names[0] if len(names) == 1 else "")))
        if not theirs:
            raise HotsimError("This party does not say which rules it is for. Give --ruleset.")
        if len(names) == 1 and theirs != names[0]:
            raise HotsimError(f"This is for {quoted(theirs)}, not {names[0]}.")
        try:
            yield own(document, theirs)
        except SceneError as error:
            title = get(document.data, "name")
            named = (each._replace(place=f"{title} > {each.place}") for each in error.problems)
            raise SceneError(list(named)) if title and part != text else error from None


def own(source: Data | Document, name: str = "") -> Imported:
    """A scene or a party in hotsim's own format, checked."""
    document = document_of(source)
    if is_party(document):
        name = name or str(get(document.data, "ruleset"))
        return Imported("party", load_party(document, name).written())
    return Imported("scene", _scene(document))


def _from_table(
    headings: list[str], rows: list[list[str]], names: list[str], file: str
) -> Imported:
    sheets = {name: ruleset(name).scene_model.sheet() for name in names}
    scores = {name: spreadsheet.known_headings(sheet, headings) for name, sheet in sheets.items()}
    likeliest = [name for name in names if scores[name] == max(scores.values())]
    fits: dict[type, Imported] = {}
    faults = []
    for name in likeliest:
        try:
            found = spreadsheet.read_party(name, sheets[name], headings, rows)
            fits.setdefault(sheets[name], _checked(found, file))
        except HotsimError as error:
            faults.append(error)
    one_sheet = len({sheets[name] for name in likeliest}) == 1
    if not fits and (one_sheet or len(set(map(str, faults))) == 1):
        raise faults[0]
    if len(fits) != 1:
        raise HotsimError(
            f"Say which rules this party is for: {listed(likeliest, 'or')}. "
            "Choose them under Rules, or on the command line give --ruleset."
        )
    return next(iter(fits.values()))


def _checked(found: Imported, file: str) -> Imported:
    """The same content, as the editor and a file would give it."""
    name = get(found.data, "name")
    document = Document(found.data, f"{file}: {name}" if name and found.kind == "scene" else file)
    if found.kind == "scene":
        return found._replace(data=_scene(document))
    return found._replace(data=load_party(document, found.data["ruleset"]).written())


def _scene(document: Document) -> Data:
    has_party = bool(get(document.data, "party"))
    written = load(document, None if has_party else stand_in(document)).scene.written()
    return {key: value for key, value in written.items() if has_party or key != "party"}


def merged_party(old: Sequence[Data], new: Sequence[Data]) -> list[Data]:
    """A character who is imported again is updated, and keeps their id and what the GM added."""

    def over(under: Any, top: Any) -> Any:
        if isinstance(under, dict) and isinstance(top, dict):
            return under | {key: over(under.get(key), value) for key, value in top.items()}
        return top

    def names(sheet: Data) -> set[str]:
        return {slug(str(sheet[key])) for key in ("id", "name") if sheet.get(key)}

    party = list(old)
    for sheet in new:
        place = next((n for n, other in enumerate(party) if names(other) & names(sheet)), None)
        if place is None:
            party.append(sheet)
        else:
            party[place] = over(party[place], sheet) | {"id": party[place].get("id", sheet["id"])}
    return party
