"""How a competent party plays, knowing only what its players know."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import Generic, NamedTuple, TypeVar

from hotsim.core.commands import Command
from hotsim.core.play import Question

KnownT = TypeVar("KnownT", bound=Hashable)
MemoryT = TypeVar("MemoryT", bound=Hashable)


class Clock(NamedTuple):
    """`rounds_left` counts this round, and is None with no limit."""

    acted: frozenset[str]
    rounds_left: int | None


class Sensible(ABC, Generic[KnownT, MemoryT]):
    """Built from what players are told at the start, and never handed the scene or the state.

    `known` comes from `Ruleset.known`. `memory` is what the party recalls of its own commands,
    such as how often it has searched. Answers are cached, so the smaller both are, the faster.
    """

    first_memory: MemoryT
    # If False, `rounds_left` is always None, and exact odds cost no more for a long scene.
    watches_clock = True

    @abstractmethod
    def move(self, known: KnownT, clock: Clock, memory: MemoryT) -> Command:
        """A legal command, or END."""

    def answer(self, question: Question, known: KnownT, clock: Clock) -> str:
        """`known` is from before the action that asks."""
        return question.options[0]

    def remember(self, memory: MemoryT, command: Command) -> MemoryT:
        return memory

    def forget(self, known: KnownT, memory: MemoryT) -> MemoryT:
        """The memory less whatever can no longer change a move, so that more runs merge."""
        return memory
