"""The legal moves from here, ranked by their chance of success."""

from typing import Any, NamedTuple

from hotsim.analysis.budget import Budget, Progress, uncollected
from hotsim.analysis.graph import Graph
from hotsim.analysis.odds import origin_of
from hotsim.analysis.sampled import sample
from hotsim.analysis.tactics import Competent
from hotsim.analysis.totals import margin
from hotsim.core.commands import END, Command
from hotsim.core.errors import TooLargeError
from hotsim.core.ruleset import Rules, Standing

# The work that best play may take, and the rollouts shared among the moves if it takes more.
UNITS = 250_000
ROLLOUTS = 4000


class Option(NamedTuple):
    command: str
    success: float
    margin: float


class Advice(NamedTuple):
    """`method` is "best", or "rollouts" where the scene is too large for that."""

    method: str
    options: list[Option]

    @property
    def basis(self) -> str:
        if self.method == "best":
            return "Each move's chance with best play after it, knowing every secret."
        return "Too large for best play, so each move's chance is from rollouts of sensible play."


def hint(rules: Rules, standing: Standing) -> Command:
    """What sensible tactics would do. It rests on nothing that the players do not know."""
    tactics, origin = Competent(rules, standing.history), origin_of(rules, standing.position)
    left = origin.left and max(origin.left, 1) if tactics.watches_clock else None
    return tactics.command(
        standing.position.state, origin.acted, left or None, tactics.first_memory
    )[0]


@uncollected()
def advise(rules: Rules, standing: Standing, progress: Progress | None = None) -> Advice:
    from hotsim.analysis.best import Best
    from hotsim.analysis.decisions import Decisions

    origin = origin_of(rules, standing.position)
    if standing.outcome or origin.left == 0:
        return Advice("best", [])
    try:
        decisions = Decisions(Graph(rules), origin, Budget(UNITS, progress), every_first_move=True)
        worths = Best(decisions, "won").openings
        method, options = "best", [Option(rules.spell(c), p, 0.0) for c, p in worths.items()]
    except TooLargeError:
        method, options = "rollouts", _rollouts(rules, standing, Budget(0, progress).progress)
    # Of moves that are as good as each other, doing something comes before `end`.
    return Advice(
        method, sorted(options, key=lambda o: (-round(o.success, 9), o.command == END.verb))
    )


class _Opening(Competent):
    """A given move, and then sensible play. The memory is the move until it has been made."""

    def command(
        self, state: Any, acted: frozenset[str], left: int | None, memory: Any
    ) -> tuple[Command, Any]:
        if type(memory) is _First:
            return memory.command, self.sensible.remember(self.first_memory, memory.command)
        return super().command(state, acted, left, memory)


class _First(NamedTuple):
    command: Command
    tag: type = _Opening


def _rollouts(rules: Rules, standing: Standing, progress: Progress) -> list[Option]:
    """Each pass drops the worse half of the moves, and spends its runs on the rest."""
    origin, tactics = origin_of(rules, standing.position), _Opening(rules, standing.history)
    legal = (c for c in rules.candidates(origin.node) if rules.step(c)[2] not in origin.acted)
    left = [*legal, END]
    wins, runs = dict.fromkeys(left, 0.0), dict.fromkeys(left, 0)
    for seed in range(3):
        each = max(20, ROLLOUTS // 3 // len(left))
        for done, command in enumerate(left):
            progress("Trying each move", done, len(left))
            start = origin._replace(memory=_First(command))
            wins[command] += each * sample(rules, tactics, start, each, seed).success
            runs[command] += each
        left = sorted(left, key=lambda c: -wins[c] / runs[c])[: max(3, len(left) // 3)]
    chances = {command: wins[command] / runs[command] for command in wins}
    return [Option(rules.spell(c), p, margin(p, runs[c])) for c, p in chances.items()]
