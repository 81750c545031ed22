"""Exact odds under given tactics: lay out the Markov chain, then push probability through it."""

from array import array
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hotsim.analysis.branches import Move
from hotsim.analysis.budget import Budget
from hotsim.analysis.graph import Graph
from hotsim.analysis.tactics import Tactics
from hotsim.analysis.totals import IDLE, NOBODY, STALLED, Origin, Totals
from hotsim.core.commands import END
from hotsim.core.ruleset import OUT_OF_TIME, Outcome

Vector = NDArray[np.float64]
NEGLIGIBLE = 1e-15
# With no round limit, what is still undecided after this many rounds is solved in one step.
HORIZON = 200


class Edges:
    def __init__(self) -> None:
        self._lists = array("q"), array("q"), array("d")

    def add(self, source: int, target: int, chance: float) -> None:
        sources, targets, chances = self._lists
        sources.append(source)
        targets.append(target)
        chances.append(chance)

    def finish(self, size: int) -> None:
        self.source, self.target, self.chance = (np.array(each) for each in self._lists)
        self.size = size

    def push(self, mass: Vector) -> Vector:
        moved = np.bincount(self.target, mass[self.source] * self.chance, self.size)
        return moved.astype(np.float64, copy=False)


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
        self.within.finish(len(self.spots))
        self.across.finish(len(self.spots))
        self.final.finish(len(self.endings))

    def _lay_out(self, tactics: Tactics, budget: Budget) -> None:
        """A round at a time, so that nothing past the round limit is explored."""
        graph, spots, moves, endings = self.graph, self.spots, self.moves, self.endings
        numbers, spent_before = {spots[0]: 0}, graph.explorer.runs
        graph.explorer.most_runs = spent_before + budget.units
        this_round, rounds = [0], 0
        while this_round and rounds != self.limit:
            next_round: list[int] = []
            for source in this_round:
                if source in moves:
                    continue
                if not len(moves) % 128:
                    used = len(spots) + graph.explorer.runs - spent_before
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

    def totals(self) -> Totals:
        totals, stuck = Totals(), self.stuck()
        visits, mass = np.zeros(len(self.spots)), np.zeros(len(self.spots))
        mass[0] = 1.0
        for round in range(self.limit or HORIZON):
            if (undecided := mass.sum()) < NEGLIGIBLE:
                break
            totals.rounds += float(undecided)
            here = np.zeros(len(self.spots))
            while mass.sum() >= NEGLIGIBLE:
                here += mass
                mass[stuck] = 0.0
                mass = self.within.push(mass)
            mass = self.across.push(self._settle(totals, round, here, stuck))
            visits += here
        else:
            if self.limit:
                totals.endings[self.limit - 1, OUT_OF_TIME] += float(mass.sum())
            else:
                here = self._visits_ever(mass, stuck)
                crossings = self.across.push(self._settle(totals, HORIZON, here, stuck))
                totals.rounds += float(mass.sum() + crossings.sum())
                visits += here
        self.tally(totals, visits)
        return totals

    def _settle(self, totals: Totals, round: int, visits: Vector, stuck: Any) -> Vector:
        totals.endings[round, STALLED] += float(visits[stuck].sum())
        visits[stuck] = 0.0
        for outcome, chance in zip(self.endings, self.final.push(visits).tolist(), strict=True):
            totals.endings[round, outcome] += chance
        return visits

    def stuck(self) -> NDArray[np.intp]:
        """The spots from which nothing, not even the clock, can end the scene."""
        free = np.zeros(len(self.spots), dtype=bool)
        free[self.final.source] = True
        if self.limit:
            free[self.across.source] = True
        count = -1
        while count != (count := int(free.sum())):
            for edges in (self.within, self.across):
                free[edges.source[free[edges.target]]] = True
        return np.flatnonzero(~free)

    def _visits_ever(self, mass: Vector, stuck: NDArray[np.intp]) -> Vector:
        from scipy.sparse import coo_array, eye_array
        from scipy.sparse.linalg import spsolve

        size = len(self.spots)
        moves_on = np.ones(size)
        moves_on[stuck] = 0.0
        system: Any = eye_array(size)
        for edges in (self.within, self.across):
            chance = edges.chance * moves_on[edges.source]
            system = system - coo_array((chance, (edges.target, edges.source)), (size, size))
        return np.asarray(spsolve(system.tocsc(), mass), dtype=np.float64)

    def tally(self, totals: Totals, visits: Vector) -> None:
        graph, counts = self.graph, visits.tolist()
        for spot, move in self.moves.items():
            node, acted, _, _ = self.spots[spot]
            for key, amount in graph.transitions[node, move].tallies.items():
                totals.tallies[key] += counts[spot] * amount
            if move == END:
                for who in graph.rules.waiting(graph.nodes[node], acted):
                    totals.tallies[IDLE, who] += counts[spot]
