"""The legal moves from here, ranked by their chance of success."""

from collections.abc import Iterable
from itertools import count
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
# The moves that are kept after each pass of rollouts, and the fewest runs that can show a lead.
KEPT, CLEAR = (10, 3, 0), 100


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
        return "Too large for best play, so these chances are from rollouts: sampled sensible play."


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

    def __init__(self, rules: Rules, history: Iterable[Command] = ()) -> None:
        super().__init__(rules, history)
        # What sensible play has chosen so far, the earliest first.
        self.favourites: dict[Command, None] = {}

    def decide(
        self, known: Any, acted: frozenset[str], left: int | None, memory: Any
    ) -> tuple[Command, Any]:
        if type(memory) is _First:
            return memory.command, self.sensible.remember(self.first_memory, memory.command)
        command, memory = super().decide(known, acted, left, memory)
        self.favourites[command] = None
        return command, memory


class _First(NamedTuple):
    command: Command
    tag: type = _Opening


def _rollouts(rules: Rules, standing: Standing, progress: Progress) -> list[Option]:
    """Each pass spends its runs on fewer moves. The sensible move is the one to beat."""
    origin, tactics = origin_of(rules, standing.position), _Opening(rules, standing.history)
    legal = (c for c in rules.candidates(origin.node) if rules.step(c)[2] not in origin.acted)
    usual = hint(rules, standing)
    wins = dict.fromkeys([usual, *legal, END], 0.0)
    runs, seeds = dict.fromkeys(wins, 0), count()

    def play(command: Command, more: int) -> None:
        progress("Trying each move", min(sum(runs.values()), ROLLOUTS), ROLLOUTS)
        start = origin._replace(memory=_First(command))
        wins[command] += more * sample(rules, tactics, start, more, next(seeds)).success
        runs[command] += more

    def chance(command: Command) -> float:
        return wins[command] / runs[command]

    def doubt(command: Command) -> float:
        return margin(chance(command), runs[command])

    share, others = ROLLOUTS // (len(KEPT) + 1), [*wins][1:]
    play(usual, share)
    # A few runs each cannot tell many moves apart, so those that a party does use get more.
    favoured = [each for each in tactics.favourites if each in others][: KEPT[0] // 2]
    tiers: list[list[Command]] = []
    for kept in KEPT:
        for command in others:
            play(command, max(4, share // len(others)))
        others.sort(key=lambda each: (each in favoured, chance(each)), reverse=True)
        tiers, others, favoured = [others[kept:], *tiers], others[:kept], []

    # Among so many moves some are lucky. Only a clear lead puts one above those tried more.
    options, ceiling = [Option(rules.spell(usual), chance(usual), doubt(usual))], chance(usual)
    for tier in tiers:
        for command in tier:
            clear = chance(command) - doubt(command) > chance(usual) and runs[command] >= CLEAR
            shown = chance(command) if clear else min(chance(command), ceiling)
            options.append(Option(rules.spell(command), shown, doubt(command)))
        ceiling = min([ceiling, *map(chance, tier)])
    return options
