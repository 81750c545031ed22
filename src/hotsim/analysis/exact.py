"""Exact odds: pushing probability through a chain."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from hotsim.analysis.chain import Chain, Edges
from hotsim.analysis.totals import IDLE, STALLED, Totals
from hotsim.core.commands import END
from hotsim.core.ruleset import OUT_OF_TIME

Vector = NDArray[np.float64]
NEGLIGIBLE = 1e-15
# With no round limit, what is still undecided after this many rounds is solved in one step.
HORIZON = 200


class Matrix:
    def __init__(self, edges: Edges, size: int) -> None:
        self.source, self.target = np.array(edges.sources), np.array(edges.targets)
        self.chance, self.size = np.array(edges.chances), size

    def push(self, mass: Vector) -> Vector:
        moved = np.bincount(self.target, mass[self.source] * self.chance, self.size)
        return moved.astype(np.float64, copy=False)


class Solver:
    def __init__(self, chain: Chain) -> None:
        self.chain, self.size, self.limit = chain, len(chain.spots), chain.limit
        self.within, self.across = Matrix(chain.within, self.size), Matrix(chain.across, self.size)
        self.final = Matrix(chain.final, len(chain.endings))

    def totals(self) -> Totals:
        totals, stuck = Totals(), self.stuck()
        visits, mass = np.zeros(self.size), np.zeros(self.size)
        mass[0] = 1.0
        for round in range(self.limit or HORIZON):
            if (undecided := mass.sum()) < NEGLIGIBLE:
                break
            totals.rounds += float(undecided)
            here = np.zeros(self.size)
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
        for outcome, chance in zip(
            self.chain.endings, self.final.push(visits).tolist(), strict=True
        ):
            totals.endings[round, outcome] += chance
        return visits

    def stuck(self) -> NDArray[np.intp]:
        """The spots from which nothing, not even the clock, can end the scene."""
        free = np.zeros(self.size, dtype=bool)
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

        size = self.size
        moves_on = np.ones(size)
        moves_on[stuck] = 0.0
        system: Any = eye_array(size)
        for edges in (self.within, self.across):
            chance = edges.chance * moves_on[edges.source]
            system = system - coo_array((chance, (edges.target, edges.source)), (size, size))
        return np.asarray(spsolve(system.tocsc(), mass), dtype=np.float64)

    def tally(self, totals: Totals, visits: Vector) -> None:
        graph, counts = self.chain.graph, visits.tolist()
        for spot, move in self.chain.moves.items():
            node, acted, _, _ = self.chain.spots[spot]
            for key, amount in graph.transitions[node, move].tallies.items():
                totals.tallies[key] += counts[spot] * amount
            if move == END:
                for who in graph.rules.waiting(graph.nodes[node], acted):
                    totals.tallies[IDLE, who] += counts[spot]
