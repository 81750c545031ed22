"""From a file, or from plain data, to a scene bound to its rules."""

from collections.abc import Mapping
from typing import Any

from hotsim.core.errors import HotsimError, Path, Problem
from hotsim.core.fields import key_of
from hotsim.core.registry import ruleset, ruleset_names
from hotsim.core.ruleset import Rules
from hotsim.core.scene import Party
from hotsim.core.text import listed, printable, quoted
from hotsim.formats.document import Document, get, parse
from hotsim.formats.files import Source, read_scene_text
from hotsim.formats.validation import validate

SceneSource = Source | Mapping[str, Any] | Document


def document_of(source: SceneSource) -> Document:
    if isinstance(source, Document):
        return source
    if isinstance(source, Mapping):
        return Document(dict(source))
    return parse(read_scene_text(source), printable(str(source)))


def load(source: SceneSource, party: SceneSource | None = None) -> Rules:
    return _load(source, party)[0]


def advice(source: SceneSource, party: SceneSource | None = None) -> list[Problem]:
    """A party file has none. A scene with no party is checked as far as it can be."""
    scene = document_of(source)
    name = get(scene.data, "ruleset")
    if party is None and name and is_party(scene):
        load_party(scene, str(name))
        return []
    if party is None and name and not get(scene.data, "party"):
        load(scene, stand_in(scene))
        return [scene.locate((), "It has no party yet, so give one with --party to play it.")]
    rules, files = _load(scene, party)
    notes = [files.locate(note.path, note.message) for note in rules.advice()]
    return sorted(notes, key=lambda note: (note.file, note.line))


class _Files:
    def __init__(self, scene: Document, party: Document | None) -> None:
        self.scene, self.party = scene, party

    def locate(self, path: Path, message: str) -> Problem:
        return (self.party if self.party and path[:1] == ("party",) else self.scene).locate(
            path, message
        )


def _load(source: SceneSource, party: SceneSource | None) -> tuple[Rules, _Files]:
    scene = document_of(source)
    if not isinstance(scene.data, dict):
        raise scene.error(
            (), "This is not a scene. A scene starts with a line like 'ruleset: ...'."
        )
    name = get(scene.data, "ruleset")
    if not isinstance(name, str):
        choices = listed(ruleset_names(), "or")
        raise scene.error((), f"The key 'ruleset' is missing. Add it, with {choices}.")
    try:
        rules = ruleset(name)
    except HotsimError as error:
        raise scene.error(("ruleset",), str(error)) from None

    if party is None and not get(scene.data, "party"):
        raise scene.error((), "This scene has no party. Add 'party:', or give one with --party.")
    data, files = scene.data, _Files(scene, None if party is None else document_of(party))
    if files.party:
        others = {key: value for key, value in data.items() if key_of(key) != "party"}
        data = others | {"party": members(files.party, name)}
    return rules(validate(rules.scene_model, data, files.locate)), files


def members(party: Document, ruleset_name: str) -> Any:
    """The `party:` list of a party file, or of any scene."""
    theirs = str(get(party.data, "ruleset") or ruleset_name)
    if ruleset(theirs).scene_model.sheet() is not ruleset(ruleset_name).scene_model.sheet():
        raise party.error(
            ("ruleset",), f"This party is for {quoted(theirs)}, not {quoted(ruleset_name)}."
        )
    if not (characters := get(party.data, "party")):
        raise party.error((), "There are no characters here. List them under 'party:'.")
    return characters


def is_party(document: Document) -> bool:
    keys = set(map(key_of, document.data))
    return "party" in keys and keys <= set(Party.model_fields)


def load_party(source: SceneSource, ruleset_name: str) -> Party[Any]:
    """The characters of a party file or a scene, checked by themselves."""
    document, sheet = document_of(source), ruleset(ruleset_name).scene_model.sheet()
    named = {"name": name} if (name := get(document.data, "name")) else {}
    data = {"ruleset": ruleset_name, **named, "party": members(document, ruleset_name)}
    model: Any = Party
    party: Party[Any] = validate(model[sheet], data, document.locate)
    return party


def stand_in(scene: Document) -> Document:
    """A party of one, to check and show a scene that has none yet."""
    name = str(get(scene.data, "ruleset"))
    return Document({"party": [ruleset(name).prep().new_character | {"id": "stand-in"}]})
