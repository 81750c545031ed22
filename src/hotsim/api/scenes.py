"""Reading and checking scenes."""

from typing import Any, NamedTuple

from hotsim.core.errors import HotsimError, Problem
from hotsim.core.registry import ruleset
from hotsim.core.ruleset import Rules, Ruleset
from hotsim.core.text import fold, quoted, suggest
from hotsim.core.views import Card
from hotsim.formats import scenes
from hotsim.formats.document import Document, get, parse
from hotsim.formats.files import example_names, example_text
from hotsim.formats.scenes import SceneSource
from hotsim.formats.schema import schema_of
from hotsim.formats.validation import validate

AnyScene = SceneSource | Rules


class Example(NamedTuple):
    name: str
    ruleset: str
    title: str
    description: str


def document(scene: AnyScene) -> Document:
    return scenes.document_of(scene.scene.written() if isinstance(scene, Ruleset) else scene)


def load(scene: AnyScene, party: AnyScene | None = None) -> Rules:
    """Read and check a scene, with another file's party if one is given."""
    if isinstance(scene, Ruleset) and party is None:
        return scene
    return scenes.load(document(scene), None if party is None else document(party))


def check(scene: AnyScene, party: AnyScene | None = None) -> list[Problem]:
    """Advice on a scene. Errors raise SceneError, whose `problems` lists them."""
    return scenes.advice(document(scene), None if party is None else document(party))


def list_examples() -> list[Example]:
    """The bundled scenes, by ruleset."""
    found = []
    for name in example_names():
        # The heading is all that is needed, and it ends where the party begins.
        data = parse(example_text(name).partition("\nparty:")[0]).data
        found.append(Example(name, *(get(data, key) for key in ("ruleset", "name", "description"))))
    return sorted(found, key=lambda example: example.ruleset)


def schema(name: str | None = None) -> dict[str, Any]:
    """A JSON Schema for the scene files of one ruleset, or of all."""
    return schema_of(name)


def tool(name: str, tool_name: str, /, **fields: object) -> list[Card]:
    """Run one of a ruleset's tools outside play."""
    tools = {each.name: each for each in ruleset(name).tools}
    if fold(tool_name) not in tools:
        fix = suggest(fold(tool_name), tools)
        raise HotsimError(f"{name} has no tool called {quoted(tool_name)}. {fix}")
    chosen = tools[fold(tool_name)]
    return list(chosen.run(validate(chosen.form, fields, Document(fields).locate)))
