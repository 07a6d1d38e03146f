import re
from dataclasses import replace
from ipaddress import ip_network

import pytest
from django.contrib.auth import get_user

from games.identifiers import read_code
from games.models import Game, Lobby
from games.refusals import RefusalError
from games.services.lobbies import codes as code_lookup
from games.services.lobbies import lobbies
from tests.support.calendar import HOUR
from tests.support.site import classic_game, everything_stored, gather, refusal, words


def seated(lobby):
    return {member.user.username: member.suspect for member in lobby.members.all()}


def test_the_list_has_open_public_tables_only(ada, bo, cy, eve):
    gather([ada], visibility="public")
    gather([bo])
    lobbies.leave(lobby_id=gather([cy], visibility="public").id, user=cy.user)
    assert re.findall(r"(\w+)’s table", eve.read("/lobbies/")) == ["Ada"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "typed",
    [
        "AB0D1345",
        "ab0d-1345",
        " ab 0d 13 45 ",
        "ABOD–l345",
        "ａｂ０ｄ１３４５",
        "https://x.example/join/AB0D1345/?a=b",
    ],
)
def test_a_code_can_be_typed_any_way(ada, bo, typed):
    Lobby.objects.filter(pk=gather([ada]).id).update(code="AB0D1345")
    assert read_code(typed) == "AB0D1345"
    assert "Ada’s table" in words(bo.client.get("/join/", {"code": typed}, follow=True).text)


def test_a_wrong_code_is_explained_and_kept(bo):
    response = bo.client.get("/join/", {"code": "zzzz 9999"})
    assert response.status_code == 404
    assert "No table has that code" in response.text
    assert 'value="zzzz 9999"' in response.text


def test_guessing_codes_is_limited(calendar, ada, bo, settings):
    code = gather([ada]).code
    statuses = [bo.ask("/join/ZZZZ9999/").status_code for _ in range(401)]
    assert statuses == [404] * 400 + [429]
    settings.RATE_LIMITS = False
    assert bo.client.get(f"/join/{code}/").status_code == 200


def test_an_invitation_survives_signing_up(client, ada):
    lobby = gather([ada])
    link = f"/join/{lobby.code}/"
    (sign_up,) = set(re.findall(r'href="(/accounts/signup/[^"]*)"', client.get(link).text))
    form = {"username": "Bo", "password1": "a long secret", "password2": "a long secret"}
    assert client.post(sign_up, form).url == link
    assert client.get(link).url == lobby.get_absolute_url()
    assert seated(lobby)[get_user(client).username] == "mustard"


def test_merely_opening_an_invitation_while_signed_in_takes_no_seat(ada, bo):
    lobby = gather([ada])
    assert "Join the table" in bo.read(f"/join/{lobby.code}/")
    assert seated(lobby) == {"Ada": "scarlett"}


def test_renewing_voids_the_old_invitation_and_keeps_the_id(ada, bo):
    lobby = gather([ada])
    ada.post(f"/lobbies/{lobby.id}/renew/")
    assert bo.client.post(f"/join/{lobby.code}/").status_code == 404
    lobby.refresh_from_db()
    assert bo.client.post(f"/join/{lobby.code}/").url == f"/lobbies/{lobby.id}/"


def test_a_free_suspect_can_be_chosen_and_a_taken_one_cannot(ada, bo):
    lobby = gather([ada, bo])
    bo.post(f"/lobbies/{lobby.id}/join/", suspect="plum")
    assert refusal(ada.post(f"/lobbies/{lobby.id}/join/", suspect="plum")) == (409, "suspect_taken")
    assert seated(lobby) == {"Ada": "scarlett", "Bo": "plum"}


def test_joining_twice_changes_nothing(ada, bo):
    lobby = gather([ada, bo])
    before = everything_stored()
    bo.client.post(f"/join/{lobby.code}/")
    assert everything_stored() == before


def test_a_host_who_leaves_hands_on_the_table_and_the_last_one_closes_it(trio, eve):
    lobby = gather(trio)
    for leaver, heir in zip(trio, [*trio[1:], None], strict=True):
        leaver.post(f"/lobbies/{lobby.id}/leave/")
        lobby.refresh_from_db()
        assert lobby.host == (heir and heir.user)
    assert "This table has closed" in eve.read(f"/join/{lobby.code}/")


@pytest.mark.parametrize("visibility", ["public", "private"])
def test_someone_removed_needs_a_new_invitation(ada, bo, visibility):
    lobby = gather([ada, bo], visibility=visibility)
    ada.post(f"/lobbies/{lobby.id}/remove/", name="Bo")
    assert seated(lobby) == {"Ada": "scarlett"}
    assert refusal(bo.post(f"/lobbies/{lobby.id}/join/")) == (403, "removed")
    assert refusal(bo.ask(f"/join/{lobby.code}/")) == (403, "removed")
    assert refusal(bo.post(f"/join/{lobby.code}/")) == (403, "removed")
    bo.post(f"/join/{lobbies.renew_invitation(lobby_id=lobby.id, host=ada.user).code}/")
    assert "Bo" in seated(lobby)


@pytest.mark.parametrize("action", ["remove", "renew", "start"])
def test_only_the_host_runs_the_table(trio, bo, action):
    lobby = gather(trio)
    before = everything_stored()
    assert refusal(bo.post(f"/lobbies/{lobby.id}/{action}/", name="Cy")) == (403, "not_host")
    assert everything_stored() == before


def test_a_game_needs_two_players_and_a_seated_first_player(ada, bo):
    assert refusal(ada.post(f"/lobbies/{gather([ada]).id}/start/")) == (409, "too_few_players")
    response = ada.post(f"/lobbies/{gather([ada, bo]).id}/start/", first="plum")
    assert refusal(response) == (409, "first_not_seated")


def test_starting_takes_everyone_to_the_game_and_shuts_the_lobby(ada, bo, eve):
    lobby = gather([ada, bo], visibility="public")
    response = ada.post(f"/lobbies/{lobby.id}/start/", first="mustard")
    game = Game.objects.get()
    assert (response["HX-Redirect"], game.waiting_for) == (game.get_absolute_url(), "mustard")
    assert bo.ask(f"/lobbies/{lobby.id}/updates/")["HX-Redirect"] == game.get_absolute_url()
    for person, action in ((ada, "start"), (bo, "leave"), (eve, "join")):
        assert refusal(person.post(f"/lobbies/{lobby.id}/{action}/")) == (409, "already_started")


@pytest.mark.slow
def test_a_rematch_is_a_new_game_in_the_same_lobby_for_those_who_want_it(trio, ada, bo, cy):
    game = classic_game(trio)
    assert refusal(bo.post(f"{game.url}rematch/")) == (409, "already_started")
    game.accuse()
    assert cy.post(f"{game.url}rematch/")["HX-Redirect"] == game.lobby.get_absolute_url()
    assert "Waiting for a rematch: Cy" in bo.read(game.url)
    bo.post(f"{game.url}rematch/")
    assert "Not back from the last game yet: Ada " in cy.read(game.lobby.get_absolute_url())
    assert seated(game.lobby) == {"Cy": "white", "Bo": "mustard"}
    ada.post(f"/lobbies/{game.lobby.id}/leave/")
    again = lobbies.start(lobby_id=game.lobby.id, host=cy.user)
    assert (again.lobby_id, again.id != game.id) == (game.lobby.id, True)
    assert refusal(ada.post(f"{game.url}rematch/")) == (409, "already_started")
    assert again.get_absolute_url() not in ada.page(game.url)
    assert ada.client.get(again.get_absolute_url()).status_code == 404


def test_an_old_invitation_does_not_reopen_a_finished_table(calendar, trio, eve, guest):
    game = classic_game(trio)
    game.accuse()
    guest.post(f"/join/{game.lobby.code}/", name="Gran")
    assert (guest.user.audiences.count(), Lobby.objects.get().status) == (1, "finished")
    calendar.wait(HOUR)
    assert refusal(eve.post(f"/join/{game.lobby.code}/")) == (409, "lobby_closed")


def test_one_can_wait_at_only_so_many_tables(ada, settings):
    for _ in range(20):
        gather([ada])
    with pytest.raises(RefusalError, match="too_many_tables"):
        gather([ada])
    assert Lobby.objects.count() == 20
    settings.RATE_LIMITS = False
    assert gather([ada]).host == ada.user


@pytest.mark.slow
def test_home_lists_the_games_that_wait_for_me_first(ada, bo, cy):
    theirs, mine, finished = (
        classic_game(p) for p in ([bo, ada, cy], [ada, bo, cy], [ada, bo, cy])
    )
    finished.accuse()
    table = gather([ada])
    page = ada.page("/")
    assert re.findall(r'id="(?:game|lobby)-(\w+)"', page) == [
        mine.id,
        theirs.id,
        table.id,
        finished.id,
    ]
    assert re.findall("Your move|Bo to move|You won", words(page)) == [
        "Your move",
        "Bo to move",
        "You won",
    ]


@pytest.mark.parametrize(("proxies", "status"), [(1, 200), (0, 429)])
def test_visitors_are_told_apart_by_a_proxys_header_only_if_there_is_one(
    client, ada, settings, monkeypatch, proxies, status
):
    monkeypatch.setattr("core.rate_limits.time", lambda: 0)
    settings.TRUSTED_PROXIES = [ip_network("127.0.0.1")] * proxies
    monkeypatch.setattr(code_lookup, "_WRONG_CODES", replace(code_lookup._WRONG_CODES, times=20))
    for _ in range(20):
        client.get("/join/ZZZZ9999/", headers={"X-Forwarded-For": "192.0.2.1"})
    link = f"/join/{gather([ada]).code}/"
    assert client.get(link, headers={"X-Forwarded-For": "192.0.2.2"}).status_code == status
