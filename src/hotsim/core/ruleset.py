"""The protocol that a ruleset fills in. Play, undo, odds and every screen run through it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from pkgutil import resolve_name
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from hotsim.core.commands import CHARACTER, END, Command, Verb
from hotsim.core.errors import Problem
from hotsim.core.events import GM, Phrase
from hotsim.core.fields import Model
from hotsim.core.play import Play
from hotsim.core.scene import Scene
from hotsim.core.tactics import Sensible
from hotsim.core.views import Card, View

if TYPE_CHECKING:
    from hotsim.core.prep import Prep

SceneT = TypeVar("SceneT", bound=Scene[Any])
StateT = TypeVar("StateT", bound=Hashable)

Size = Literal["tiny", "usual", "large"]
# A function of (scene, state, play, *arguments), those arguments, and whose turn it spends.
Step = tuple[Callable[..., Any], tuple[str, ...], str]


class Outcome(NamedTuple):
    """`reason` finishes the sentence "The scene is lost: ..." or "The scene is won: ..."."""

    won: bool
    clean: bool
    reason: str


OUT_OF_TIME = Outcome(False, False, "time ran out")


class Position(NamedTuple):
    """A state and the clock. Rules never see the clock, so one transition serves every round."""

    state: Any
    round: int = 1
    acted: frozenset[str] = frozenset()


class Standing(NamedTuple):
    """A game in progress, as analysis needs it: where it is, how it got there, how it ended."""

    position: Position
    history: Sequence[Command] = ()
    outcome: Outcome | None = None


class Measure(NamedTuple):
    """A figure in the odds report: the average of what `Play.tally` counts under `key`.

    `subjects` gives a name for each id. A `chance` is tallied at most once a scene.
    """

    key: str
    title: str
    subjects: Mapping[str, str]
    chance: bool = False


class Tool(NamedTuple):
    """Something a ruleset offers outside play. Its page and command are drawn from `form`."""

    name: str
    help: str
    form: type[Model]
    run: Callable[[Any], Sequence[Card]]


class Ruleset(ABC, Generic[SceneT, StateT]):
    """One game's rules, bound to one scene.

    The state is a NamedTuple of numbers, words, enums, frozensets, tuples and more NamedTuples.
    It holds only what affects the future.
    """

    title: ClassVar[str]
    scene_model: ClassVar[type[Scene[Any]]]
    # Its `Prep`, as module:name. It is imported only when wanted, which play and odds never do.
    prep_class: ClassVar[str] = "hotsim.core.prep:Prep"
    verbs: ClassVar[tuple[Verb, ...]]
    # The GM's verbs. Every ruleset has `check`, `reveal`, `hide` and `set`.
    rulings: ClassVar[tuple[Verb, ...]]
    # Words for each kind of event and question.
    phrases: ClassVar[Mapping[str, Phrase]]
    tools: ClassVar[tuple[Tool, ...]] = ()
    round_name: ClassVar[str] = "round"
    # What `end` closes, if not a round.
    end_name: ClassVar[str] = ""
    # Raise this when a stored snapshot needs `upgrade`.
    state_version: ClassVar[int] = 1
    # Whether a sample may keep every field of the state aside: see `core.asides`. Such a ruleset
    # has no `begin_round`, and asks the party nothing in mid-action.
    traceable: ClassVar[bool] = False

    def __init__(self, scene: SceneT) -> None:
        self.scene = scene
        self.verb = {verb.name: verb for verb in self.verbs}
        self.ruling = {verb.name: verb for verb in self.rulings}
        self._steps: dict[Command, Step] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process gets the scene, and builds its own caches."""
        return type(self), (self.scene,)

    # The rules.

    @abstractmethod
    def blank(self) -> StateT:
        """The state before any die is rolled. It also fills the gaps that an edit leaves."""

    def start(self, state: StateT, play: Play) -> StateT:
        """What happens once, before the first round."""
        return state

    def begin_round(self, state: StateT, play: Play) -> StateT:
        """What happens as each round opens, the first included."""
        return state

    @abstractmethod
    def end(self, state: StateT, play: Play) -> StateT:
        """The `end` command, which is always legal. Calls `play.end_round` if a round is over."""

    @abstractmethod
    def outcome(self, state: StateT) -> Outcome | None:
        """Won, lost or still open. The core sees to the round limit, and keeps the first answer."""

    def apparent_outcome(self, state: StateT) -> Outcome | None:
        """The outcome that the players believe in."""
        return self.outcome(state)

    def after_edit(self, state: StateT, play: Play) -> StateT:
        """Bring a state into line with a scene that the GM has just changed."""
        return state

    # Commands.

    @abstractmethod
    def names(self, kind: str, state: StateT | None) -> Mapping[str, str]:
        """Ids and names of one kind of argument: those the players know, or all if no state."""

    @abstractmethod
    def commands(self) -> Iterable[Command]:
        """Every character's command that could ever be legal in this scene, in menu order."""

    def hint(self, state: StateT, command: Command) -> str:
        """What a player's menu shows beside a command, such as the modifier."""
        return ""

    def menu(self, state: StateT) -> Iterable[Command]:
        """What players are offered, turns aside. It must tell them nothing new."""
        return self.legal(state)

    # Screens and files.

    @abstractmethod
    def view(self, state: StateT, seat: str) -> View:
        """The board for the GM, a character's player or the shared display."""

    def waiting(self, state: StateT, acted: frozenset[str]) -> list[str]:
        """The characters who would lose a whole turn if `end` came now."""
        return [character.id for character in self.scene.active if character.id not in acted]

    @abstractmethod
    def keyed(self) -> Mapping[str, Sequence[str]]:
        """For each field of the state that has one item for each of some things, their ids."""

    @classmethod
    def upgrade(cls, saved: dict[str, Any], version: int) -> dict[str, Any]:
        """A snapshot from an older `state_version`, as it would be written today."""
        return saved

    @classmethod
    def prep(cls) -> "Prep[Any, Any]":
        prep: Prep[Any, Any] = resolve_name(cls.prep_class)()
        return prep

    def advice(self) -> Iterable[Problem]:
        """What `check` says about a scene that is valid."""
        return ()

    def carried(self, state: StateT) -> Mapping[str, Mapping[str, Any]]:
        """The keys of each character's sheet that this scene has changed for the next."""
        return {}

    # Analysis.

    @abstractmethod
    def known(self, state: StateT) -> Hashable:
        """As much of what the party knows as `sensible` uses."""

    @abstractmethod
    def sensible(self) -> Sensible[Any, Any]: ...

    def compact(self, state: StateT) -> StateT:
        """The state less whatever can no longer change the odds or `known`, so that more merge."""
        return state

    @property
    def aside(self) -> str:
        """One field that takes many values and is seldom read, for a sample that is not traced.

        Only actions may read it: `known`, `outcome`, `compact` and the refusals may not.
        """
        return ""

    def gauge(self, state: StateT) -> Any:
        """A key that sorts like positions side by side, so that a sample's luck cancels better.

        A traceable ruleset must have one, made from one field with `changes`.
        """
        return 0

    def candidates(self, state: StateT) -> Iterable[Command]:
        """The legal commands that `best` must weigh. Leave out only those that never help."""
        return self.legal(state)

    def candidates_within(self, state: StateT, rounds: int) -> Iterable[Command]:
        """The candidates that could still lead to a win in so many rounds, this one included."""
        return self.candidates(state)

    def purses(self, state: StateT) -> tuple[int, ...]:
        """Each character's points in hand, such as Hero Points, if `best` may count them apart.

        It may if they only go down, and only their owner's commands read or spend them. Then one
        transition serves however many the others have.
        """
        return ()

    def with_purses(self, state: StateT, purses: tuple[int, ...]) -> StateT:
        return state

    def outline(self, state: StateT) -> StateT:
        """The state less whatever `refusal`, `plan_skips` and `waiting` do not read."""
        return state

    def plan_skips(self, state: StateT, command: Command) -> bool:
        """Whether a plan passes over a legal command that the GM knows to be empty."""
        return False

    def measures(self) -> Sequence[Measure]:
        return ()

    @staticmethod
    @abstractmethod
    def sample(random: Random, size: Size) -> dict[str, Any]:
        """A random valid scene for tests and benchmarks. Brute force can solve a tiny one."""

    @staticmethod
    @abstractmethod
    def twin(scene: dict[str, Any], random: Random) -> dict[str, Any]:
        """A copy of a sample with other secrets. The players' first view of both is the same."""

    # Given by the core.

    @cached_property
    def all_commands(self) -> tuple[Command, ...]:
        return tuple(c for c in self.commands() if not self.scene.character[c.actor].benched)

    def names_of(self, kind: str, state: StateT | None) -> Mapping[str, str]:
        if kind == CHARACTER:
            return {character.id: character.label for character in self.scene.party}
        return self.names(kind, state)

    def verb_of(self, command: Command) -> Verb:
        return (self.ruling if command.actor == GM else self.verb)[command.verb]

    def spell(self, command: Command) -> str:
        return END.verb if command == END else self.verb_of(command).spell(command)

    def refusal(self, state: StateT, command: Command) -> str | None:
        """Why a command is not legal, the actor's turn aside."""
        actor, verb, args = command
        refuse = (self.ruling if actor == GM else self.verb)[verb].refuse if actor else None
        return refuse and refuse(self.scene, state, actor, *args)

    def legal(self, state: StateT) -> Iterable[Command]:
        return (command for command in self.all_commands if not self.refusal(state, command))

    def takes_turn(self, command: Command) -> bool:
        return bool(command.actor) and self.verb_of(command).takes_turn

    def step(self, command: Command) -> Step:
        """How to carry out a command, worked out once."""
        if (step := self._steps.get(command)) is None:
            if command.actor:
                spender = command.actor if self.takes_turn(command) else ""
                step = self.verb_of(command).do, (command.actor, *command.args), spender
            else:
                method = getattr(self, command.verb)
                step = (lambda scene, state, play: method(state, play)), (), ""
            self._steps[command] = step
        return step


Rules = Ruleset[Any, Any]

ItemT = TypeVar("ItemT")


def put(items: tuple[ItemT, ...], place: int, item: ItemT) -> tuple[ItemT, ...]:
    """A tuple with one item changed."""
    return (*items[:place], item, *items[place + 1 :])
