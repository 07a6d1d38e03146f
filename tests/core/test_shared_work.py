import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from core import shared_work
from core.shared_work import NotReadyError, SharedWork


class Asker:
    """Its work waits for `go`."""

    def __init__(self):
        self.shared, self.go, self.admitted, self.done = SharedWork("t"), threading.Event(), [], []

    def ask(self, key):
        def work():
            assert self.go.wait(30)
            self.done.append(key)
            return 1 / key

        try:
            with self.shared.answer(str(key), work, lambda: self.admitted.append(key)) as answer:
                return answer
        except NotReadyError:
            return None


@pytest.fixture
def asker():
    yield (made := Asker())
    made.go.set()


def test_of_a_crowd_one_waits_and_the_work_is_done_once(asker):
    with ThreadPoolExecutor(4) as page_threads:
        answers = as_completed([page_threads.submit(asker.ask, 2) for _ in range(40)], 30)
        assert [next(answers).result() for _ in range(39)] == [None] * 39
        asker.go.set()
        assert next(answers).result() == 0.5
    assert asker.admitted == asker.done == [2]


def test_a_failure_is_given_to_the_asker_and_not_kept(asker):
    asker.go.set()
    for _ in range(2):
        with pytest.raises(ZeroDivisionError):
            asker.ask(0)
    assert asker.done == [0, 0]


def test_work_that_nobody_asks_for_any_more_is_dropped(asker, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(shared_work, "PATIENCE_SECONDS", 0)
        assert asker.ask(1) is asker.ask(2) is None
        patch.setattr(shared_work, "_ABANDONED_SECONDS", -1)
        asker.ask(4)
    asker.go.set()
    assert asker.ask(4) == 0.25
    assert 2 not in asker.done


def test_a_full_queue_takes_nothing_on_until_there_is_room(asker, monkeypatch):
    monkeypatch.setattr(shared_work, "_MOST_JOBS", 1)
    with monkeypatch.context() as patch:
        patch.setattr(shared_work, "PATIENCE_SECONDS", 0)
        assert (asker.ask(1), asker.ask(2), asker.admitted) == (None, None, [1])
    asker.go.set()
    assert (asker.ask(1), asker.ask(2)) == (1, 0.5)
