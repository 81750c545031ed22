"""Ways of choosing the party's move: a plan, or the ruleset's sensible tactics."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from functools import reduce
from typing import Any

from hotsim.analysis.branches import Midway, Move, Node
from hotsim.core.commands import END, Command, Plan
from hotsim.core.play import Question
from hotsim.core.ruleset import Rules, put
from hotsim.core.tactics import Clock

REMEMBERED = 200_000


class _Decided(dict[Hashable, tuple[Command, Any]]):
    """Commands already chosen, each with the memory after it."""

    def keep(self, key: Hashable, decision: tuple[Command, Any]) -> tuple[Command, Any]:
        if len(self) > REMEMBERED:
            self.clear()
        self[key] = decision
        return decision

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process starts afresh."""
        return _Decided, ()


class Tactics(ABC):
    # If False, `left` is always None.
    watches_clock = False
    first_memory: Hashable = None
    # Whether it is cheap to send to another process.
    travels = True

    def move(
        self, node: Node, acted: frozenset[str], left: int | None, memory: Any
    ) -> tuple[Move, Any]:
        """What to do at a node with `left` rounds to go, and the memory after doing it."""
        if type(node) is not Midway:
            return self.command(node, acted, left, memory)
        return node.question and self.answer(node, node.question, acted, left), memory

    @abstractmethod
    def command(
        self, state: Any, acted: frozenset[str], left: int | None, memory: Any
    ) -> tuple[Command, Any]: ...

    def answer(
        self, node: Midway, question: Question, acted: frozenset[str], left: int | None
    ) -> str:
        return question.options[0]


class Partial(Tactics):
    """Tactics that go by a part of the state, so that one choice serves many states."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self._decided = rules, _Decided()

    def command(
        self, state: Any, acted: frozenset[str], left: int | None, memory: Any
    ) -> tuple[Command, Any]:
        key = self.seen(state), acted, left, memory
        return self._decided.get(key) or self._decided.keep(key, self.decide(*key))

    @abstractmethod
    def seen(self, state: Any) -> Any: ...

    @abstractmethod
    def decide(
        self, seen: Any, acted: frozenset[str], left: int | None, memory: Any, /
    ) -> tuple[Command, Any]: ...


class Planned(Partial):
    """The first legal line. The memory is how often each limited line has been played."""

    def __init__(self, rules: Rules, plan: Plan) -> None:
        super().__init__(rules)
        self.lines = [
            (place, command, most, rules.step(command)[2])
            for place, (command, most) in enumerate(plan)
            if command == END or not rules.scene.character[command.actor].benched
        ]
        self.first_memory = (0,) * len(plan)

    def seen(self, state: Any) -> Any:
        return self.rules.outline(state)

    def decide(
        self, state: Any, acted: frozenset[str], left: int | None, memory: tuple[int, ...]
    ) -> tuple[Command, Any]:
        for place, command, most, spender in self.lines:
            if not (
                spender in acted
                or memory[place] == most
                or self.rules.refusal(state, command)
                or (command.actor and self.rules.plan_skips(state, command))
                # With nobody left to act, `end` comes anyway and must not use up a line.
                or (most and not command.actor and not self.rules.waiting(state, acted))
            ):
                return command, memory if most is None else put(memory, place, memory[place] + 1)
        return END, memory


class Competent(Partial):
    """`sensible`. All that reaches it of the state is what the party knows."""

    def __init__(self, rules: Rules, history: Iterable[Command] = ()) -> None:
        super().__init__(rules)
        self.sensible = rules.sensible()
        self.watches_clock = self.sensible.watches_clock
        self.first_memory = reduce(self.sensible.remember, history, self.sensible.first_memory)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.rules,), {"first_memory": self.first_memory}

    def seen(self, state: Any) -> Any:
        return self.rules.known(state)

    def decide(
        self, known: Any, acted: frozenset[str], left: int | None, memory: Any
    ) -> tuple[Command, Any]:
        sensible = self.sensible
        command = sensible.move(known, Clock(acted, left), memory)
        return command, sensible.remember(sensible.forget(known, memory), command)

    def answer(
        self, node: Midway, question: Question, acted: frozenset[str], left: int | None
    ) -> str:
        return self.sensible.answer(question, self.rules.known(node.state), Clock(acted, left))
