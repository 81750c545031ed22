"""From a file, or from plain data, to a scene bound to its rules."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pydantic import ValidationError

from hotsim.core.commands import CHARACTER
from hotsim.core.errors import HotsimError, Path, Problem
from hotsim.core.fields import UnknownNameError, key_of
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


class _Files(NamedTuple):
    scene: Document
    party: Document | None

    def locate(self, path: Path, message: str) -> Problem:
        holder = self.party if self.party and path[:1] == ("party",) else self.scene
        return holder.locate(path, message)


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
    files = _Files(scene, None if party is None else document_of(party))
    data = _with_party(scene, members(files.party, name)) if files.party else scene.data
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
    """A party to check and show a scene that has none yet: one character, and any that it names."""
    rules = ruleset(str(get(scene.data, "ruleset")))
    sheet = rules.prep().new_character
    party = [sheet | {"id": "stand-in"}]
    while True:
        try:
            rules.scene_model.model_validate(_with_party(scene, party))
        except ValidationError as error:
            cause = error.errors()[0].get("ctx", {}).get("error")
            if isinstance(cause, UnknownNameError) and cause.what == CHARACTER:
                party.append(sheet | {"id": cause.name})
                continue
        return Document({"party": party})


def _with_party(scene: Document, party: object) -> dict[str, Any]:
    others = {key: value for key, value in scene.data.items() if key_of(key) != "party"}
    return others | {"party": party}
