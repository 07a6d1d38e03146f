"""Each change to a table holds its lobby's lock, so that rival ones take turns."""

from accounts.models import User
from games.identifiers import is_id
from games.models import Lobby, Status
from games.refusals import RefusalError
from games.selectors import lobbies as selectors


def locked_lobby(lobby_id: str, user: User) -> Lobby:
    lobby = lock(lobby_id)
    selectors.must_see(lobby, user)
    return lobby


def lock(lobby_id: str) -> Lobby:
    found = Lobby.objects.select_for_update(no_key=True).filter(pk=lobby_id)
    lobby = found.first() if is_id(lobby_id) else None
    if lobby is None:
        raise RefusalError("not_found")
    return lobby


def must_be_open(lobby: Lobby) -> None:
    if lobby.status != Status.OPEN:
        raise RefusalError("already_started" if lobby.status == Status.PLAYING else "lobby_closed")
