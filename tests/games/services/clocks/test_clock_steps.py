"""Nobody loses a turn that they could not have taken: with no server, or with a wrong clock."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from accounts.notifications.models import Delivery
from cluedo_site.operations import worker
from games.models import Game, Lobby, Outage, ProcessHeartbeat
from games.services import staff
from games.services.clocks import heartbeat
from games.services.lobbies import chat, lobbies, matching
from games.timekeeping import Schedule, Sleep
from tests.support.calendar import DAY, HOUR, MINUTE, SECOND
from tests.support.site import classic_game, gather

from .test_clocks import BRISK, DAILY

pytestmark = [pytest.mark.usefixtures("calendar"), pytest.mark.both_databases]
TURN = BRISK["turn_seconds"] * SECOND


@pytest.mark.slow
def test_time_with_a_worker_and_no_server_is_an_outage(calendar, trio):
    game, waiting = classic_game(trio, **BRISK), gather(trio, visibility="public")
    calendar.wait(TURN - 2 * SECOND)
    calendar.with_no_server(10 * SECOND)
    calendar.with_no_server(2 * HOUR, step=10 * MINUTE)
    worker.clear_old()
    heartbeat.beat(ProcessHeartbeat.SERVER)
    calendar.work(serving=False)
    assert (game.version, game.row.deadline) == (1, calendar.now + 2 * SECOND)
    assert Lobby.objects.get(pk=waiting.id).status == "open"
    calendar.wait(2 * SECOND)
    assert game.state.turn == "mustard"


def test_a_gap_in_both_pulses_gives_a_proposal_its_time_back_once(calendar, trio, ada):
    game = classic_game(trio, **BRISK)
    ada.post(game.url + "propose/", kind="pause", seconds=60)
    calendar.traveller.shift(HOUR)
    for part in (ProcessHeartbeat.WORKER, ProcessHeartbeat.SERVER):
        heartbeat.beat(part)
    assert game.row.proposal.lapses_at == calendar.now + 30 * MINUTE


def thirty_days_ahead_for_four_seconds(calendar, meanwhile=lambda: None):
    calendar.work()
    calendar.outage(30 * DAY)
    meanwhile()
    calendar.wait(4 * SECOND)
    calendar.outage(-30 * DAY)


@pytest.mark.slow
def test_a_clock_that_jumps_ahead_and_back_leaves_every_turn_its_usual_length(calendar, trio, ada):
    before, during = classic_game(trio, **BRISK), []
    ada.post(before.url + "propose/", kind="pause", seconds=60)
    calendar.wait(40 * SECOND)
    thirty_days_ahead_for_four_seconds(calendar, lambda: during.append(classic_game(trio, **BRISK)))
    after = classic_game(trio, **BRISK)
    assert not Outage.objects.filter(ends_at__gt=calendar.now).exists()
    assert before.row.deadline == calendar.now + TURN - 40 * SECOND
    assert during[0].row.deadline == after.row.deadline == calendar.now + TURN
    assert before.row.proposal.lapses_at <= calendar.now + 30 * MINUTE
    calendar.wait(TURN)
    assert {game.state.turn for game in (before, *during, after)} == {"mustard"}


def test_a_restart_after_such_a_jump_recovers_too(calendar, trio, monkeypatch):
    calendar.outage(30 * DAY)
    calendar.traveller.shift(-30 * DAY + 4 * SECOND)
    monkeypatch.setattr(heartbeat, "_last_reading", None)
    heartbeat.beat(ProcessHeartbeat.SERVER)
    assert classic_game(trio, **BRISK).row.deadline == calendar.now + TURN


@pytest.mark.slow
@pytest.mark.parametrize("pace", [BRISK, DAILY])
def test_such_a_jump_does_not_end_a_pause(calendar, trio, pace):
    game = classic_game(trio, **pace)
    staff.pause(game_id=game.id, seconds=7 * 24 * 3600)
    until = game.row.paused_until
    thirty_days_ahead_for_four_seconds(calendar)
    assert (game.row.paused_until, game.row.paused_by_staff) == (until, True)
    assert game.row.deadline == until + pace["turn_seconds"] * SECOND


def test_nothing_old_is_cleared_away_until_a_jump_has_had_time_to_be_put_right(calendar, trio, bo):
    classic_game(trio, **DAILY)
    calendar.outage(400 * DAY)
    worker.clear_old_when_settled()
    assert bo.notices() == ["started"]
    calendar.wait(11 * MINUTE)
    worker.clear_old_when_settled()
    assert bo.notices() == []


def step_back(calendar):
    calendar.work()
    calendar.outage(-2 * HOUR)


def test_after_a_step_back_chat_is_shown_and_mail_goes(with_mail, calendar, trio, ada, bo):
    bo.confirm_address()
    game = classic_game(trio, **DAILY)
    assert Delivery.objects.exists()
    step_back(calendar)
    chat.say(lobby_id=game.lobby.id, user=ada.user, text="Anyone there?")
    assert "Anyone there?" in bo.read(game.url)
    assert not Delivery.objects.exists()


@pytest.mark.slow
def test_after_a_step_back_bots_move(calendar, ada):
    game = matching.play_bots(user=ada.user)
    ada.post(game.get_absolute_url() + "actions/", version=1, type="roll")
    view = ada.api(f"games/{game.id}").json()
    ada.post(
        game.get_absolute_url() + "actions/", version=2, type="move", to=view["actions"][0]["to"][0]
    )
    assert Game.objects.get().bot_due_at
    step_back(calendar)
    calendar.wait(2 * SECOND)
    assert Game.objects.get().version > 3


@pytest.mark.slow
def test_after_a_step_back_a_rematch_leads_to_the_new_game_with_its_own_chat(
    calendar, trio, ada, bo
):
    old = classic_game(trio)
    chat.say(lobby_id=old.lobby.id, user=ada.user, text="In the first game")
    old.accuse()
    step_back(calendar)
    for person in (ada, bo):
        person.post(old.url + "rematch/")
    new = lobbies.start(lobby_id=old.lobby.id, host=ada.user)
    chat.say(lobby_id=old.lobby.id, user=ada.user, text="In the second game")
    assert bo.client.get(old.lobby.get_absolute_url()).url == new.get_absolute_url()
    for path, shown in ((old.url, "first"), (new.get_absolute_url(), "second")):
        assert [n for n in ("first", "second") if f"In the {n} game" in bo.read(path)] == [shown]


def test_after_a_step_back_turns_run_out_and_outages_are_noticed(calendar, trio):
    game = classic_game(trio, **BRISK)
    step_back(calendar)
    calendar.outage(10 * MINUTE)
    assert (game.version, game.row.deadline) == (1, calendar.now + TURN)
    calendar.wait(TURN)
    assert game.state.turn == "mustard"


def test_another_machine_whose_clock_is_fast_is_not_taken_for_a_step(calendar, trio):
    game = classic_game(trio, **BRISK)
    calendar.wait(10 * SECOND)
    ProcessHeartbeat.objects.update(at=calendar.now + MINUTE)
    calendar.work()
    assert ProcessHeartbeat.objects.first().at == calendar.now + MINUTE
    assert game.row.deadline == calendar.now + TURN - 10 * SECOND


@pytest.mark.parametrize(("start", "end"), [(time(1, 30), time(2)), (time(1), time(1, 30))])
def test_no_day_is_charged_more_than_it_lasts_when_sleep_is_in_the_skipped_hour(start, end):
    noon = datetime(2027, 3, 27, 12, tzinfo=UTC)
    schedule = Schedule(Sleep(ZoneInfo("Europe/London"), start, end))
    assert 23 * 3600 <= schedule.between(noon, noon + timedelta(days=1)) <= 24 * 3600


def test_a_long_pause_still_waits_for_its_players_after_a_jump(calendar, trio):
    game = classic_game(trio, **BRISK)
    staff.pause(game_id=game.id, seconds=24 * 3600)
    calendar.wait(DAY - 20 * MINUTE)
    thirty_days_ahead_for_four_seconds(calendar)
    calendar.wait(HOUR)
    assert (game.version, len(game.row.awaited_back)) == (1, 3)


@pytest.mark.slow
@pytest.mark.parametrize("step", ["back", "ahead and back"])
def test_a_pause_keeps_its_length_when_the_clock_is_put_back(calendar, trio, step):
    game = classic_game(trio, **BRISK)
    if step == "back":
        staff.pause(game_id=game.id, seconds=300)
        step_back(calendar)
    else:
        thirty_days_ahead_for_four_seconds(
            calendar, lambda: staff.pause(game_id=game.id, seconds=300)
        )
    assert game.row.paused_until == calendar.now + 5 * MINUTE


def test_a_machine_that_starts_in_1970_loses_no_pause_and_no_turn(calendar, trio):
    paused, going = classic_game(trio, **DAILY), classic_game(trio, **BRISK)
    staff.pause(game_id=paused.id, seconds=7 * 24 * 3600)
    until, error = paused.row.paused_until, calendar.now - datetime(1970, 1, 2, tzinfo=UTC)
    calendar.work()
    calendar.outage(-error)
    calendar.outage(error + MINUTE)
    assert (paused.row.paused_until, going.row.deadline) == (until, calendar.now + TURN)
