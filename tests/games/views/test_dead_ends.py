"""Someone who had a right to be somewhere is told what happened, and has a way on."""

import pytest
from django.test import Client

from accounts.models import SitePolicy
from accounts.services import online
from cluedo_site.operations import worker
from games.models import Lobby, Seat
from games.services import staff
from games.services.lobbies import lobbies
from tests.support.calendar import DAY
from tests.support.site import PASSWORD, befriend, classic_game, gather, refusal, words

pytestmark = pytest.mark.both_databases


def told(person, path, status):
    response = person.client.get(path)
    assert response.status_code == status
    return words(response.text)


def filled(host, **settings):
    lobby = gather([host], **settings)
    for _ in range(5):
        lobbies.add_bot(lobby_id=lobby.id, host=host.user, level="easy")
    return lobby


def test_a_full_table_with_no_audience_says_so_before_and_after_signing_in(ada, bo):
    lobby = filled(ada)
    ada.post(f"/lobbies/{lobby.id}/audience/control/", allowed="no")
    link, visitor = f"/join/{lobby.code}/", Client()
    page = words(visitor.get(link).text)
    assert ("This table is full" in page, "Sit down" in page) == (True, False)
    visitor.force_login(bo.user)
    page = words(visitor.get(link).text)
    assert ("This table is full" in page, "Join the table" in page) == (True, False)


@pytest.mark.slow
@pytest.mark.parametrize(("visibility", "status"), [("private", 404), ("public", 200)])
def test_a_table_that_a_moderator_closed_says_so(ada, bo, eve, visibility, status):
    lobby = gather([ada, bo], visibility=visibility, name="Night Shift")
    staff.close_lobby(lobby_id=lobby.id)
    assert "A moderator closed this table" in told(bo, lobby.get_absolute_url(), status)
    assert "A moderator closed this table" in eve.read(f"/join/{lobby.code}/")
    assert "A moderator closed “Night Shift”" in bo.read("/notices/")
    assert ("moderator" in told(eve, lobby.get_absolute_url(), status)) == (status == 200)


def test_a_table_that_was_left_or_went_idle_says_so(calendar, ada, bo):
    lobby = gather([ada, bo])
    bo.post(f"/lobbies/{lobby.id}/leave/")
    assert "You have left this table" in told(bo, lobby.get_absolute_url(), 404)
    calendar.wait(15 * DAY)
    worker.clear_old()
    assert "nobody had been there" in told(ada, lobby.get_absolute_url(), 404)


def test_a_rematch_does_not_reopen_what_a_moderator_closed(trio, ada):
    game = classic_game(trio)
    game.accuse()
    ada.post(game.url + "rematch/")
    staff.close_lobby(lobby_id=game.lobby.id)
    assert "Rematch" not in ada.read(game.url)
    assert refusal(ada.post(game.url + "rematch/")) == (409, "closed_by_staff")


@pytest.mark.parametrize("ending", ["closed", "renewed"])
def test_a_link_that_no_longer_works_signs_nobody_up(ada, client, ending):
    SitePolicy.objects.create(pk=1, signup="invitation")
    lobby = gather([ada])
    client.get(f"/join/{lobby.code}/")
    assert client.get("/accounts/signup/").status_code == 200
    if ending == "closed":
        staff.close_lobby(lobby_id=lobby.id)
    else:
        lobbies.renew_invitation(lobby_id=lobby.id, host=ada.user)
    form = {"username": "Nia", "password1": PASSWORD, "password2": PASSWORD}
    assert client.post("/accounts/signup/", form).status_code == 403


@pytest.mark.slow
def test_a_withdrawn_offer_of_a_seat_says_so(trio, ada, cy, eve):
    game = classic_game(trio)
    Seat.objects.exclude(user=ada.user).update(minded=True, misses=3)
    ada.post(game.url + "propose/", kind="substitute", seat="white", name="Eve")
    assert "Take the seat" in eve.read(game.url + "substitute/")
    cy.page(game.url)
    assert "not on offer any more" in told(eve, game.url + "substitute/", 404)


@pytest.fixture
def apart(ada, bo):
    """The tables of two who each asked for a quick match while the other was away."""
    tables = [person.client.post("/lobbies/quick/", {"pace": "live"}).url for person in (ada, bo)]
    assert tables[0] != tables[1]
    return tables


@pytest.mark.slow
@pytest.mark.parametrize("how", ["pressing again", "opening the table", "waiting there"])
def test_two_quick_matches_meet_once_both_are_there(apart, ada, bo, how):
    assert ada.client.get(apart[0]).status_code == 200
    if how == "pressing again":
        went = bo.client.post("/lobbies/quick/", {"pace": "live"}).url
    elif how == "opening the table":
        went = bo.client.get(apart[1]).url
    else:
        went = bo.ask(apart[1] + "updates/", chat=0).headers["HX-Redirect"]
    assert went == apart[0]
    assert [m.name for m in Lobby.objects.get(status="open").members.all()] == ["Ada", "Bo"]


def test_someone_who_has_invited_a_friend_stays_at_their_own_table(apart, ada, bo, cy):
    befriend(bo, cy)
    bo.post(apart[1] + "invite/", name="Cy")
    online.mark_online(ada.user.pk)
    assert bo.client.get(apart[1]).status_code == 200


def test_nobody_is_invited_to_a_full_table(ada, bo):
    befriend(ada, bo)
    lobby = filled(ada)
    assert refusal(ada.post(f"/lobbies/{lobby.id}/invite/", name="Bo")) == (409, "lobby_full")
    assert f"/lobbies/{lobby.id}/invite/" not in ada.page("/players/") + ada.page(
        f"/lobbies/{lobby.id}/"
    )


@pytest.mark.slow
def test_an_invitation_names_its_table_can_be_declined_and_goes_with_its_sender(ada, bo, cy):
    befriend(bo, cy)
    lobby = gather([ada, bo], name="Night Shift")
    bo.post(f"/lobbies/{lobby.id}/invite/", name="Cy")
    assert "Bo has a seat for you at “Night Shift”" in cy.read("/")
    assert "No, thank you" in cy.read(f"/join/{lobby.code}/")
    assert cy.client.post(f"/join/{lobby.code}/", {"decline": ""}).url == "/"
    assert ("invited" in cy.notices(), lobby.members.count()) == (False, 2)
    bo.post(f"/lobbies/{lobby.id}/invite/", name="Cy")
    assert "invited" in cy.notices()
    bo.post(f"/lobbies/{lobby.id}/leave/")
    assert "invited" not in cy.notices()


@pytest.mark.slow
def test_the_friends_page_names_each_table_that_it_can_invite_to(ada, bo):
    befriend(ada, bo)
    for name in ("Sunday Cousins", "Night Shift"):
        gather([ada], name=name)
    for path in ("/players/", "/players/Bo/"):
        assert all(t in ada.read(path) for t in ("Sunday Cousins", "Night Shift", "A new table"))


def test_only_the_host_can_invite_back_someone_who_was_removed(trio, ada, bo, cy):
    befriend(bo, cy)
    lobby = gather(trio)
    page = lobby.get_absolute_url()
    ada.post(page + "remove/", name="Cy")
    assert refusal(bo.post(page + "invite/", name="Cy")) == (409, "cannot_be_invited")
    assert "Invite Cy back" in ada.read(page)
    ada.post(page + "invite/", name="Cy")
    assert cy.client.post(cy.user.notices.get(kind="invited").path).url == page


def test_the_bots_are_still_there_after_rematch_leave_rematch(ada):
    game = ada.client.post("/lobbies/bots/").url
    staff.abort(game_id=game.split("/")[2])
    lobby = Lobby.objects.get()
    for path in (game + "rematch/", f"/lobbies/{lobby.id}/leave/", game + "rematch/"):
        ada.post(path)
    assert sorted(member.bot for member in lobby.members.all()) == ["", "easy", "easy"]


def test_looking_at_a_quick_matchs_table_moves_one_from_that_table_and_no_other(apart, ada, bo):
    own = gather([bo], visibility="public")
    online.mark_online(ada.user.pk)
    assert bo.client.get(apart[1]).url == apart[0]
    places = {member.lobby.get_absolute_url() for member in bo.user.memberships.all()}
    assert places == {apart[0], own.get_absolute_url()}
