"""The odds of a scene: exact where that fits the budget, and sampled where it does not."""

from typing import Literal

from hotsim.analysis.branches import Midway
from hotsim.analysis.budget import PATIENT, QUICK, UTMOST, Budget, Progress, uncollected
from hotsim.analysis.chain import Chain
from hotsim.analysis.graph import Graph
from hotsim.analysis.report import Odds, report
from hotsim.analysis.sampled import Sample, sample
from hotsim.analysis.tactics import Competent, Planned, Tactics
from hotsim.analysis.totals import Origin, Totals
from hotsim.core.commands import START, Plan
from hotsim.core.errors import HotsimError, TooLargeError
from hotsim.core.ruleset import OUT_OF_TIME, Position, Rules, Standing

HURRIED_RUNS, MANY_RUNS, MOST_RUNS = 150, 10_000, 100_000_000
LEAST_MEMORY, MOST_MEMORY = 0.25, 64

Way = Literal["sensible", "best"] | Plan


@uncollected()
def odds(
    rules: Rules,
    tactics: Way = "sensible",
    *,
    exact: bool = False,
    runs: int | None = None,
    seed: int = 0,
    memory: float = 1,
    standing: Standing | None = None,
    hurry: bool = False,
    progress: Progress | None = None,
) -> Odds:
    """From the start, or from where a game stands. In a `hurry`, a rough figure will do."""
    if exact and runs is not None:
        raise HotsimError("Ask for exact odds or for a number of runs, not both.")
    if runs is not None and not 1 <= runs <= MOST_RUNS:
        raise HotsimError(f"The number of runs is from 1 to {MOST_RUNS:,}, not {runs}.")
    if not LEAST_MEMORY <= memory <= MOST_MEMORY:
        raise HotsimError(f"Memory is in GB, from {LEAST_MEMORY} to {MOST_MEMORY}, not {memory:g}.")
    utmost = int(UTMOST * memory)
    name = tactics if isinstance(tactics, str) else "plan"
    position, history, ended = standing or (None, (), None)
    first_round = position.round if position else 1
    origin = origin_of(rules, position)
    if position and not ended:
        ended = rules.outcome(position.state) or (OUT_OF_TIME if origin.left == 0 else None)
    if ended:
        return report(rules, Totals({(0, ended): 1.0}), name, first_round)

    graph = Graph(rules)

    def chain(player: Tactics, units: int) -> Chain | None:
        try:
            return Chain(graph, player, origin, Budget(units, progress, memory))
        except TooLargeError:
            if exact:
                raise
            return None

    def play_out(player: Tactics, units: int) -> Totals:
        first = cheap = units
        if rules.traceable and units == QUICK:
            # A traced sample is the quicker way to learn whether the scene is small.
            first, cheap = units // 4, units // 2
        if runs:
            # Laying out a small scene costs less than running its rules for so many plays.
            small = chain(player, min(runs, 8 * PATIENT)) if runs >= MANY_RUNS else None
            if small:
                from hotsim.analysis.walking import walk

                return walk(small, runs, seed)
            return sample(rules, player, origin, runs, seed, progress)
        if whole := chain(player, utmost if exact else QUICK // 2 if hurry else first):
            return _solved(whole)
        if hurry:
            return sample(rules, player, origin, HURRIED_RUNS, seed, progress)
        plays = Sample(rules, player, origin, seed)
        plays.begin(progress)
        # Where the sample proves cheap the scene is not large, and exact gets a longer try.
        whole = chain(player, 3 * units) if plays.totals.work < cheap else None
        return _solved(whole) if whole else plays.finish(progress)

    if tactics == "best":
        from hotsim.analysis.best import Best
        from hotsim.analysis.decisions import Decisions

        decisions = Decisions(Graph(rules), origin, Budget(utmost, progress, memory))
        # One aim at a time, so that only one table of choices is in memory.
        best = Best(decisions, "clean")
        clean = play_out(best, utmost).clean if runs else best.value
        del best
        best = Best(decisions, "won")
        totals = play_out(best, utmost)
        headline = totals.success if runs else best.value, clean
        return report(rules, totals, name, first_round, headline)

    player: Tactics
    if tactics == "sensible":
        player, units = Competent(rules, history), QUICK
    else:
        player, units = Planned(rules, tactics), PATIENT
    origin = origin._replace(memory=player.first_memory)
    return report(rules, play_out(player, units), name, first_round)


def _solved(chain: Chain) -> Totals:
    # Sampling has no use for numpy, which is slow to import.
    from hotsim.analysis.exact import Solver

    return Solver(chain).totals()


def origin_of(rules: Rules, position: Position | None) -> Origin:
    limit = rules.scene.rounds
    if position is None:
        return Origin(Midway(rules.blank(), START), frozenset(), limit, None)
    left = limit and max(0, limit - position.round + 1)
    return Origin(rules.compact(position.state), position.acted, left, None)
