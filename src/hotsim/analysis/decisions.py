"""Every move in every node that can be reached in time, as sparse matrices.

Each command is tried once in each state. The round and the layer are no part of this.
"""

from array import array
from collections import defaultdict
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from hotsim.analysis.branches import Midway, Move, Node
from hotsim.analysis.budget import Budget
from hotsim.analysis.graph import Graph
from hotsim.analysis.layers import Layers
from hotsim.analysis.totals import Origin
from hotsim.core.commands import END, Command

# An edge's turn is one of these, or the bit of the character whose turn it spends.
SAME_TURN, NEXT_ROUND = 0, -1
NO_PURSE = -1
# The memory of a stored node, in the units of a budget.
NODE = 3


class Needs(NamedTuple):
    """The layers that some moves are for. Answers sort first, as the moves that ask read them."""

    commands: bool
    bit: int  # whose turn must be free
    seat: int  # whose purse must hold `points`
    points: int


class Block:
    """The moves that have the same needs. A row is a move in a node."""

    def __init__(self, needs: Needs) -> None:
        self.needs = needs
        self.rows = array("i")  # each row's place in `Decisions.moves`
        self.row_nodes = array("i")
        # By turn, and by how far down the points spent take the layer.
        self.edges: dict[tuple[int, int], tuple[array[int], array[int], array[float]]] = (
            defaultdict(lambda: (array("i"), array("i"), array("d")))
        )
        # The blocks that must be looked at again when this one's nodes gain.
        self.readers: list[Block] = []

    def finish(self, size: int) -> None:
        self.places, nodes = np.array(self.rows), np.array(self.row_nodes)
        self.starts = np.flatnonzero(np.diff(nodes, prepend=-1))
        self.owners, self.sizes = nodes[self.starts], np.diff(self.starts, append=len(nodes))
        self.leads: dict[tuple[int, int], Any] = {
            kind: csr_array((np.array(chances), (np.array(rows), np.array(to))), (len(nodes), size))
            for kind, (rows, to, chances) in self.edges.items()
        }
        self.edges.clear()


class Decisions:
    def __init__(
        self, graph: Graph, origin: Origin, budget: Budget, *, every_first_move: bool = False
    ) -> None:
        self.graph, self.origin, self.budget = graph, origin, budget
        self.layers = Layers(graph.rules, origin.node)
        first, self.first_layer = self.layers.split(origin.node, origin.acted)
        self.first = graph.number(first)
        self._unpruned = self.first if every_first_move else None
        self.moves: list[Move] = []
        # Where each node's moves begin. The first of them is `end`, or declines.
        self.first_moves: dict[int, int] = {}
        self._blocks: dict[Needs, Block] = {}
        self._needs = cache(self._needs_of)
        self._next_count = 0.0
        graph.explorer.budget = budget
        self._lay_out()
        self.blocks = [block for _, block in sorted(self._blocks.items())]
        for block in self.blocks:
            block.finish(len(graph.nodes))
        for reader in self.blocks:
            if (SAME_TURN, 0) in reader.leads:
                read = np.zeros(len(graph.nodes), dtype=bool)
                read[reader.leads[SAME_TURN, 0].indices] = True
                for block in self.blocks:
                    block.readers += [reader] if read[block.owners].any() else []

    def blocks_of(self, layer: int) -> list[Block]:
        return [
            block
            for block in self.blocks
            for _, bit, seat, points in [block.needs]
            if not bit & layer and (seat == NO_PURSE or self.layers.points(layer, seat) == points)
        ]

    def _lay_out(self) -> None:
        """In order of the soonest that a node can be reached, counted in turns."""
        graph, per_round, seen = self.graph, len(self.layers.bit) + 1, self.first_moves
        limit = self.origin.left
        deadline = (limit or float("inf")) * per_round
        queues: dict[int, list[int]] = {0: [self.first]}
        while queues and (time := min(queues)) < deadline:
            next_round = time - time % per_round + per_round
            next_turn = time + 1 if time + 1 < next_round else next_round + 1
            onward = {bit: queues.setdefault(next_turn, []) for bit in self.layers.bit.values()}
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
        used = graph.explorer.runs + len(graph.nodes) * (NODE + self.layers.count // 16)
        self.budget.spend("Weighing every move", used, len(seen), waiting)

    def _add(self, number: int, onward: dict[int, list[int]], left: int | None) -> None:
        node, rules, layers = self.graph.nodes[number], self.graph.rules, self.layers
        self.first_moves[number] = len(self.moves)
        if type(node) is Midway:
            seat = layers.seat.get(node.command.actor, NO_PURSE)
            points = 0 if seat == NO_PURSE else rules.purses(node.state)[seat]
            needs = Needs(False, layers.bit.get(rules.step(node.command)[2], 0), seat, points)
            for answer in node.question.options if node.question else (None,):
                self._add_move(number, node, answer, needs, onward)
            return
        if number == self._unpruned:
            commands = rules.legal(node)
        else:
            commands = rules.candidates_within(node, left) if left else rules.candidates(node)
        for command in (END, *commands):
            for needs in self._needs(command):
                held = layers.holding(node, needs.seat, needs.points) if needs.points else node
                self._add_move(number, held, command, needs, onward)

    def _needs_of(self, command: Command) -> list[Needs]:
        """A command is tried once for each number of points that its actor could have."""
        layers = self.layers
        bit = layers.bit.get(self.graph.rules.step(command)[2], 0)
        seat = layers.seat.get(command.actor, NO_PURSE)
        most = 0 if seat == NO_PURSE else layers.full[seat]
        return [Needs(True, bit, seat, points) for points in range(most + 1)]

    def _add_move(
        self, number: int, node: Node, move: Move, needs: Needs, onward: dict[int, list[int]]
    ) -> None:
        graph, layers, seen = self.graph, self.layers, self.first_moves
        block = self._blocks.get(needs) or self._blocks.setdefault(needs, Block(needs))
        row, edges, numbers, (_, _, seat, points) = (
            len(block.rows),
            block.edges,
            graph.numbers,
            needs,
        )
        block.rows.append(len(self.moves))
        block.row_nodes.append(number)
        self.moves.append(move)
        for reached, spent, ended, chance, _ in graph.explorer.branches(node, move):
            drop = 0
            if points and not (type(reached) is Midway and reached.question):
                reached, layer = layers.split(reached, frozenset())
                drop = points * layers.strides[seat] - layer
            if (after := numbers.get(reached)) is None:
                after = graph.number(reached)
            turn = NEXT_ROUND if ended else layers.bit[spent] if spent else SAME_TURN
            rows, nodes, chances = edges[turn, drop]
            rows.append(row)
            nodes.append(after)
            chances.append(chance)
            if after not in seen:
                onward[turn].append(after)
