import html
import json
import re
from copy import deepcopy
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.contrib.sessions.models import Session
from django.test import Client, RequestFactory

from accounts.models import User
from games.daily import selectors
from games.daily.people import person_of
from games.daily.stories import Story
from games.models import Puzzle, PuzzleAttempt
from tests.support.calendar import DAY, HOUR, START
from tests.support.daily import ANSWER, STORED, stored_puzzle
from tests.support.site import Person, refusal, words

from .pages import address, marked, solve, streak

MONDAY = START.date()
ADA, BO, CY = (rival.name for rival in Story.of(MONDAY).witnesses.values())


def filled(page):
    """What is written in for the person, outside their own column."""
    cells = re.findall(r'value="([\w:-]+)"[^>]*><i class="filled [^>]*>([^<]*)', page)
    return {cell: mark for cell, mark in cells if not cell.endswith(":you")}


def ask_fully(person, puzzle):
    for strength in ("where", "rule", "step"):
        person.post(puzzle + "hint/", strength=strength)


def given_hint(person):
    return words(
        person.page("/daily/")
        .partition('"given-hint"')[2]
        .partition(">")[2]
        .partition("</form>")[0]
    )


def test_everyone_gets_one_puzzle_and_looking_stores_nothing_of_them(stranger, ada, made):
    sessions = Session.objects.count()
    assert address(stranger) == address(ada) == address(stranger, f"/daily/{MONDAY}/")
    assert made == ["easy"]
    assert (Session.objects.count(), User.objects.count()) == (sessions, 1)
    assert not PuzzleAttempt.objects.exists()


def test_a_stored_puzzle_reads_as_it_always_did(stranger):
    page = stranger.read("/daily/")
    assert f"{ADA} 4 cards {BO} 5 cards {CY} 5 cards" in page
    assert f"the Revolver in the Study. {BO} and {CY} passed. You showed the Revolver." in page
    assert f"the Rope in the Hall. You and {CY} passed. {ADA} showed one of them." in page
    assert f"in the Study. {ADA} passed. {BO} showed you Miss Scarlett." in page


def test_an_attempt_from_before_hints_had_strengths_opens_as_it_was(ada, made):
    puzzle, marks = stored_puzzle(MONDAY), {"wrench:ada": "lacks"}
    old = {"marks": marks, "hints": ["wrong wrench:ada"], "changed_at": START}
    PuzzleAttempt.objects.create(user=ada.user, puzzle=puzzle, **old)
    assert marked(ada) == marks
    assert "That is wrong, so rub it out." in ada.read("/daily/")
    solve(ada)
    assert "✅\nSolved in 1 try. 1 hint." in ada.page("/daily/")


@pytest.mark.slow
def test_it_grows_harder_over_the_week(stranger, made):
    for back in range(7, 0, -1):
        stranger.page(f"/daily/{MONDAY - timedelta(back)}/")
    assert made == ["easy", "easy", "medium", "medium", "medium", "hard", "hard"]


@pytest.mark.slow
def test_the_date_is_ones_own(stranger, ada, calendar):
    calendar.set(START - 2 * HOUR)
    for zone, day in (("Pacific/Kiritimati", 9), ("Pacific/Pago_Pago", 7), ("Nowhere/../x", 8)):
        stranger.client.cookies["cluedo_zone"] = zone
        assert f" {day} March 2027" in stranger.read("/daily/")
    User.objects.update(time_zone="Pacific/Pago_Pago")
    assert " 7 March 2027" in ada.read("/daily/")
    ada.client.cookies["cluedo_zone"] = "Pacific/Kiritimati"
    assert " 9 March 2027" in ada.read("/daily/")


@pytest.mark.slow
def test_a_traveller_keeps_their_streak(ada, made, calendar):
    User.objects.update(time_zone="Asia/Tokyo")
    solve(ada)
    # On Tuesday evening in Los Angeles, it is Wednesday in Tokyo.
    calendar.set(START + DAY + 15 * HOUR)
    ada.client.cookies["cluedo_zone"] = "America/Los_Angeles"
    solve(ada)
    assert streak(ada) == 2


def test_a_date_that_has_begun_nowhere_is_refused_even_if_its_puzzle_is_ready(stranger, calendar):
    early = stored_puzzle(MONDAY + DAY)
    calendar.set(START - 2 * HOUR - timedelta(seconds=1))
    for path in ("/daily/2027-03-09/", f"/daily/cases/{early.pk}/"):
        assert stranger.client.get(path).status_code == 404
    assert refusal(stranger.post(f"/daily/cases/{early.pk}/give-up/")) == (404, "not_found")
    calendar.set(START - 2 * HOUR)
    assert early.pk in stranger.page("/daily/2027-03-09/")


def test_a_date_that_cannot_be_or_is_long_past_makes_nothing(stranger, made):
    for day in ("2027-02-30", "0000-01-01", "0001-01-01", "9999-12-31", "2020-01-01"):
        assert stranger.client.get(f"/daily/{day}/").status_code == 404
    assert made == []
    assert stored_puzzle(date(2020, 1, 1)).pk in stranger.page("/daily/2020-01-01/")
    oldest = re.findall(r"/daily/[\d-]+/", stranger.page("/daily/past/", page=999))[0]
    assert "The clues" in stranger.page(oldest)


def test_until_it_is_over_nothing_sent_depends_on_the_hidden_cards(ada, made):
    puzzle = address(ada)
    twin = deepcopy(STORED)
    for one, other in (("ada", "envelope"), ("bo", "cy")):
        twin["deal"][one][-1], twin["deal"][other][-1] = (twin["deal"][h][-1] for h in (other, one))

    def seen(stored):
        Puzzle.objects.update(stored=stored)
        PuzzleAttempt.objects.all().delete()
        sent = [ada.post(puzzle + "marks/", cell="study:envelope", pen="has")]
        sent += [ada.post(puzzle + "clues/", clue=n, state="written") for n in (1, 3)]
        sent += [ada.post(puzzle + "accuse/", suspect="white", weapon="rope", room="study")]
        sent += [ada.client.get(path) for path in ("/daily/", puzzle, "/daily/past/")]
        texts = [
            re.sub(r'value="\w{64}"', "", each.text) + each.get("Location", "") for each in sent
        ]
        return [*texts, json.loads(b"".join(ada.api("me/export")))["puzzles"]]

    assert seen(STORED) == seen(twin)


def test_marks_survive_a_reload_and_are_ones_own(stranger, ada):
    puzzle = address(stranger)
    assert stranger.post(puzzle + "marks/", cell="plum:ada", pen="has").status_code == 204
    plain = stranger.client.post(
        puzzle + "marks/", {"cell": "rope:bo", "pen": "cycle", "simple": ""}
    )
    assert plain.url == "/daily/2027-03-08/?simple#note-rope-bo"
    assert marked(stranger) == {"plum:ada": "has", "rope:bo": "lacks"}
    assert marked(ada) == marked(Person(None, Client(), "")) == {}


def test_bad_input_is_refused_and_stores_nothing(stranger):
    puzzle = address(stranger)
    for path, fields in (
        (puzzle + "marks/", {"cell": "plum:eve"}),
        (puzzle + "marks/", {"cell": "plum:ada", "pen": "why"}),
        (puzzle + "accuse/", {**ANSWER, "room": "rope"}),
        (puzzle + "accuse/", {}),
        (puzzle + "clues/", {"clue": "11", "state": "written"}),
        (puzzle + "clues/", {"clue": "1", "state": "eaten"}),
        ("/daily/another/", {"level": "fiendish"}),
    ):
        assert refusal(stranger.post(path, **fields)) == (422, "unknown_id")
    assert not PuzzleAttempt.objects.exists()
    assert not Session.objects.exists()


@pytest.mark.slow
def test_hints_come_only_when_asked_for_count_once_and_lead_to_the_answer(stranger):
    puzzle, count = address(stranger), 0
    stranger.post(puzzle + "hint/", follow="step rope:envelope")
    assert marked(stranger) == {}
    while "Accuse them!" not in stranger.page("/daily/"):
        assert "given-hint" not in stranger.page("/daily/")
        for _ in range(2):
            ask_fully(stranger, puzzle)
        count += 3
        for name in re.findall(r'name="follow" value="([^"]*)"', stranger.page("/daily/")) * 2:
            stranger.post(puzzle + "hint/", follow=name)
        assert count < 60
    assert {f"{card}:envelope" for card in ANSWER.values()} <= marked(stranger).keys()
    solve(stranger)
    # The last, which says to accuse, has only one strength.
    assert f"Solved in 1 try. {count - 2} hints." in stranger.page("/daily/")


def test_a_hint_points_out_a_wrong_mark(stranger):
    puzzle = address(stranger)
    stranger.post(puzzle + "marks/", cell="wrench:ada", pen="lacks")
    stranger.post(puzzle + "hint/")
    assert given_hint(stranger).startswith("Check your marks for the weapons. Some clues")
    ask_fully(stranger, puzzle)
    assert f"“{ADA} doesn’t have the Wrench.” That is wrong" in stranger.read("/daily/")


def test_a_hint_grows_one_strength_at_a_time_and_only_the_last_can_be_followed(ada, made):
    puzzle, seen = address(ada), []
    for strength in ("step", "where", "step", "rule", "rule", "step"):
        ada.post(puzzle + "hint/", strength=strength)
        seen.append((given_hint(ada), 'name="follow"' in ada.page("/daily/")))
        if not seen[-1][1]:
            # Nor does the export have the step.
            assert not any(":" in name for name in PuzzleAttempt.objects.get().hints)
    where, rule, step = dict.fromkeys(seen)
    assert seen == [where, where, where, rule, rule, step]
    assert [follows for _text, follows in (where, rule, step)] == [False, False, True]


@pytest.mark.slow
def test_one_tap_writes_a_clue_in_and_putting_it_aside_keeps_what_it_settled(stranger):
    puzzle = address(stranger)
    before = filled(stranger.page("/daily/"))
    passed = dict.fromkeys(("peacock:cy", "rope:cy", "hall:cy"), "✕")
    showed = dict.fromkeys(("peacock:ada", "rope:ada", "hall:ada"), "③")
    for _ in range(2):
        sent = stranger.post(puzzle + "clues/", clue=3, state="written")
    assert filled(sent.text) == filled(stranger.page("/daily/")) == before | passed | showed
    plain = stranger.client.post(puzzle + "clues/", {"clue": 3, "state": "aside"})
    assert plain.url == "/daily/2027-03-08/#clue-3"
    assert filled(stranger.page("/daily/")) == before | passed
    stranger.post(puzzle + "clues/", clue=1, state="written")
    now = filled(stranger.page("/daily/"))
    assert (now["wrench:ada"], now["wrench:envelope"]) == ("✓", "✕")
    assert PuzzleAttempt.objects.get().trail == ["clue", "clue"]


def test_finishing_tells_the_story_and_the_reasoning_and_the_line_spoils_nothing(stranger):
    puzzle, story = address(stranger), Story.of(MONDAY)
    for clue in (1, 2):
        stranger.post(puzzle + "clues/", clue=clue, state="written")
    stranger.post(puzzle + "marks/", cell="study:envelope", pen="has")
    stranger.post(puzzle + "hint/")
    for pen in ("has", "erase", "has"):
        stranger.post(puzzle + "marks/", cell="white:envelope", pen=pen)
    assert str(story.plot.confession) not in stranger.read("/daily/")
    stranger.post(puzzle + "accuse/", **{**ANSWER, "suspect": " White"})
    assert "It was not Mrs White with the Rope in the Study." in stranger.read("/daily/")
    solve(stranger)
    page = stranger.page("/daily/")
    assert f"Professor Plum confesses {story.plot.confession}" in words(page)
    assert "So the envelope holds the Study." in words(page)
    assert html.unescape(re.search("readonly>(.*)</textarea>", page, re.S)[1]).split("\n") == [
        f"🔎 {story.plot.title}",
        "Cluedo daily case, 8 Mar 2027 (Easy).",
        *("🟦🟦🚪", "🟨👤", "❌✅"),
        "Solved in 2 tries. 1 hint.",
        "http://testserver/daily/2027-03-08/",
    ]


@pytest.mark.slow
def test_the_next_case_is_counted_down_to_ones_own_midnight(stranger, calendar):
    # The clocks go forward in New York that night.
    calendar.set(datetime(2027, 3, 14, 0, 30, tzinfo=ZoneInfo("America/New_York")))
    stranger.client.cookies["cluedo_zone"] = "America/New_York"
    solve(stranger, "/daily/2027-03-13/")
    assert "Next case in" not in stranger.read("/daily/2027-03-13/")
    solve(stranger)
    assert "Next case in 22:30:00" in stranger.read("/daily/")


@pytest.mark.slow
def test_three_different_wrong_accusations_end_it_for_good(stranger):
    puzzle = address(stranger)
    for suspect in ("white", "white", "green"):
        stranger.post(puzzle + "accuse/", **{**ANSWER, "suspect": suspect})
    assert "You have 1 try left." in stranger.read("/daily/")
    for suspect in ("peacock", "plum"):
        stranger.post(puzzle + "accuse/", **{**ANSWER, "suspect": suspect})
    assert "That was your last try." in stranger.read("/daily/")
    assert streak(stranger) == 0


def test_giving_up_shows_the_answer_but_never_undoes_a_solve(stranger, ada):
    puzzle = address(ada)
    solve(ada)
    for person in (stranger, ada):
        person.post(puzzle + "give-up/")
    assert "Here is the answer." in stranger.read("/daily/")
    assert "You solved the case!" in ada.read("/daily/")


@pytest.mark.slow
def test_a_streak_counts_days_solved_on_the_day(ada, made, calendar):
    for _ in range(2):
        solve(ada)
        calendar.set(calendar.now + DAY)
    assert streak(ada) == 2
    calendar.set(calendar.now + 12.5 * HOUR)
    assert streak(ada) == 0
    solve(ada, "/daily/2027-03-10/")
    assert streak(ada) == 3
    calendar.set(calendar.now + DAY + HOUR)
    solve(ada, "/daily/2027-03-11/")
    solve(ada)
    assert streak(ada) == 1
    calendar.set(calendar.now + DAY)
    ada.post(address(ada) + "give-up/")
    assert streak(ada) == 0
    for page in ("/daily/", "/daily/past/"):
        assert re.findall(r'nofollow" aria-label="([^"]*)', ada.page(page))[-2:] == [
            "Friday 12 March, Medium, Solved",
            "Saturday 13 March, Hard, Not solved",
        ]
        assert "March 2027 5 cases solved" in ada.read(page)


def test_todays_state_takes_one_query_and_makes_nothing(ada, made, django_assert_num_queries):
    request = RequestFactory().get("/")
    request.user = ada.user
    with django_assert_num_queries(1):
        assert selectors.today(person_of(request)) == selectors.Today(MONDAY, "easy", "new", 0)
    assert made == []
    ada.post(address(ada) + "hint/")
    assert selectors.today(person_of(request)).state == "begun"
