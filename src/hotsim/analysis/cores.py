"""Sharing jobs among the cores, when they are long enough to repay starting the workers."""

from collections.abc import Callable, Iterator, Sequence
from time import monotonic
from typing import Any, TypeVar

ResultT = TypeVar("ResultT")
# Seconds of work left, above which workers are started.
WORTH_IT = 1.5


def spread(job: Callable[..., ResultT], arguments: Sequence[Any]) -> Iterator[ResultT]:
    """Each job's result, in order. Where a job runs never changes what it returns."""
    started = monotonic()
    for done, each in enumerate(arguments, 1):
        yield job(*each)
        left = arguments[done:]
        if len(left) > 1 and (monotonic() - started) / done * len(left) > WORTH_IT:
            from joblib import Parallel, delayed

            yield from Parallel(-1, return_as="generator")(delayed(job)(*each) for each in left)
            return
