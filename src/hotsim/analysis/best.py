"""Best play, knowing every secret: an upper bound on what any party can do.

Values are swept backwards from the last round, and within a round from the last turn.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from hotsim.analysis.branches import Midway, Node
from hotsim.analysis.decisions import NEXT_ROUND, Block, Decisions
from hotsim.analysis.tactics import Tactics
from hotsim.core.commands import Command
from hotsim.core.play import Question

Vector = NDArray[np.float64]
# A gain smaller than this is rounding, and must not tempt the party into a loop.
GAIN = 1e-13


class Best(Tactics):
    """The play that makes `aim`, which is "won" or "clean", most likely. Its chance is `value`."""

    watches_clock = True
    travels = False

    def __init__(self, decisions: Decisions, aim: str) -> None:
        self.decisions, graph, origin = decisions, decisions.graph, decisions.origin
        ends = np.array([float(bool(end and getattr(end, aim))) for end in graph.outcomes])
        # By who has acted, then by node. Values only rise as rounds are added.
        self._values = np.tile(ends, (decisions.masks, 1))
        self._choice = np.zeros(self._values.shape, dtype=np.int32)
        self._choice[:, list(decisions.first_moves)] = list(decisions.first_moves.values())
        self._work = 0
        # What each move is worth at the origin.
        self.openings: dict[Any, float] = {}
        # The choices with one round left, with two, and so on until more make no difference.
        self.choices: list[NDArray[np.int32]] = []
        rising = True
        while rising and len(self.choices) != origin.left:
            rising = self._add_round()
            if origin.left:
                self.choices.append(self._choice.copy())
                self._work += self._choice.size * 4
            decisions.budget.spend("Working back from the end", self._work // 400)
        self.choices = self.choices or [self._choice]
        self.value = min(1.0, float(self._values[decisions.mask(origin.acted), decisions.first]))

    def _add_round(self) -> bool:
        decisions, values, rising = self.decisions, self._values, False
        endings = {
            block: block.leads[NEXT_ROUND] @ values[0]
            for block in decisions.blocks
            if NEXT_ROUND in block.leads
        }
        for mask in reversed(range(decisions.masks)):
            stale = dict.fromkeys(block for block in decisions.blocks if not block.needs & mask)
            while stale:
                block = next(each for each in decisions.blocks if each in stale)
                del stale[block]
                worth = endings.get(block, 0.0) + sum(
                    leads @ values[mask | kind]
                    for kind, leads in block.leads.items()
                    if kind != NEXT_ROUND
                )
                if self._improve(block, mask, worth):
                    rising = True
                    stale |= dict.fromkeys(each for each in block.readers if not each.needs & mask)
        return rising

    def _improve(self, block: Block, mask: int, worth: Vector) -> bool:
        """A choice changes only for a gain, so of two equal moves it keeps the one that gets on."""
        decisions = self.decisions
        self._work += len(worth) // 8 + 400
        if block.owners[0] == decisions.first and mask == decisions.mask(decisions.origin.acted):
            for row in range(block.sizes[0]):
                self.openings[decisions.moves[block.places[row]]] = min(float(worth[row]), 1.0)
        best = np.maximum.reduceat(worth, block.starts)
        gains = np.flatnonzero(best > self._values[mask][block.owners] + GAIN)
        if len(gains):
            tops = np.flatnonzero(worth == np.repeat(best, block.sizes))
            nodes = block.owners[gains]
            self._values[mask][nodes] = best[gains]
            self._choice[mask][nodes] = block.places[
                tops[np.searchsorted(tops, block.starts[gains])]
            ]
        return bool(len(gains))

    def _look_up(self, node: Node, acted: frozenset[str], left: int | None) -> Any:
        decisions, choice = self.decisions, self.choices[min(left or 1, len(self.choices)) - 1]
        return decisions.moves[choice[decisions.mask(acted), decisions.graph.numbers[node]]]

    def command(
        self, state: Any, acted: frozenset[str], left: int | None, memory: Any
    ) -> tuple[Command, Any]:
        return self._look_up(state, acted, left), memory

    def answer(
        self, node: Midway, question: Question, acted: frozenset[str], left: int | None
    ) -> str:
        return str(self._look_up(node, acted, left))
