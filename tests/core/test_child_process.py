import os
import time
from contextlib import closing
from functools import partial

import psutil
import pytest

from core.child_process import ChildProcess


@pytest.fixture
def process():
    with closing(ChildProcess(timeout=60)) as made:
        yield made


def test_one_child_that_gives_way_does_all_the_work_and_outlives_a_failure(
    process, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    first = process.run(os.getpid)
    assert process.run(partial(os.nice, 0)) == min(os.nice(0) + 10, 19)
    with pytest.raises(ChildProcessError, match=r"(?s)_serve.*ValueError$") as raised:
        process.run(partial(int, "candlestick"))
    assert "candlestick" not in str(raised.value)
    assert process.run(os.getpid) == first != os.getpid()


def test_a_child_for_one_piece_of_work_ends_with_it():
    assert not psutil.pid_exists(ChildProcess.run_once(os.getpid, timeout=60))


def test_work_that_takes_too_long_is_ended():
    with pytest.raises(TimeoutError):
        ChildProcess.run_once(partial(time.sleep, 600), timeout=0.1)


def test_a_child_that_died_is_replaced(process):
    with pytest.raises(TimeoutError):
        process.run(partial(os._exit, 1))
    assert process.run(partial(abs, -1)) == 1
