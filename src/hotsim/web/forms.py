"""A draft as a tree of controls, drawn from its model, with each problem beside its field."""

import hashlib
import json
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel
from pydantic_core import PydanticUndefined

from hotsim.core.errors import Path, Problem
from hotsim.core.text import in_words
from hotsim.formats.forms import Shape, fields_of, shape_of
from hotsim.web.rendering import cut, heading

FIRST = ("name", "id", "description", "goal")


@dataclass
class Control:
    """One field, or a group of them. A `minor` one waits under "More" until it is used."""

    path: Path
    label: str
    shape: Shape
    value: Any
    required: bool = False
    default: Any = None
    help: str = ""
    minor: bool = False
    errors: list[str] = field(default_factory=list)
    children: list["Control"] = field(default_factory=list)
    templates: list[str] = field(default_factory=list)

    @property
    def where(self) -> str:
        return json.dumps(self.path)

    @property
    def id(self) -> str:
        return "f" + hashlib.sha1(self.where.encode()).hexdigest()[:10]

    @property
    def text(self) -> str:
        """The value as it stands in an input."""
        if isinstance(self.value, list):
            prose = self.shape.item and self.shape.item.kind == "prose"
            return ("\n" if prose else ", ").join(map(str, self.value))
        return "" if self.value is None else str(self.value)

    @property
    def ticked(self) -> bool:
        """Whether it is a set of choices. A list that starts full is an order, and is typed."""
        item = self.shape.item
        return bool(self.shape.kind == "list" and item and item.choices and not self.default)

    @property
    def troubled(self) -> bool:
        return any(each.errors for each in self.walk())

    def walk(self) -> Iterator["Control"]:
        yield self
        for child in self.children:
            yield from child.walk()


class Form:
    def __init__(
        self,
        templates: Callable[[str], Iterable[str]],
        guidance: Mapping[str, str],
        usual: Container[str],
    ) -> None:
        self.templates, self.guidance, self.usual = templates, guidance, usual

    def build(
        self,
        model: type[BaseModel],
        data: Any,
        left_out: Container[object],
        problems: Iterable[Problem],
    ) -> Control:
        root = self._control((), "", Shape("model", model=model), data, required=True)
        root.children = [each for each in root.children if each.path[0] not in left_out]
        controls = {each.path: each for each in root.walk()}
        for problem in problems:
            missing = problem.message.partition("The key '")[2].partition("' is missing")[0]
            path, message = problem.path, problem.message
            if (*path, missing) in controls:
                path, message = (*path, missing), "Fill this in."
            depth = max(n for n in range(len(path) + 1) if path[:n] in controls)
            message = f"{problem.place}: {message}" if path and not depth else message
            controls[path[:depth]].errors.append(message.replace("'' is not a whole number. ", ""))
        return root

    def _control(self, path: Path, label: str, shape: Shape, value: Any, **more: Any) -> Control:
        control = Control(path, label, shape, value, **more)
        item, held = shape.item, value if isinstance(value, dict) else {}
        if shape.model and (value is not None or control.required):
            control.children = list(self._fields(path, shape.model, held))
        elif shape.kind == "mapping" and item:
            control.children = [
                self._control((*path, key), heading(key), item, inner, required=True)
                for key, inner in held.items()
            ]
        elif shape.kind == "list" and item and item.model:
            control.templates = list(self.templates(str(path[-1])))
            control.children = [
                self._control((*path, n), _title(inner, n), item, inner, required=True)
                for n, inner in enumerate(value or ())
            ]
        return control

    def _fields(
        self, path: Path, model: type[BaseModel], data: dict[str, Any]
    ) -> Iterator[Control]:
        fields = fields_of(model)
        shapes = {key: shape_of(info) for key, info in fields.items()}

        def order(key: str) -> tuple[int, int, bool]:
            """Plain fields, then groups, then lists of parts, of which the party is the last."""
            size = 2 if _has_parts(shapes[key]) else shapes[key].kind in ("model", "mapping")
            return size, (*FIRST, key).index(key), key == "party"

        for key in sorted(fields, key=order):
            info, shape = fields[key], shapes[key]
            usual = (
                key in (*FIRST, "rounds")
                or key in self.usual
                or _has_parts(shape)
                or len(fields) <= 4
            )
            yield self._control(
                (*path, key),
                heading(key),
                shape,
                data.get(key),
                required=info.is_required(),
                default=None if info.default is PydanticUndefined else info.default,
                help=" ".join(filter(None, (info.description, self.guidance.get(key)))),
                minor=not (info.is_required() or usual),
            )


def _has_parts(shape: Shape) -> bool:
    return shape.kind == "list" and bool(shape.item and shape.item.model)


def _title(item: Any, place: int) -> str:
    named = item.get("name") or item.get("id") if isinstance(item, dict) else None
    return str(named or (cut(heading(in_words(item)), 60) if item else f"Number {place + 1}"))
