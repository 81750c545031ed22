"""Laying out the Markov chain of a scene under given tactics."""

from array import array

from hotsim.analysis.branches import Move
from hotsim.analysis.budget import Budget
from hotsim.analysis.graph import Graph
from hotsim.analysis.tactics import Tactics
from hotsim.analysis.totals import NOBODY, Origin
from hotsim.core.ruleset import Outcome


class Edges:
    def __init__(self) -> None:
        self.sources, self.targets, self.chances = array("q"), array("q"), array("d")

    def add(self, source: int, target: int, chance: float) -> None:
        self.sources.append(source)
        self.targets.append(target)
        self.chances.append(chance)


class Chain:
    """Its spots are (node, who has acted, rounds left if the tactics care, their memory)."""

    def __init__(self, graph: Graph, tactics: Tactics, origin: Origin, budget: Budget) -> None:
        self.graph, self.limit = graph, origin.left
        self.within, self.across, self.final = Edges(), Edges(), Edges()
        self.endings: dict[Outcome, int] = {}
        left = origin.left if tactics.watches_clock else None
        self.spots = [(graph.number(origin.node), origin.acted, left, origin.memory)]
        self.moves: dict[int, Move] = {}
        self._lay_out(tactics, budget)

    def _lay_out(self, tactics: Tactics, budget: Budget) -> None:
        """A round at a time, so that nothing past the round limit is explored."""
        graph, spots, moves, endings = self.graph, self.spots, self.moves, self.endings
        numbers, graph.explorer.runs = {spots[0]: 0}, 0
        graph.explorer.budget = budget
        this_round, rounds = [0], 0
        while this_round and rounds != self.limit:
            next_round: list[int] = []
            for source in this_round:
                if source in moves:
                    continue
                if not len(moves) % 128:
                    used = len(spots) + graph.explorer.runs
                    waiting = len(spots) - len(moves) if rounds + 1 != self.limit else 0
                    budget.spend("Solving", used, len(moves), waiting)
                node, acted, left, memory = spots[source]
                move, memory = tactics.move(graph.nodes[node], acted, left, memory)
                moves[source] = move
                for (after, spent, ended), chance in graph.transition(node, move).edges.items():
                    if outcome := graph.outcomes[after]:
                        self.final.add(source, endings.setdefault(outcome, len(endings)), chance)
                        continue
                    if ended:
                        spot = after, NOBODY, left and left - 1, memory
                    else:
                        spot = after, acted | {spent} if spent else acted, left, memory
                    target = numbers.setdefault(spot, len(spots))
                    if target == len(spots):
                        spots.append(spot)
                    (self.across if ended else self.within).add(source, target, chance)
                    if target not in moves:
                        (next_round if ended else this_round).append(target)
            this_round, rounds = next_round, rounds + 1
