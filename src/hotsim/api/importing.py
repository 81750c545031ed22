"""Bringing in stat blocks, characters and spreadsheets."""

from hotsim.api.scenes import AnyScene, document
from hotsim.core.errors import HotsimError
from hotsim.core.prep import Imported
from hotsim.core.text import printable
from hotsim.formats import imports
from hotsim.formats.files import Source, read_bytes
from hotsim.formats.scenes import load_party


def import_file(
    file: Source, ruleset: str | None = None, *, into: AnyScene | None = None
) -> list[Imported]:
    """The scenes or the party in a file. Characters are merged `into` a party, if one is given."""
    content = read_bytes(file, imports.LARGEST_IMPORT)
    return _merged(imports.read(content, printable(str(file)), ruleset), into)


def import_text(
    text: str | bytes, ruleset: str | None = None, *, into: AnyScene | None = None
) -> list[Imported]:
    """`import_file`, for something pasted."""
    return _merged(imports.read(text, "Pasted text", ruleset), into)


def _merged(found: list[Imported], into: AnyScene | None) -> list[Imported]:
    if into is None:
        return found
    if [each.kind for each in found] != ["party"]:
        raise HotsimError("Only characters can be merged into a party, and this is a scene.")
    old, new = document(into), found[0].data
    sheets = imports.merged_party(load_party(old, new["ruleset"]).written()["party"], new["party"])
    kept = {key: value for key, value in old.typed().items() if key.lower() != "party"}
    merged = {"ruleset": new["ruleset"]} if "ruleset" not in map(str.lower, kept) else {}
    merged |= kept | {"party": sheets}
    load_party(merged, new["ruleset"])
    return [found[0]._replace(data=merged)]
