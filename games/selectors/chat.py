"""A table's chat. Spectators can neither read nor write it."""

from dataclasses import dataclass

from accounts.models import User
from games.models import Game, Lobby, Message, Seat

from .lobbies import belongs

_SHOWN = 200


@dataclass(frozen=True)
class Conversation:
    lobby: Lobby
    # The number of the last message that this reader may see.
    until: int
    may_write: bool
    phrases_only: bool = False

    def messages(self, *, since: int = 0) -> list[Message]:
        found = self.lobby.messages.filter(n__gt=max(since, self.until - _SHOWN), n__lte=self.until)
        return list(found.select_related("author").order_by("n"))


def conversation(*, lobby: Lobby, user: User, played: Game | None = None) -> Conversation | None:
    """What the user has of a lobby's chat. `played` is a game there in which they had a seat."""
    if belongs(lobby, user):
        return Conversation(lobby, lobby.message_count, True, _has_seen_envelope(lobby, user))
    if played is None:
        return None
    # The table has gone on without them, so they keep what was said up to their game's end.
    said = lobby.messages.filter(at__lte=played.moved_at).order_by("n")
    return Conversation(lobby, said.values_list("n", flat=True).last() or 0, may_write=False)


def _has_seen_envelope(lobby: Lobby, user: User) -> bool:
    running = Seat.objects.filter(game__lobby=lobby, game__ending="", user=user)
    seat = running.select_related("game").first()
    return seat is not None and seat.suspect in seat.game.state["saw_envelope"]
