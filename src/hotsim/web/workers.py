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
from hotsim.core.text import progress_in_words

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
        self._notes: dict[Lane, Any] = {}

    async def run(
        self, lane: Lane, job: Callable[..., ResultT], *args: Any, **keys: Any
    ) -> ResultT:
        if lane not in self._pools:
            context = multiprocessing.get_context("spawn")
            note = self._notes[lane] = context.RawArray("c", 100)
            self._pools[lane] = ProcessPoolExecutor(1, context, _begin, (note,))
        try:
            return await asyncio.wrap_future(self._pools[lane].submit(partial(job, *args, **keys)))
        except BrokenProcessPool:
            self._pools.pop(lane, None)
            raise HotsimError("The calculation stopped. Try again.") from None

    async def api(self, lane: Lane, job: str, *args: Any, **keys: Any) -> Any:
        """One of `hotsim`'s jobs, by name, so that only the worker imports it."""
        return await self.run(lane, _job, job, *args, **keys)

    def progress(self, lane: Lane) -> str:
        """How far the lane's job has got, in words."""
        return str(self._notes[lane].value.decode()) if lane in self._notes else ""

    def close(self) -> None:
        for child in multiprocessing.active_children():
            child.terminate()
        for pool in self._pools.values():
            pool.shutdown(cancel_futures=True)


# In a worker, the memory that it shares with the server.
_note: Any = None


def _job(name: str, *args: Any, **keys: Any) -> Any:
    def tell(doing: str, done: int, total: int | None) -> None:
        _note.value = progress_in_words(doing, done, total).encode()

    try:
        return getattr(hotsim, name)(*args, progress=tell, **keys)
    finally:
        _note.value = b""


def _begin(note: Any) -> None:
    global _note
    _note = note

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
