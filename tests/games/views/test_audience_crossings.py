"""The audience and the television, where they meet rematches, shared devices and tournaments."""

import pytest
from django.db import transaction
from django.test import Client

from games.models import Actor, AudienceMember, FormerSeat, Game
from games.rules import Ending
from games.selectors.change_markers import Viewer, read_markers
from games.services.lobbies import lobbies, screens
from games.services.play import handover, turns
from tests.support.calendar import MINUTE
from tests.support.sharing import Tablet, sharers_of
from tests.support.site import classic_game, refusal, words
from tests.support.tournaments import Cup

from .test_audience import RIGHT, admit, path, status

pytestmark = pytest.mark.both_databases


def rematch_with_room_for(seats, game, host):
    game.accuse()
    host.post(f"{game.url}rematch/")
    while game.lobby.members.count() < 6 - seats:
        lobbies.add_bot(lobby_id=game.lobby.id, host=host.user, level="easy")


@pytest.mark.slow
def test_a_players_seat_is_not_free_until_they_decline_the_rematch(trio, ada, bo, eve):
    game = classic_game(trio)
    admit(game, eve)
    rematch_with_room_for(2, game, ada)
    assert "kept a little longer for: Bo" in eve.read(game.url)
    assert "take-seat" not in eve.page(game.url) + eve.page(path(game))
    assert refusal(eve.post(path(game, "sit/"))) == (409, "seats_kept")
    assert eve.client.post(f"/join/{game.lobby.code}/").url == path(game)
    assert "give-up-seat" in bo.page(game.url)
    bo.post(f"/lobbies/{game.lobby.id}/leave/")
    assert eve.post(path(game, "sit/")).headers["HX-Redirect"] == game.lobby.get_absolute_url()


@pytest.mark.slow
def test_seats_are_kept_for_sharers_too_but_only_for_a_while(calendar, ada, bo, eve):
    game = classic_game([ada, bo, *sharers_of(bo, "Maya")])
    admit(game, eve)
    rematch_with_room_for(2, game, ada)
    assert refusal(eve.post(path(game, "sit/"))) == (409, "seats_kept")
    viewer = Viewer(game.id, eve.user.pk, seated=False, in_audience=True)
    before = read_markers([viewer])
    calendar.wait(3 * MINUTE)
    assert read_markers([viewer]) != before
    assert "take-seat" in eve.page(game.url)


def test_a_guest_whom_the_host_blocks_cannot_come_back_as_another(trio, ada, guest):
    game = classic_game(trio)
    admit(game, guest)
    screen = screens.begin(lobby_id=game.lobby.id, host=ada.user).get_absolute_url()
    ada.post(f"{guest.user.get_absolute_url()}relate/", change="block")
    assert status(guest, game) == 403
    assert Client().get(f"/join/{game.lobby.code}/").status_code == 404
    assert "The show is over" in Client().get(screen).text


def test_a_substitute_leaves_the_audience_as_do_those_whom_they_block(trio, ada, eve, person):
    game, mo = classic_game(trio), person("Mo")
    admit(game, eve, mo)
    mo.relate(eve, "block")
    with transaction.atomic():
        snapshot = turns.lock_game(game.id)
        handover.hand_over(snapshot, snapshot.seats["white"], eve.user, FormerSeat.Reason.REPLACED)
    assert status(mo, game) == 404
    assert not AudienceMember.objects.filter(last_game=None).exists()


def test_coming_back_opens_no_game_that_was_missed(trio, ada, bo, eve):
    game = classic_game(trio)
    admit(game, eve)
    eve.post(f"{game.url}guess/", **RIGHT)
    game.accuse()
    eve.post(path(game, "leave/"))
    for player in (ada, bo):
        player.post(f"{game.url}rematch/")
    missed = lobbies.start(lobby_id=game.lobby.id, host=ada.user)
    turns.end(game_id=missed.id, ending=Ending.ABANDONED, actor=Actor.STAFF)
    for player in (ada, bo):
        player.post(f"{missed.get_absolute_url()}rematch/")
    lobbies.start(lobby_id=game.lobby.id, host=ada.user)
    admit(game, eve)
    assert eve.client.get(f"{missed.get_absolute_url()}replay/").status_code == 404
    assert "Eve was the first" in ada.read(game.url)


def test_the_audience_and_television_of_a_shared_device_see_no_hand(ada, bo, eve):
    game = classic_game([ada, *sharers_of(ada, "Maya"), bo])
    admit(game, eve)
    screen = screens.begin(lobby_id=game.lobby.id, host=ada.user).get_absolute_url()
    tablet = Tablet(ada, game)
    tablet.lift("mustard")
    # The host's controls stay with the device, whoever holds it.
    assert "remove-watcher" in tablet.page()
    eve.client.cookies.update({k: v for k, v in ada.client.cookies.items() if "session" not in k})
    assert eve.client.post(f"{game.url}curtain/", {"seat": "mustard"}).status_code != 302
    assert "My cards" in tablet.read()
    for page in (eve.read(game.url), words(Client().get(screen).text)):
        assert "Maya" in page
        assert "My cards" not in page


def test_a_tournaments_table_has_no_audience_and_no_television(trio, ada, eve):
    Cup(eve, trio).start()
    game = Game.objects.get()
    lobby = f"/lobbies/{game.lobby_id}/"
    assert Client().get(f"/join/{game.lobby.code}/").status_code == 404
    assert "The audience" not in ada.read(game.get_absolute_url())
    assert refusal(ada.post(f"{lobby}audience/control/", allowed="yes")) == (403, "not_host")
    assert refusal(ada.post(f"{lobby}screen/", do="begin")) == (403, "not_host")
