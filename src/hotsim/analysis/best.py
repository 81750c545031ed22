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

# A gain smaller than this is rounding, and must not tempt the party into a loop.
GAIN = 1e-13


class Best(Tactics):
    """The play that makes `aim`, which is "won" or "clean", most likely. Its chance is `value`."""

    watches_clock = True
    travels = False

    def __init__(self, decisions: Decisions, aim: str) -> None:
        self.decisions, graph, origin = decisions, decisions.graph, decisions.origin
        ends = np.array([float(bool(end and getattr(end, aim))) for end in graph.outcomes])
        # By layer, then by node. Values only rise as rounds are added.
        self._values = np.tile(ends, (decisions.layers.count, 1))
        # Each choice is counted from its node's first move, which keeps the table small.
        self._choice = np.zeros(self._values.shape, dtype=np.uint16)
        self._firsts = np.zeros(len(ends), dtype=np.int64)
        self._firsts[list(decisions.first_moves)] = list(decisions.first_moves.values())
        self._blocks = [decisions.blocks_of(layer) for layer in range(decisions.layers.count)]
        self._work = 0
        # What each move is worth at the origin.
        self.openings: dict[Any, float] = {}
        # The choices with one round left, with two, and so on until more make no difference.
        self.choices: list[NDArray[np.uint16]] = []
        rising = True
        while rising and len(self.choices) != origin.left:
            rising = self._add_round()
            if origin.left:
                self.choices.append(self._choice.copy())
                self._work += self._choice.size * 2
            decisions.budget.spend("Working back from the end", self._work // 400)
        self.choices = self.choices or [self._choice]
        self.value = min(1.0, float(self._values[decisions.first_layer, decisions.first]))

    def _add_round(self) -> bool:
        values, masks, rising = self._values, self.decisions.layers.masks, False
        next_round = values[::masks].copy()
        # Emptier purses first, and later turns first, since those are where moves lead.
        for purses in range(0, len(values), masks):
            for layer in reversed(range(purses, purses + masks)):
                blocks = self._blocks[layer]
                stale = set(blocks)
                while block := next((each for each in blocks if each in stale), None):
                    stale.remove(block)
                    worth = sum(
                        leads
                        @ (
                            next_round[(layer - drop) // masks]
                            if turn == NEXT_ROUND
                            else values[(layer | turn) - drop]
                        )
                        for (turn, drop), leads in block.leads.items()
                    )
                    if self._improve(block, layer, worth):
                        rising = True
                        stale.update(block.readers)
        return rising

    def _improve(self, block: Block, layer: int, worth: Any) -> bool:
        """A choice changes only for a gain, so of two equal moves it keeps the one that gets on."""
        decisions = self.decisions
        self._work += len(worth) // 8 + 400
        if block.owners[0] == decisions.first and layer == decisions.first_layer:
            for row in range(block.sizes[0]):
                self.openings[decisions.moves[block.places[row]]] = min(float(worth[row]), 1.0)
        values, best = self._values[layer], np.maximum.reduceat(worth, block.starts)
        gains = np.flatnonzero(best > values[block.owners] + GAIN)
        if len(gains):
            tops = np.flatnonzero(worth == np.repeat(best, block.sizes))
            nodes, rows = block.owners[gains], tops[np.searchsorted(tops, block.starts[gains])]
            values[nodes] = best[gains]
            self._choice[layer][nodes] = block.places[rows] - self._firsts[nodes]
        return bool(len(gains))

    def _look_up(self, node: Node, acted: frozenset[str], left: int | None) -> Any:
        decisions, choice = self.decisions, self.choices[min(left or 1, len(self.choices)) - 1]
        stored, layer = decisions.layers.split(node, acted)
        number = decisions.graph.numbers[stored]
        return decisions.moves[decisions.first_moves[number] + int(choice[layer, number])]

    def command(
        self, state: Any, acted: frozenset[str], left: int | None, memory: Any
    ) -> tuple[Command, Any]:
        return self._look_up(state, acted, left), memory

    def answer(
        self, node: Midway, question: Question, acted: frozenset[str], left: int | None
    ) -> str:
        return str(self._look_up(node, acted, left))
