"""Who is in a table's audience, who may join it, and what they guessed."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.identifiers import is_id
from games.models import AudienceMember, Envelope, Game, Guess, Lobby, Member, Pace, Seat, Status
from games.refusals import RefusalError

from . import lobbies

# A finished table never closes, and its invitation must not let people in for ever.
_OFFERED_AFTER_THE_END = timedelta(hours=1)
# From when a rematch opens. After that, a player who has simply gone holds up nobody.
_SEATS_KEPT: dict[str, timedelta] = {Pace.LIVE: timedelta(minutes=3), Pace.ASYNC: timedelta(days=1)}


@dataclass(frozen=True)
class Verdicts:
    """The audience's guesses at a finished game."""

    # The names of those who were right.
    first: str
    later: list[str]
    right: int
    guesses: int


def present(lobby_id: str) -> QuerySet[AudienceMember]:
    """Nobody while the audience is turned off, and nobody who has a seat."""
    seated = Member.objects.filter(lobby=lobby_id, user=OuterRef("user"))
    there = AudienceMember.objects.filter(lobby=lobby_id, last_game=None)
    return there.filter(~Exists(seated), lobby__audience_allowed=True).select_related("user")


def tables_watched(user: User) -> QuerySet[Lobby]:
    """Those at which a game is going on, or about to."""
    stays = user.audiences.filter(last_game=None).values("lobby")
    found = Lobby.objects.filter(pk__in=stays, status__in=(Status.OPEN, Status.PLAYING))
    return found.filter(audience_allowed=True).exclude(members__user=user).select_related("host")


def member_at(lobby_id: str, user: User) -> AudienceMember | None:
    return present(lobby_id).filter(user=user).first()


def lobby_watched(*, lobby_id: str, user: User) -> Lobby:
    """To anyone outside its audience, it looks the same as no table."""
    if not is_id(lobby_id):
        raise RefusalError("not_found")
    if member_at(lobby_id, user) is None:
        raise RefusalError(why_outside(lobby_id, user))
    return Lobby.objects.prefetch_related("members__user").get(pk=lobby_id)


def why_outside(lobby_id: str, user: User) -> str:
    """The refusal's code. Only someone who was in the audience is told more than a stranger."""
    table = Lobby.objects.filter(pk=lobby_id)
    if table.filter(removals__user=user).exists():
        return "removed"
    was_there = table.filter(audience__user=user, audience_allowed=False).exists()
    return "no_audience" if was_there else "not_found"


def _stayed_until(game: Game) -> QuerySet[AudienceMember]:
    found = AudienceMember.objects.filter(
        Q(last_game=None) | Q(last_game__gte=game.number),
        lobby=game.lobby_id,
        lobby__audience_allowed=True,
    )
    return found if game.admits_audience else found.none()


def member_seeing(game: Game, user: User) -> AudienceMember | None:
    return _stayed_until(game).filter(user=user, first_game__lte=game.number).first()


def is_offered(lobby: Lobby) -> bool:
    """Whether its invitation leads to the audience, for want of a seat."""
    if not lobby.audience_allowed or lobby.status == Status.CLOSED:
        return False
    if lobby.status == Status.OPEN:
        return lobbies.is_full(lobby)
    fresh = Q(ending="") | Q(moved_at__gt=timezone.now() - _OFFERED_AFTER_THE_END)
    latest = lobby.games.filter(fresh, number=lobby.game_count)
    return latest.filter(admits_audience=True, lesson=False).exists()


def has_room(lobby: Lobby) -> bool:
    return present(lobby.id).count() < AudienceMember.MAX_PER_TABLE


def keeps_seats(pace: str, opened_at: datetime) -> bool:
    return timezone.now() < opened_at + _SEATS_KEPT[pace]


def kept_for(lobby: Lobby) -> list[User]:
    """The last game's players, if they would need every empty seat at the rematch."""
    empty = lobby.definition.max_seats - len(lobby.members.all())
    if lobby.status != Status.OPEN or not (empty and keeps_seats(lobby.pace, lobby.opened_at)):
        return []
    awaited = lobbies.undecided_players(lobby)
    last_seats = Seat.objects.filter(game__lobby=lobby, game__number=lobby.game_count)
    sharers = last_seats.filter(user__keeper__in=awaited).count()
    return awaited if len(awaited) + sharers >= empty else []


def own_guess(game: Game, member: AudienceMember) -> list[str] | None:
    return game.guesses.filter(member=member).values_list("cards", flat=True).first()


def verdicts(game: Game, reader: User | None = None) -> Verdicts | None:
    """The one place where guesses are judged, or read for anyone but their maker.

    None until the game is over, and if nobody guessed. It does not name those whom `reader` blocks.
    """
    if not game.over or game.stopped:
        return None
    made = Guess.objects.filter(game=game, member__in=_stayed_until(game))
    if not (guesses := list(made.select_related("member__user"))):
        return None
    envelope = Envelope.objects.values_list("cards", flat=True).get(game=game)
    hidden = set(reader.blocks.values_list("blocked", flat=True)) if reader else set()
    right = [guess.member for guess in guesses if guess.cards == envelope]
    first, *later = ["" if m.user_id in hidden else m.name for m in right] or [""]
    return Verdicts(first, [name for name in later if name], len(right), len(guesses))
