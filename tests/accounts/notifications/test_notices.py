"""What games tell people, and when."""

import re
from datetime import UTC, datetime, time

import pytest
from django.db import transaction
from django.test import Client

from accounts.notifications.models import Delivery, Notice, Preferences
from cluedo_site.operations import worker
from games.services.lobbies import lobbies
from tests.games.services.clocks.test_clocks import BRISK, DAILY
from tests.support.calendar import DAY, HOUR, MINUTE, SECOND
from tests.support.site import classic_game, gather, refusal

pytestmark = pytest.mark.usefixtures("calendar", "with_mail")


@pytest.fixture
def trio(trio):
    for each in trio:
        each.confirm_address()
    return trio


def subjects(mailoutbox, person):
    return [m.subject.removeprefix("[Cluedo] ") for m in mailoutbox if m.to == [person.user.email]]


@pytest.mark.slow
def test_an_async_game_tells_of_its_start_each_wait_a_reminder_and_its_end(
    calendar, trio, ada, bo, cy, mailoutbox
):
    game = classic_game(trio, **DAILY)
    bo.api(f"games/{game.id}/answering", {"automatic": False})
    calendar.wait(17 * HOUR)
    assert subjects(mailoutbox, ada) == ["Your move"]
    calendar.wait(HOUR)
    assert subjects(mailoutbox, ada) == ["Your move", "Time is running short"]
    game.suggest("white", "dagger")
    calendar.wait(HOUR)
    game.do("show", card="white")
    game.accuse()
    calendar.wait(MINUTE)
    assert subjects(mailoutbox, bo) == ["The game has begun", "A card to show", "The game is over"]
    assert subjects(mailoutbox, cy) == ["The game has begun", "The game is over"]
    assert len(subjects(mailoutbox, ada)) == 2


def test_a_notice_is_queued_in_the_moves_own_transaction(trio, bo):
    game = classic_game(trio, **DAILY)
    game.do("move", to="lounge")
    with transaction.atomic():
        game.do("end_turn")
        assert bo.notices() == ["move"]
        transaction.set_rollback(True)
    assert bo.notices() == ["started"]


@pytest.mark.slow
def test_acting_cancels_a_notice_and_an_open_tab_does_not(calendar, trio, ada, bo, mailoutbox):
    game = classic_game(trio, **DAILY)
    game.do("move", to="lounge")
    game.do("end_turn")
    for path in (game.url, "/notices/"):
        bo.page(path)
    calendar.wait(MINUTE)
    assert (subjects(mailoutbox, ada), ada.notices()) == ([], [])
    assert subjects(mailoutbox, bo) == ["Your move"]


def test_passing_the_turn_withdraws_the_notices_of_both_seats_and_no_other(trio):
    game = classic_game(trio, **DAILY)
    assert [each.notices() for each in trio] == [["move"], ["started"], ["started"]]
    game.do("move", to="lounge")
    game.do("end_turn")
    assert [each.notices() for each in trio] == [[], ["move"], ["started"]]


@pytest.mark.slow
def test_a_live_game_sends_no_mail_for_its_turns(calendar, trio, ada, mailoutbox):
    game = classic_game(trio, **BRISK)
    calendar.wait(10 * MINUTE - SECOND)
    game.accuse()
    calendar.wait(MINUTE)
    assert {message.subject for message in mailoutbox} == {"[Cluedo] The game has begun"}


def test_only_a_confirmed_address_is_written_to(calendar, ada, bo, cy, mailoutbox):
    ada.confirm_address(verified=False)
    lobbies.start(lobby_id=gather([bo, ada], **DAILY).id, host=bo.user, first="mustard")
    calendar.wait(HOUR)
    assert (mailoutbox, ada.notices()) == ([], ["move"])


def choose(person, *off, **fields):
    boxes = re.findall(r'name="(\w+:\w+)"', person.page("/notices/settings/"))
    form = {"mail": "on", **{name: "on" for name in boxes if name not in off}, **fields}
    return person.client.post("/notices/settings/", form)


def test_each_kind_can_be_turned_off_for_a_channel(calendar, trio, ada, mailoutbox):
    choose(ada, "mail:move")
    classic_game(trio, **DAILY)
    calendar.wait(20 * HOUR)
    assert subjects(mailoutbox, ada) == ["Time is running short"]
    assert ada.notices() == ["move", "reminder"]


@pytest.mark.slow
def test_quiet_hours_hold_a_notice_until_they_end_in_my_zone(calendar, trio, ada, mailoutbox):
    ada.edit_profile(time_zone="Asia/Tokyo")
    assert "two different times" in choose(ada, quiet_from="20:00").text
    choose(ada, quiet_from="20:00", quiet_until="07:30")
    classic_game(trio, **DAILY)
    calendar.wait(10.5 * HOUR - SECOND)
    assert subjects(mailoutbox, ada) == []
    calendar.wait(SECOND)
    assert subjects(mailoutbox, ada) == ["Your move"]
    assert "You have until Tue 9 Mar, 21:00." in mailoutbox[-1].body


@pytest.mark.parametrize(
    ("start", "end", "now", "ends"),
    [
        (22, 7, (3, 27, 23, 0), (3, 28, 6, 0)),
        (9, 17, (1, 5, 9, 0), (1, 5, 17, 0)),
        (9, 17, (1, 5, 17, 0), None),
        (22, 7, (1, 5, 12, 0), None),
    ],
)
def test_when_quiet_hours_end(ada, start, end, now, ends):
    ada.user.time_zone = "Europe/London"
    chosen = Preferences(user=ada.user, quiet_from=time(start), quiet_until=time(end))
    assert chosen.quiet_ends(datetime(2027, *now, tzinfo=UTC)) == (
        ends and datetime(2027, *ends, tzinfo=UTC)
    )


@pytest.mark.slow
def test_a_test_goes_out_even_in_quiet_hours_and_is_limited(calendar, trio, ada, eve, mailoutbox):
    choose(ada, quiet_from="00:00", quiet_until="23:00")
    assert "on its way" in ada.client.post("/notices/test/", follow=True).text
    calendar.work()
    assert subjects(mailoutbox, ada) == ["A test"]
    assert "only to your inbox" in eve.client.post("/notices/test/", follow=True).text
    assert refusal([eve.post("/notices/test/") for _ in range(10)][-1]) == (429, "too_many_tests")


def test_one_click_unsubscribes_with_no_cookie_and_a_get_does_not(calendar, trio, ada, mailoutbox):
    classic_game(trio, **DAILY)
    calendar.wait(MINUTE)
    (message,) = (m for m in mailoutbox if m.to == [ada.user.email])
    assert message.extra_headers["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link, program = message.extra_headers["List-Unsubscribe"].strip("<>"), Client(True)
    assert "Stop all notices" in program.get(link).text
    assert not Preferences.objects.exists()
    assert program.post(link.replace(f"/{ada.user.pk}.", "/2000.")).status_code == 404
    assert program.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    calendar.wait(20 * HOUR)
    assert subjects(mailoutbox, ada) == ["Your move"]


def test_the_badge_counts_what_is_unread_and_sockets_are_told(
    trio, ada, pushes_sent, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        classic_game(trio, **DAILY)
    assert (f"user.{ada.user.pk}", {"type": "inbox"}) in pushes_sent
    assert "data-unread>1<" in ada.page("/rules/")
    ada.page("/notices/")
    assert ada.ask("/notices/unread/").json() == {"unread": 0}


def test_notices_are_kept_for_ninety_days(calendar, ada):
    ada.post("/notices/test/")
    for days, kept in ((89, 1), (2, 0)):
        calendar.wait(days * DAY)
        worker.clear_old()
        assert (Notice.objects.count(), Delivery.objects.count()) == (kept, 0)
