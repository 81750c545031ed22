"""Many plays going through the trees of the rules together, in numpy."""

from collections import defaultdict

import numpy as np

from hotsim.analysis.seeds import generator
from hotsim.analysis.traced.lookups import Ints, Lookup
from hotsim.analysis.traced.tracing import ENTRY, FORK, PART, PLACES, Tracer


class Trees:
    """What has been learned of one scene's rules. Any number of samples can share it."""

    def __init__(self, tracer: Tracer) -> None:
        self.tracer, self._children = tracer, Lookup()

    def children(self, nodes: Ints, answers: Ints, rows: Ints, runs: Ints) -> Ints:
        def grow(at: Ints) -> list[int]:
            child = self.tracer.child
            return [*map(child, nodes[at].tolist(), answers[at].tolist(), rows[runs[at]])]

        return self._children(nodes, answers, grow)


class Lockstep:
    """`rows` holds each run's state."""

    def __init__(self, trees: Trees, rows: Ints, groups: Ints, seed: str) -> None:
        self._trees, self._tracer, self._probes = trees, trees.tracer, trees.tracer.probes
        self.rows, self._cells, self._groups = rows, rows.reshape(-1), groups - groups[0]
        self._random = generator(seed)
        # What the runs are lined up by, least weighty first: a hash of their rolls, two keys for
        # the caller to set, and their fork. If runs that rolled differently came by turns, the
        # next roll could fall in step with them.
        self._line = np.zeros((4, len(rows)), np.uint16)
        self.likeness = self._line[1:3]
        self._leaves: list[Ints] = []
        self.rolls = 0

    def run(self, runs: Ints, calls: Ints) -> Ints:
        """Each run goes through its own rule. Returns the number of each one's `Result`."""
        tracer, children = self._tracer, self._trees.children
        nodes = children(np.full(len(runs), ENTRY), calls, self.rows, runs)
        while True:
            kinds = tracer.kinds.items.take(nodes)
            if len(at := (kinds > 0).nonzero()[0]):
                self._read_on(runs, nodes, at)
                kinds = tracer.kinds.items.take(nodes)
            if len(at := (kinds == FORK).nonzero()[0]):
                here, these = nodes[at], runs[at]
                answers = self._roll(these, here)
            elif len(at := (kinds == PART).nonzero()[0]):
                here, these = nodes[at], runs[at]
                answers = self.run(these, self._write(these, here))
            else:
                self._leaves.append(nodes)
                return self._write(runs, nodes)
            nodes[at] = children(here, answers, self.rows, these)

    def tallied(self) -> dict[tuple[str, str], float]:
        """Since it was last asked."""
        visits, self._leaves = np.bincount(np.concatenate([[0], *self._leaves])), []
        tallies: dict[tuple[str, str], float] = defaultdict(float)
        leaves = visits.nonzero()[0]
        for leaf, count in zip(leaves.tolist(), visits[leaves].tolist(), strict=True):
            for key, amount in self._tracer.tallies.get(leaf, ()):
                tallies[key] += count * amount
        return tallies

    def _read_on(self, runs: Ints, nodes: Ints, at: Ints) -> None:
        """Until every run is at a roll, a part or a leaf."""
        tracer, probes = self._tracer, self._probes
        here = nodes[at]
        kinds = tracer.kinds.items.take(here)
        while len(at):
            these = runs[at]
            cells = these * tracer.width + probes.columns.items.take(kinds)
            answers = probes.of_each(kinds, self._cells.take(cells))
            nodes[at] = here = self._trees.children(here, answers, self.rows, these)
            kinds = tracer.kinds.items.take(here)
            on = (kinds > 0).nonzero()[0]
            if len(on) < len(at):
                at, here, kinds = at[on], here[on], kinds[on]

    def _write(self, runs: Ints, nodes: Ints) -> Ints:
        """Make the changes of these nodes, and return their labels."""
        width = self._tracer.width
        writes = self._tracer.writes.items.take(nodes, axis=0).reshape(-1)
        if len(at := (writes > 0).nonzero()[0]):
            which = at // width
            cells = (runs[which] - which) * width + at
            self._cells[cells] = self._probes.of_each(writes[at], self._cells.take(cells))
        return self._tracer.labels.items.take(nodes)

    def _roll(self, runs: Ints, nodes: Ints) -> Ints:
        """The dials of `splitter`: a running sum of the chances, from a new start in each group."""
        self.rolls += 1
        groups, line = self._groups.take(runs), self._line.take(runs, axis=1)
        line[3] = groups * PLACES + self._tracer.labels.items.take(nodes)
        order = np.lexsort(line)
        chances = self._tracer.chances.items.take(nodes[order])
        dials = chances.cumsum() + self._random.random(self._groups[-1] + 1).take(groups[order])
        low = np.empty(len(runs), np.int64)
        low[order] = dials - np.floor(dials) < chances
        self._line[0, runs] = (line[0] + low + 1) * 40503
        return low
