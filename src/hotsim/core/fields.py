"""The field types of scene files, which take values the way people write them."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetJsonSchemaHandler,
    model_validator,
)

from hotsim.core.errors import DiceError, Path
from hotsim.core.notation import notation
from hotsim.core.text import fold, printable, quoted, suggest, whole_number


class MisfitError(ValueError):
    """Raised by a validator, about the place that `path` names inside its own model."""

    def __init__(self, path: Path, message: str) -> None:
        super().__init__(message)
        self.path = path


class UnknownNameError(MisfitError):
    def __init__(self, path: Path, name: str, known: list[str], what: str) -> None:
        super().__init__(path, f"There is no {what} {quoted(name)}. {suggest(name, known)}")
        self.name, self.what = name, what


def _number(value: object) -> object:
    if not isinstance(value, str | bool):
        return value
    if (number := whole_number(str(value))) is None:
        raise ValueError(f"{quoted(value)} is not a whole number. Write it in digits, like 3.")
    return number


def _folded(value: object) -> object:
    return fold(value) if isinstance(value, str) else value


def _id(value: str) -> str:
    name = fold(value)
    if not re.fullmatch(r"\w[\w'’()-]{0,59}", name):
        raise ValueError(
            f"{quoted(value)} cannot be typed in a command. Use up to 60 letters, digits and "
            "dashes, like front-desk."
        )
    return name.replace("’", "'")


def _dice(value: str) -> str:
    try:
        dice = notation(value)
    except DiceError as error:
        raise ValueError(str(error)) from None
    if dice.highest - dice.lowest > 1000:
        raise ValueError("Dice in a scene can have at most 1000 between lowest and highest.")
    if max(dice.highest, -dice.lowest) > 10_000:
        raise ValueError("Dice in a scene can total at most 10,000.")
    # The odds need the chance of every total, which is slow to work out when dice are dropped.
    if any(term.keep < term.dice and (term.dice > 10 or term.sides > 100) for term in dice.terms):
        raise ValueError("In a scene, kh and kl pick from at most 10 dice of up to 100 sides.")
    return f"{dice} {dice.label}".strip()


def _distinct_keys(value: object) -> object:
    if isinstance(value, Mapping):
        seen = set()
        for key in value:
            if fold(str(key)) in seen:
                raise MisfitError((key,), f"{quoted(key)} is given twice. Keep one of them.")
            seen.add(fold(str(key)))
    return value


class Also:
    """Tells the JSON Schema of a short form that a validator accepts, by its JSON types."""

    def __init__(self, *types: str) -> None:
        self.types = types

    def __get_pydantic_json_schema__(self, schema: Any, handler: GetJsonSchemaHandler) -> Any:
        return {"anyOf": [handler(schema), {"type": list(self.types)}]}


def _listed(value: object) -> object:
    return [part for part in value.split(",") if part.strip()] if isinstance(value, str) else value


# Put a field's own limits before these, so that they reach the JSON Schema.
AsNumber = BeforeValidator(_number)
Folded = BeforeValidator(_folded)  # for a Literal of lower-case words
DistinctKeys = BeforeValidator(_distinct_keys)
OneOrMore = BeforeValidator(_listed)  # for a list of words, which may be written `a, b`

Id = Annotated[str, AfterValidator(_id)]
Ids = Annotated[tuple[Id, ...], Field(max_length=500), OneOrMore, Also("string")]
Name = Annotated[
    str, Field(max_length=200), AfterValidator(lambda v: " ".join(printable(v).split()))
]
Text = Annotated[str, Field(max_length=10_000), AfterValidator(lambda v: printable(v).strip())]
DiceText = Annotated[str, AfterValidator(_dice)]
Modifier = Annotated[int, Field(ge=-50, le=100), AsNumber]
DC = Annotated[int, Field(ge=0, le=200), AsNumber]
Count = Annotated[int, Field(ge=0, le=100), AsNumber]
Positive = Annotated[int, Field(ge=1, le=100), AsNumber]
Skills = Annotated[dict[Id, Modifier], Field(max_length=100), DistinctKeys]


def key_of(written: object) -> str:
    """`Access Points` and `access-points` are `access_points`."""
    return fold(str(written)).replace("-", "_")


class Model(BaseModel):
    """A part of a scene file. A key left empty counts as left out."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        coerce_numbers_to_str=True,
        defer_build=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _read_keys(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data if isinstance(data, cls) else cls.shorthand(data)
        _distinct_keys(data)
        keys = [field.alias or name for name, field in cls.model_fields.items()]
        for key in data:
            if key_of(key) not in keys:
                raise MisfitError((key,), cls.unknown_key(key_of(key), keys))
        return cls.prepare({key_of(k): v for k, v in data.items() if v is not None})

    @classmethod
    def shorthand(cls, value: Any) -> Any:
        """The keys that a bare value stands for, where a model has a short form."""
        return value

    @classmethod
    def prepare(cls, data: dict[str, Any]) -> dict[str, Any]:
        """A last look at the keys before they are checked, to fill in a template."""
        return data

    @classmethod
    def edited(cls, before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
        """The keys after an edit in a form, where one key bears on others."""
        return after

    @classmethod
    def unknown_key(cls, key: str, keys: list[str]) -> str:
        return f"There is no key called {quoted(key)} here. {suggest(key, keys)}"


class Thing(Model):
    """Anything that commands can name."""

    id: Id = Field(description="The word that commands use for it.")
    name: Name = Field("", description="What players call it. The id is used if this is left out.")
    description: Text = Field("", description="What players are told once they know of it.")
    notes: Text = Field("", description="For the GM only.")

    @cached_property
    def label(self) -> str:
        return self.name or self.id.replace("-", " ").capitalize()


def require_known(path: Path, name: str, names: Iterable[str], what: str) -> None:
    """In a validator: refuse a reference to something that the scene lacks."""
    known = list(names)
    if name not in known:
        raise UnknownNameError(path, name, known, what)
