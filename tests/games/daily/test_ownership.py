"""Whose an attempt is, through sign-ups, sign-ins, exports and deletions."""

import json

import pytest
from django.test import Client

from accounts.models import User
from cluedo_site.operations import worker
from games.models import Puzzle, PuzzleAttempt
from tests.support.calendar import DAY, START
from tests.support.daily import ANSWER
from tests.support.site import PASSWORD, Person, gather

from .pages import address, marked, solve, streak


def sign_up(person):
    form = {"username": "Nell", "password1": PASSWORD, "password2": PASSWORD}
    assert person.client.post("/accounts/signup/", form).status_code == 302
    return User.objects.get(username="Nell")


def test_progress_is_kept_on_signing_up(stranger, calendar):
    solve(stranger)
    calendar.set(START + DAY)
    stranger.post(address(stranger) + "marks/", cell="plum:ada", pen="has")
    user = sign_up(stranger)
    assert (streak(stranger), marked(stranger)) == (1, {"plum:ada": "has"})
    assert user.puzzle_attempts.count() == PuzzleAttempt.objects.count() == 2
    stranger.client.post("/accounts/logout/")
    assert (streak(stranger), marked(stranger)) == (0, {})


@pytest.mark.slow
def test_progress_is_kept_by_someone_who_becomes_a_guest_and_then_signs_up(stranger, ada):
    solve(stranger)
    stranger.client.post(f"/join/{gather([ada]).code}/", {"name": "Gus"})
    assert PuzzleAttempt.objects.get().user.guest_name == "Gus"
    assert sign_up(stranger) == PuzzleAttempt.objects.get().user
    assert streak(stranger) == 1


def test_signing_in_joins_two_attempts_and_keeps_whichever_is_over(stranger, ada):
    for person, cell, solved, begun in ((ada, "plum:ada", 6, 7), (stranger, "rope:bo", 7, 6)):
        person.post(address(person) + "marks/", cell=cell, pen="has")
        person.post(address(person) + "clues/", clue=solved, state="written")
        solve(person, f"/daily/2027-03-0{solved}/")
        person.post(address(person, f"/daily/2027-03-0{begun}/") + "hint/")
    ada.set_password()
    stranger.client.post("/accounts/login/", {"login": "Ada", "password": PASSWORD})
    assert marked(stranger) == marked(ada) == {"plum:ada": "has", "rope:bo": "has"}
    assert PuzzleAttempt.objects.get(outcome="").clues.keys() == {"6", "7"}
    kept = PuzzleAttempt.objects.order_by("puzzle__day").values_list("user", "outcome")
    assert list(kept) == [(ada.user.pk, outcome) for outcome in ("solved", "solved", "")]


def test_a_day_solved_as_a_guest_counts_though_the_account_gave_it_up(stranger, ada):
    ada.post(address(ada) + "give-up/")
    stranger.client.post("/learn/")
    solve(stranger)
    ada.set_password()
    stranger.client.post("/accounts/login/", {"login": "Ada", "password": PASSWORD})
    assert (streak(ada), PuzzleAttempt.objects.count()) == (1, 1)


def test_it_is_in_the_export_and_goes_with_a_deletion(ada, made):
    solve(ada)
    [row] = json.loads(b"".join(ada.api("me/export")))["puzzles"]
    assert (row["day"], row["outcome"]) == ("2027-03-08", "solved")
    assert row["accusations"] == [list(ANSWER.values())]
    ada.delete_account()
    assert (PuzzleAttempt.objects.count(), Puzzle.objects.count()) == (0, 1)


@pytest.mark.slow
def test_a_visitor_is_forgotten_only_once_their_session_has_run_out(stranger, ada, calendar):
    for person in (ada, stranger, Person(None, Client(), "")):
        solve(person)
    for days in (60, 120):
        calendar.set(START + days * DAY)
        solve(stranger)
    worker.clear_old()
    assert PuzzleAttempt.objects.count() == 4
    assert "You solved the case!" in stranger.page(f"/daily/{START.date()}/")
