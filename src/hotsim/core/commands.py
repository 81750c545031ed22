"""Commands, and the verbs that declare their arguments."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

# Kinds of argument that every ruleset has. Any other kind is looked up in `Ruleset.names`.
CHARACTER = "character"
NUMBER = "number"
WORD = "word"
TEXT = "text"


class Command(NamedTuple):
    """`args` has one word for each argument of the verb; one that was left out is ""."""

    actor: str
    verb: str
    args: tuple[str, ...] = ()


END = Command("", "end")
# Steps that happen by themselves.
START = Command("", "start")
BEGIN_ROUND = Command("", "begin_round")


class Arg(NamedTuple):
    """One argument: a name of some `kind`, one of fixed `choices`, a number, a word or free text.

    An argument with a `keyword` is optional, and is written after it: `with perception`.
    """

    name: str
    kind: str = ""
    choices: tuple[str, ...] = ()
    optional: bool = False
    keyword: str = ""
    low: int = -999
    high: int = 999

    @property
    def required(self) -> bool:
        return not (self.optional or self.keyword)

    @property
    def named(self) -> bool:
        """Whether `Ruleset.names` has the words for it."""
        return self.kind not in ("", NUMBER, WORD, TEXT)

    def __str__(self) -> str:
        few = 0 < len(self.choices) <= 4
        text = f"{self.keyword} {'|'.join(self.choices) if few else self.name.upper()}".strip()
        return text if self.required else f"[{text}]"


@dataclass(frozen=True, slots=True)
class Verb:
    """Something a character, or the GM, can do.

    `do(scene, state, play, actor, *args)` returns the new state.
    `refuse(scene, state, actor, *args)` says why it is not legal, or returns None. Players read
    its words, so for a character's verb they hold nothing that the party does not know.
    A verb that `takes_turn` is open to each character once a round, and the core keeps count.
    """

    name: str
    help: str
    args: tuple[Arg, ...]
    do: Callable[..., Any]
    refuse: Callable[..., str | None] | None = None
    takes_turn: bool = False

    @property
    def usage(self) -> str:
        return " ".join([self.name, *map(str, self.args)])

    def spell(self, command: Command) -> str:
        """The command as it is typed."""
        words = [
            f"{arg.keyword} {word}".strip()
            for arg, word in zip(self.args, command.args, strict=True)
            if word
        ]
        return " ".join([command.actor, self.name, *words]).strip()


# Commands in order of preference, each with the most times it is played, if it is limited.
Plan = tuple[tuple[Command, int | None], ...]
