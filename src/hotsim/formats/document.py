"""YAML or JSON as plain data that remembers its line numbers.

Every value stays text until a field says what it is, so `no`, `007` and `1.10` survive.
"""

import re
from dataclasses import dataclass, field
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.composer import Composer, ComposerError, MaxDepthExceededError
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from hotsim.core.errors import Path, Problem, SceneError
from hotsim.core.fields import key_of
from hotsim.core.text import printable, quoted

DEEPEST = 30
MOST_VALUES = 15_000
MOST_CHARACTERS = 1_000_000
_TOO_DEEP = f"This is nested more than {DEEPEST} deep."
_TOO_MANY = f"This has over {MOST_VALUES:,} keys and values."


@dataclass(frozen=True)
class Document:
    data: Any
    file: str = ""
    lines: dict[Path, int] = field(default_factory=dict)
    text: str = ""

    def typed(self) -> Any:
        """The data with numbers as numbers, to be written out again as it was given."""
        try:
            return _yaml().load(_tidy(self.text)) if self.text else self.data
        except (YAMLError, ValueError) as error:
            raise self.error(
                (), f"A value here cannot be copied. Put it in quotes. {error}"
            ) from None

    def locate(self, path: Path, message: str) -> Problem:
        """A problem with its file, its line, and its place in words."""
        key, line, place, data = Path(), self.lines.get((), 0), [], self.data
        for step in path:
            key = (*key, step if isinstance(step, int) else key_of(step))
            line = self.lines.get(key, line)
            if isinstance(step, int):
                if not isinstance(data, list | tuple) or step >= len(data):
                    break
                data = data[step]
                place.append(str(get(data, "id") or f"item {step + 1}"))
            else:
                data = get(data, step)
                place.append(step)
        return Problem(path, message, self.file, line, printable(" > ".join(p[:60] for p in place)))

    def error(self, path: Path, message: str) -> SceneError:
        return SceneError([self.locate(path, message)])


def get(data: Any, key: str) -> Any:
    """A mapping's value for a key, however the key is spelled."""
    items = data.items() if isinstance(data, dict) else ()
    return next((value for name, value in items if key_of(name) == key_of(key)), None)


def parse(text: str, file: str = "", first_line: int = 1) -> Document:
    """`first_line` is where the text starts, if it is only a part of the file."""
    walk = _Walk(file, first_line)
    try:
        root = compose(text)
    except YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        line = mark.line if mark else text.count("\n", 0, getattr(error, "position", 0))
        raise walk.refusal(line, _syntax_fault(error, first_line)) from None
    return Document(root and walk.plain(root, ()), file, walk.lines, text)


class _Walk:
    """From nodes to plain data. An alias is copied out at each use, and so counts each time."""

    def __init__(self, file: str, first_line: int) -> None:
        self.file, self.first_line = file, first_line
        self.lines: dict[Path, int] = {}
        self.values = self.characters = 0

    def refusal(self, line: int, message: str) -> SceneError:
        return SceneError([Problem((), message, self.file, self.first_line + line)])

    def plain(self, node: Node, path: Path) -> Any:
        self.count(node)
        self.lines.setdefault(path, self.first_line + node.start_mark.line)
        if len(path) > DEEPEST:
            raise self.refusal(node.start_mark.line, _TOO_DEEP)
        if isinstance(node, SequenceNode):
            return [self.plain(item, (*path, place)) for place, item in enumerate(node.value)]
        if isinstance(node, MappingNode):
            return self.mapping(node, path)
        # JSON writes an emoji as two escapes, which YAML leaves as two halves.
        value = node.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return None if str(node.tag).endswith(":null") else value

    def mapping(self, node: MappingNode, path: Path) -> dict[str, Any]:
        own: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for key, item in node.value:
            self.count(key)
            line = key.start_mark.line
            if not isinstance(key, ScalarNode):
                raise self.refusal(line, "A key must be a plain word. Look for a stray { or [.")
            if key.value in own:
                raise self.refusal(line, f"{quoted(key.value)} is given twice. Keep one of them.")
            if key.value == "<<":
                for other in item.value if isinstance(item, SequenceNode) else [item]:
                    if not isinstance(other, MappingNode):
                        raise self.refusal(line, "'<<' takes an alias of a set of keys.")
                    merged = self.plain(other, (*path, "<<")) | merged
            else:
                inner = (*path, key_of(key.value))
                self.lines[inner] = self.first_line + line
                own[key.value] = self.plain(item, inner)
        return merged | own

    def count(self, node: Node) -> None:
        self.values += 1
        self.characters += len(node.value) if isinstance(node, ScalarNode) else 0
        if self.values > MOST_VALUES or self.characters > MOST_CHARACTERS:
            raise self.refusal(
                node.start_mark.line,
                f"With its aliases, this has over {MOST_VALUES:,} keys and values, "
                f"or over {MOST_CHARACTERS:,} characters.",
            )


class _CountingComposer(Composer):
    """Stops at the limit. Reading all of a large file first would take seconds."""

    nodes = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        self.nodes += 1
        if self.nodes > MOST_VALUES:
            raise ComposerError(None, None, _TOO_MANY, self.parser.peek_event().start_mark)
        return super().compose_node(parent, index)


def compose(text: str) -> Any:
    """The tree of nodes."""
    return _yaml().compose(_tidy(text))


def _tidy(text: str) -> str:
    """As copied from a page: no-break spaces, and a code fence. No character changes its place."""
    return re.sub("(?m)^```", "#``", text.replace("\xa0", " "))


def _yaml() -> YAML:
    yaml = YAML(typ="safe", pure=True)
    yaml.max_depth, yaml.Composer = DEEPEST + 2, _CountingComposer
    yaml.composer.warn_double_anchors = False
    return yaml


def _syntax_fault(error: YAMLError, first_line: int) -> str:
    problem = printable(getattr(error, "problem", None) or str(error).splitlines()[0])
    if isinstance(error, MaxDepthExceededError):
        return _TOO_DEEP
    if problem == _TOO_MANY:
        return problem
    if "\\t" in problem:
        fix = "Indent with spaces, not tabs."
    elif "mapping values" in problem:
        fix = "Check the indenting, and put quotes around any text that has a colon in it."
    elif "flow" in (getattr(error, "context", None) or ""):
        opened = error.context_mark.line + first_line  # type: ignore[attr-defined]
        fix = f"Check the commas and the closing bracket of what opens on line {opened}."
    else:
        fix = "Check the indenting, brackets and quotes here and on the line above."
    return f"This cannot be read as YAML or JSON ({problem[:120]}). {fix}"
