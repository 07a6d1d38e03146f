"""Processor time, which other work on the machine disturbs less than it does the clock."""

import time
from collections.abc import Callable, Sequence
from statistics import median, quantiles
from typing import TypeVar

T = TypeVar("T")


def timed(times: list[float], work: Callable[[], T]) -> T:
    """Do the work, and add its milliseconds to the list."""
    began = time.process_time()
    result = work()
    times.append((time.process_time() - began) * 1000)
    return result


def summary(times: Sequence[float]) -> str:
    p99 = quantiles(times, n=100, method="inclusive")[-1]
    return f"median {median(times):6.2f} ms   p99 {p99:6.1f} ms   most {max(times):6.1f} ms"
