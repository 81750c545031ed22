"""What best play keeps out of its nodes: who has acted, and the points in each purse.

Together they number a layer. The low bits are who has acted, and each purse is a digit above.
"""

from itertools import accumulate
from operator import mul
from typing import Any

from hotsim.analysis.branches import Midway, Node
from hotsim.core.ruleset import Rules, put


class Layers:
    def __init__(self, rules: Rules, first: Node) -> None:
        self.rules = rules
        takers = sorted({rules.step(command)[2] for command in rules.all_commands} - {""})
        self.bit = {who: 1 << place for place, who in enumerate(takers)}
        self.masks = 1 << len(takers)
        self.full = rules.purses(_state(first))
        self.empty = (0,) * len(self.full)
        *self.strides, self.count = accumulate((n + 1 for n in self.full), mul, initial=self.masks)
        # The places in the party of those who have anything to spend.
        self.seat = {who: n for who, n in rules.scene.seat.items() if self.full and self.full[n]}

    def holding(self, state: Any, seat: int, points: int) -> Any:
        """The state in which only one purse has anything in it."""
        return self.rules.with_purses(state, put(self.empty, seat, points))

    def points(self, layer: int, seat: int) -> int:
        return layer // self.strides[seat] % (self.full[seat] + 1)

    def split(self, node: Node, acted: frozenset[str]) -> tuple[Node, int]:
        """A node as it is stored, and its layer. One in mid-action keeps its actor's purse."""
        layer = sum(self.bit.get(who, 0) for who in acted)
        if not self.seat:
            return node, layer
        purses = self.rules.purses(state := _state(node))
        seat = self.seat.get(node.command.actor) if type(node) is Midway else None
        state = self.holding(state, seat or 0, 0 if seat is None else purses[seat])
        stored = node._replace(state=state) if type(node) is Midway else state
        return stored, layer + sum(map(mul, purses, self.strides))


def _state(node: Node) -> Any:
    return node.state if type(node) is Midway else node
