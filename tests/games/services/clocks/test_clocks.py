from datetime import UTC, date, datetime

import pytest

from games.models import Event, Game, Outage
from games.services.clocks import absence, expiry
from tests.support.calendar import DAY, HOUR, MINUTE, SECOND, START
from tests.support.site import classic_game, refusal

pytestmark = [pytest.mark.usefixtures("calendar"), pytest.mark.both_databases]

BRISK = {"turn_seconds": 100, "on_timeout": "skip"}
DAILY = {"pace": "async", "turn_seconds": 86400, "on_timeout": "skip"}


def test_a_turn_passes_on_at_its_deadline_and_not_before_with_no_page_open(calendar, trio):
    game = classic_game(trio, **BRISK)
    calendar.wait(99 * SECOND)
    assert game.version == 1
    calendar.wait(SECOND)
    assert (game.version, game.state.turn, game.row.deadline) == (
        2,
        "mustard",
        START + 200 * SECOND,
    )
    assert Event.objects.get(type="skipped").actor == "clock"


def test_one_allowance_covers_a_whole_turn_and_skip_passes_it_on_from_any_point(calendar, trio):
    game = classic_game(trio, **BRISK)
    calendar.wait(60 * SECOND)
    game.do("move", to="lounge")
    calendar.wait(40 * SECOND)
    assert (game.state.turn, game.state.tokens["scarlett"]) == ("mustard", "lounge")


def test_a_move_that_gets_in_before_the_worker_stands(calendar, trio):
    game = classic_game(trio, **BRISK)
    game.do("move", to="lounge")
    calendar.set(START + 101 * SECOND)
    game.do("end_turn")
    calendar.work()
    assert game.state.turn == "mustard"
    assert not Event.objects.filter(type="skipped").exists()


def test_waiting_for_an_answer_is_not_charged_to_the_suggester(calendar, trio):
    game = classic_game(trio, **BRISK)
    calendar.wait(30 * SECOND)
    game.suggest("white", "dagger")
    calendar.wait(90 * SECOND)
    game.do("show", card="white")
    assert game.row.deadline == calendar.now + 70 * SECOND


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "limit"), [(BRISK, 100), ({"turn_seconds": 100}, 100), ({}, 300)]
)
def test_an_overdue_answer_is_made_automatically_and_explained(calendar, trio, bo, settings, limit):
    game = classic_game(trio, **settings)
    game.suggest("white", "rope")
    calendar.wait(limit * SECOND)
    assert (game.state.phase, game.state.waiting_for) == ("answered", "scarlett")
    assert bo.notices() == ["answered_for"]
    page = bo.read(game.url)
    assert "a card was chosen for you" in page
    assert "You showed Mrs White to Ada" in page


def test_someone_elses_resignation_does_not_reset_the_clock(calendar, trio):
    game = classic_game(trio)
    calendar.wait(4 * MINUTE)
    game.act("white", "resign")
    calendar.wait(MINUTE)
    assert game.row.overdue


@pytest.mark.slow
@pytest.mark.parametrize(("pace", "idle"), [("live", 5 * MINUTE), ("async", 3 * DAY)])
def test_with_no_clock_a_seat_is_overdue_after_being_idle(calendar, trio, ada, pace, idle):
    game = classic_game(trio, pace=pace, on_timeout="skip")
    calendar.wait(idle - SECOND)
    game.do("move", to="lounge")
    calendar.wait(idle - SECOND)
    assert not game.row.overdue
    calendar.wait(SECOND)
    clock = ada.api(f"games/{game.id}").json()["clock"]
    assert (clock["overdue"], clock["deadline"], game.version) == (True, None, 2)


@pytest.mark.slow
def test_deadlines_are_shown_in_my_time_zone(trio, ada, bo):
    game = classic_game(trio, **DAILY)
    bo.edit_profile(time_zone="Asia/Tokyo")
    assert "Due by Tue 9 Mar, 12:00" in ada.read("/")
    assert "Due by Tue 9 Mar, 21:00" in bo.read("/")
    assert "until Tue 9 Mar, 21:00" in bo.read(game.url)


def test_each_game_leads_on_to_the_most_urgent_that_waits_for_me(trio, ada, bo, cy):
    here = classic_game([bo, ada, cy], **DAILY)
    assert "next-game" not in ada.page(here.url)
    classic_game(trio, **{**DAILY, "turn_seconds": 200_000})
    urgent = classic_game(trio, **DAILY)
    assert f'id="next-game" href="{urgent.url}"' in ada.page(here.url)


def test_sleep_stops_an_async_clock_and_not_a_live_one(trio, ada):
    ada.edit_profile(time_zone="America/New_York")
    ada.sleeps("23:00", "08:00")
    # Noon in London is seven in New York: an hour of this night is left, and then all of the next.
    assert classic_game(trio, **DAILY).row.deadline == START + 34 * HOUR
    assert classic_game(trio, **BRISK).row.deadline == START + 100 * SECOND


@pytest.mark.slow
def test_a_change_of_sleep_or_zone_counts_from_the_next_turn(calendar, trio, ada):
    game = classic_game(trio, **DAILY)
    ada.sleeps("13:00", "23:00")
    ada.holiday(date(2027, 6, 1), date(2027, 6, 1))
    calendar.wait(3 * DAY)
    assert game.state.turn == "scarlett"
    ada.edit_profile(time_zone="Asia/Tokyo")
    calendar.wait(DAY)
    assert game.row.deadline == START + 3 * DAY + 44 * HOUR


@pytest.mark.parametrize(("start", "end"), [("22:00", "08:01"), ("08:00", "08:00"), ("22:00", "")])
def test_sleep_is_ten_hours_at_most(ada, start, end):
    page = ada.sleeps(start, end).text
    assert "errorlist" in page
    assert f'value="{start}"' in page


@pytest.mark.slow
def test_a_holiday_keeps_the_time_that_remained_and_can_be_ended_early(calendar, trio, ada, bo):
    game = classic_game(trio, **DAILY)
    calendar.wait(10 * HOUR)
    ada.holiday(date(2027, 3, 8), date(2027, 3, 14))
    calendar.wait(3 * DAY)
    assert game.row.deadline == datetime(2027, 3, 15, 14, tzinfo=UTC)
    assert "Ada is on holiday until Mon 15 Mar, 00:00" in bo.read(game.url)
    ada.client.post("/accounts/time-off/", {"holiday": ada.user.holidays.get().pk})
    calendar.work()
    assert game.row.deadline == calendar.now + 14 * HOUR
    assert "18 of 21 days left" in ada.read("/accounts/time-off/")


def test_holidays_are_limited_and_never_reach_back(calendar, ada):
    assert "today or later" in ada.holiday(date(2027, 3, 7), date(2027, 3, 9)).text
    assert "before the first" in ada.holiday(date(2027, 4, 7), date(2027, 4, 6)).text
    assert ada.holiday(date(2027, 4, 1), date(2027, 4, 20)).status_code == 302
    assert "some of those days" in ada.holiday(date(2027, 4, 20), date(2027, 4, 20)).text
    assert "Days left: 1." in ada.holiday(date(2027, 5, 1), date(2027, 5, 2)).text


def agree(game, kind, **fields):
    first, *others = (game.people[seat] for seat in game.access(game.host).voters)
    number = first.api(f"games/{game.id}/proposals", {"kind": kind, **fields}).json()["proposal"]
    for person in others:
        person.api(f"games/{game.id}/vote", {"proposal": number["id"], "agree": True})


@pytest.mark.slow
def test_a_pause_needs_everyone_stops_play_has_an_end_and_keeps_the_time(calendar, trio, ada, bo):
    game = classic_game(trio, **BRISK)
    asked = ada.api(f"games/{game.id}/proposals", {"kind": "pause", "seconds": 3600}).json()
    vote = {"proposal": asked["proposal"]["id"], "agree": True}
    assert "Ada proposes to pause for 1 hour. Still to agree:" in bo.read(game.url)
    assert bo.api(f"games/{game.id}/vote", vote).json()["clock"]["paused_until"] is None
    calendar.wait(40 * SECOND)
    trio[2].api(f"games/{game.id}/vote", vote)
    move = {"version": 1, "type": "move", "to": "lounge"}
    assert refusal(ada.api(f"games/{game.id}/actions", move)) == (409, "paused")
    calendar.wait(HOUR)
    for person in trio:
        person.page(game.url)
    assert (game.row.paused_until, game.row.deadline) == (None, calendar.now + 60 * SECOND)
    assert ada.api(f"games/{game.id}/actions", move).status_code == 200


def test_everyone_can_agree_to_end_a_pause_early(calendar, trio):
    game = classic_game(trio, **BRISK)
    calendar.wait(40 * SECOND)
    agree(game, "pause", seconds=3600)
    calendar.wait(10 * MINUTE)
    agree(game, "resume")
    assert game.row.deadline == calendar.now + 60 * SECOND


def test_one_refusal_ends_a_proposal_and_an_old_vote_does_not_count_for_the_next(trio, ada, bo):
    game = classic_game(trio)
    path = f"games/{game.id}"
    assert refusal(ada.api(f"{path}/proposals", {"kind": "pause"})) == (422, "bad_pause")
    old = ada.api(f"{path}/proposals", {"kind": "pace"}).json()["proposal"]["id"]
    assert refusal(bo.api(f"{path}/proposals", {"kind": "pace"})) == (409, "proposal_open")
    bo.api(f"{path}/vote", {"proposal": old, "agree": False})
    assert "Bo said no" in ada.read(game.url)
    ada.api(f"{path}/proposals", {"kind": "pause", "seconds": 60})
    assert refusal(bo.api(f"{path}/vote", {"proposal": old, "agree": True})) == (409, "no_proposal")


def test_a_proposal_carries_when_the_last_who_had_not_agreed_goes_out(calendar, trio, ada, bo):
    game = classic_game(trio)
    number = ada.api(f"games/{game.id}/proposals", {"kind": "pace"}).json()["proposal"]["id"]
    bo.api(f"games/{game.id}/vote", {"proposal": number, "agree": True})
    game.act("white", "resign")
    calendar.work()
    assert game.row.pace == "async"


@pytest.mark.slow
def test_a_live_game_is_finished_later_and_taken_up_again(calendar, trio, ada, bo):
    game = classic_game(trio, **BRISK)
    bo.api(f"games/{game.id}/answering", {"automatic": False})

    def now():
        answering = game.row.seats.order_by("pk").values_list("answers_automatically", flat=True)
        return game.row.pace, game.row.deadline - calendar.now, list(answering)

    agree(game, "pace")
    assert now() == ("async", DAY, [True, False, True])
    assert ada.notices() == ["proposal_agreed", "move"]
    calendar.wait(5 * HOUR)
    agree(game, "pace")
    assert now() == ("live", 100 * SECOND, [False, False, False])


@pytest.mark.slow
def test_an_async_turn_is_one_visit_and_can_end_by_itself_once_a_card_is_shown(trio, ada):
    game = classic_game(trio, **DAILY)
    game.suggest("white", "dagger")
    assert (game.state.phase, game.state.waiting_for) == ("answered", "scarlett")
    game = classic_game(trio, **DAILY)
    ada.post(game.url + "notes/settings/", end_turn="yes")
    game.suggest("white", "dagger")
    assert (game.version, game.state.waiting_for) == (3, "mustard")
    # With nothing shown, she may well want to accuse.
    game = classic_game(trio, **DAILY)
    ada.post(game.url + "notes/settings/", end_turn="yes")
    game.suggest("plum", "wrench")
    assert game.state.waiting_for == "scarlett"


@pytest.mark.slow
@pytest.mark.parametrize("down", [20 * SECOND, DAY])
def test_time_lost_to_an_outage_is_given_back_before_anything_expires(calendar, trio, down):
    game = classic_game(trio, **BRISK)
    calendar.wait(90 * SECOND)
    calendar.outage(down)
    assert (game.version, game.row.deadline) == (1, calendar.now + 10 * SECOND)
    assert Outage.objects.count() == 1
    calendar.wait(10 * SECOND)
    assert game.version == 2


def test_a_move_after_several_outages_is_charged_for_none_of_them(calendar, trio):
    calendar.outage(HOUR)
    game = classic_game(trio, **BRISK)
    for _ in range(2):
        calendar.wait(15 * SECOND)
        calendar.outage(MINUTE)
    game.suggest("white", "dagger")
    game.do("show", card="white")
    assert game.row.deadline == calendar.now + 70 * SECOND


def test_an_outage_during_sleep_is_not_given_back_twice(calendar, trio, ada):
    ada.sleeps("22:00", "06:00")
    game = classic_game(trio, **DAILY)
    deadline = game.row.deadline
    calendar.wait(11 * HOUR)
    calendar.outage(9 * HOUR)
    assert game.row.deadline == deadline + 2 * HOUR


def test_a_game_that_raises_is_put_off_and_holds_up_no_other(calendar, trio, monkeypatch, caplog):
    broken, sound = (classic_game(trio, **BRISK) for _ in range(2))
    miss = absence.miss

    def fail_for_one(table):
        miss(table)
        if table.game.id == broken.id:
            raise KeyError(table.state.secrets.envelope)

    monkeypatch.setattr(absence, "miss", fail_for_one)
    calendar.set(START + 100 * SECOND)
    expiry.fire_due()
    assert (broken.version, sound.version) == (1, 2)
    assert Game.objects.get(pk=broken.id).due_at == calendar.now + MINUTE
    assert "KeyError" in caplog.text
    assert "wrench" not in caplog.text


def test_consent_to_play_live_does_not_keep(calendar, trio, ada, bo):
    game = classic_game(trio, **DAILY)
    number = ada.api(f"games/{game.id}/proposals", {"kind": "pace"}).json()["proposal"]["id"]
    calendar.wait(31 * MINUTE)
    vote = {"proposal": number, "agree": True}
    assert refusal(bo.api(f"games/{game.id}/vote", vote)) == (409, "no_proposal")


def test_a_proposal_waits_out_an_outage_and_is_on_the_home_page(calendar, trio, ada, bo):
    game = classic_game(trio, **DAILY)
    ada.api(f"games/{game.id}/proposals", {"kind": "pause", "seconds": 60})
    calendar.outage(8 * DAY)
    assert bo.api(f"games/{game.id}/affairs").json()["proposal"]
    assert "Your consent is needed" in bo.read("/")
