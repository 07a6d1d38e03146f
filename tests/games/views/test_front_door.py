"""The front and home pages: a table from a name, previews of links, and what home offers."""

import re
from html import unescape

import pytest
from django.contrib.staticfiles import finders
from django.test import Client

from accounts.models import SitePolicy, User
from games.models import Game, Lobby
from games.services.lobbies import presence
from tests.support.site import classic_game, gather, sit_as_guest

pytestmark = pytest.mark.django_db


def preview(page):
    found = re.findall(r'<meta property="og:(\w+)"[^>]* content="([^"]*)"', page)
    return {name: unescape(content) for name, content in found}


def test_a_name_and_one_button_open_a_table_with_its_qr_code(client):
    assert 'action="/lobbies/new/"' in client.get("/").text
    page = client.post("/lobbies/new/", {"name": "  Gran "}, follow=True).text
    lobby = Lobby.objects.get()
    assert (lobby.host_name, lobby.host.is_guest, lobby.public) == ("Gran", True, False)
    assert page.index('class="qr"') < page.index('<details class="fold"')


@pytest.mark.parametrize("name", ["", "<b>", "x" * 200])
def test_a_bad_name_is_explained_and_makes_nothing(client, name):
    page = client.post("/lobbies/new/", {"name": name}).text
    assert "errorlist" in page
    assert not User.objects.exists()
    assert not Lobby.objects.exists()


def test_a_site_without_guests_asks_a_host_to_sign_in(client):
    SitePolicy.objects.update_or_create(pk=1, defaults={"guests": False})
    assert 'name="name"' not in client.get("/").text
    assert client.post("/lobbies/new/", {"name": "Gran"}).url.startswith("/accounts/login/")
    assert not User.objects.exists()


def test_someone_who_began_against_bots_is_not_detective_all_night(client):
    client.post("/lobbies/bots/")
    assert 'name="name" value=""' in client.get("/").text
    client.post("/lobbies/new/", {"name": "Gran"})
    assert Lobby.objects.get(status="open").host_name == User.objects.get().name == "Gran"
    assert 'name="name" value="Gran"' in client.get("/").text


def test_playing_alone_keeps_the_house_and_seats_the_bots_that_fit(ada):
    ada.post("/lobbies/bots/", edition="cottage", bots=5)
    ada.post("/lobbies/bots/")
    assert [(game.edition, game.seats.count()) for game in Game.objects.all()] == [
        ("cottage", 4)
    ] * 2


def test_a_preview_has_a_picture_and_names_only_the_host(ada, bo):
    lobby = gather([ada, bo], name="Bo's birthday")
    sit_as_guest(lobby, "Gran")
    shown = preview(Client().get(f"/join/{lobby.code}/").text)
    assert shown["title"] == "Ada invites you to play Cluedo"
    assert not re.search(r"\b(Bo|Gran)\b", " ".join(shown.values()))
    assert finders.find(re.fullmatch(r"http://testserver/static/(.*)\?.*", shown["image"])[1])
    assert preview(Client().get("/").text)["image"] == shown["image"]


@pytest.mark.slow
def test_home_offers_strangers_only_once_there_are_some(ada, bo):
    gather([ada], visibility="public")
    assert "Other players" not in ada.read("/")
    assert "Quick match" not in ada.read("/")
    assert "Other players Quick match live Open tables" in bo.read("/")
    ada.relate(bo, "block")
    assert "Other players" not in bo.read("/")


@pytest.mark.parametrize(
    ("names", "title"),
    [({}, "The Wrench in the Study"), ({"wrench": "Pa's axe"}, "“Pa's axe” in the Study")],
)
def test_a_game_is_called_by_its_solution_only_once_it_is_over(trio, ada, names, title):
    game = classic_game(trio)
    Game.objects.update(names=names)
    assert "the Study" not in ada.read("/")
    game.accuse()
    for path in ("/", "/players/Ada/"):
        assert f"{title} Bo Cy" in ada.read(path)


@pytest.mark.parametrize(("pace", "told"), [("live", False), ("async", True)])
def test_nobody_is_told_of_an_ending_that_they_watched(trio, bo, cy, pace, told):
    game = classic_game(trio, pace=pace)
    presence.mark_connected(lobby_id=Lobby.objects.get().id, user_id=bo.user.pk)
    game.accuse()
    assert bo.user.notices.filter(kind="ended").exists() == told
    assert cy.user.notices.filter(kind="ended").exists()
