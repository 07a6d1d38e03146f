"""The one queue for the blocking work of a server's requests and sockets.

Python runs one thread at a time, so more threads would only keep the event loop from its sockets.
Work waits here instead, where it can be put in order, refused when it is late, and dropped when
its asker has gone. Lanes share the time by weighted fair queuing, so that none starves.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum
from time import monotonic
from typing import Any, TypeVar

from asgiref.sync import sync_to_async
from django.conf import settings
from django.db import close_old_connections

_T = TypeVar("_T")

# A job that takes longer is probably waiting, for a lock or a mail server, and others pass it.
_BLOCKED_SECONDS = 0.2
_THREADS, _KEPT_FOR_MOVES = 12, 4


class Lane(Enum):
    """Its share of the time while all are busy, and the seconds for which its work may wait.

    A page gives up on a script's request after 10 seconds, and on a form after 15.
    """

    MOVES = 128, 9
    SOCKETS = 16, 9
    PAGES = 8, 14
    POLLS = 4, 5
    HEALTH = 2, 9
    LISTS = 1, 4

    def __init__(self, share: int, patience: float) -> None:
        self.share, self.patience = share, patience


class BusyError(Exception):
    """The work was never begun: its turn did not come in time, or its asker had gone."""


@dataclass(eq=False)
class _Waiter:
    turn: asyncio.Future[None]
    since: float = field(default_factory=monotonic)


class WorkQueue:
    def __init__(self, *, at_once: int) -> None:
        self._submit = sync_to_async(
            _call, thread_sensitive=False, executor=ThreadPoolExecutor(_THREADS, "work")
        )
        self._free_slots, self._free_threads = at_once, _THREADS
        self._waiting = {lane: deque[_Waiter]() for lane in Lane}
        # Virtual time: each lane's seconds of work over its share, and that of the last served.
        self._used, self._now = dict.fromkeys(Lane, 0.0), 0.0

    async def run(
        self, lane: Lane, work: Callable[[], _T], *, gone: asyncio.Future[Any] | None = None
    ) -> _T:
        """Raises BusyError if the lane's patience runs out first, or `gone` is done."""
        await self._wait_for_turn(lane, gone)
        began, has_slot = monotonic(), True

        def give_up_slot() -> None:
            nonlocal has_slot
            if has_slot:
                has_slot = False
                self._free_slots += 1
                self._used[lane] += (monotonic() - began) / lane.share
            self._start_next()

        timer = asyncio.get_running_loop().call_later(_BLOCKED_SECONDS, give_up_slot)
        try:
            return await self._submit(work)
        finally:
            timer.cancel()
            self._free_threads += 1
            give_up_slot()

    def longest_wait(self, *lanes: Lane) -> float:
        """The seconds for which their oldest work has waited. Any thread may ask."""
        waits = [0.0]
        for lane in lanes:
            with suppress(IndexError):
                waits.append(monotonic() - self._waiting[lane][0].since)
        return max(waits)

    async def _wait_for_turn(self, lane: Lane, gone: asyncio.Future[Any] | None) -> None:
        waiter = _Waiter(asyncio.get_running_loop().create_future())
        # A lane saves up nothing while it is idle.
        self._used[lane] = max(self._used[lane], self._now)
        self._waiting[lane].append(waiter)
        self._start_next()
        if waiter.turn.done():
            return
        try:
            ends = [waiter.turn, gone] if gone else [waiter.turn]
            await asyncio.wait(ends, timeout=lane.patience, return_when=asyncio.FIRST_COMPLETED)
            if not waiter.turn.done():
                raise BusyError
        except BaseException:
            self._withdraw(lane, waiter)
            raise

    def _withdraw(self, lane: Lane, waiter: _Waiter) -> None:
        if not waiter.turn.done():
            self._waiting[lane].remove(waiter)
            return
        self._free_slots += 1
        self._free_threads += 1
        self._start_next()

    def _start_next(self) -> None:
        while self._free_slots and self._free_threads:
            allowed = Lane if self._free_threads > _KEPT_FOR_MOVES else [Lane.MOVES]
            ready = [lane for lane in allowed if self._waiting[lane]]
            if not ready:
                return
            lane = min(ready, key=self._used.__getitem__)
            self._now = max(self._now, self._used[lane])
            self._free_slots -= 1
            self._free_threads -= 1
            self._waiting[lane].popleft().turn.set_result(None)


def _call(work: Callable[[], _T]) -> _T:
    try:
        return work()
    finally:
        close_old_connections()


# With PostgreSQL, one job can use the processor while another waits for the network.
work_queue = WorkQueue(at_once=1 if "sqlite" in str(settings.DATABASES["default"]["ENGINE"]) else 2)
