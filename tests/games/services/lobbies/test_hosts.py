"""A table never waits for a host who has gone, and never loses one who has not."""

import pytest
from django.core.cache import cache
from django.test import Client

from games.models import Lobby
from games.services.lobbies import screens
from tests.support.calendar import DAY, HOUR, MINUTE
from tests.support.site import classic_game, gather, refusal, words

pytestmark = pytest.mark.both_databases


def host(lobby):
    return Lobby.objects.get(pk=lobby.pk).host.name


def take_over(person, lobby):
    return person.post(f"/lobbies/{lobby.id}/host/")


@pytest.fixture
def ended(calendar, trio):
    """Ada hosts, and has just won."""
    game = classic_game(trio)
    game.accuse()
    return game


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pace", "soon", "late"), [("live", 4 * MINUTE, MINUTE), ("async", 47 * HOUR, HOUR)]
)
def test_anyone_seated_takes_over_from_a_host_who_has_vanished(calendar, trio, pace, soon, late):
    (ada, bo, cy), lobby = trio, gather(trio, pace=pace)
    page = lobby.get_absolute_url()
    calendar.wait(soon)
    assert "Be the host" not in cy.read(page)
    assert refusal(take_over(cy, lobby)) == (409, "host_is_there")
    calendar.wait(late)
    assert "Be the host" in cy.read(page)
    assert [take_over(cy, lobby).status_code for _tap in range(2)] == [204, 204]
    assert refusal(take_over(bo, lobby)) == (409, "host_is_there")
    assert cy.notices() == ["made_host"]
    assert ada.notices() == ["host_replaced"]
    assert "Cy is the host now" in ada.read("/notices/")
    assert "HX-Redirect" in cy.post(page + "start/").headers


@pytest.mark.slow
@pytest.mark.parametrize(
    "appear",
    [
        lambda ada, lobby: ada.page(lobby.get_absolute_url()),
        lambda ada, lobby: ada.ask(f"/lobbies/{lobby.id}/updates/", chat=0),
        lambda ada, lobby: ada.api(f"lobbies/{lobby.id}"),
        lambda ada, lobby: ada.api("games"),
    ],
    ids=["page", "heartbeat", "api", "any call"],
)
def test_a_host_who_is_there_stays(calendar, ada, bo, appear):
    lobby = gather([ada, bo])
    calendar.wait(HOUR)
    appear(ada, lobby)
    calendar.wait(4 * MINUTE)
    assert refusal(bo.api(f"lobbies/{lobby.id}/host", {})) == (409, "host_is_there")
    calendar.wait(MINUTE)
    assert bo.api(f"lobbies/{lobby.id}/host", {}).json()["host"] == "Bo"


def test_a_restart_does_not_forget_that_the_host_was_there(calendar, ada, bo):
    lobby = gather([ada, bo], pace="async")
    calendar.wait(5 * DAY)
    ada.page(lobby.get_absolute_url())
    cache.clear()
    assert refusal(take_over(bo, lobby)) == (409, "host_is_there")


def test_an_onlooker_cannot_take_over(calendar, ada, eve):
    lobby = gather([ada], visibility="public")
    calendar.wait(10 * MINUTE)
    assert "Be the host" not in eve.read(lobby.get_absolute_url())
    assert refusal(take_over(eve, lobby)) == (403, "not_seated")


def test_whoever_succeeds_a_host_who_leaves_is_told_for_as_long_as_it_is_true(trio, ada, bo, cy):
    lobby = gather(trio)
    ada.post(f"/lobbies/{lobby.id}/leave/")
    assert "You are now the host" in bo.read("/notices/")
    bo.post(f"/lobbies/{lobby.id}/leave/")
    assert (bo.notices(), cy.notices()) == ([], ["made_host"])


@pytest.mark.slow
def test_another_players_rematch_takes_neither_the_table_nor_the_ending(ended, ada, bo):
    url = screens.begin(lobby_id=ended.lobby.id, host=ada.user).get_absolute_url()
    bo.post(ended.url + "rematch/")
    assert host(ended.lobby) == "Ada"
    assert "Scan to sit down" not in words(Client().get(url).text)
    assert refusal(ada.api(f"lobbies/{ended.lobby.id}/start", {})) == (403, "not_seated")
    assert "Join the table" in ada.read(ended.lobby.get_absolute_url())
    ada.post(ended.url + "rematch/")
    assert "Scan to sit down" in words(Client().get(url).text)
    assert "HX-Redirect" in ada.post(f"/lobbies/{ended.lobby.id}/start/").headers


@pytest.mark.slow
@pytest.mark.parametrize("who", [0, 1], ids=["host", "another"])
def test_pressing_rematch_and_leaving_ends_nothing(ended, trio, ada, cy, who):
    url = screens.begin(lobby_id=ended.lobby.id, host=ada.user).get_absolute_url()
    trio[who].post(ended.url + "rematch/")
    trio[who].post(f"/lobbies/{ended.lobby.id}/leave/")
    table = cy.api(f"lobbies/{ended.lobby.id}").json()
    assert (table["status"], table["host"], table["on_screen"]) == ("finished", "Ada", True)
    assert 'id="ending"' in Client().get(url).text
    assert cy.api(f"games/{ended.id}/rematch", {}).json()["host"] == ("Cy", "Ada")[who]


def test_a_player_removed_from_an_abandoned_rematch_does_not_get_its_chat(ended, ada, bo):
    for person in (ada, bo):
        person.post(ended.url + "rematch/")
    ada.post(f"/lobbies/{ended.lobby.id}/remove/", name="Bo")
    ada.post(f"/lobbies/{ended.lobby.id}/chat/", text="Good riddance")
    ada.post(f"/lobbies/{ended.lobby.id}/leave/")
    assert "riddance" not in bo.read(ended.url)


def test_the_first_to_ask_for_a_rematch_succeeds_a_host_who_has_gone(calendar, ended, bo):
    calendar.wait(5 * MINUTE)
    assert bo.api(f"games/{ended.id}/rematch", {}).json()["host"] == "Bo"
    assert "made_host" in bo.notices()


def test_a_move_shows_that_the_host_is_there(calendar, trio, bo):
    game = classic_game(trio, pace="async", turn_seconds=7 * 24 * 3600)
    calendar.wait(3 * DAY)
    game.accuse()
    cache.clear()
    assert bo.api(f"games/{game.id}/rematch", {}).json()["host"] == "Ada"


@pytest.mark.slow
def test_the_host_can_decline_a_rematch(ended, ada, bo, cy):
    bo.post(ended.url + "rematch/")
    assert ("Not this time" in ada.read(ended.url), "Not this" in cy.read(ended.url)) == (
        True,
        False,
    )
    ada.post(f"/lobbies/{ended.lobby.id}/leave/")
    assert host(ended.lobby) == "Bo"


@pytest.mark.slow
@pytest.mark.parametrize("event", ["blocks", "blocked", "barred", "deleted", "full"])
def test_a_rematch_does_not_wait_for_a_host_who_cannot_sit_down(
    ended, ada, bo, max_, person, event
):
    bo.post(ended.url + "rematch/")
    {
        "blocks": lambda: ada.relate(bo, "block"),
        "blocked": lambda: bo.relate(ada, "block"),
        "barred": lambda: max_.sanction(ada, "bar", seconds=3600),
        "deleted": ada.delete_account,
        "full": lambda: [person(f"Pal {n}").post(f"/join/{ended.lobby.code}/") for n in range(5)],
    }[event]()
    assert host(ended.lobby) == "Bo"
