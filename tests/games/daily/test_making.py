"""When puzzles are made, and who waits for them."""

import threading

import pytest
from django.db import connections
from django.test import Client

from core.child_process import ChildProcess
from games.daily import making, puzzles, selectors
from games.models import Puzzle, PuzzleAttempt
from tests.support.daily import STORED
from tests.support.site import Person, refusal, words

from .pages import address, solve, streak


@pytest.mark.slow
def test_a_puzzle_is_made_in_another_process_from_fresh_chance(calendar, monkeypatch):
    seeds, run = [], ChildProcess.run_once
    monkeypatch.setattr(
        ChildProcess, "run_once", lambda work, **k: seeds.append(work.args[1]) or run(work, **k)
    )
    assert "Monday 8 March 2027" in words(Client().get("/daily/").text)
    first = Puzzle.objects.get()
    assert selectors.content(first) == puzzles.make("easy", seeds[0])
    monkeypatch.setattr(ChildProcess, "run_once", lambda work, **k: work())
    Puzzle.objects.all().delete()
    Client().get("/daily/")
    assert Puzzle.objects.get().stored != first.stored


@pytest.mark.slow
def test_another_one_is_new_to_the_asker_and_made_only_if_none_is_stored(stranger, ada, made):
    def another(person, level="hard"):
        return person.post("/daily/another/", level=level).url

    first, second = another(stranger), another(stranger)
    assert first != second
    assert {another(ada), another(ada)} == {first, second}
    assert "Medium" in ada.read(another(ada, "medium"))
    assert made == ["hard", "hard", "medium"]
    solve(stranger, first)
    listed = stranger.page("/daily/past/")
    assert (first in listed, second in listed, streak(stranger)) == (False, True, 0)


@pytest.mark.slow
def test_a_network_may_have_only_so_many_made_but_always_gets_todays(stranger, made):
    for _ in range(60):
        stranger.post("/daily/another/", level="easy")
    assert refusal(stranger.post("/daily/another/", level="easy")) == (429, "too_many_puzzles")
    assert stranger.client.get("/daily/2027-01-01/").status_code == 429
    assert len(made) == 60
    assert "The clues" in stranger.page("/daily/")


@pytest.fixture
def slow_maker(monkeypatch, made):
    """Nothing is made until the function that it gives is called."""
    go = threading.Event()
    monkeypatch.setattr(
        making, "_make", lambda level: go.wait(30) and (made.append(level) or STORED)
    )
    monkeypatch.setattr("core.shared_work.PATIENCE_SECONDS", 0)

    def finish():
        monkeypatch.setattr("core.shared_work.PATIENCE_SECONDS", 60)
        go.set()

    yield finish
    go.set()


def test_a_crowd_waits_for_one_making_on_a_page_that_asks_again_by_itself(slow_maker, made):
    crowd = [Person(None, Client(), "") for _ in range(5)]
    for each in crowd:
        page = each.client.get("/daily/")
        assert (page.status_code, page["Refresh"]) == (202, "1")
        assert "Your case is on its way" in page.text
        page = each.client.post("/daily/another/", {"level": "hard"}, follow=True)
        assert (page.status_code, page.redirect_chain) == (202, [("/daily/another/", 302)])
    slow_maker()
    assert len({address(each) for each in crowd}) == 1
    assert len({each.client.get("/daily/another/").url for each in crowd}) == 1
    assert (made, PuzzleAttempt.objects.count()) == (["easy", "hard"], 5)
    assert crowd[0].client.get("/daily/another/").url == "/daily/past/"


@pytest.mark.django_db(transaction=True)
def test_nobody_waits_for_a_puzzle_inside_a_transaction(stranger, monkeypatch):
    mine, inside = connections["default"], []
    monkeypatch.setattr(making, "_make", lambda _: inside.append(mine.in_atomic_block) or STORED)
    stranger.page("/daily/")
    stranger.post("/daily/another/", level="easy")
    assert inside == [False, False]


@pytest.mark.slow
def test_the_days_in_play_and_a_stock_are_made_ahead_only_where_puzzles_are_tried(stranger, made):
    making.make_ahead()
    assert made == []
    solve(stranger)
    for _ in range(2):
        making.make_ahead()
    days = Puzzle.objects.exclude(day=None).values_list("day", flat=True)
    assert sorted(day.day for day in days) == [7, 8, 9, 10]
    del made[:]
    for _ in range(making.STOCK):
        stranger.post("/daily/another/", level="hard")
    assert made == []
    making.make_ahead()
    assert made == ["hard"] * making.STOCK
