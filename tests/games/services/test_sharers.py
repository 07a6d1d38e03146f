"""People who share a device: seating them, and all that they have in common with their keeper."""

import json

import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.models import User
from accounts.services import owners
from cluedo_site.personal_data import services as personal_data
from games.models import Lobby, Proposal, Seat, SeatRequest
from games.selectors.games import running_games
from tests.support.calendar import HOUR
from tests.support.sharing import Tablet, sharers_of
from tests.support.site import Person, StoredGame, classic_game, gather, refusal
from tests.support.table import arranged


def add(person, lobby, name):
    return person.post(f"/lobbies/{lobby.id}/share/", sharing=name)


def seated(lobby):
    return [member.name for member in lobby.members.all()]


@pytest.fixture
def game(ada, bo):
    return classic_game([ada, *sharers_of(ada, "Maya"), bo])


def test_the_host_adds_people_by_a_plain_form(ada):
    lobby = gather([ada])
    assert 'name="sharing"' in ada.page(lobby.get_absolute_url())
    ada.client.post(f"/lobbies/{lobby.id}/share/", {"sharing": "  Maya "})
    assert seated(lobby) == ["Ada", "Maya"]
    assert "with Ada" in ada.read(lobby.get_absolute_url())


def test_a_name_that_will_not_do_is_refused_and_nobody_is_made(ada):
    add(ada, lobby := gather([ada]), "Maya")
    codes = [refusal(add(ada, lobby, name))[1] for name in ("maya", "ADA", "", "x" * 99)]
    assert codes == ["name_in_use", "name_in_use", "bad_name", "bad_name"]
    assert ada.user.sharers.count() == 1


def test_others_need_the_hosts_consent(ada, bo):
    lobby = gather([ada, bo])
    path = f"/lobbies/{lobby.id}/share/"
    assert refusal(add(bo, lobby, "Maya")) == (403, "sharing_not_allowed")
    assert refusal(bo.post(path, allow="yes")) == (403, "not_host")
    ada.post(path, allow="yes")
    add(bo, lobby, "Maya")
    assert seated(lobby) == ["Ada", "Bo", "Maya"]


def test_a_table_with_sharers_is_private_and_unrated(ada):
    for contested in ({"visibility": "public"}, {"rated": True}):
        assert refusal(add(ada, gather([ada], **contested), "Maya"))[1] == "sharing_needs_private"
    add(ada, lobby := gather([ada]), "Maya")
    answer = ada.post(f"/lobbies/{lobby.id}/settings/", visibility="public")
    assert refusal(answer)[1] == "guests_seated"


def test_a_sharer_is_removed_by_their_keeper_or_the_host_and_the_link_stays(ada, bo, cy):
    lobby = gather([ada, bo, cy])
    Lobby.objects.update(others_may_share=True)
    path = f"/lobbies/{lobby.id}/share/"
    for remover in (bo, ada):
        add(bo, lobby, "Maya")
        suspect = lobby.members.last().suspect
        assert refusal(cy.post(path, remove=suspect))[0] == 403
        remover.post(path, remove=suspect)
        assert (seated(lobby), bo.user.sharers.count()) == (["Ada", "Bo", "Cy"], 0)
    assert Lobby.objects.get().code == lobby.code


def test_sharers_leave_with_their_keeper_and_never_become_host(ada, bo):
    add(ada, lobby := gather([ada]), "Maya")
    bo.client.post(f"/join/{lobby.code}/")
    ada.post(f"/lobbies/{lobby.id}/leave/")
    assert (seated(lobby), Lobby.objects.get().host) == (["Bo"], bo.user)


def test_to_block_a_sharer_is_to_block_their_keeper(ada, bo):
    lobby = gather([bo, ada])
    Lobby.objects.update(others_may_share=True)
    add(ada, lobby, "Maya")
    bo.post(f"{ada.user.sharers.get().get_absolute_url()}relate/", change="block")
    assert (bo.user.blocks.get().blocked, seated(lobby)) == (ada.user, ["Bo"])


@pytest.mark.slow
def test_they_sit_down_for_the_rematch_together(ada, bo, game):
    game.accuse()
    bo.post(f"{game.url}rematch/")
    assert "Maya" not in bo.read(game.lobby.get_absolute_url())
    Tablet(ada, game).lift("mustard")
    ada.post(f"{game.url}rematch/")
    assert seated(game.lobby) == ["Bo", "Ada", "Maya"]
    assert game.lobby.members.last().suspect == "mustard"


def test_a_device_has_one_vote(ada, bo, game):
    bo.post(f"{game.url}propose/", kind="pause", seconds=900)
    assert ada.notices().count("proposed") == 1
    assert 'id="agree"' in Tablet(ada, game).page()
    ada.post(f"{game.url}vote/", proposal=Proposal.objects.get().pk, agree="yes")
    assert game.row.paused_until


def test_answers_stay_automatic_when_the_pace_changes(ada, bo, game):
    for _ in range(2):
        bo.post(f"{game.url}propose/", kind="pace")
        ada.post(f"{game.url}vote/", proposal=Proposal.objects.get().pk, agree="yes")
    automatic = Seat.objects.order_by("pk").values_list("answers_automatically", flat=True)
    assert (game.row.pace, list(automatic)) == ("live", [True, True, False])


def test_one_device_cannot_vouch_twice_for_a_lost_seat(ada, guest):
    game = classic_game([ada, *sharers_of(ada, "Maya"), guest])
    tablet, asker, path = Tablet(ada, game), Client(), f"/join/{game.lobby.code}/seat/"
    asker.post(path, {"seat": "white"})
    for seat in ("scarlett", "mustard"):
        tablet.lift(seat)
        ada.post(f"{game.url}seat/vote/", request=SeatRequest.objects.get().pk, agree="yes")
    assert SeatRequest.objects.get().agreed == ["scarlett"]
    assert asker.get(path).status_code == 200


def test_a_lost_tablet_is_replaced_with_all_its_seats(guest, ada, bo):
    opening = arranged("classic", players=["scarlett", "mustard", "white", "green"], dice=0)
    game = StoredGame([guest, *sharers_of(guest, "Maya"), ada, bo], opening)
    client, path = Client(), f"/join/{game.lobby.code}/seat/"
    assert client.post(path, {"seat": "mustard"}).status_code == 409
    client.post(path, {"seat": "scarlett"})
    for person in (ada, bo):
        person.post(f"{game.url}seat/vote/", request=SeatRequest.objects.get().pk, agree="yes")
    client.get(path)
    tablet = Tablet(Person(get_user(client), client, ""), game)
    tablet.lift("mustard")
    assert tablet.holder == "mustard"
    assert guest.client.get(game.url).url == f"{game.url}seat/"


@pytest.mark.slow
def test_a_deserted_device_goes_to_substitutes_with_its_keepers_seat_last(ada, bo, cy, eve, game):
    Seat.objects.exclude(suspect="white").update(minded=True, misses=Seat.MISSES_TO_DESERT)

    def propose(seat, person):
        return bo.post(f"{game.url}propose/", kind="substitute", seat=seat, name=person.user.name)

    assert refusal(propose("scarlett", eve)) == (409, "seat_is_shared")
    propose("mustard", cy)
    cy.api(f"games/{game.id}/substitute", {})
    assert not Seat.objects.get(user=cy.user).answers_automatically
    propose("scarlett", eve)
    cy.post(f"{game.url}vote/", proposal=Proposal.objects.get().pk, agree="yes")
    eve.api(f"games/{game.id}/substitute", {})
    assert [seat["name"] for seat in game.view("white")["seats"]] == ["Eve", "Cy", "Bo"]


def test_the_keeper_is_told_of_a_sharers_turn_and_has_their_time_off(ada, bo, calendar):
    ada.sleeps("22:00", "07:00")
    game = classic_game([bo, *sharers_of(ada, "Maya"), ada], pace="async", turn_seconds=3600)
    game.suggest("white", "wrench")
    game.do("end_turn")
    assert game.state.turn == "mustard"
    assert "Pass to Maya" in ada.read("/notices/")
    assert "Maya to move" in ada.read("/")
    assert running_games(ada.user)[0].must_move
    assert Seat.objects.get(suspect="mustard").sleep[1] == "22:00:00"
    game.accuse()
    assert "sharers_move" not in ada.notices()
    assert not ada.user.sharers.get().notices.exists()


def test_a_notice_that_says_you_of_a_sharer_names_them(ada, bo, calendar):
    people = [bo, *sharers_of(ada, "Maya"), ada]
    classic_game(people, pace="async", turn_seconds=3600, on_timeout="skip")
    calendar.wait(3.5 * HOUR)
    inbox = ada.read("/notices/")
    assert inbox.count("Your turn was skipped") == 2
    assert inbox.count("For Maya: Your turn was skipped") == 1


def test_the_device_keeps_to_set_phrases_once_any_of_its_players_has_seen_the_envelope(ada, game):
    game.suggest("white", "wrench")
    game.do("end_turn")
    game.accuse("green")
    assert refusal(ada.post(f"/lobbies/{game.lobby.id}/chat/", text="Plum"))[1] == "phrases_only"


def test_a_suspension_minds_every_seat_and_a_ban_resigns_them(olive, ada, game):
    olive.sanction(ada, "suspension")
    assert list(Seat.objects.order_by("pk").values_list("minded", flat=True)) == [True, True, False]
    olive.sanction(game.people["mustard"], "ban")
    assert game.state.out == {"scarlett", "mustard"}
    assert ada.user.sanctions.count() == 2


def test_a_reset_takes_sharers_names_too_until_it_is_undone(olive, ada, game):
    olive.sanction(ada, "name_reset")
    assert game.view("white")["seats"][1]["name"].startswith("Guest ")
    assert refusal(add(ada, gather([ada]), "Maya"))[1] == "reset_name"
    path = f"/moderation/sanctions/{ada.user.sanctions.get().pk}/undo/"
    olive.client.post(path, {"reason": "Sorry"})
    assert game.view("white")["seats"][1]["name"] == "Maya"


def test_they_are_in_their_keepers_export_and_go_with_their_keeper(ada, game):
    Tablet(ada, game).lift("mustard")
    ada.post(f"{game.url}notes/text/", text="Mine")
    (maya,) = json.loads(b"".join(personal_data.export(ada.user)))["sharers"]
    assert (maya["name"], maya["notes"][0]["text"]) == ("Maya", "Mine")
    assert maya["games"][0]["you"] == "mustard"
    ada.delete_account()
    assert [user.name for user in User.objects.all()] == ["Bo"]
    assert [seat["name"] for seat in game.view("white")["seats"]] == ["", "", "Bo"]
    assert game.state.out == {"scarlett", "mustard"}


@pytest.mark.slow
def test_they_follow_a_guest_who_signs_in_to_an_account(guest, ada):
    game = classic_game([guest, *sharers_of(guest, "Maya", "Leo")])
    Tablet(guest, game).lift("mustard")
    guest.post(f"{game.url}notes/text/", text="Mine")
    owners.hand_over(owners.Owner(guest.user), owners.Owner(ada.user))
    (tablet := Tablet(ada, game)).lift("mustard")
    assert "Mine" in tablet.page()
    assert not guest.user.sharers.exists()
