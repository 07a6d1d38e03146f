"""What a guest is called at one table does not change for what happens at another."""

import pytest

from accounts.models import User
from cluedo_site.operations import worker
from games.services.lobbies import lobbies
from moderation.models import Case
from tests.support.calendar import DAY
from tests.support.site import PASSWORD, gather, sit_as_guest, words

pytestmark = pytest.mark.both_databases


@pytest.fixture
def lobby(ada):
    return gather([ada], name="Sunday")


@pytest.fixture
def gran(lobby):
    return sit_as_guest(lobby, "Gran")


def names(person, table):
    kind = "lobbies" if hasattr(table, "code") else "games"
    return [seat["name"] for seat in person.api(f"{kind}/{table.id}").json()["seats"]]


def start(lobby):
    return lobbies.start(lobby_id=lobby.id, host=lobby.host)


def sign_up(guest, name):
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    assert guest.client.post("/accounts/signup/", form).status_code == 302


@pytest.mark.slow
def test_a_new_name_at_a_second_table_changes_nothing_at_the_first(ada, bo, lobby, gran):
    game, other = start(lobby), gather([bo])
    assert 'value="Gran"' in gran.page(f"/join/{other.code}/")
    assert sit_as_guest(other, "Ada", gran.client).user.pk == gran.user.pk
    gran.post(f"/lobbies/{lobby.id}/chat/", text="Hello")
    assert (names(ada, game), names(bo, other)) == (["Ada", "Gran"], ["Bo", "Ada"])
    assert "Gran Hello" in ada.read(game.get_absolute_url())
    export = gran.client.get("/accounts/data/export/").json()
    assert [each["alias"] for each in export["tables"] + export["games"]] == ["Gran", "Ada", "Gran"]


def test_a_number_is_for_one_table(ada, bo, lobby, gran, person):
    sit_as_guest(other := gather([bo]), "Gran", gran.client)
    ada.post(f"/lobbies/{lobby.id}/leave/")
    account = person("Gran")
    seated = account.api(f"lobbies/{lobby.id}/join", {"code": lobby.code}).json()
    assert (seated["host"], names(bo, other)) == ("Gran 2", ["Bo", "Gran"])


@pytest.mark.slow
def test_signing_up_with_another_players_name_renames_nobody_at_that_table(ada, bo, lobby, gran):
    sit_as_guest(lobby, "Kim")
    game, waiting = start(lobby), gather([bo])
    sit_as_guest(waiting, "Gran", gran.client)
    kim = sit_as_guest(waiting, "Kim")
    sign_up(gran, "Kim")
    assert names(ada, game) == ["Ada", "Gran", "Kim"]
    assert names(bo, waiting) == ["Bo", "Gran", "Kim"]
    kim.post(f"/lobbies/{waiting.id}/leave/")
    seat = bo.api(f"lobbies/{waiting.id}").json()["seats"][1]
    assert (seat["name"], seat["guest"]) == ("Kim", False)


def test_signing_up_with_a_free_name_takes_it_to_every_table(ada, lobby, gran):
    game = start(lobby)
    sign_up(gran, "Grandma")
    assert names(ada, game) == names(ada, lobby) == ["Ada", "Grandma"]


@pytest.mark.slow
def test_a_guest_sets_their_name_and_zone_and_a_begun_game_keeps_the_old_name(ada, bo, lobby, gran):
    game, waiting = start(lobby), gather([bo])
    sit_as_guest(waiting, "Gran", gran.client)
    for name, why in (("BO", "has that name"), ("Admin", "mistaken for"), ("", "required")):
        assert why in words(gran.edit_profile(new_name=name, time_zone="Asia/Tokyo").text)
        assert (gran.user.name, gran.user.time_zone) == ("Gran", "")
    gran.edit_profile(new_name=" Nana ", time_zone="Asia/Tokyo", about="Not for guests")
    assert (gran.user.name, gran.user.time_zone, gran.user.about) == ("Nana", "Asia/Tokyo", "")
    assert (names(ada, game), names(bo, waiting)) == (["Ada", "Gran"], ["Bo", "Nana"])


def test_a_muted_guest_cannot_talk_through_their_name(max_, gran):
    max_.sanction(gran, "mute", seconds=86400)
    gran.edit_profile(new_name="Hear me", time_zone="Asia/Tokyo")
    assert (gran.user.name, gran.user.time_zone) == ("Gran", "Asia/Tokyo")


@pytest.mark.slow
def test_a_name_left_at_a_table_is_in_a_report_and_goes_with_a_reset(ada, max_, lobby, gran):
    game = start(lobby)
    gran.edit_profile(new_name="Sweet")
    ada.report("profile", gran.user.get_absolute_url().split("/")[2])
    assert "Names at tables Gran" in max_.read(Case.objects.get().get_absolute_url())
    max_.sanction(gran, "name_reset")
    gran.user.refresh_from_db()
    assert names(ada, game) == ["Ada", gran.user.name] != ["Ada", "Sweet"]
    assert "taken that name away" in gran.edit_profile(new_name="Sweet").text


@pytest.mark.slow
def test_the_clean_up_keeps_a_guests_names_and_asking_to_be_deleted_does_not(calendar, ada, guest):
    lobby = gather([guest], name="Sunday")
    ada.api(f"lobbies/{lobby.id}/join", {"code": lobby.code})
    kim = sit_as_guest(lobby, "Kim")
    game = start(lobby)
    kim.client.post("/accounts/data/delete/", {"name": "Kim"})
    guest.post(f"/games/{game.id}/actions/", type="resign")
    calendar.set(calendar.now + 31 * DAY)
    worker.clear_old()
    assert list(User.objects.all()) == [ada.user]
    assert names(ada, game) == ["Gran", "Ada", ""]
    for path in ("/", game.get_absolute_url()):
        assert all(name in ada.read(path) for name in ("Sunday", "Gran"))
    assert "Gran" in ada.read(f"/games/{game.id}/replay/")
