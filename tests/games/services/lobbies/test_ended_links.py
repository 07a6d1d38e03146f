"""A guest who has been put out cannot come back under a new name."""

import pytest
from django.test import Client

from accounts.models import SitePolicy
from games.models import Lobby
from games.services import staff
from games.services.lobbies import lobbies, screens
from tests.support.site import befriend, gather, refusal, sit_as_guest

pytestmark = pytest.mark.both_databases


def code(lobby):
    return Lobby.objects.get(pk=lobby.pk).code


@pytest.mark.parametrize("how", ["remove", "block", "ban", "suspension", "bar"])
def test_the_link_ends_and_the_host_is_shown_the_new_one(ada, max_, how):
    SitePolicy.objects.create(pk=1, signup="invitation")
    lobby, spare = gather([ada]), Client()
    tv = screens.begin(lobby_id=lobby.id, host=ada.user).get_absolute_url()
    kim = sit_as_guest(lobby, "Kim")
    spare.get(f"/join/{lobby.code}/")
    if how == "remove":
        ada.post(f"/lobbies/{lobby.id}/remove/", name=kim.user.username)
    elif how == "block":
        ada.client.post(f"{kim.user.get_absolute_url()}relate/", {"change": "block"})
    else:
        max_.sanction(kim, how, seconds=3600)
    assert sit_as_guest(lobby, "Kit").status_code == 404
    assert spare.post("/lobbies/bots/").url.startswith("/accounts/login/")
    assert Client().get(tv).status_code == 404
    assert code(lobby) not in kim.client.get(lobby.get_absolute_url(), follow=True).text
    assert f"/join/{code(lobby)}/" in ada.page(lobby.get_absolute_url())
    assert ada.api(f"lobbies/{lobby.id}").json()["code"] == code(lobby) != lobby.code
    assert "Your table has a new link" in ada.read("/notices/")


@pytest.mark.parametrize("state", ["left", "playing", "finished"])
def test_a_ban_ends_every_link_that_the_guest_has_had(ada, bo, cy, max_, state):
    lobby, elsewhere = gather([ada, bo]), gather([cy])
    kim = sit_as_guest(lobby, "Kim")
    if state == "left":
        kim.post(f"/lobbies/{lobby.id}/leave/")
    else:
        game = lobbies.start(lobby_id=lobby.id, host=ada.user)
    if state == "finished":
        staff.abort(game_id=game.id)
    max_.sanction(kim, "ban")
    assert (code(lobby) == lobby.code, code(elsewhere) == elsewhere.code) == (False, True)


def test_the_new_link_changes_nothing_for_anyone_else(ada, bo, cy, eve):
    lobby = gather([ada, bo, cy])
    page, kim = lobby.get_absolute_url(), sit_as_guest(lobby, "Kim")
    befriend(ada, eve)
    befriend(bo, cy)
    ada.post(page + "invite/", name="Eve")
    ada.post(page + "remove/", name="Cy")
    assert code(lobby) == lobby.code
    ada.post(page + "remove/", name=kim.user.username)
    assert "This link is new" in ada.read(page)
    assert eve.client.post(eve.user.notices.get(kind="invited").path).url == page
    assert refusal(bo.post(page + "invite/", name="Cy")) == (409, "cannot_be_invited")
    assert kim.client.post(f"/join/{code(lobby)}/", {"name": "Kim"}).url == page
