"""Slow work that pages ask for, done once for all who ask, on a thread that serves no page.

A request that finds its answer unfinished says so, and its page asks again. So a crowd uses up
no page threads.
"""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from time import monotonic
from typing import Any, TypeVar

_T = TypeVar("_T")

ASK_AGAIN_SECONDS = 1
# One request in the whole process may wait this long, so that on a quiet site nobody asks twice.
PATIENCE_SECONDS: float = 1
_ABANDONED_SECONDS = 20
_MOST_JOBS = 200

_waiting = threading.Lock()


class NotReadyError(Exception):
    """Ask again soon."""


@dataclass
class _Job:
    future: Future[Any]
    asked_at: float = field(default_factory=monotonic)


class SharedWork:
    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, name)
        self._jobs: dict[str, _Job] = {}
        self._lock = threading.Lock()

    @contextmanager
    def answer(self, key: str, work: Callable[[], _T], admit: Callable[[], None]) -> Iterator[_T]:
        """Give what `work` returns or raises, or raise NotReadyError. The caller stores it.

        `work` must not use the database. `admit` is called only for new work, and may refuse it.
        """
        future = self._future(key, work, admit)
        if _waiting.acquire(blocking=False):
            try:
                wait([future], PATIENCE_SECONDS)
            finally:
                _waiting.release()
        if not future.done() or future.cancelled():
            raise NotReadyError
        try:
            yield future.result()
        finally:
            with self._lock:
                self._jobs.pop(key, None)

    def _future(self, key: str, work: Callable[[], _T], admit: Callable[[], None]) -> Future[_T]:
        with self._lock:
            now = monotonic()
            for other, job in list(self._jobs.items()):
                abandoned = other != key and now - job.asked_at > _ABANDONED_SECONDS
                if abandoned and (job.future.cancel() or job.future.done()):
                    del self._jobs[other]
            if key not in self._jobs:
                if sum(not job.future.done() for job in self._jobs.values()) >= _MOST_JOBS:
                    raise NotReadyError
                admit()
                self._jobs[key] = _Job(self._thread.submit(work))
            self._jobs[key].asked_at = now
            return self._jobs[key].future
