"""States as rows of numbers, a column for each field, and functions of a field as probes."""

from collections.abc import Hashable
from typing import Any

from hotsim.analysis.traced.lookups import Growing, Ints, Lookup
from hotsim.core.asides import Call


class Values(list[Any]):
    """Whatever has been in a column, or been read from one, by its number."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}

    def number(self, value: Hashable) -> int:
        # True equals 1, and a NamedTuple equals any tuple of the same items.
        number = self._numbers.setdefault((type(value), value), len(self))
        if number == len(self):
            self.append(value)
        return number


class _Results(dict[int, int]):
    """What one call gives for each value that it has met."""

    def __init__(self, values: Values, call: Call) -> None:
        self._values, (self._function, self._args) = values, call

    def __missing__(self, number: int) -> int:
        values = self._values
        result = self[number] = values.number(self._function(values[number], *self._args))
        return result


class Probes:
    """A probe is a column and a series of calls on it. They are numbered from 1."""

    def __init__(self) -> None:
        self.values = Values()
        self.columns = Growing(int)
        self._series: list[tuple[int, tuple[_Results, ...]]] = [(0, ())]
        self._numbers: dict[Hashable, int] = {}
        self._results: dict[Call, _Results] = {}
        self._lookup = Lookup()

    def whole(self, column: int) -> int:
        return self._numbers.get(column) or self._add(column, column, ())

    def then(self, probe: int, call: Call) -> int:
        if known := self._numbers.get((probe, call)):
            return known
        if call not in self._results:
            self._results[call] = _Results(self.values, call)
        column, series = self._series[probe]
        return self._add((probe, call), column, (*series, self._results[call]))

    def constant(self, column: int, value: Hashable) -> int:
        return self.then(self.whole(column), (_instead, (value, type(value))))

    def of(self, probe: int, number: int) -> int:
        for results in self._series[probe][1]:
            number = results[number]
        return number

    def of_each(self, probes: Ints, numbers: Ints) -> Ints:
        return self._lookup(
            probes, numbers, lambda at: [*map(self.of, probes[at].tolist(), numbers[at].tolist())]
        )

    def _add(self, key: Hashable, column: int, series: tuple[_Results, ...]) -> int:
        probe = self._numbers[key] = len(self._series)
        self._series.append((column, series))
        self.columns.put(probe, column)
        return probe


def _instead(field: Any, value: Any, kind: type) -> Any:
    return value
