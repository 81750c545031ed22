"""YAML or JSON as plain data that remembers its line numbers.

Every value stays text until a field says what it is, so `no`, `007` and `1.10` survive.
"""

import re
from dataclasses import dataclass, field
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from hotsim.core.errors import Path, Problem, SceneError
from hotsim.core.fields import key_of
from hotsim.core.text import printable, quoted

DEEPEST = 30
MOST_VALUES = 50_000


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


def parse(text: str, file: str = "") -> Document:
    def refuse(line: int, message: str) -> SceneError:
        return SceneError([Problem((), message, file, line)])

    lines: dict[Path, int] = {}
    count = 0

    def plain(node: Node, path: Path) -> Any:
        nonlocal count
        line, count = node.start_mark.line + 1, count + 1
        lines.setdefault(path, line)
        if len(path) > DEEPEST:
            raise refuse(line, f"This is nested more than {DEEPEST} deep.")
        if count > MOST_VALUES:
            raise refuse(line, f"With its aliases, this has over {MOST_VALUES:,} values.")
        if isinstance(node, SequenceNode):
            return [plain(item, (*path, place)) for place, item in enumerate(node.value)]
        if not isinstance(node, MappingNode):
            # JSON writes an emoji as two escapes, which YAML leaves as two halves.
            value = node.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            return None if str(node.tag).endswith(":null") else value
        own: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for key, item in node.value:
            line = key.start_mark.line + 1
            if not isinstance(key, ScalarNode):
                raise refuse(line, "A key must be a plain word. Look for a stray { or [.")
            if key.value in own:
                raise refuse(line, f"{quoted(key.value)} is given twice. Keep one of them.")
            if key.value == "<<":
                for other in item.value if isinstance(item, SequenceNode) else [item]:
                    if not isinstance(other, MappingNode):
                        raise refuse(line, "'<<' takes an alias of a set of keys.")
                    merged = plain(other, (*path, "<<")) | merged
            else:
                lines[*path, key_of(key.value)] = line
                own[key.value] = plain(item, (*path, key_of(key.value)))
        return merged | own

    try:
        root = compose(text)
    except YAMLError as error:
        raise refuse(*_syntax_fault(error, text)) from None
    return Document(root and plain(root, ()), file, lines, text)


def compose(text: str) -> Any:
    """The tree of nodes."""
    return _yaml().compose(_tidy(text))


def _tidy(text: str) -> str:
    """As copied from a page: no-break spaces, and a code fence. No character changes its place."""
    return re.sub("(?m)^```", "#``", text.replace("\xa0", " "))


def _yaml() -> YAML:
    yaml = YAML(typ="safe", pure=True)
    yaml.max_depth = DEEPEST + 2
    return yaml


def _syntax_fault(error: YAMLError, text: str) -> tuple[int, str]:
    mark = getattr(error, "problem_mark", None)
    line = mark.line + 1 if mark else text.count("\n", 0, getattr(error, "position", 0)) + 1
    problem = printable(getattr(error, "problem", None) or str(error).splitlines()[0])
    if "depth" in problem:
        return line, f"This is nested more than {DEEPEST} deep."
    if "\\t" in problem:
        fix = "Indent with spaces, not tabs."
    elif "mapping values" in problem:
        fix = "Check the indenting, and put quotes around any text that has a colon in it."
    elif "flow" in (getattr(error, "context", None) or ""):
        opened = error.context_mark.line + 1  # type: ignore[attr-defined]
        fix = f"Check the commas and the closing bracket of what opens on line {opened}."
    else:
        fix = "Check the indenting, brackets and quotes here and on the line above."
    return line, f"This cannot be read as YAML or JSON ({problem[:120]}). {fix}"
