"""Which guests' seats can be asked for from another device, and who must agree."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games.models import FormerSeat, Game, Lobby, Seat, SeatRequest, Status

from .lobbies import latest_game
from .snapshots import Snapshot, load_snapshot


@dataclass(frozen=True)
class Tally:
    """How a request stands. It names seats, and is no secret from anyone who has the invitation."""

    request: SeatRequest
    name: str
    # From a suspect to their player's name.
    agreed: dict[str, str]
    awaited: dict[str, str]
    needed: int

    @property
    def carried(self) -> bool:
        return len(self.agreed) >= self.needed

    @property
    def missing(self) -> int:
        return max(0, self.needed - len(self.agreed))

    @property
    def too_few(self) -> bool:
        """Whether it has to wait for the seat's three misses, whoever agrees."""
        return len(self.agreed) + len(self.awaited) < self.needed


def other_people(snapshot: Snapshot, suspect: str) -> list[Seat]:
    """The other people at the table, those who are out included, and one for each device."""
    others = [s for s in snapshot.seats.values() if s.suspect != suspect and not s.keeper_id]
    return [seat for seat in others if seat.user and not seat.user.locked_out]


def witnesses(snapshot: Snapshot, suspect: str) -> list[Seat]:
    """Those whose yes counts. Whoever got a seat by asking may be another player's second phone."""
    moved = _held_by_request(snapshot.game)
    return [seat for seat in other_people(snapshot, suspect) if seat.suspect not in moved]


def _held_by_request(game: Game) -> set[str]:
    claimed = game.former_seats.filter(reason=FormerSeat.Reason.MOVED)
    # A former seat is deleted with its guest, and the bulletin stays.
    changes = game.bulletins.filter(kind__in=("seat_moved", "seat_reclaimed", "substituted"))
    latest = {change.details["seat"]: change.kind for change in changes.order_by("pk")}
    moved = (suspect for suspect, kind in latest.items() if kind == "seat_moved")
    return {*moved, *claimed.values_list("suspect", flat=True)}


def can_be_asked_for(snapshot: Snapshot, seat: Seat) -> bool:
    """Whoever gets a seat is a new person to the site, which must be no way out of a sanction."""
    guest, still_in = seat.user, any(s in snapshot.people_in for s in snapshot.on_device_of(seat))
    # Sharers' seats go with their keeper's.
    if guest is None or not guest.is_guest or seat.keeper_id or not still_in:
        return False
    return not (guest.muted or guest.barred or guest.locked_out)


def askable(lobby: Lobby) -> list[Seat]:
    game = latest_game(lobby) if lobby.status == Status.PLAYING else None
    if game is None:
        return []
    snapshot = load_snapshot(game.id)
    seats = [seat for seat in snapshot.seats.values() if can_be_asked_for(snapshot, seat)]
    return [seat for seat in seats if witnesses(snapshot, seat.suspect)]


def still_open() -> QuerySet[SeatRequest]:
    return SeatRequest.objects.filter(ending="", game__ending="", lapses_at__gt=timezone.now())


def tally(snapshot: Snapshot, request: SeatRequest) -> Tally:
    """Two others must agree, or one once the seat has missed three times."""
    seat = snapshot.seats[request.suspect]
    names = {other.suspect: other.name for other in witnesses(snapshot, seat.suspect)}
    return Tally(
        request,
        seat.name,
        agreed={suspect: name for suspect, name in names.items() if suspect in request.agreed},
        awaited={suspect: name for suspect, name in names.items() if suspect not in request.agreed},
        needed=1 if seat in snapshot.given_up else 2,
    )


def tallies(game_id: str) -> list[Tally]:
    if not (requests := list(still_open().filter(game=game_id).order_by("lapses_at"))):
        return []
    snapshot = load_snapshot(game_id)
    wanted = [each for each in requests if can_be_asked_for(snapshot, snapshot.seats[each.suspect])]
    return [tally(snapshot, request) for request in wanted]


def moved_from(user: User) -> QuerySet[FormerSeat]:
    """The user's seats that went to another device."""
    return user.former_seats.filter(reason=FormerSeat.Reason.MOVED).select_related("game")


def can_be_taken_back(former: FormerSeat) -> bool:
    held = former.game.seats.filter(suspect=former.suspect, ended_at=None).exclude(user=None)
    return held.exists()
