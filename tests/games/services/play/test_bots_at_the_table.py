import pytest

from games import bots
from games.models import Event, Game, Lobby
from games.presentation.rivals import RIVALS
from games.selectors.games import game_access
from games.selectors.snapshots import load_snapshot
from games.services.lobbies import lobbies
from games.services.play import bots as driving
from games.services.play import turns
from tests.support.calendar import MINUTE, SECOND
from tests.support.cases import tiered
from tests.support.site import gather, refusal


def with_bots(person, *levels, edition="classic", **settings):
    lobby = gather([person], edition, **settings)
    for level in levels:
        assert person.api(f"lobbies/{lobby.id}/bots", {"level": level}).status_code == 200
    return lobby


def test_only_the_host_adds_and_removes_bots_and_only_while_there_is_room(ada, bo):
    lobby = gather([ada, bo])
    path = f"lobbies/{lobby.id}/bots"
    assert refusal(bo.api(path, {"level": "easy"})) == (403, "not_host")
    assert refusal(ada.api(path, {"level": "genius"})) == (422, "unknown_id")
    seats = [ada.api(path, {"level": " Easy"}) for _ in range(4)][-1].json()["seats"]
    rival = RIVALS[seats[2]["rival"]]
    assert seats[2] == seats[2] | {
        "suspect": "white",
        "name": rival.name,
        "guest": False,
        "bot": "easy",
    }
    assert refusal(ada.api(path, {"level": "easy"})) == (409, "lobby_full")
    assert refusal(ada.post(f"/{path}/", remove="mustard")) == (409, "already_left")
    ada.post(f"/{path}/", remove="white")
    assert lobby.members.count() == 5


def test_a_bot_never_becomes_the_host(ada):
    lobby = with_bots(ada, "easy")
    lobbies.leave(lobby_id=lobby.id, user=ada.user)
    assert (Lobby.objects.get().status, Lobby.objects.get().host) == ("closed", None)


def test_play_now_is_one_click_to_my_move(ada):
    page = ada.client.post("/lobbies/bots/", follow=True).text
    assert "Your move: roll" in page
    assert sorted(Game.objects.get().seats.values_list("bot", flat=True)) == ["", "easy", "easy"]


@pytest.mark.slow
@pytest.mark.parametrize("edition", tiered(["classic", "modern"], in_ci=["modern"]))
def test_a_person_and_bots_finish_a_game_and_the_bots_stay_for_a_rematch(calendar, ada, edition):
    lobby = with_bots(ada, *bots.LEVELS, edition=edition)
    game = lobbies.start(lobby_id=lobby.id, host=ada.user)
    while not (view := game_access(game_id=game.id, user=ada.user).view())["over"]:
        if view["waiting_for"] == view["you"]:
            action = bots.choose(view, "easy", turns.CHANCE)
            turns.act(game_id=game.id, user=ada.user, version=view["version"], action=action)
        else:
            # A new driver each time, as after a restart.
            calendar.driver = driving.BotRunner()
            calendar.wait(MINUTE)
    assert view["ending"] == "solved"
    assert len(ada.api(f"games/{game.id}/rematch", {}).json()["seats"]) == len(bots.LEVELS) + 1


def test_a_bot_is_given_its_own_view_and_thinks_before_its_time_comes(calendar, ada, monkeypatch):
    given, choose = [], bots.choose
    monkeypatch.setattr(
        bots, "choose", lambda view, *a, **k: given.append(view) or choose(view, *a, **k)
    )
    game = lobbies.start(lobby_id=with_bots(ada, "medium").id, host=ada.user, first="mustard")
    table = load_snapshot(game.id)
    calendar.wait(0.9 * SECOND)
    assert given == [table.view("mustard", table.events())]
    assert Game.objects.get().version == 1
    calendar.wait(0.1 * SECOND)
    assert Game.objects.get().version == 2


def test_two_workers_make_one_move(calendar, ada):
    lobbies.start(lobby_id=with_bots(ada, "medium").id, host=ada.user, first="mustard")
    game = Game.objects.get()
    roll = {"game_id": game.id, "version": 1, "action": {"type": "roll"}}
    assert [turns.act_as_bot(**roll) for _ in range(2)] == [True, False]


def test_bots_wait_out_a_pause(calendar, ada):
    game = lobbies.start(lobby_id=with_bots(ada, "medium").id, host=ada.user, first="mustard")
    ada.api(f"games/{game.id}/proposals", {"kind": "pause", "seconds": 120})
    calendar.wait(119 * SECOND)
    assert Game.objects.get().version == 1
    calendar.wait(SECOND)
    assert Game.objects.get().version > 1


@pytest.mark.slow
def test_once_every_person_is_out_the_bots_finish_at_once(calendar, ada):
    game = lobbies.start(lobby_id=with_bots(ada, "easy", "medium").id, host=ada.user)
    ada.api(f"games/{game.id}/proposals", {"kind": "pause", "seconds": 120})
    ada.api(f"games/{game.id}/actions", {"version": 1, "type": "resign"})
    calendar.work()
    assert Game.objects.get().ending == "solved"
    assert set(Event.objects.values_list("at", flat=True)) == {calendar.now}
    assert ada.notices() == ["ended"]
