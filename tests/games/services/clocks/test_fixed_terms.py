"""A table that another app has set up: its time limit, and what its players cannot change."""

from dataclasses import asdict
from datetime import date

import pytest
from django.test import Client

from games import rules
from games.models import Game
from games.refusals import RefusalError
from games.selectors.snapshots import load_snapshot
from games.services import staff
from games.services.lobbies import fixed_tables
from tests.support.calendar import DAY, HOUR, MINUTE, SECOND
from tests.support.site import refusal
from tests.support.table import arranged
from tests.support.tournaments import pass_turn


class Fixed:
    def __init__(self, people, overseer=None, **settings):
        house = asdict(rules.CLASSIC.house_rules({"dice": 0}, public=True))
        game, self.suspects = fixed_tables.deal(
            players=[(each.user, "") for each in people],
            parent_path="/parent/",
            overseer_id=overseer and overseer.user.pk,
            **{"edition": "classic", "rules": house, "turn_seconds": 120, "time_limit": 600}
            | settings,
        )
        self.id, self.url = game.id, game.get_absolute_url()

    @property
    def row(self):
        return Game.objects.get(pk=self.id)

    @property
    def turn(self):
        return self.suspects.index(self.row.waiting_for)


@pytest.mark.slow
def test_when_time_is_up_the_circuit_is_played_out(calendar, trio, ada):
    game = Fixed(trio, time_limit=90)
    pass_turn(game.id)
    calendar.wait(89 * SECOND)
    assert "Time is up." not in ada.read(game.url)
    calendar.wait(SECOND)
    assert "Time is up. The game ends when" in ada.read(game.url)
    pass_turn(game.id)
    assert not game.row.over
    pass_turn(game.id)
    assert (game.row.ending, game.row.winner) == ("time_up", "")
    assert [seat.turns for seat in game.row.seats.all()] == [1, 1, 1]
    snapshot = load_snapshot(game.id)
    events = snapshot.view(None, snapshot.events())["events"]
    assert [event["type"] for event in events].count("turn_began") == 3
    assert "Time is up, and nobody solved the case." in ada.read(game.url)
    assert ada.api(f"games/{game.id}/record").json()["ending"] == "time_up"


def test_an_extra_turn_does_not_complete_a_circuit():
    state = rules.fold(arranged("modern", bonus_cards=True))
    first = state.turn
    drew = rules.Event("drew", {"seat": first, "bonus": rules.Bonus.EXTRA_TURN.value})
    again = rules.Event("turn_began", {"seat": first})
    extra, alone = rules.Outcome(state, [drew, again]), rules.Outcome(state, [again])
    assert rules.end_with_circuit(state, extra, first) == extra
    assert rules.end_with_circuit(state, alone, first).state.ending == "time_up"


def test_an_outage_is_given_back_to_the_time_limit(calendar, trio):
    game = Fixed(trio, time_limit=100)
    calendar.wait(50 * SECOND)
    calendar.outage(HOUR)
    for _ in trio:
        pass_turn(game.id)
    calendar.wait(49 * SECOND)
    assert not game.row.last_circuit
    calendar.wait(SECOND)
    assert game.row.last_circuit


@pytest.mark.slow
def test_a_table_that_everyone_has_left_neither_rests_nor_gets_a_bot(calendar, trio):
    game = Fixed(trio, time_limit=1800)
    calendar.wait(36 * MINUTE)
    assert game.row.ending == "time_up"
    assert not game.row.events.filter(actor="bot").exists()
    assert not game.row.bulletins.filter(kind__in=("minded", "resting")).exists()


@pytest.mark.slow
def test_someone_who_has_gone_gets_short_turns_until_they_are_back(calendar, trio, ada):
    game = Fixed(trio, time_limit=3600)
    for seconds in (120, 120, 120, 15, 15):
        assert (game.turn, game.row.deadline) == (0, calendar.now + seconds * SECOND)
        calendar.wait(seconds * SECOND)
        pass_turn(game.id)
        pass_turn(game.id)
    assert ada.notices()[-3:] == ["skipped", "skipped", "hurried"]
    ada.page(game.url)
    assert game.row.deadline == calendar.now + 120 * SECOND


def test_sleep_stops_a_turn_but_a_holiday_does_not_and_neither_stops_the_limit(calendar, trio, ada):
    ada.sleeps("22:00", "06:00")
    ada.holiday(date(2027, 3, 8), date(2027, 3, 20))
    assert ada.user.holidays.exists()
    game = Fixed(trio, pace="async", turn_seconds=86400, time_limit=3 * 86400)
    assert game.row.deadline == calendar.now + DAY + 8 * HOUR
    assert game.row.time_up_at == calendar.now + 3 * DAY


def test_its_players_cannot_change_its_terms(trio, ada, eve):
    game = Fixed(trio)
    for proposal in ({"kind": "pace"}, {"kind": "pause", "seconds": 60}, {"kind": "substitute"}):
        assert refusal(ada.api(f"games/{game.id}/proposals", proposal)) == (409, "fixed_terms")
    assert "propose-" not in ada.page(game.url)
    with pytest.raises(RefusalError, match="fixed_terms"):
        staff.seat_a_bot(game_id=game.id, suspect=game.suspects[0])
    lobby = game.row.lobby
    assert Client().get(f"/join/{lobby.code}/").status_code == 404
    fixed_tables.stop(game_id=game.id)
    assert refusal(ada.api(f"games/{game.id}/rematch", {})) == (409, "fixed_terms")
    assert eve.api(f"lobbies/{lobby.id}/join", {"code": lobby.code}).status_code == 409


def test_its_overseer_sees_what_a_spectator_would(trio, eve, max_):
    game = Fixed(trio, eve)
    view = eve.api(f"games/{game.id}").json()
    assert (view["you"], view["hand"], view["envelope"]) == (None, [], None)
    assert max_.api(f"games/{game.id}").status_code == 404


def test_chat_can_be_turned_off_and_on_in_mid_game(trio, ada):
    game = Fixed(trio, chat_allowed=False)
    path = f"/lobbies/{game.row.lobby_id}/chat/"
    for said in ({"text": "Hello"}, {"phrase": "hello"}):
        assert refusal(ada.post(path, **said)) == (403, "chat_off")
    assert "chat-text" not in ada.page(game.url)
    fixed_tables.allow_chat(lobby_id=game.row.lobby_id, allowed=True)
    assert ada.post(path, text="Hello").status_code == 204
