"""What waits, what goes first, and what is never begun. Nothing here is timed."""

import asyncio
import threading
from contextlib import asynccontextmanager
from itertools import count

import pytest

from core import work_queue
from core.work_queue import BusyError, Lane, WorkQueue

from .test_local_layer import run


@pytest.fixture(autouse=True)
def _no_job_looks_blocked(monkeypatch):
    monkeypatch.setattr(work_queue, "_BLOCKED_SECONDS", 600)


@asynccontextmanager
async def held_up(queue, lane=Lane.PAGES, jobs=1):
    """All that is queued meanwhile waits."""
    release = threading.Event()
    held = [asyncio.create_task(queue.run(lane, release.wait)) for _ in range(jobs)]
    await asyncio.sleep(0)
    try:
        yield
    finally:
        release.set()
        await asyncio.gather(*held, return_exceptions=True)


def order_of(lanes, monkeypatch):
    """Queue a job in each of these lanes. Every job takes as long as any other."""
    queue, done = WorkQueue(at_once=1), []
    monkeypatch.setattr(work_queue, "monotonic", lambda: len(done))

    async def crowd():
        async with held_up(queue, Lane.SOCKETS):
            jobs = [asyncio.create_task(queue.run(n, lambda n=n: done.append(n))) for n in lanes]
            await asyncio.sleep(0)
        await asyncio.gather(*jobs)

    run(crowd())
    return done


def test_a_move_passes_all_that_came_before_it(monkeypatch):
    lanes = [Lane.LISTS, Lane.POLLS, Lane.PAGES, Lane.MOVES]
    assert order_of(lanes, monkeypatch) == lanes[::-1]


@pytest.mark.slow
def test_busy_lanes_share_the_time_and_none_starves(monkeypatch):
    first = order_of([*Lane] * 260, monkeypatch)[: 2 * sum(lane.share for lane in Lane)]
    assert [first.count(lane) for lane in Lane] == [2 * lane.share for lane in Lane]


@pytest.mark.parametrize("why", ["late", "gone", "cancelled"])
def test_work_that_nobody_waits_for_is_never_begun(monkeypatch, why):
    queue, done = WorkQueue(at_once=1), []
    monkeypatch.setattr(Lane.POLLS, "patience", 0 if why == "late" else 600)

    async def ask():
        gone = asyncio.get_running_loop().create_future()
        async with held_up(queue):
            job = asyncio.create_task(queue.run(Lane.POLLS, lambda: done.append(1), gone=gone))
            await asyncio.sleep(0)
            {"late": list, "gone": lambda: gone.set_result(None), "cancelled": job.cancel}[why]()
            with pytest.raises(asyncio.CancelledError if why == "cancelled" else BusyError):
                await job
            assert queue.longest_wait(*Lane) == 0
        await queue.run(Lane.POLLS, lambda: done.append(2))

    run(ask())
    assert done == [2]


def test_jobs_that_block_hold_up_no_move_however_many_they_are(monkeypatch):
    monkeypatch.setattr(work_queue, "_BLOCKED_SECONDS", 0)
    queue = WorkQueue(at_once=1)

    async def move():
        async with held_up(queue, jobs=50):
            await asyncio.sleep(0.05)
            assert queue.longest_wait(Lane.PAGES)
            return await queue.run(Lane.MOVES, lambda: "made")

    assert run(move()) == "made"


def test_a_job_that_fails_gives_up_its_turn():
    queue, numbers = WorkQueue(at_once=1), count()

    async def fail_often():
        for _ in range(30):
            with pytest.raises(ZeroDivisionError):
                await queue.run(Lane.PAGES, lambda: next(numbers) / 0)

    run(fail_often())
    assert next(numbers) == 30
