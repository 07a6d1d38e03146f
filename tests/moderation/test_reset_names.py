"""A name that was reset cannot be typed back in, by any door."""

import pytest

from games.services.lobbies import lobbies
from tests.support.site import PASSWORD, Person, gather, sit_as_guest

from .test_sanctions import undo

TAKEN_AWAY = "A moderator has taken that name away"


@pytest.fixture
def lobby(ada):
    return gather([ada])


@pytest.fixture
def dolt(lobby, max_):
    guest = sit_as_guest(lobby, "Dolt")
    max_.sanction(guest, "name_reset")
    return guest


def name_of(person):
    person.user.refresh_from_db()
    return person.user.name


@pytest.mark.parametrize("typed", ["Dolt", "d o l t", "Dolt 2"])
def test_not_at_another_table(dolt, bo, typed):
    assert TAKEN_AWAY in sit_as_guest(gather([bo]), typed, dolt.client).text


def test_not_by_coming_back_as_a_new_guest_though_a_stranger_may_have_it(dolt, lobby, bo):
    lobbies.leave(lobby_id=lobby.id, user=dolt.user)
    assert TAKEN_AWAY in sit_as_guest(lobby, "Dolt").text
    assert isinstance(sit_as_guest(gather([bo]), "Dolt"), Person)


def test_not_by_signing_up(dolt):
    form = {"username": "Dolt", "password1": PASSWORD, "password2": PASSWORD}
    assert TAKEN_AWAY in dolt.client.post("/accounts/signup/", form).text


@pytest.mark.parametrize("field", ["new_name", "display_name"])
def test_not_in_a_profile(bo, max_, field):
    max_.sanction(bo, "name_reset")
    assert TAKEN_AWAY in bo.edit_profile(**{field: "Bo 2"}).text


def test_undoing_it_gives_a_guest_the_name_back(dolt, max_):
    undo(max_)
    assert name_of(dolt) == "Dolt"


@pytest.mark.slow
def test_but_keeps_one_that_they_have_chosen_since(dolt, lobby, bo, max_):
    lobbies.leave(lobby_id=lobby.id, user=dolt.user)
    sit_as_guest(gather([bo]), "Dot", dolt.client)
    undo(max_)
    assert name_of(dolt) == "Dot"
