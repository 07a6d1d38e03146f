"""A guest gets their seat back on another device, and nobody else gets it."""

import re

import pytest
from django.contrib.auth import get_user
from django.core.cache import cache
from django.db import transaction
from django.test import Client

from accounts.models import SitePolicy, User
from cluedo_site.operations import worker
from cluedo_site.personal_data import services as personal_data
from games.models import Lobby, Seat, SeatRequest
from games.services.clocks import absence
from games.services.lobbies import lobbies, presence
from games.services.play import turns
from tests.support.calendar import MINUTE
from tests.support.site import HTMX, Person, StoredGame, classic_game, refusal, sit_as_guest, words
from tests.support.table import arranged

pytestmark = pytest.mark.both_databases


@pytest.fixture
def game(calendar, guest, ada, bo):
    """Gran, a guest, hosts and plays Scarlett."""
    return classic_game([guest, ada, bo])


class Asker:
    def __init__(self, game, client=None, seat="scarlett"):
        self.game, self.client = game, client or Client()
        self.url = f"/join/{game.lobby.code}/seat/"
        self.answer = self.client.post(self.url, {"seat": seat}, headers=HTMX)
        self.id = self.client.session.get("seat_request")

    def read(self):
        return words(self.client.get(self.url, follow=True).text)

    def vote(self, *people, agree="yes"):
        path = self.game.url + "seat/vote/"
        return [person.post(path, request=self.id, agree=agree) for person in people][-1]

    def gets_in(self):
        self.read()
        return self.client.get(self.game.url).status_code == 200

    @property
    def person(self):
        return Person(get_user(self.client), self.client, "")


def miss_three(game, suspect="scarlett"):
    while not Seat.objects.get(game=game.id, suspect=suspect).minded:
        if game.state.waiting_for == suspect:
            with transaction.atomic():
                absence.miss(turns.lock_game(game.id))
        else:
            game.skip("clock")


def test_two_others_agree_and_the_seat_moves_without_the_guests_identity(game, guest, ada, bo):
    guest.post(game.url + "notes/text/", text="Ada is bluffing", was="")
    other_game = classic_game([guest, ada, bo])
    assert "I am Gran" in words(Client().get(f"/join/{game.lobby.code}/").text)
    asker = Asker(game)
    number = re.search(r"that it is you: (\d{4})", asker.read())[1]
    assert f"only if Gran tells you the number {number}" in ada.read(game.url)
    asker.vote(ada, ada)
    assert "1 more player must say yes" in asker.read()
    assert not asker.gets_in()
    assert (User.objects.count(), bo.notices()[-1]) == (3, "seat_asked")
    asker.vote(bo)
    assert asker.gets_in()
    new = asker.person
    assert (new.user.name, new.user.is_guest, new.user != guest.user) == ("Gran", True, True)
    assert game.access(new).view()["hand"] == list(game.state.secrets.hands["scarlett"].cards)
    assert "bluffing" not in new.read(game.url)
    assert new.client.get(other_game.url).status_code == 404
    assert (Lobby.objects.get(pk=game.lobby.pk).host, new.notices()) == (new.user, ["made_host"])
    assert "Gran now plays on another device" in bo.read(game.url)
    assert "seat_asked" not in bo.notices()


def test_only_the_browser_that_asked_is_let_in(game, ada, bo):
    asker, rival = Asker(game), Asker(game)
    assert refusal(rival.answer) == (409, "seat_asked_for")
    asker.vote(ada, bo)
    assert (rival.gets_in(), asker.gets_in()) == (False, True)


def test_one_is_enough_after_three_misses(calendar, guest, ada):
    game = StoredGame([guest, ada], arranged("classic", players=("scarlett", "mustard"), dice=0))
    asker = Asker(game)
    asker.vote(ada)
    assert "only after it has missed three turns" in asker.read()
    assert not asker.gets_in()
    miss_three(game)
    assert asker.gets_in()
    assert not Seat.objects.get(suspect="scarlett").minded


def test_three_misses_alone_are_not_enough(game):
    miss_three(game)
    assert not Asker(game).gets_in()


def test_it_is_never_given_with_nobody_to_ask(db):
    Client().post("/lobbies/bots/")
    seat = Seat.objects.get(bot="")
    Seat.objects.filter(pk=seat.pk).update(minded=True, misses=3)
    cache.clear()
    assert "I am" not in words(Client().get(f"/join/{seat.game.lobby.code}/").text)
    assert refusal(Asker(seat.game, seat=seat.suspect).answer) == (409, "nobody_to_ask")


def test_it_cannot_be_asked_for_while_its_own_device_is_connected(calendar, game, guest):
    guest.page(game.url)
    assert refusal(Asker(game).answer) == (409, "seat_in_use")
    calendar.wait(2 * MINUTE)
    assert Asker(game).id


@pytest.mark.parametrize("seen", ["page", "heartbeat"])
def test_its_own_device_ends_a_request_by_coming_back(calendar, game, guest, ada, bo, seen):
    asker = Asker(game)
    assert guest.notices() == ["own_seat_asked"]
    asker.vote(ada, bo)
    if seen == "page":
        guest.page(game.url)
        calendar.wait(2 * MINUTE)
    else:
        presence.mark_connected(lobby_id=game.lobby.id, user_id=guest.user.pk)
    assert "the seat stays there" in asker.read()
    assert not asker.gets_in()
    assert "Gran is still here" in ada.read(game.url)


@pytest.mark.parametrize("ending", ["refused", "withdrawn", "lapsed", "over", "banned", "muted"])
def test_a_request_that_has_ended_opens_nothing(calendar, game, guest, ada, bo, max_, ending):
    asker = Asker(game)
    asker.vote(ada)
    {
        "refused": lambda: asker.vote(ada, agree="no"),
        "withdrawn": lambda: asker.client.post(asker.url, {"withdraw": ""}),
        "lapsed": lambda: calendar.wait(30 * MINUTE),
        "over": game.accuse,
        "banned": lambda: max_.sanction(guest, "ban"),
        "muted": lambda: max_.sanction(guest, "mute", seconds=3600),
    }[ending]()
    assert "Yes, it is them" not in bo.read(game.url)
    asker.vote(bo)
    assert not asker.gets_in()
    if ending in ("lapsed", "muted"):
        worker.clear_old()
    assert "seat_asked" not in bo.notices()


def test_an_accounts_seat_cannot_be_asked_for(game):
    assert refusal(Asker(game, seat="mustard").answer) == (409, "seat_not_for_asking")
    assert not SeatRequest.objects.exists()


def test_only_people_at_the_table_have_a_say(game, ada, bo, eve, max_):
    asker = Asker(game)
    assert refusal(asker.vote(eve)) == (404, "not_found")
    asker.vote(ada, bo)
    max_.sanction(bo, "suspension", seconds=3600)
    assert not asker.gets_in()


def test_a_player_cannot_get_a_second_hand(game, ada, bo):
    asker = Asker(game)
    asker.vote(ada, bo)
    asker.client.force_login(ada.user)
    asker.read()
    assert Seat.objects.get(suspect="scarlett").user == game.host.user


def test_the_old_browser_is_told_and_takes_the_seat_back(game, guest, ada, bo):
    guest.post(game.url + "notes/text/", text="Ada is bluffing", was="")
    thief = Asker(game)
    thief.vote(ada, bo)
    assert thief.gets_in()
    assert guest.notices() == ["seat_moved"]
    assert refusal(guest.ask(game.url + "updates/")) == (403, "seat_moved")
    assert "Take my seat back" in words(guest.client.get(game.url, follow=True).text)
    assert "Take my seat back" in guest.read(f"/join/{game.lobby.code}/")
    assert [guest.client.post(game.url + "seat/").url for _tap in range(2)] == [game.url] * 2
    assert "Ada is bluffing" in guest.read(game.url)
    assert Lobby.objects.get().host == guest.user
    assert "seat_moved" not in guest.notices()
    assert refusal(thief.person.post(game.url + "seat/")) == (403, "seat_reclaimed")
    assert refusal(thief.person.ask(game.url)) == (403, "seat_reclaimed")
    assert "has taken the seat back" in ada.read(game.url)


def test_the_first_device_has_the_last_word(calendar, game, guest, ada, bo):
    askers = []
    for _device in range(2):
        askers.append(asker := Asker(game))
        asker.vote(ada, bo)
        assert asker.gets_in()
        calendar.wait(2 * MINUTE)
    guest.client.post(game.url + "seat/")
    for asker in askers:
        assert refusal(asker.person.post(game.url + "seat/")) == (403, "seat_reclaimed")


def test_the_word_of_someone_who_has_lost_their_seat_no_longer_counts(calendar, ada, bo):
    lobby = lobbies.create(host=ada.user, edition="classic")
    kim, _lee = sit_as_guest(lobby, "Kim"), sit_as_guest(lobby, "Lee")
    bo.post(f"/join/{lobby.code}/")
    game = lobbies.start(lobby_id=lobby.id, host=ada.user)
    game.url = game.get_absolute_url()
    thief = Asker(game, seat="mustard")
    thief.vote(ada, bo)
    assert thief.gets_in()
    again = Asker(game, seat="white")
    again.vote(thief.person)
    kim.client.post(game.url + "seat/")
    again.vote(ada)
    assert not again.gets_in()


@pytest.mark.parametrize("old_guest", ["away", "deleted", "back"])
def test_a_seat_that_was_asked_for_cannot_vouch_for_another(calendar, ada, bo, old_guest):
    lobby = lobbies.create(host=ada.user, edition="classic")
    kim, _lee = sit_as_guest(lobby, "Kim"), sit_as_guest(lobby, "Lee")
    bo.post(f"/join/{lobby.code}/")
    game = lobbies.start(lobby_id=lobby.id, host=ada.user)
    game.url = game.get_absolute_url()
    second_phone = Asker(game, seat="mustard")
    second_phone.vote(ada, bo)
    assert second_phone.gets_in()
    if old_guest == "deleted":
        personal_data.delete(kim.user)
    if old_guest == "back":
        kim.client.post(game.url + "seat/")
    holder = kim if old_guest == "back" else second_phone.person
    third_phone = Asker(game, seat="white")
    assert ("Yes, it is them" in holder.read(game.url)) == (old_guest == "back")
    third_phone.vote(ada, holder)
    assert third_phone.gets_in() == (old_guest == "back")
    third_phone.vote(bo)
    assert third_phone.gets_in()


def test_it_works_where_sign_up_is_by_invitation_and_asking_alone_signs_nobody_up(game, ada, bo):
    SitePolicy.objects.create(pk=1, signup="invitation")
    asker = Asker(game)
    assert asker.client.post("/lobbies/bots/").url.startswith("/accounts/login/")
    asker.vote(ada, bo)
    assert asker.gets_in()


def test_someone_who_has_become_another_guest_can_ask(game, ada, bo):
    client = Client()
    client.post("/lobbies/bots/")
    before, asker = get_user(client), Asker(game, client)
    asker.vote(ada, bo)
    assert asker.gets_in()
    assert asker.person.user == before


def test_the_others_have_the_link_to_send_while_the_game_runs(game, ada):
    assert f"/join/{game.lobby.code}/" in ada.page(game.url)
    game.accuse()
    assert game.lobby.code not in ada.page(game.url)
