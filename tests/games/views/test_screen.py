import html
import re
from dataclasses import replace

import pytest
from django.test import Client

from cluedo_site.operations import worker
from games.identifiers import show_code
from games.models import Game, Screen
from games.services.lobbies import codes, lobbies
from tests.support.calendar import DAY, HOUR, MINUTE
from tests.support.site import HTMX, classic_game, gather, refusal, scan, words

pytestmark = pytest.mark.both_databases


def show(host, lobby):
    made = host.api(f"lobbies/{lobby.id}/screen", {}).json()
    return made["url"].removeprefix("http://testserver"), made["code"]


def updates(page, **versions):
    address = html.unescape(re.search(r'data-updates="([^"]+)"', page)[1])
    return Client().get(address + "".join(f"&{k}={v}" for k, v in versions.items()), headers=HTMX)


@pytest.mark.slow
def test_it_shows_the_invitation_then_the_game_then_the_rematch(ada, bo, client):
    lobby = gather([ada, bo])
    url, _code = show(ada, lobby)
    page = client.get(url).text
    assert scan(page) == f"http://testserver/join/{lobby.code}/"
    assert "Ada Bo Free seat" in words(page)
    bo.post(f"/lobbies/{lobby.id}/chat/", text="Psst")
    game = lobbies.start(lobby_id=lobby.id, host=ada.user)
    assert "HX-Refresh" in updates(page).headers
    page = client.get(url).text
    assert "It is Ada’s turn" in words(page)
    assert not re.search("Psst|My cards|/join/", page)
    ada.api(f"games/{game.id}/actions", {"version": 1, "type": "roll"})
    assert "Ada rolled" in words(updates(page, game=1).text)
    ada.api(f"games/{game.id}/actions", {"version": 2, "type": "resign"})
    assert "Bo is the last one left" in words(updates(page, game=2).text)
    bo.api(f"games/{game.id}/rematch", {})
    assert "HX-Refresh" not in updates(page, game=3).headers
    ada.api(f"games/{game.id}/rematch", {})
    assert "HX-Refresh" in updates(page, game=3).headers
    assert "Scan to sit down" in client.get(url).text


@pytest.mark.slow
@pytest.mark.parametrize("parameter", ["digest", "cast"])
def test_pages_of_this_release_and_the_last_reload_only_when_a_name_changes(trio, ada, parameter):
    game = classic_game(trio)
    pages = map(ada.page, (game.url, show(ada, game.lobby)[0]))
    found = [html.unescape(re.search(r'data-updates="([^"]+)"', page)[1]) for page in pages]
    addresses = [address.replace("digest=", f"{parameter}=") for address in found]
    assert ["HX-Refresh" in ada.client.get(a).headers for a in addresses] == [False, False]
    Game.objects.update(names={"plum": "Priya"})
    assert ["HX-Refresh" in ada.client.get(a).headers for a in addresses] == [True, True]


def test_the_table_sees_that_it_is_shown_and_only_the_host_sees_the_way_in(trio, ada, bo):
    game = classic_game(trio)
    assert "On a big screen" not in bo.read(game.url)
    url, code = show(ada, game.lobby)
    assert "On a big screen" in bo.read(game.url)
    assert bo.api(f"lobbies/{game.lobby.id}").json()["on_screen"]
    for secret in (url, f"{code[:3]}-{code[3:]}"):
        assert (secret in ada.page(game.url), secret in bo.page(game.url)) == (True, False)
    assert refusal(bo.api(f"lobbies/{game.lobby.id}/screen", {})) == (403, "not_host")


def test_the_code_works_once_for_ten_minutes_however_it_is_typed(calendar, ada, client):
    lobby = gather([ada])
    url, code = show(ada, lobby)
    assert client.post("/tv/", {"code": f" {code[:3].lower()} {code[3:]}"}).url == url
    for again in (code, "", "-"):
        assert client.post("/tv/", {"code": again}).status_code == 404
    ada.post(f"/lobbies/{lobby.id}/screen/", do="code")
    late = re.search(r'id="screen-code">([^<]+)', ada.page(lobby.get_absolute_url()))[1]
    calendar.wait(10 * MINUTE)
    assert "wrong, used or too old" in client.post("/tv/", {"code": late}).text
    assert client.get(url).status_code == 200


def test_wrong_codes_count_as_wrong_invitations_do(calendar, ada, client, monkeypatch):
    monkeypatch.setattr(codes, "_WRONG_CODES", replace(codes._WRONG_CODES, times=1))
    lobby = gather([ada])
    client.post("/tv/", {"code": "WRONG"})
    assert client.post("/tv/", {"code": show(ada, lobby)[1]}).status_code == 429
    assert client.get(f"/join/{lobby.code}/").status_code == 429


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("screen", {"do": "end"}),
        ("screen", {"do": "begin"}),
        ("renew", {}),
        ("remove", {"name": "Bo"}),
    ],
)
def test_the_link_and_its_code_end(ada, bo, client, path, fields):
    lobby = gather([ada, bo])
    url, code = show(ada, lobby)
    page, watching = client.get(url).text, Screen.objects.get().watch_path
    ada.post(f"/lobbies/{lobby.id}/{path}/", **fields)
    answers = client.get(url), updates(page), client.post("/tv/", {"code": code})
    assert [answer.status_code for answer in (*answers, client.get(watching))] == [404] * 4


def test_it_ends_when_the_host_who_could_end_it_is_deleted(trio, ada, client):
    url, _code = show(ada, classic_game(trio).lobby)
    ada.delete_account()
    assert client.get(url).status_code == 404


def test_watchers_see_the_game_and_never_the_invitation(ada, bo, client):
    lobby = gather([ada, bo])
    made = ada.api(f"lobbies/{lobby.id}/screen", {}).json()
    url, key = made["watch_url"], Screen.objects.get().key
    assert f'value="{url}"' in ada.page(lobby.get_absolute_url())
    pages = [client.get(url).text]
    game = lobbies.start(lobby_id=lobby.id, host=ada.user)
    assert "It is Ada’s turn" in words(client.get(url).text)
    ada.api(f"games/{game.id}/actions", {"version": 1, "type": "resign"})
    ada.api(f"games/{game.id}/rematch", {})
    pages += [again := client.get(url).text, updates(again).text]
    for page in pages:
        assert "The players are sitting down" in words(page)
        assert not re.search(f'{lobby.code}|{show_code(lobby.code)}|{key}|class="qr"', page)


def both_links(client):
    screen = Screen.objects.get()
    paths = screen.get_absolute_url(), screen.watch_path
    return lambda: {client.get(path).status_code for path in paths}


@pytest.mark.slow
def test_the_links_last_while_a_game_runs_and_a_day_beyond(calendar, trio, ada, client):
    game = classic_game(trio, pace="async")
    show(ada, game.lobby)
    statuses = both_links(client)
    calendar.wait(3 * DAY)
    worker.clear_old()
    assert statuses() == {200}
    game.accuse()
    calendar.wait(23 * HOUR)
    assert statuses() == {200}
    calendar.wait(HOUR)
    assert statuses() == {404}
    assert "On a big screen" not in ada.read(game.url)
    assert not ada.api(f"games/{game.id}/rematch", {}).json()["on_screen"]
    assert statuses() == {404}


@pytest.mark.slow
def test_using_an_open_table_keeps_its_links_and_watching_does_not(calendar, ada, bo, client):
    lobby = gather([ada])
    show(ada, lobby)
    statuses, page = both_links(client), lobby.get_absolute_url()
    for use in (
        lambda: bo.post(f"/join/{lobby.code}/"),
        lambda: bo.post(page + "chat/", text="Tonight?"),
        lambda: bo.page(page),
        lambda: ada.post(page + "bots/", level="easy"),
        lambda: None,
    ):
        calendar.wait(23 * HOUR)
        assert statuses() == {200}
        use()
    calendar.wait(HOUR)
    assert statuses() == {404}
    ada.post(page + "start/")
    assert statuses() == {404}
