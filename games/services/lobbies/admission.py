"""Where an invitation leads: to a seat if there is one, and otherwise to the audience."""

from django.db import transaction

from accounts.models import User
from games.models import Lobby
from games.refusals import RefusalError
from games.selectors.audience import is_offered, kept_for, lobby_watched, member_at
from games.selectors.lobbies import membership

from . import audience, lobbies, locks


@transaction.atomic
def let_in(*, lobby: Lobby, user: User) -> None:
    """Whoever loses the race for the last seat can watch."""
    locked = locks.lock(lobby.id)
    if member_at(lobby.id, user) and kept_for(locked):
        return
    join = audience.join if is_offered(locked) else lobbies.join
    join(lobby_id=lobby.id, user=user, code=lobby.code)


@transaction.atomic
def seat_from_audience(*, lobby_id: str, user: User) -> Lobby:
    """Their place in the audience stands for the invitation, which may have been renewed."""
    lobby = locks.lock(lobby_id)
    if membership(lobby, user):
        return lobby
    lobby_watched(lobby_id=lobby_id, user=user)
    if kept_for(lobby):
        raise RefusalError("seats_kept")
    return lobbies.join(lobby_id=lobby_id, user=user, code=lobby.code)
