"""Analysis runs in other processes, so that it never delays a tap."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import Any, Literal, NamedTuple, TypeVar

import hotsim
from hotsim.core.errors import HotsimError
from hotsim.core.ruleset import Rules, Standing

ResultT = TypeVar("ResultT")
# Each has a worker, so that what the GM is waiting for never queues behind an extra.
Lane = Literal["quick", "long", "extra"]


class Still(NamedTuple):
    """A game at one moment, which unlike a game can be sent to a worker."""

    rules: Rules
    moment: Standing

    def standing(self) -> Standing:
        return self.moment


class Workers:
    def __init__(self) -> None:
        self._pools: dict[Lane, ProcessPoolExecutor] = {}

    async def run(
        self, lane: Lane, job: Callable[..., ResultT], *args: Any, **keys: Any
    ) -> ResultT:
        if lane not in self._pools:
            context = multiprocessing.get_context("spawn")
            self._pools[lane] = ProcessPoolExecutor(1, context, _begin)
        try:
            return await asyncio.wrap_future(self._pools[lane].submit(partial(job, *args, **keys)))
        except BrokenProcessPool:
            self._pools.pop(lane, None)
            raise HotsimError("The calculation stopped. Try again.") from None

    async def api(self, lane: Lane, job: str, *args: Any, **keys: Any) -> Any:
        """One of `hotsim`'s jobs, by name, so that only the worker imports it."""
        return await self.run(lane, _job, job, *args, **keys)

    def close(self) -> None:
        for child in multiprocessing.active_children():
            child.terminate()
        for pool in self._pools.values():
            pool.shutdown(cancel_futures=True)


def _job(name: str, *args: Any, **keys: Any) -> Any:
    return getattr(hotsim, name)(*args, **keys)


def _begin() -> None:
    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
