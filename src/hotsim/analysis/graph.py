"""Numbered nodes, and the transitions between them. The clock is no part of either."""

from typing import NamedTuple

from hotsim.analysis.branches import Explorer, Midway, Move, Node
from hotsim.core.ruleset import Outcome, Rules


class Transition(NamedTuple):
    # The chance of each (node, whose turn was spent, whether the round ended).
    edges: dict[tuple[int, str, bool], float]
    # What is tallied on average.
    tallies: dict[tuple[str, str], float]


class Graph:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.explorer = Explorer(rules)
        self.nodes: list[Node] = []
        self.outcomes: list[Outcome | None] = []
        self.numbers: dict[Node, int] = {}
        self.transitions: dict[tuple[int, Move], Transition] = {}

    def number(self, node: Node) -> int:
        number = self.numbers.setdefault(node, len(self.nodes))
        if number == len(self.nodes):
            self.nodes.append(node)
            self.outcomes.append(None if type(node) is Midway else self.rules.outcome(node))
        return number

    def transition(self, number: int, move: Move) -> Transition:
        if known := self.transitions.get((number, move)):
            return known
        edges: dict[tuple[int, str, bool], float] = {}
        tallies: dict[tuple[str, str], float] = {}
        for node, spent, ended, chance, counted in self.explorer.branches(self.nodes[number], move):
            edge = self.number(node), spent, ended
            edges[edge] = edges.get(edge, 0.0) + chance
            for key, amount in counted:
                tallies[key] = tallies.get(key, 0.0) + chance * amount
        found = self.transitions[number, move] = Transition(edges, tallies)
        return found
