"""Every way one action can go, found by running it again for each way the dice can fall."""

from collections.abc import Callable, Hashable, Iterator
from typing import Any, NamedTuple

from hotsim.analysis.budget import Budget, too_large
from hotsim.core.commands import BEGIN_ROUND, START, Command
from hotsim.core.dice import Bands, Parts, Throw, bands, rankings, sum_of
from hotsim.core.events import EVERYONE, GM, Audience
from hotsim.core.play import Entrants, Play, Question
from hotsim.core.ruleset import Rules, Ruleset

# More than this have too many orders to list, so their odds are sampled.
MOST_RANKED = 6
# A merged step depends only on its arguments, so its odds serve every scene.
_MERGED: dict[Hashable, Bands] = {}
MOST_MERGED = 50_000
# The branches of one action between looks at the budget.
STRETCH = 256


class Midway(NamedTuple):
    """A point between states: at a question for the party, or before a step that is automatic."""

    state: Hashable
    command: Command
    path: tuple[Any, ...] = ()
    question: Question | None = None


# A state or a Midway, and what can be done there: a command, an answer, or None to go on.
Node = Any
Move = Command | str | None
Tallies = list[tuple[tuple[str, str], float]]
# Where it leads, whose turn it spent, whether the round ended, its weight, and what it tallied.
Branch = tuple[Node, str, bool, Any, Tallies]


def state_at(node: Node) -> Any:
    return node.state if type(node) is Midway else node


class _QuestionError(Exception):
    pass


class Explorer(Play):
    """Dice that fall every way. `runs` counts the work done."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.runs = 0
        # One action can be too large by itself, so the budget is checked here too.
        self.budget: Budget | None = None
        self._begins = type(rules).begin_round is not Ruleset.begin_round
        self._settled = rules.compact
        self._path: tuple[Any, ...] = ()
        self._at = 0
        self._weight: Any = 1.0
        self._others: list[tuple[tuple[Any, ...], Any]] = []
        self._tallies: Tallies = []

    def branches(self, node: Node, move: Any, weight: Any = 1.0) -> list[Branch]:
        rules = self.rules
        if type(node) is Midway:
            state, command, path, question = node
            path = (*path, move) if question else ()
        else:
            state, command, path = node, move, ()
        do, arguments, spender = rules.step(command)
        found: list[Branch] = []
        others = self._others = [(path, weight)]
        while others:
            if found and not len(found) % STRETCH and self.budget:
                self.budget.check(self.runs + len(found))
            self._path, self._weight = others.pop()
            self._at, self._tallies = 0, []
            self.turn_kept = self.round_ended = False
            try:
                after = self._settled(do(rules.scene, state, self, *arguments))
            except _QuestionError as asked:
                midway = Midway(state, command, self._path, asked.args[0])
                found.append((midway, "", False, self._weight, []))
                continue
            if self._begins and (self.round_ended or command is START) and not rules.outcome(after):
                after = Midway(after, BEGIN_ROUND)
            spent = "" if self.turn_kept else spender
            found.append((after, spent, self.round_ended, self._weight, self._tallies))
        self.runs += len(found)
        return found

    def check(
        self,
        name: str,
        who: str,
        throw: Throw,
        parts: Parts,
        read: Callable[[int, int, Any], Any],
        against: Hashable,
        to: Audience = EVERYONE,
    ) -> Any:
        at = self._at
        self._at = at + 1
        if at < len(self._path):
            return self._path[at]
        return self._fall(bands(throw, parts, read, against))

    def merged(self, step: Callable[..., Any], *args: Any, **_: Any) -> Any:
        at = self._at
        self._at = at + 1
        if at < len(self._path):
            return self._path[at]
        if (known := _MERGED.get((step, args))) is None:
            if len(_MERGED) > MOST_MERGED:
                _MERGED.clear()
            known = _MERGED[step, args] = Bands.of(Explorer(self.rules)._answers(step, args))
        return self._fall(known)

    def ranking(self, name: str, throw: Throw, entrants: Entrants) -> Any:
        if len(entrants) > MOST_RANKED:
            raise too_large()
        at = self._at
        self._at = at + 1
        if at < len(self._path):
            return self._path[at]
        return self._fall(rankings(throw, tuple(sum_of(parts) for _, parts, _ in entrants)))

    def choose(self, kind: str, who: str, options: tuple[str, ...], **seen: str | int) -> str:
        if who == GM or len(options) == 1:
            return options[0]
        if self._at == len(self._path):
            raise _QuestionError(Question(kind, who, options, tuple(seen.items())))
        self._at += 1
        answer: str = self._path[self._at - 1]
        return answer

    def tally(self, measure: str, subject: str, amount: float = 1) -> None:
        self._tallies.append(((measure, subject), amount))

    def _fall(self, roll: Bands) -> Any:
        """Go on with the first band, and come back for the others."""
        path, weight, values, chances = self._path, self._weight, roll.values, roll.chances
        for band in range(len(values) - 1, 0, -1):
            self._others.append(((*path, values[band]), weight * chances[band]))
        self._path, self._weight = (*path, values[0]), weight * chances[0]
        return values[0]

    def _answers(self, step: Callable[..., Any], args: Any) -> Iterator[tuple[Hashable, float]]:
        self._others = [((), 1.0)]
        while self._others:
            self._path, self._weight = self._others.pop()
            self._at = 0
            yield step(self, *args), self._weight
