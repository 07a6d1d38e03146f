from itertools import count

import pytest

from games.models import Game, Lobby
from games.services.clocks import bot_pace
from games.services.clocks.bot_pace import bot_awaited
from games.services.lobbies import lobbies
from games.services.play.bots import BotRunner
from tests.support.calendar import MINUTE, SECOND
from tests.support.site import classic_game, gather, refusal


def against_bots(person, pace, first="mustard", **rules):
    lobby = gather([person], bot_pace=pace, house_rules={"dice": 0, **rules})
    for _ in range(2):
        lobbies.add_bot(lobby_id=lobby.id, host=person.user, level="easy")
    game = lobbies.start(lobby_id=lobby.id, host=person.user, first=first)
    person.api(f"games/{game.id}/answering", {"automatic": True})
    return game


def test_instant_bots_take_no_time_and_wake_their_runner(
    calendar, ada, django_capture_on_commit_callbacks
):
    bot_pace.bot_awaited.clear()
    with django_capture_on_commit_callbacks(execute=True):
        against_bots(ada, "instant")
    assert bot_pace.bot_awaited.is_set()
    calendar.work()
    assert Game.objects.get().waiting_for in ("scarlett", "")


def test_a_server_without_a_worker_moves_only_instant_bots(calendar, ada):
    against_bots(ada, "normal")
    calendar.set(calendar.now + MINUTE)
    assert BotRunner(only_instant=True).move_due() == 0
    against_bots(ada, "instant")
    assert BotRunner(only_instant=True).move_due() == 1


@pytest.mark.slow
def test_quick_bots_pause_only_for_a_suggestion_to_be_read(calendar, ada):
    game = against_bots(ada, "fast", stay_and_suggest=False)
    calendar.wait(1.9 * SECOND)
    first, second = game.events.filter(type="suggested").values_list("at", flat=True)
    assert (first - game.started_at).total_seconds() == pytest.approx(0.2)
    assert 1.3 <= (second - first).total_seconds() <= 1.5


def test_instant_is_for_one_person_and_gives_way_when_another_sits_down(ada, bo):
    lobby = gather([ada], bot_pace="instant")
    assert bo.api(f"lobbies/{lobby.id}/join", {"code": lobby.code}).json()["bot_pace"] == "fast"


def test_only_a_lone_player_changes_the_pace_in_play(calendar, trio, ada):
    shared = classic_game(trio)
    answer = ada.api(f"games/{shared.id}/settings", {"bot_pace": "fast"})
    assert refusal(answer) == (409, "not_alone")
    assert "How fast the bots play" not in ada.read(shared.url)
    game = against_bots(ada, "normal")
    assert "Easy bot" in ada.read(game.get_absolute_url())
    ada.post(f"/games/{game.id}/bot-pace/", bot_pace="instant")
    calendar.work()
    assert Game.objects.get(pk=game.id).version > 1
    assert Lobby.objects.get(pk=game.lobby_id).bot_pace == "instant"


def test_play_now_remembers_the_bots(ada):
    ada.client.post("/lobbies/bots/", {"level": "expert", "bots": 1, "bot_pace": "instant"})
    assert "1 bot, Expert" in ada.read("/")
    game = Game.objects.get(pk=ada.client.post("/lobbies/bots/").url.split("/")[2])
    assert (game.bot_pace, [seat.bot for seat in game.seats.exclude(bot="")]) == (
        "instant",
        ["expert"],
    )
    assert len(ada.api(f"games/{game.id}").json()["room_cards"]) == 4
    assert refusal(ada.post("/lobbies/bots/", bots=6)) == (422, "bad_value")


@pytest.mark.slow
def test_games_with_nobody_left_in_them_wait_for_the_bots_of_one_that_has(calendar, ada, bo):
    left = [against_bots(ada, "normal") for _ in range(3)]
    for game in left:
        assert ada.api(f"games/{game.id}/actions", {"type": "resign", "version": 1}).json()["you"]
    calendar.set(calendar.now + SECOND)
    waiting, runner = against_bots(bo, "instant"), BotRunner()

    def versions(games):
        return sum(Game.objects.get(pk=game.pk).version for game in games)

    before = versions(left)
    while Game.objects.get(pk=waiting.pk).bot_due_at:
        assert runner.move_due() == 1
    assert versions([waiting]) > 2
    assert versions(left) == before
    # Then they take one step at a time, so that it is never long before the runner looks again.
    assert (runner.move_due(), versions(left)) == (1, before + 1)


def test_their_rest_outlasts_being_woken_for_another_game(calendar, ada, monkeypatch):
    left, runner, ticks = against_bots(ada, "normal"), BotRunner(), count()
    ada.api(f"games/{left.id}/actions", {"type": "resign", "version": 1})
    calendar.set(calendar.now + SECOND)
    monkeypatch.setattr("games.services.play.bots.monotonic", lambda: next(ticks))
    assert runner.move_due() == 1
    bot_awaited.set()
    runner.sleep(0)
    assert runner.move_due() == 0
    assert any(runner.move_due() for _ in range(10))
