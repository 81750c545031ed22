"""Every move in every node that can be reached in time, as sparse matrices.

Each command is tried once in each state. The round and who has acted are no part of this.
"""

from array import array
from collections import defaultdict
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from hotsim.analysis.branches import Midway, Move
from hotsim.analysis.budget import Budget
from hotsim.analysis.graph import Graph
from hotsim.analysis.totals import Origin
from hotsim.core.commands import END

# The kind of an edge is one of these, or the bit of the character whose turn it spends.
SAME_TURN, NEXT_ROUND = 0, -1
# The memory of a stored node, in the units of a budget.
NODE = 3


class Block:
    """The moves, or the answers, that need one character's turn. A row is a move in a node."""

    def __init__(self, needs: int) -> None:
        self.needs = needs
        self.rows = array("i")  # each row's place in `Decisions.moves`
        self.row_nodes = array("i")
        self.edges: dict[int, tuple[array[int], array[int], array[float]]] = defaultdict(
            lambda: (array("i"), array("i"), array("d"))
        )
        # The blocks that must be looked at again when this one's nodes gain.
        self.readers: list[Block] = []

    def finish(self, size: int) -> None:
        self.places, nodes = np.array(self.rows), np.array(self.row_nodes)
        self.starts = np.flatnonzero(np.diff(nodes, prepend=-1))
        self.owners, self.sizes = nodes[self.starts], np.diff(self.starts, append=len(nodes))
        self.leads: dict[int, Any] = {
            kind: csr_array((np.array(chances), (np.array(rows), np.array(to))), (len(nodes), size))
            for kind, (rows, to, chances) in self.edges.items()
        }
        self.edges.clear()


class Decisions:
    def __init__(
        self, graph: Graph, origin: Origin, budget: Budget, *, every_first_move: bool = False
    ) -> None:
        rules = graph.rules
        self.graph, self.origin, self.budget = graph, origin, budget
        self.first = graph.number(origin.node)
        self._unpruned = self.first if every_first_move else None
        takers = sorted({rules.step(command)[2] for command in rules.all_commands} - {""})
        self.bit = {who: 1 << place for place, who in enumerate(takers)}
        self.masks = 1 << len(takers)
        self.moves: list[Move] = []
        # Where each node's moves begin. The first of them is `end`, or declines.
        self.first_moves: dict[int, int] = {}
        self._blocks: dict[tuple[bool, int], Block] = {}
        self._next_count = 0.0
        graph.explorer.most_runs = budget.units
        self._lay_out()
        # Answers come first, since the moves that ask for them are worth what they are.
        self.blocks = [block for _, block in sorted(self._blocks.items())]
        for block in self.blocks:
            block.finish(len(graph.nodes))
        for reader in self.blocks:
            if SAME_TURN in reader.leads:
                read = np.zeros(len(graph.nodes), dtype=bool)
                read[reader.leads[SAME_TURN].indices] = True
                for block in self.blocks:
                    block.readers += [reader] if read[block.owners].any() else []

    def mask(self, acted: frozenset[str]) -> int:
        return sum(self.bit.get(who, 0) for who in acted)

    def _lay_out(self) -> None:
        """In order of the soonest that a node can be reached, counted in turns."""
        graph, per_round, seen = self.graph, len(self.bit) + 1, self.first_moves
        limit = self.origin.left
        deadline = (limit or float("inf")) * per_round
        queues: dict[int, list[int]] = {0: [self.first]}
        while queues and (time := min(queues)) < deadline:
            next_round = time - time % per_round + per_round
            next_turn = time + 1 if time + 1 < next_round else next_round + 1
            onward = {bit: queues.setdefault(next_turn, []) for bit in self.bit.values()}
            onward |= {SAME_TURN: queues[time], NEXT_ROUND: queues.setdefault(next_round, [])}
            for node in queues[time]:
                if node not in seen and not graph.outcomes[node]:
                    if not len(seen) % 64:
                        self._spend([queue for when, queue in queues.items() if when < deadline])
                    self._add(node, onward, limit and limit - time // per_round)
            queues = {when: queue for when, queue in queues.items() if queue and when != time}

    def _spend(self, queues: list[list[int]]) -> None:
        graph, seen, waiting = self.graph, self.first_moves, 0
        if len(seen) >= self._next_count:
            self._next_count = len(seen) * 1.3
            waiting = sum(not graph.outcomes[node] for node in set().union(*queues) - seen.keys())
        used = graph.explorer.runs + len(graph.nodes) * (NODE + self.masks // 16)
        self.budget.spend("Weighing every move", used, len(seen), waiting)

    def _add(self, number: int, onward: dict[int, list[int]], left: int | None) -> None:
        graph, bit, seen = self.graph, self.bit, self.first_moves
        node, rules, numbers = graph.nodes[number], graph.rules, graph.numbers
        seen[number] = len(self.moves)
        moves: Any
        if asked := isinstance(node, Midway):
            moves = node.question.options if node.question else (None,)
        elif number == self._unpruned:
            moves = (END, *rules.legal(node))
        else:
            moves = (
                END,
                *(rules.candidates_within(node, left) if left else rules.candidates(node)),
            )
        for move in moves:
            key = not asked, bit.get(rules.step(node.command if asked else move)[2], 0)
            block = self._blocks.get(key) or self._blocks.setdefault(key, Block(key[1]))
            row, edges = len(block.rows), block.edges
            block.rows.append(len(self.moves))
            block.row_nodes.append(number)
            self.moves.append(move)
            for reached, spent, ended, chance, _ in graph.explorer.branches(node, move):
                if (after := numbers.get(reached)) is None:
                    after = graph.number(reached)
                kind = NEXT_ROUND if ended else bit[spent] if spent else SAME_TURN
                rows, nodes, chances = edges[kind]
                rows.append(row)
                nodes.append(after)
                chances.append(chance)
                if after not in seen:
                    onward[kind].append(after)
