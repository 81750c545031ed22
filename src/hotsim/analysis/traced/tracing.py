"""A rule as a tree of what it reads and rolls, grown by running it wherever a play first goes.

Each leaf says what the rule does to each column. So the tree is the rule's own code, remembered.
"""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, NoReturn
from weakref import proxy

from hotsim.analysis.branches import Explorer, Tallies
from hotsim.analysis.forks import Fork, forks
from hotsim.analysis.traced.columns import Probes
from hotsim.analysis.traced.lookups import Growing
from hotsim.core.asides import Aside, Call
from hotsim.core.dice import Bands
from hotsim.core.ruleset import Rules

# A node's kind is the probe that it reads, or one of these.
LEAF, PART, FORK = 0, -1, -2
# The node above every tree. Its answer is the number of a rule and its arguments.
ENTRY = 1
# The answer at a fork for its lower side.
LOW = 1
# The forks of a roll that get a stretch of the dial to themselves.
PLACES = 32


class Result(NamedTuple):
    """What a rule returns besides the state, if anything, and how it left the turn."""

    answers: tuple[Any, ...]
    turn_kept: bool
    round_ended: bool


class _UnknownError(Exception):
    """The next answer is not the traced play's to give."""


class Field(Aside):
    """`age` counts the parts that had been run apart, each of which rewrites the columns."""

    __slots__ = ("_after", "_tracer", "age", "column", "probe")

    def __init__(self, tracer: "Tracer", column: int, probe: int, age: int) -> None:
        self._tracer, self.column, self.probe, self.age = tracer, column, probe, age
        self._after: dict[Call, Field] = {}

    def after(self, function: Callable[..., Any], args: tuple[Any, ...]) -> "Field":
        if (field := self._after.get(call := (function, args))) is None:
            probe = self._tracer.probes.then(self.probe, call)
            field = self._after[call] = Field(self._tracer, self.column, probe, self.age)
        return field

    def value(self) -> Any:
        return self._tracer.read(self)


class Tracer(Explorer):
    tracing = True

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.probes = Probes()
        self._state_type = type(rules.blank())
        self.width = len(self._state_type._fields)
        self._states: list[Any] = []
        self._number = self.probes.values.number
        self._children: dict[tuple[int, int], int] = {}
        # For each node: the rule and its arguments, the answers so far, and its fork if it is one.
        self._nodes: list[Any] = [None, None]
        self.kinds = Growing(int)
        # A leaf's result, the rule that is run apart, or a fork's place.
        self.labels = Growing(int)
        self.chances = Growing(float)
        # At a leaf, and before a part: a probe for each column that changes.
        self.writes = Growing(int, self.width)
        self.tallies: dict[int, Tallies] = {}
        # In the trace under way: the parts run apart, and the answers since the last of them.
        self._age = 0
        self._seen: dict[int, Any] = {}

    def state(self, age: int = 0) -> Any:
        """With every field aside."""
        while age >= len(self._states):
            tracer, whole, now = proxy(self), self.probes.whole, len(self._states)
            fields = (Field(tracer, column, whole(column), now) for column in range(self.width))
            self._states.append(self._state_type(*fields))
        return self._states[age]

    def child(self, node: int, answer: int, row: Any) -> int:
        """Where an answer leads. If it is new, the tree grows along the way that `row` goes."""
        if known := self._children.get(edge := (node, answer)):
            return known
        self._edge, self._row = edge, row
        if node == ENTRY:
            self._call, self._path = self.probes.values[answer], ()
            self._trace()
            return self._children[edge]
        self._call, path, fork = self._nodes[node]
        reply = (fork.low if answer == LOW else fork.high) if fork else self.probes.values[answer]
        if type(reply) is Fork:
            self._path = path
            self._add_fork(reply)
        else:
            self._path = (*path, reply)
            self._trace()
        return self._children[edge]

    def read(self, field: Field) -> Any:
        if field.age != self._age:
            _stale()
        if (probe := field.probe) in self._seen:
            return self._seen[probe]
        if self._at == len(self._path):
            answer = self.probes.of(probe, self._row.item(field.column))
            self._edge = self._add(probe), answer
            self._path = (*self._path, self.probes.values[answer])
        value = self._seen[probe] = self._path[self._at]
        self._at += 1
        return value

    def apart(self, rule: Callable[..., Any], state: Any, args: tuple[Any, ...]) -> Any:
        if self._at == len(self._path):
            self._add_change(PART, (rule, args), state)
            raise _UnknownError
        answers, turn_kept, round_ended = self._path[self._at]
        self.turn_kept |= turn_kept
        self.round_ended |= round_ended
        self._at, self._age, self._seen = self._at + 1, self._age + 1, {}
        return (self.state(self._age), *answers) if answers else self.state(self._age)

    def _fall(self, roll: Bands) -> Any:
        if type(fork := forks(roll)) is Fork:
            self._add_fork(fork)
            raise _UnknownError
        self._path = (*self._path, fork)
        return fork

    def _trace(self) -> None:
        rule, args = self._call
        self._at = self._age = 0
        self._seen = {}
        self._tallies = []
        self.turn_kept = self.round_ended = False
        self.runs += 1
        try:
            state = rule(self.rules.scene, self.state(), self, *args)
        except _UnknownError:
            return
        state, answers = (state[0], state[1:]) if type(state) is tuple else (state, ())
        leaf = self._add_change(LEAF, Result(answers, self.turn_kept, self.round_ended), state)
        if self._tallies:
            self.tallies[leaf] = self._tallies

    def _add(self, kind: int, fork: Fork | None = None) -> int:
        node = self._children[self._edge] = len(self._nodes)
        self._nodes.append((self._call, self._path, fork))
        self.kinds.put(node, kind)
        return node

    def _add_fork(self, fork: Fork) -> None:
        node = self._add(FORK, fork)
        self.labels.put(node, fork.place % PLACES)
        self.chances.put(node, fork.chance_of_low)

    def _add_change(self, kind: int, label: Hashable, state: Any) -> int:
        node, writes = self._add(kind), [0] * self.width
        for column, (field, before) in enumerate(zip(state, self.state(self._age), strict=True)):
            if field is before:
                continue
            if type(field) is not Field:
                writes[column] = self.probes.constant(column, field)
            elif field.age == self._age and field.column == column:
                writes[column] = field.probe
            else:
                _stale()
        self.labels.put(node, self._number(label))
        self.writes.put(node, writes)
        return node


def _stale() -> NoReturn:
    raise TypeError("A rule used a field of another state, such as one from before an `apart`.")
