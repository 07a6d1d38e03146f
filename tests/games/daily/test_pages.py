import html
import json
import re
import threading
from copy import deepcopy
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.contrib.sessions.models import Session
from django.db import connections
from django.test import Client, RequestFactory

from accounts.models import User
from cluedo_site.operations import worker
from core.child_process import ChildProcess
from games.daily import making, puzzles, selectors
from games.daily.people import person_of
from games.daily.stories import Story
from games.models import Puzzle, PuzzleAttempt
from tests.support.calendar import DAY, HOUR, START
from tests.support.daily import ANSWER, STORED, stored_puzzle
from tests.support.site import PASSWORD, Person, gather, refusal, words

MONDAY = START.date()
ADA, BO, CY = (rival.name for rival in Story.of(MONDAY).witnesses.values())


@pytest.fixture
def made(monkeypatch, calendar):
    """The levels that were asked for. Only one test pays for making a real puzzle."""
    levels = []
    monkeypatch.setattr(making, "_make", lambda level: levels.append(level) or STORED)
    return levels


@pytest.fixture
def stranger(made):
    return Person(None, Client(), "")


def address(person, page="/daily/"):
    return re.search(r"/daily/cases/\w+/", person.page(page))[0]


def solve(person, page="/daily/"):
    person.post(address(person, page) + "accuse/", **ANSWER)


def streak(person):
    found = re.search(r"(\d+) days? in a row", person.read("/daily/past/"))
    return int(found[1]) if found else 0


def marked(person):
    return dict(
        re.findall(
            r'value="([\w:-]+)"[^>]*>(?:<i class="filled[^/]*/i>)?<i class="ink mark-(\w+)',
            person.page("/daily/"),
        )
    )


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


def sign_up(person):
    form = {"username": "Nell", "password1": PASSWORD, "password2": PASSWORD}
    assert person.client.post("/accounts/signup/", form).status_code == 302
    return User.objects.get(username="Nell")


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


def test_it_grows_harder_over_the_week(stranger, made):
    for back in range(7, 0, -1):
        stranger.page(f"/daily/{MONDAY - timedelta(back)}/")
    assert made == ["easy", "easy", "medium", "medium", "medium", "hard", "hard"]


def test_the_date_is_ones_own(stranger, ada, calendar):
    calendar.set(START - 2 * HOUR)
    for zone, day in (("Pacific/Kiritimati", 9), ("Pacific/Pago_Pago", 7), ("Nowhere/../x", 8)):
        stranger.client.cookies["cluedo_zone"] = zone
        assert f" {day} March 2027" in stranger.read("/daily/")
    User.objects.update(time_zone="Pacific/Pago_Pago")
    assert " 7 March 2027" in ada.read("/daily/")
    ada.client.cookies["cluedo_zone"] = "Pacific/Kiritimati"
    assert " 9 March 2027" in ada.read("/daily/")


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


def test_the_next_case_is_counted_down_to_ones_own_midnight(stranger, calendar):
    # The clocks go forward in New York that night.
    calendar.set(datetime(2027, 3, 14, 0, 30, tzinfo=ZoneInfo("America/New_York")))
    stranger.client.cookies["cluedo_zone"] = "America/New_York"
    solve(stranger, "/daily/2027-03-13/")
    assert "Next case in" not in stranger.read("/daily/2027-03-13/")
    solve(stranger)
    assert "Next case in 22:30:00" in stranger.read("/daily/")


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


def test_progress_is_kept_on_signing_up(stranger, calendar):
    solve(stranger)
    calendar.set(START + DAY)
    stranger.post(address(stranger) + "marks/", cell="plum:ada", pen="has")
    user = sign_up(stranger)
    assert (streak(stranger), marked(stranger)) == (1, {"plum:ada": "has"})
    assert user.puzzle_attempts.count() == PuzzleAttempt.objects.count() == 2
    stranger.client.post("/accounts/logout/")
    assert (streak(stranger), marked(stranger)) == (0, {})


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


def test_a_visitor_is_forgotten_only_once_their_session_has_run_out(stranger, ada, calendar):
    for person in (ada, stranger, Person(None, Client(), "")):
        solve(person)
    for days in (60, 120):
        calendar.set(START + days * DAY)
        solve(stranger)
    worker.clear_old()
    assert PuzzleAttempt.objects.count() == 4
    assert "You solved the case!" in stranger.page(f"/daily/{MONDAY}/")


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
