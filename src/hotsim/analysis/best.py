"""Best play, knowing every secret: an upper bound on what any party can do.

Each command is tried once in each state. The round and who has acted are added only in the
sweeps, which run backwards from the last round.
"""

from array import array
from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hotsim.analysis.branches import Midway, Move, Node
from hotsim.analysis.budget import Budget
from hotsim.analysis.graph import Graph
from hotsim.analysis.tactics import Tactics
from hotsim.analysis.totals import Origin
from hotsim.core.commands import END, Command
from hotsim.core.play import Question

# A gain smaller than this is rounding, and must not tempt the party into a loop.
GAIN = 1e-13
SAME_TURN, NEXT_ROUND = 0, -1


class Decisions:
    """Every move in every node that can be reached in time, as sparse matrices."""

    def __init__(
        self, graph: Graph, origin: Origin, budget: Budget, *, every_first_move: bool = False
    ) -> None:
        rules = graph.rules
        self._unpruned = graph.number(origin.node) if every_first_move else None
        self.graph, self.origin, self.budget = graph, origin, budget
        takers = sorted({rules.step(command)[2] for command in rules.all_commands} - {""})
        self.bit = {who: 1 << place for place, who in enumerate(takers)}
        self.masks = 1 << len(takers)
        self.moves: list[Move] = []
        # The nodes that have moves, and where the moves of each begin.
        self._owners, self._starts, self._needs = array("q"), array("q"), array("q")
        self._edges: dict[int, tuple[array[int], array[int], array[float]]] = defaultdict(
            lambda: (array("q"), array("q"), array("d"))
        )
        graph.explorer.most_runs = budget.units
        self._lay_out()
        self.owners, self.starts, self.needs = map(
            np.array, (self._owners, self._starts, self._needs)
        )
        shape = len(self.moves), len(graph.nodes)
        self.leads: dict[int, Any] = {
            kind: csr_array((np.array(chances), (np.array(moves), np.array(nodes))), shape)
            for kind, (moves, nodes, chances) in self._edges.items()
        }
        self._edges.clear()

    def _lay_out(self) -> None:
        """In order of the soonest that a node can be reached, counted in turns."""
        graph, per_round = self.graph, len(self.bit) + 1
        deadline = (self.origin.left or float("inf")) * per_round
        queues: dict[int, list[int]] = {0: [graph.number(self.origin.node)]}
        seen: set[int] = set()
        while queues and (time := min(queues)) < deadline:
            next_round = time - time % per_round + per_round
            next_turn = time + 1 if time + 1 < next_round else next_round + 1
            for node in queues[time]:
                if node in seen or graph.outcomes[node]:
                    continue
                seen.add(node)
                if not len(seen) % 64:
                    stored = len(graph.nodes) * (1 + self.masks // 16)
                    self.budget.spend("Weighing every move", graph.explorer.runs + stored)
                for after, kind in self._add(node):
                    if after not in seen:
                        then = next_round if kind == NEXT_ROUND else next_turn if kind else time
                        queues.setdefault(then, []).append(after)
            del queues[time]

    def _add(self, number: int) -> list[tuple[int, int]]:
        node, rules, reached = self.graph.nodes[number], self.graph.rules, []
        self._owners.append(number)
        self._starts.append(len(self.moves))
        moves: tuple[Move, ...]
        if type(node) is Midway:
            moves = node.question.options if node.question else (None,)
        else:
            moves = (END, *(rules.legal if number == self._unpruned else rules.candidates)(node))
        for move in moves:
            row = len(self.moves)
            self.moves.append(move)
            self._needs.append(self.bit.get(rules.step(move)[2], 0) if type(move) is Command else 0)
            for (after, spent, ended), chance in self.graph.transition(number, move).edges.items():
                kind = NEXT_ROUND if ended else self.bit.get(spent, SAME_TURN)
                rows, nodes, chances = self._edges[kind]
                rows.append(row)
                nodes.append(after)
                chances.append(chance)
                reached.append((after, kind))
        return reached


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
        self._choice[:, decisions.owners] = decisions.starts
        self._sizes = np.diff(decisions.starts, append=len(decisions.moves))
        self.choices: list[NDArray[np.int32]] = []
        # The worth of each move at the origin, whose moves are the first rows.
        self.first_moves: dict[Any, float] = {}
        work, rising = 0, True
        while rising and len(self.choices) != origin.left:
            rising = self._add_round()
            if origin.left:
                self.choices.append(self._choice.copy())
                work += self._choice.size // 100
            work += decisions.masks * len(decisions.moves) // 1000
            decisions.budget.spend("Working back from the end", work)
        self.choices = self.choices or [self._choice]
        self.value = min(
            1.0, float(self._values[self._mask(origin.acted), graph.number(origin.node)])
        )

    def _add_round(self) -> bool:
        decisions, values, rising = self.decisions, self._values, False
        ending = np.zeros(len(decisions.moves))
        if NEXT_ROUND in decisions.leads:
            ending += decisions.leads[NEXT_ROUND] @ values[0]
        for mask in reversed(range(decisions.masks)):
            worth = ending.copy()
            for bit in decisions.bit.values():
                if not mask & bit and bit in decisions.leads:
                    worth += decisions.leads[bit] @ values[mask | bit]
            worth[decisions.needs & mask != 0] = -np.inf
            if SAME_TURN in decisions.leads:
                while self._improve(mask, worth + decisions.leads[SAME_TURN] @ values[mask]):
                    rising = True
            else:
                rising |= self._improve(mask, worth)
        return rising

    def _improve(self, mask: int, worth: NDArray[np.float64]) -> bool:
        """A choice changes only for a gain, so of two equal moves it keeps the one that gets on."""
        decisions = self.decisions
        best = np.maximum.reduceat(worth, decisions.starts)
        if mask == self._mask(decisions.origin.acted):
            firsts = zip(decisions.moves, worth[: self._sizes[0]].tolist(), strict=False)
            self.first_moves = {move: min(chance, 1.0) for move, chance in firsts if chance >= 0}
        gains = np.flatnonzero(best > self._values[mask, decisions.owners] + GAIN)
        if len(gains):
            tops = np.flatnonzero(worth == np.repeat(best, self._sizes))
            nodes = decisions.owners[gains]
            self._values[mask, nodes] = best[gains]
            self._choice[mask, nodes] = tops[np.searchsorted(tops, decisions.starts[gains])]
        return bool(len(gains))

    def _mask(self, acted: frozenset[str]) -> int:
        return sum(self.decisions.bit.get(who, 0) for who in acted)

    def _look_up(self, node: Node, acted: frozenset[str], left: int | None) -> Any:
        choice = self.choices[min(left or 1, len(self.choices)) - 1]
        return self.decisions.moves[choice[self._mask(acted), self.decisions.graph.numbers[node]]]

    def command(
        self, state: Any, acted: frozenset[str], left: int | None, memory: Any
    ) -> tuple[Command, Any]:
        return self._look_up(state, acted, left), memory

    def answer(
        self, node: Midway, question: Question, acted: frozenset[str], left: int | None
    ) -> str:
        return str(self._look_up(node, acted, left))
