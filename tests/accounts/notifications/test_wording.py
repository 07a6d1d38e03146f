"""A notice says what is true as it is read or sent, and which game it is about."""

from datetime import timedelta

import pytest

from core import times
from games.models import Game, Seat
from games.services import staff
from games.services.lobbies import chat
from tests.games.services.clocks.test_clocks import BRISK, DAILY
from tests.support.calendar import DAY, HOUR, MINUTE, SECOND
from tests.support.site import classic_game

pytestmark = [pytest.mark.usefixtures("calendar", "with_mail"), pytest.mark.both_databases]


@pytest.fixture
def trio(trio):
    for each in trio:
        each.confirm_address()
    return trio


def mail_to(person, mailoutbox):
    return [m.body.splitlines()[0] for m in mailoutbox if m.to == [person.user.email]]


def agree(game, trio, **proposal):
    asked = trio[0].api(f"games/{game.id}/proposals", proposal).json()["proposal"]["id"]
    for other in trio[1:]:
        other.api(f"games/{game.id}/vote", {"proposal": asked, "agree": True})


@pytest.mark.slow
def test_games_are_called_by_their_tables_name_or_else_their_players(
    calendar, trio, ada, mailoutbox
):
    games = [classic_game(trio, name=name, **DAILY) for name in ("Sunday Cousins", "")]
    calendar.wait(MINUTE)
    for said in (ada.read("/notices/"), " ".join(mail_to(ada, mailoutbox))):
        assert "your move in “Sunday Cousins”." in said
        assert "your move in your game with Bo and Cy." in said
    for game, title in zip(games, ("Sunday Cousins", "Game with Bo and Cy"), strict=True):
        assert title in ada.read("/")
        assert f"<title>{title} ·" in ada.page(game.url)
    staff.remove_names(lobby_id=games[0].lobby.id, author=games[0].host.user)
    assert "Cousins" not in ada.read("/notices/")


def test_the_inbox_follows_a_holiday_being_booked_and_ended(calendar, trio, ada):
    game = classic_game(trio, **DAILY)
    calendar.wait(19 * HOUR)
    usual, today = game.row.deadline, calendar.now.date()
    assert "Time is running short" in ada.read("/notices/")
    ada.holiday(today, today + 2 * DAY)
    assert game.row.deadline > usual + 2 * DAY
    inbox = ada.read("/notices/")
    assert f"until {times.format_datetime(game.row.deadline)}" in inbox
    assert (times.format_datetime(usual) in inbox, "running short" in inbox) == (False, False)
    ada.client.post("/accounts/time-off/", {"holiday": ada.user.holidays.get().pk})
    assert f"until {times.format_datetime(usual)}" in ada.read("/notices/")


@pytest.mark.slow
def test_an_overdue_player_on_holiday_is_promised_no_time(calendar, trio, ada, mailoutbox):
    game = classic_game(trio, **{**DAILY, "on_timeout": "wait"})
    calendar.wait(DAY + HOUR)
    ada.holiday(calendar.now.date(), calendar.now.date() + 5 * DAY)
    agree(game, trio, kind="pause", seconds=60)
    calendar.wait(2 * MINUTE)
    for said in (mail_to(ada, mailoutbox)[-1], ada.read("/notices/")):
        assert ("may skip your turn" in said, "You have until" in said) == (True, False)


@pytest.mark.slow
def test_that_a_bot_minds_the_seat_is_neither_kept_nor_mailed_once_it_does_not(
    calendar, trio, ada, mailoutbox
):
    game = classic_game(trio, **DAILY)
    Seat.objects.filter(user=ada.user).update(misses=2)
    ada.client.post("/notices/settings/", {"mail": "on", "mail:table": "on", **QUIET})
    calendar.wait(DAY + SECOND)
    assert "minded" in ada.notices()
    ada.page(game.url)
    calendar.wait(4 * HOUR)
    assert "minded" not in ada.notices()
    assert not any("a bot is playing" in line for line in mail_to(ada, mailoutbox))


QUIET = {"quiet_from": "11:00", "quiet_until": "14:00"}


@pytest.fixture
def after_a_day(calendar, trio):
    """A live game whose day's pause ended an hour ago. Its first turn had 60 seconds left."""
    game = classic_game(trio, **BRISK)
    calendar.wait(timedelta(seconds=BRISK["turn_seconds"] - 60))
    agree(game, trio, kind="pause", seconds=24 * 3600)
    calendar.wait(DAY + HOUR)
    return game


@pytest.mark.slow
def test_a_live_game_waits_for_all_its_players_after_a_long_pause_and_tells_them(
    after_a_day, calendar, trio, ada, bo, cy, mailoutbox
):
    game = after_a_day
    for person in trio:
        assert "The pause in your game with" in mail_to(person, mailoutbox)[-1]
        assert "Your move" not in person.read("/")
    assert "when these are back: Ada Cy" in bo.read(game.url)
    ada.page(game.url)
    calendar.wait(HOUR)
    assert (game.version, Seat.objects.filter(misses__gt=0).count()) == (1, 0)
    assert ["pause_over" in person.notices() for person in trio] == [False, False, True]
    cy.page(game.url)
    assert game.row.deadline == calendar.now + 60 * SECOND


@pytest.mark.slow
def test_those_who_are_back_may_move_or_start_the_clock(after_a_day, calendar, ada):
    game = after_a_day
    game.suggest("plum", "wrench")
    game.do("end_turn")
    calendar.wait(HOUR)
    assert (game.state.turn, game.row.deadline) == ("mustard", None)
    ada.post(game.url + "return/", play_on="yes")
    assert game.row.deadline == calendar.now + BRISK["turn_seconds"] * SECOND


@pytest.mark.slow
def test_a_game_to_which_not_all_return_is_abandoned_after_a_warning(after_a_day, calendar, ada):
    calendar.wait(28 * DAY)
    assert "about to be abandoned" in ada.read("/notices/")
    calendar.wait(2 * DAY)
    assert after_a_day.row.ending == "abandoned"
    assert "Nobody played your game with Bo and Cy for a month" in ada.read("/notices/")


def test_the_players_of_an_aborted_game_are_told_who_ended_it(trio, ada):
    staff.abort(game_id=classic_game(trio, name="Night Shift", **DAILY).id)
    assert "A moderator stopped “Night Shift”. Nobody wins it." in ada.read("/notices/")


def test_a_short_pause_just_ends(calendar, trio):
    game = classic_game(trio, **BRISK)
    agree(game, trio, kind="pause", seconds=900)
    calendar.wait(15 * MINUTE)
    assert game.row.deadline == calendar.now + BRISK["turn_seconds"] * SECOND


@pytest.mark.slow
def test_a_proposal_says_what_and_until_when_and_its_lapse_is_told(
    calendar, trio, ada, bo, mailoutbox
):
    game, until = classic_game(trio, pace="async"), times.format_datetime(calendar.now + 7 * DAY)
    ada.post(game.url + "propose/", kind="pause", seconds=3 * 24 * 3600)
    calendar.wait(MINUTE)
    asked = f"Ada proposes to pause for 3 days. Everyone must agree by {until}."
    assert any(asked in line for line in mail_to(bo, mailoutbox))
    assert f"Open until {until}" in bo.read(game.url)
    calendar.wait(7 * DAY)
    assert ("lapsed" in ada.notices(), "proposed" in bo.notices()) == (True, False)
    assert "The proposal ran out of time" in bo.read(game.url)


@pytest.mark.slow
def test_a_minded_player_is_told_that_their_seat_is_on_offer(
    calendar, trio, ada, cy, eve, mailoutbox
):
    game = classic_game(trio, **DAILY)
    Seat.objects.filter(user=cy.user).update(minded=True, misses=3)
    ada.post(game.url + "propose/", kind="substitute", seat="white", name="Eve")
    calendar.wait(MINUTE)
    assert any("your seat is to be offered to Eve" in line for line in mail_to(cy, mailoutbox))
    cy.page(game.url)
    assert "seat_wanted" not in cy.notices()


@pytest.mark.slow
@pytest.mark.parametrize(("pace", "timed"), [("async", True), ("live", False)])
def test_over_days_the_log_and_the_chat_say_when(calendar, trio, ada, bo, pace, timed):
    game = classic_game(trio, pace=pace)
    calendar.set(calendar.now + 2 * MINUTE)
    game.suggest("white", "rope")
    chat.say(lobby_id=game.lobby.id, user=ada.user, text="Hello")
    page = bo.read(game.url)
    assert ("Mon 8 Mar, 12:02 Ada suggested" in page) == timed
    assert ("Mon 8 Mar, 12:02 Ada Hello" in page) == timed


@pytest.mark.slow
def test_unread_chat_marks_the_game_on_the_home_page_until_it_is_read(trio, ada, bo, cy):
    game = classic_game(trio, **DAILY)
    cy.relate(ada, "block")
    said = chat.say(lobby_id=game.lobby.id, user=ada.user, text="Hello")
    assert ["New messages" in person.read("/") for person in trio] == [False, True, False]
    bo.page(game.url)
    assert "New messages" in bo.read("/")
    bo.post(game.url + "seen/", message=said.n)
    assert "New messages" not in bo.read("/")
    chat.say(lobby_id=game.lobby.id, user=ada.user, text="Again")
    bo.page(game.url, tab="chat")
    assert "New messages" not in bo.read("/")


@pytest.mark.slow
def test_the_home_page_says_when_a_game_rests_and_when_one_is_out(calendar, trio, ada):
    game = classic_game(trio, **DAILY)
    Game.objects.update(resting_since=calendar.now)
    assert ("Asleep" in ada.read("/"), "Your move" in ada.read("/")) == (True, False)
    game.accuse("green", "rope", "hall")
    assert "You are out" in ada.read("/")


@pytest.mark.slow
def test_those_who_are_not_back_are_told_that_the_clock_has_started(
    after_a_day, calendar, ada, bo, mailoutbox
):
    bo.post(after_a_day.url + "return/", play_on="yes")
    calendar.wait(SECOND)
    assert "started the clock without you" in mail_to(ada, mailoutbox)[-1]
    assert "clock_started" not in bo.notices()


@pytest.mark.slow
def test_a_game_does_not_wait_for_someone_who_has_gone(after_a_day, calendar, ada, bo, cy):
    for person in (ada, bo):
        person.page(after_a_day.url)
    cy.delete_account()
    calendar.work()
    assert after_a_day.row.deadline == calendar.now + 60 * SECOND


def test_a_proposal_ends_with_the_account_of_its_substitute(trio, ada, bo, cy, eve):
    game = classic_game(trio, **DAILY)
    Seat.objects.filter(user=cy.user).update(minded=True, misses=3)
    ada.post(game.url + "propose/", kind="substitute", seat="white", name="Eve")
    eve.delete_account()
    assert not {"proposed", "seat_wanted"} & {*bo.notices(), *cy.notices()}
    assert "no longer open" in ada.read(game.url)
