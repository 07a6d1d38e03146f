from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Case, Count, Exists, F, OuterRef, Prefetch, Q, QuerySet, When
from django.utils.translation import gettext as _

from accounts.models import Block, User
from accounts.services import friends, guests, sanctions
from core.errors import UserFacingError
from games.identifiers import is_id
from games.models import (
    Game,
    Lobby,
    Member,
    PlayNowChoice,
    Reason,
    Removal,
    Seat,
    Status,
    Visibility,
)
from games.refusals import GoneError, RefusalError
from games.rules import EDITIONS


@dataclass(frozen=True)
class LobbyFilter:
    """What someone is looking for in a table. An empty value takes any."""

    edition: str = ""
    pace: str = ""
    rated: bool | None = None
    free_seats: int = 1


def _with_people() -> QuerySet[Lobby]:
    members = Prefetch("members", Member.objects.select_related("user"))
    return Lobby.objects.select_related("host").prefetch_related(members)


def visible_lobby(*, lobby_id: str, user: User) -> Lobby:
    lobby = _with_people().filter(pk=lobby_id).first() if is_id(lobby_id) else None
    if lobby is None:
        raise RefusalError("not_found")
    must_see(lobby, user)
    return lobby


def must_see(lobby: Lobby, user: User) -> None:
    """To a stranger, a private table looks the same as no table."""
    if belongs(lobby, user):
        return
    if lobby.public and not is_blocked_at(lobby, user):
        guests.must_have_account(user)
        return
    if lobby.removals.filter(user=user).exists():
        raise RefusalError("removed")
    if departure := lobby.departures.filter(user=user).first():
        raise GoneError(_("You are not at this table"), departure.get_reason_display())
    raise RefusalError("not_found")


def is_blocked_at(lobby: Lobby, user: User) -> bool:
    """True if someone at the table blocks the user."""
    return user.blocked_by.filter(blocker__memberships__lobby=lobby).exists()


def blocks_someone_at(lobby: Lobby, user: User) -> bool:
    return user.blocks.filter(blocked__memberships__lobby=lobby).exists()


def must_be_welcome(lobby: Lobby, user: User, *, invited: bool) -> None:
    """Someone who was removed needs an invitation that is newer than their removal."""
    removal = lobby.removals.filter(user=user).first()
    if removal and (not invited or removal.code == lobby.code):
        raise RefusalError("removed")
    if membership(lobby, user):
        return
    if lobby.contested:
        guests.must_have_account(user)
    if blocks_someone_at(lobby, user):
        raise RefusalError("blocking")
    if is_blocked_at(lobby, user):
        raise RefusalError("unwelcome")


def why_not_join(lobby: Lobby, user: User) -> str:
    """In words, or nothing if the user could take a free seat. It is shown in place of a button."""
    if membership(lobby, user):
        return ""
    try:
        must_be_welcome(lobby, user, invited=False)
        sanctions.must_not_be_barred(user)
    except UserFacingError as refusal:
        return refusal.message
    return ""


def kept_out(tables: Sequence[Lobby]) -> dict[str, set[int]]:
    """By table, the ids of those who cannot be invited, for a block or a removal."""
    seated = {lobby.id: {member.user_id for member in lobby.members.all()} for lobby in tables}
    everyone = set().union(*seated.values())
    blocks = Block.objects.filter(Q(blocker__in=everyone) | Q(blocked__in=everyone))
    pairs = list(blocks.values_list("blocker", "blocked"))
    pairs += [(blocked, blocker) for blocker, blocked in pairs]
    found = {id_: {other for one, other in pairs if one in here} for id_, here in seated.items()}
    removals = Removal.objects.filter(lobby__in=tables, code=F("lobby__code"))
    for lobby_id, user_id in removals.values_list("lobby", "user"):
        found[lobby_id].add(user_id)
    return found


def cast_of(*, game_id: str | None, lobby_id: str | None) -> tuple[dict[str, str], bool]:
    """With whether it is a game that has sharers, which would otherwise take a second query."""
    if game_id:
        return Game.objects.filter(pk=game_id).values_list("names", "shared").first() or ({}, False)
    names = Lobby.objects.filter(pk=lobby_id).values_list("names", flat=True)
    return (names.first() if lobby_id else None) or {}, False


def may_share(lobby: Lobby, user: User) -> bool:
    """Whether someone who is seated may add people who share their device."""
    return not lobby.contested and (lobby.host_id == user.pk or lobby.others_may_share)


def play_now_choice(user: User) -> PlayNowChoice:
    return PlayNowChoice.objects.filter(user=user).first() or PlayNowChoice(user=user)


def is_full(lobby: Lobby) -> bool:
    return len(lobby.members.all()) >= lobby.definition.max_seats


def is_invitation(code: str) -> bool:
    """Whether a code still leads to a table."""
    return Lobby.objects.filter(code=code, parent_path="").exclude(status=Status.CLOSED).exists()


def may_rematch(lobby: Lobby, user: User) -> bool:
    """For a player of the table's latest game."""
    if lobby.fixed_terms or lobby.closed_for == Reason.STAFF or not belongs(lobby, user):
        return False
    if lobby.status != Status.OPEN or membership(lobby, user):
        return True
    return not (is_full(lobby) or blocks_someone_at(lobby, user))


def lobby_with_code(code: str) -> Lobby | None:
    return _with_people().filter(code=code, parent_path="").first()


def membership(lobby: Lobby, user: User) -> Member | None:
    return next((member for member in lobby.members.all() if member.user_id == user.pk), None)


def latest_game(lobby: Lobby) -> Game | None:
    return lobby.games.order_by("number").last()


def lobby_unchanged_since(game: Game) -> bool:
    """True of a finished game whose players are all at its table still. It takes no query."""
    return game.lobby.status == Status.FINISHED and game.lobby.game_count == game.number


def last_seat(lobby: Lobby, user: User) -> Seat | None:
    """The user's seat in the lobby's latest game, which is their ticket to a rematch."""
    game = latest_game(lobby)
    return game.seats.filter(user=user).first() if game else None


def belongs(lobby: Lobby, user: User) -> bool:
    """True of those at the table, and of its last game's players unless they were turned away."""
    if membership(lobby, user):
        return True
    if not last_seat(lobby, user) or lobby.removals.filter(user=user).exists():
        return False
    return not (lobby.status == Status.OPEN and is_blocked_at(lobby, user))


def awaited_back(lobby: Lobby) -> list[str]:
    return [player.name for player in undecided_players(lobby)]


def undecided_players(lobby: Lobby) -> list[User]:
    """The last game's players who have neither sat down for the rematch nor declined it."""
    players = (
        User.objects.filter(seats__game=game)
        if (game := latest_game(lobby))
        else User.objects.none()
    )
    away = players.exclude(memberships__lobby=lobby).exclude(pk__in=lobby.removals.values("user"))
    away = away.exclude(pk__in=lobby.departures.values("user"))
    # Sharers come back with their keeper.
    away = away.filter(keeper=None).exclude(blocked_by__blocker__memberships__lobby=lobby)
    return list(away.order_by("name_key"))


def open_lobbies(user: User, wanted: LobbyFilter, *, free: int | None = None) -> QuerySet[Lobby]:
    """The newest first, each with `seated`, how many sit there."""
    free = wanted.free_seats if free is None else free
    most = Case(*(When(edition=id_, then=e.max_seats - free) for id_, e in EDITIONS.items()))
    found = _listed(user, wanted, Status.OPEN).annotate(seated=Count("members", distinct=True))
    return found.filter(seated__lte=most).order_by("-opened_at", "pk")


def games_to_watch(user: User, wanted: LobbyFilter) -> QuerySet[Lobby]:
    return _listed(user, wanted, Status.PLAYING).order_by("-opened_at", "pk")


def _listed(user: User, wanted: LobbyFilter, status: Status) -> QuerySet[Lobby]:
    chosen = {"edition": wanted.edition, "pace": wanted.pace, "rated": wanted.rated}
    # Joined to a whole page of members, every account would be read by PostgreSQL.
    with_people = Lobby.objects.select_related("host").prefetch_related("members__user")
    found = with_people.filter(status=status, visibility=Visibility.PUBLIC)
    avoided = Member.objects.filter(user__in=friends.blocked_either_way(user)).values("lobby")
    return found.filter(**{k: v for k, v in chosen.items() if v not in ("", None)}).exclude(
        pk__in=avoided
    )


def waiting_at(user: User) -> QuerySet[Lobby]:
    # A join would have SQLite go through every table that the user has ever sat at.
    seated = Exists(Member.objects.filter(lobby=OuterRef("pk"), user=user))
    return _with_people().filter(seated, status=Status.OPEN).order_by("-opened_at")


def with_room(user: User) -> list[tuple[Lobby, set[int]]]:
    """The tables to which the user could invite someone, each with those who are `kept_out`."""
    tables = [lobby for lobby in waiting_at(user) if not is_full(lobby)]
    unwelcome = kept_out(tables)
    return [(lobby, unwelcome[lobby.id]) for lobby in tables]


def invitable_friends(lobby: Lobby, user: User) -> list[tuple[User, bool]]:
    """Each with whether they are online."""
    turned_away = lobby.removals.filter(code=lobby.code).values("user")
    others = friends.friends_of(user).exclude(memberships__lobby=lobby).exclude(pk__in=turned_away)
    return friends.online_first(_without_blocks_at(lobby, others))


def removed(lobby: Lobby) -> QuerySet[User]:
    """Those whom the host could ask back."""
    found = User.objects.filter(pk__in=lobby.removals.values("user"))
    return _without_blocks_at(lobby, found).order_by("name_key")


def _without_blocks_at(lobby: Lobby, people: QuerySet[User]) -> QuerySet[User]:
    seated = [member.user_id for member in lobby.members.all() if member.user_id]
    return people.exclude(blocks__blocked__in=seated).exclude(blocked_by__blocker__in=seated)
