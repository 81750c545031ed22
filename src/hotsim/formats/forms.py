"""The shape of a model's field, from which forms and spreadsheet columns are drawn."""

from collections.abc import Iterable, Mapping
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

# A text field that may hold more than this is prose.
LINE = 200

Kind = Literal["flag", "number", "line", "prose", "choice", "model", "list", "mapping"]


class Shape(NamedTuple):
    """`item` is what a list or mapping holds. `keys` are a mapping's keys, if they are fixed."""

    kind: Kind
    choices: tuple[Any, ...] = ()
    model: type[BaseModel] | None = None
    item: "Shape | None" = None
    keys: tuple[str, ...] = ()


def fields_of(model: type[BaseModel]) -> dict[str, FieldInfo]:
    """By the key that files use."""
    return {field.alias or key: field for key, field in model.model_fields.items()}


def shape_of(field: FieldInfo) -> Shape:
    return _shape(field.annotation, field.metadata)


def _shape(annotation: Any, notes: Iterable[Any] = ()) -> Shape:
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        limits = [limit for note in inner[1:] for limit in getattr(note, "metadata", ())]
        return _shape(inner[0], [*notes, *limits])
    if origin in (Union, UnionType):
        first, *others = (_shape(each, notes) for each in inner if each is not NoneType)
        return Shape("line") if others and first.kind not in ("list", "model") else first
    if origin is Literal:
        return Shape("choice", inner)
    if origin in (tuple, list, frozenset):
        return Shape("list", item=_shape(inner[0]))
    if origin in (dict, Mapping):
        return Shape("mapping", item=_shape(inner[1]), keys=_shape(inner[0]).choices)
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return Shape("model", model=annotation)
    if annotation in (bool, int, float):
        return Shape("flag" if annotation is bool else "number")
    return Shape("prose" if any(getattr(n, "max_length", 0) > LINE for n in notes) else "line")
