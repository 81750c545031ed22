"""Writing scenes as YAML, whole or as small changes to the text that a GM wrote."""

import io
import json
from collections.abc import Iterable, Mapping
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, FoldedScalarString

from hotsim.core.errors import Path
from hotsim.core.fields import key_of
from hotsim.formats.document import compose
from hotsim.formats.paths import at

WIDTH = 100
FIRST = ("format", "ruleset", "id", "name", "description")
# Text to hotsim, but true or false to an older YAML reader.
_TRAPS = {"y", "n", "yes", "no", "on", "off"}


def to_yaml(data: Mapping[str, Any]) -> str:
    yaml, text = YAML(pure=True), io.StringIO()
    yaml.width = WIDTH
    yaml.indent(mapping=2, sequence=4, offset=2)
    first = {key: data[key] for key in FIRST if key in data}
    yaml.dump(
        CommentedMap((key, _styled(value)) for key, value in (first | dict(data)).items()), text
    )
    return text.getvalue()


def _styled(value: Any) -> Any:
    """Whatever is short goes on one line."""
    styled: Any
    if isinstance(value, Mapping):
        styled = CommentedMap((key, _styled(item)) for key, item in value.items())
    elif isinstance(value, list | tuple):
        styled = CommentedSeq(map(_styled, value))
    elif isinstance(value, str) and value.lower() in _TRAPS:
        return DoubleQuotedScalarString(value)
    elif isinstance(value, str) and len(value) > 80 and value == " ".join(value.split()):
        return FoldedScalarString(value)
    else:
        return value
    if len(json.dumps(value, default=str)) <= 72:
        styled.fa.set_flow_style()
    return styled


def patched(text: str, after: Mapping[str, Any], paths: Iterable[Path]) -> str:
    """The text with each path set as it is in `after`. Comments, order and spacing stay."""
    is_json = text.lstrip().startswith("{")
    newline = "\r\n" if "\r\n" in text else "\n"

    def spelled(value: Any) -> str:
        plain_word = isinstance(value, str) and value.replace("-", "").replace("_", "").isalnum()
        return value if plain_word and not is_json else json.dumps(value, ensure_ascii=False)

    for path in paths:
        node, depth = _deepest(compose(text), path)
        start, end = node.start_mark.index, node.end_mark.index
        if isinstance(node, MappingNode) and depth < len(path) and node.value:
            entry = f"{spelled(path[depth])}: {spelled(at(after, path[: depth + 1]))}"
            # Before the last key, since that is the one place whose start is certain.
            mark = node.value[-1][0].start_mark
            start = end = mark.index
            new = f"{entry}, " if node.flow_style else f"{entry}{newline}{' ' * mark.column}"
        else:
            value = at(after, path[:depth])
            while isinstance(node, ScalarNode) and isinstance(value, dict) and len(value) == 1:
                # The file has the short form, such as a bare DC.
                (value,) = value.values()
            new = spelled(value) if start < end else f" {spelled(value)}"
        text = text[:start] + new + text[end:]
    return text


def _deepest(node: Any, path: Path) -> tuple[Node, int]:
    for depth, step in enumerate(path):
        if isinstance(node, SequenceNode) and isinstance(step, int):
            inner = node.value[step : step + 1]
        elif isinstance(node, MappingNode):
            inner = [item for key, item in node.value if key_of(key.value) == key_of(step)]
        else:
            inner = []
        if not inner:
            return node, depth
        node = inner[0]
    return node, len(path)
