"""A table's chat. Spectators can neither read nor write it."""

from dataclasses import dataclass

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from accounts.models import User
from games.models import Game, Lobby, Member, Message, Pace, Seat

from .games import GameAccess
from .lobbies import belongs, last_seat, lobby_unchanged_since

_SHOWN = 200


@dataclass(frozen=True)
class Conversation:
    lobby: Lobby
    reader: User
    # What was said up to this number belongs to an earlier game's players.
    after: int
    # The number of the last message that this reader may see.
    until: int
    may_write: bool
    phrases_only: bool = False
    # The pace of the game that it is read in, which may have changed from its table's.
    pace: str = ""

    @property
    def over_days(self) -> bool:
        return (self.pace or self.lobby.pace) == Pace.ASYNC

    def messages(self, *, since: int = 0) -> list[Message]:
        found = self._numbered(max(since, self.until - _SHOWN) + 1, self.until)
        # A guest speaks under the name that their place has, or last had.
        place = Member.objects.filter(lobby=self.lobby, user=OuterRef("author"))
        seats = Seat.objects.filter(game__lobby=self.lobby, user=OuterRef("author")).order_by("-pk")
        alias = Coalesce(*(Subquery(rows.values("alias")[:1]) for rows in (place, seats)))
        return list(found.exclude(author__blocked_by__blocker=self.reader).annotate(alias=alias))

    def between(self, first: int, last: int) -> list[Message]:
        """Those from people whom the reader blocks too."""
        return list(self._numbered(first, min(last, self.until)))

    def _numbered(self, first: int, last: int) -> QuerySet[Message]:
        found = self.lobby.messages.filter(n__range=(first, last), n__gt=self.after)
        return found.select_related("author").order_by("n")


def conversation(*, lobby: Lobby, user: User, played: Game | None = None) -> Conversation | None:
    """What the user has of a lobby's chat. `played` is a game there in which they had a seat."""
    later = lobby.games.filter(number=played.number + 1).first() if played else None
    if not later and belongs(lobby, user):
        seat = last_seat(lobby, user)
        after = seat.game.chat_from if seat else lobby.chat_from
        until, phrases_only = lobby.message_count, _has_seen_envelope(lobby, user)
        return Conversation(lobby, user, after, until, _may_write(lobby, user), phrases_only)
    if played is None:
        return None
    # The table has gone on, to another game or without them.
    until = later.chat_at_deal if later else lobby.chat_from
    return Conversation(lobby, user, played.chat_from, until, may_write=False)


def conversation_at(access: GameAccess) -> Conversation | None:
    game, user = access.game, access.principal
    if access.seat is None:
        return None
    if game.over and not lobby_unchanged_since(game):
        return conversation(lobby=game.lobby, user=user, played=game)
    seen = _has_seen_envelope(game.lobby, user) if game.shared else access.saw_envelope
    until, phrases_only = game.lobby.message_count, seen and not game.over
    may_write = _may_write(game.lobby, user)
    return Conversation(game.lobby, user, game.chat_from, until, may_write, phrases_only, game.pace)


def conversation_with(message: Message, user: User) -> Conversation | None:
    """One of the user's conversations that has this message in it."""
    lobby = message.lobby
    played = [None, *lobby.games.filter(seats__user=user, chat_from__lt=message.n)]
    talks = (conversation(lobby=lobby, user=user, played=game) for game in played)
    return next((t for t in talks if t and t.after < message.n <= t.until), None)


def _may_write(lobby: Lobby, user: User) -> bool:
    """Only at a fixed table can someone be removed and still have a place."""
    return not (lobby.parent_path and lobby.removals.filter(user=user).exists())


def _has_seen_envelope(lobby: Lobby, user: User) -> bool:
    """A shared device speaks with one voice, so any of its players counts."""
    running = Seat.objects.filter(game__lobby=lobby, game__ending="").select_related("game")
    theirs = running.filter(Q(user=user) | Q(user__keeper=user))
    return any(seat.suspect in seat.game.state["saw_envelope"] for seat in theirs)
