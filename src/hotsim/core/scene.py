"""What the scenes of every ruleset have in common."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, Generic, Self, TypeVar, get_args

from pydantic import BaseModel, Field, field_validator, model_validator

from hotsim.core.errors import Path
from hotsim.core.fields import Also, AsNumber, Id, MisfitError, Model, Name, OneOrMore, Text, Thing

FORMAT = 1
LARGEST_PARTY = 12
# Words that start a line at the table, so no character can be called by one.
RESERVED = frozenset(
    {"gm", "end", "undo", "redo", "roll", "help", "quit", "exit", "board", "log", "odds", "advise"}
)


class Character(Thing):
    benched: bool = Field(False, description="Sits this scene out.")


CharacterT = TypeVar("CharacterT", bound=Character)


class Party(Model, Generic[CharacterT]):
    """A party file. Any scene is one too."""

    format: Annotated[int, Field(ge=1), AsNumber] = Field(
        FORMAT, description="The version of the file format."
    )
    ruleset: Id = Field(description="Which rules the scene is played by.")
    name: Name = ""
    party: tuple[CharacterT, ...] = Field(min_length=1, max_length=LARGEST_PARTY)

    @field_validator("format")
    @classmethod
    def _readable(cls, version: int) -> int:
        if version > FORMAT:
            raise ValueError("This file is from a newer hotsim. Upgrade to open it.")
        return version

    @model_validator(mode="after")
    def _distinct_ids(self) -> Self:
        seen = set()
        for path, thing in things(self):
            if thing.id in seen:
                raise MisfitError(
                    (*path, "id"), f"The id '{thing.id}' is used twice. Rename one of them."
                )
            if thing.id == "gm" or (path[0] == "party" and thing.id in RESERVED):
                raise MisfitError(
                    (*path, "id"), f"'{thing.id}' is a command at the table. Choose another id."
                )
            seen.add(thing.id)
        return self

    def written(self) -> dict[str, Any]:
        """The scene as plain data, with its format and only the keys that its author gave."""
        given = self.model_dump(mode="json", exclude_unset=True, by_alias=True)
        return {"format": FORMAT} | given


class Scene(Party[CharacterT], Generic[CharacterT]):
    name: Name = Field("Untitled scene", description="Players see this.")
    description: Text = Field("", description="Read out to the players at the start.")
    notes: Text = Field("", description="For the GM only.")
    rounds: Annotated[int, Field(ge=1, le=1000), AsNumber] | None = Field(
        None, description="The scene ends after this many rounds. Players know the limit."
    )
    locked: Annotated[tuple[Name, ...], Field(max_length=500), OneOrMore, Also("string")] = Field(
        (), description="Ids, keys or paths like desk.successes that tuning must leave alone."
    )

    @cached_property
    def character(self) -> dict[str, CharacterT]:
        return {character.id: character for character in self.party}

    @cached_property
    def seat(self) -> dict[str, int]:
        """Each character's place in `party`, and so in any tuple of the state that follows it."""
        return {character.id: place for place, character in enumerate(self.party)}

    @cached_property
    def active(self) -> tuple[CharacterT, ...]:
        return tuple(character for character in self.party if not character.benched)

    def called(self, thing: Thing) -> str:
        """For the GM: its name, and its id if something else has that name too."""
        return thing.label + f" ({thing.id})" * (self._labels[thing.label] > 1)

    @cached_property
    def _labels(self) -> Counter[str]:
        return Counter(thing.label for _, thing in things(self))

    @classmethod
    def sheet(cls) -> type[Character]:
        """The model of a character in this ruleset."""
        model: type[Character] = get_args(cls.model_fields["party"].annotation)[0]
        return model


def things(model: BaseModel, path: Path = ()) -> Iterator[tuple[Path, Thing]]:
    """Everything with an id in a model, however deep, with its path."""
    for key in type(model).model_fields:
        value = getattr(model, key)
        items = enumerate(value) if isinstance(value, tuple) else [(None, value)]
        for place, item in items:
            if isinstance(item, BaseModel):
                inner = (*path, key) if place is None else (*path, key, place)
                if isinstance(item, Thing):
                    yield inner, item
                yield from things(item, inner)
