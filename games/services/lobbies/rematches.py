"""Open a finished game's table again."""

from django.db import transaction
from django.utils import timezone

from games.models import Game, Lobby, Reason, Status
from games.refusals import RefusalError
from games.selectors import lobbies as selectors
from games.selectors.games import GameAccess

from . import hosts, lobbies, locks


@transaction.atomic
def rematch(*, access: GameAccess) -> Lobby:
    """Be the first to sit down again, or join those who have. A host who is there stays host."""
    access.own_seat()
    game, user = access.game, access.user
    if game.fixed_terms:
        raise RefusalError("fixed_terms")
    lobby = locks.lock(game.lobby_id)
    if selectors.latest_game(lobby) != game:
        raise RefusalError("already_started")
    if lobby.closed_for == Reason.STAFF:
        raise RefusalError("closed_by_staff")
    first = lobby.status in (Status.FINISHED, Status.CLOSED)
    if first:
        _reopen(lobby, game)
    lobby = lobbies.join(lobby_id=lobby.id, user=user)
    if first and hosts.may_take_over(lobby, user):
        hosts.appoint(lobby, user.pk)
    return lobby


@transaction.atomic
def play_again(*, access: GameAccess) -> Game | Lobby:
    """Deal at once for someone who is alone with bots. Anyone else gets an ordinary rematch.

    A second tap is given the game that the first began.
    """
    access.own_seat()
    lobby = locks.lock(access.game.lobby_id)
    latest = selectors.latest_game(lobby)
    if latest and latest != access.game and selectors.last_seat(lobby, access.user):
        return latest
    lobby = rematch(access=access)
    is_alone = access.is_alone and lobby.members.filter(bot="").count() == 1
    if is_alone and lobby.host_id == access.user.pk:
        # So that no bot moves while the opening is being read.
        first = lobby.members.get(user=access.user).suspect
        return lobbies.start(lobby_id=lobby.id, host=access.user, first=first)
    return lobby


def _reopen(lobby: Lobby, game: Game) -> None:
    # Nobody is put in a rematch unasked: each person sits down again.
    lobby.members.filter(bot="").delete()
    lobby.status, lobby.opened_at = Status.OPEN, timezone.now()
    lobby.chat_from, lobby.closed_for, lobby.matching = lobby.message_count, "", None
    # A move does not write to the lobby, but shows that the host was there.
    if seat := game.seats.filter(user=lobby.host_id or 0).first():
        last_move = game.events.filter(version=game.last_acted.get(seat.suspect, 0))
        lobby.host_seen_at = max([lobby.host_seen_at, *last_move.values_list("at", flat=True)])
    lobby.save()
