"""The tactics' moves for many plays at once. Each is decided once for all that look alike."""

from itertools import filterfalse
from struct import Struct

import numpy as np

from hotsim.analysis.crowds import ALIKE
from hotsim.analysis.tactics import Partial
from hotsim.analysis.traced.columns import Values
from hotsim.analysis.traced.lookups import Ints
from hotsim.analysis.traced.tracing import Field, Tracer
from hotsim.core.commands import END


class Chooser:
    """Choices are numbered. `ranks` puts like ones together, and is 0 for `end`."""

    def __init__(self, tracer: Tracer, tactics: Partial) -> None:
        self._probes = probes = tracer.probes
        seen = tactics.seen(tracer.state())
        self._seen_type = type(seen)
        self._places = [place for place, each in enumerate(seen, 1) if type(each) is Field]
        self._looks = np.array([each.probe for each in seen if type(each) is Field])
        self._columns = probes.columns.items[self._looks]
        self._fixed = [0, *(0 if type(e) is Field else probes.values.number(e) for e in seen)]
        self._key = Struct(f"{1 + len(seen)}i")
        self._chosen: dict[int | None, dict[bytes, int]] = {}
        # Each is a command, who has acted before it, and the tactics' memory after it.
        self.choices = Values()
        self.ranks = np.zeros(0, np.uint16)

    @property
    def work(self) -> int:
        return sum(map(len, self._chosen.values()))

    def choose(self, tactics: Partial, rows: Ints, minds: Ints, left: int | None) -> Ints:
        """`minds` are the numbers of each run's pair of who has acted and the memory."""
        fields = rows.take(self._columns, axis=1).reshape(-1)
        seen = self._probes.of_each(np.tile(self._looks, len(rows)), fields)
        table = np.full((len(rows), len(self._fixed)), self._fixed, np.intc)
        table[:, 0], table[:, self._places] = minds, seen.reshape(len(rows), -1)
        keys = table.view(f"V{self._key.size}").reshape(-1).tolist()
        chosen = self._chosen.setdefault(left, {})
        value, unpack, decide = self._probes.values.__getitem__, self._key.unpack, tactics.decide
        for key in filterfalse(chosen.__contains__, keys):
            (acted, memory), *parts = map(value, unpack(key))
            command, memory = decide(tuple.__new__(self._seen_type, parts), acted, left, memory)
            chosen[key] = self.choices.number((command, acted, memory))
        if len(self.choices) > len(self.ranks):
            self._rank()
        return np.fromiter(map(chosen.__getitem__, keys), np.int64, len(keys))

    def _rank(self) -> None:
        commands = [command for command, _, _ in self.choices]
        in_order = [END, *sorted({*commands} - {END}, key=ALIKE)]
        ranks = {command: rank for rank, command in enumerate(in_order)}
        self.ranks = np.array([ranks[command] for command in commands], np.uint16)
