"""A guest who has lost their browser asks the table for their seat.

That opens a hand to someone whom the site cannot recognise. So people must vouch for them, the
seat's own device can stop it or undo it, and they get the seat alone, as a substitute does.
"""

from datetime import timedelta

from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from accounts.models import Signup, User
from accounts.services import friends, guests, policy, sanctions, users
from core.errors import UserFacingError
from core.rate_limits import RateLimit
from games import rules
from games.models import FormerSeat, Game, Lobby, Pace, Seat, SeatRequest
from games.refusals import RefusalError, rules_refusals
from games.selectors import seat_requests as selectors
from games.selectors.games import GameAccess
from games.selectors.lobbies import latest_game
from games.selectors.snapshots import Snapshot, load_snapshot
from games.services import broadcasts
from games.services.lobbies import presence
from games.services.notices import seat_notices

from . import bulletins, handover, turns

Ending = SeatRequest.Ending

_SESSION_KEY = "seat_request"
_OPEN_FOR: dict[str, timedelta] = {Pace.LIVE: timedelta(minutes=30), Pace.ASYNC: timedelta(days=7)}
# Its asker can still read how it ended.
_KEPT = timedelta(days=7)
_REQUESTS = RateLimit("seat-requests", times=20, seconds=3600)


def may_ask(user: User | None) -> bool:
    """A visitor would become a guest. The invitation and the table's consent vouch for them."""
    site = policy.current()
    return user is not None or (site.guests and site.signup != Signup.CLOSED)


def on_offer(lobby: Lobby, user: User | None, session: SessionBase) -> tuple[list[Seat], str]:
    """The seats that this browser could ask for, and in words why not for any other guest's."""
    if not (seats := selectors.askable(lobby) if may_ask(user) else []):
        return [], ""
    snapshot, possible, why_not = load_snapshot(seats[0].game_id), [], ""
    rivals = selectors.still_open().filter(game=snapshot.game)
    asked_for = {r.suspect for r in rivals if r.pk != session.get(_SESSION_KEY)}
    for seat in seats:
        try:
            _must_be_possible(snapshot, snapshot.seats[seat.suspect], user)
        except UserFacingError as refusal:
            why_not = refusal.message
        else:
            if seat.suspect in asked_for:
                why_not = RefusalError("seat_asked_for").message
            else:
                possible.append(seat)
    return possible, why_not


def made_by(session: SessionBase, lobby: Lobby) -> SeatRequest | None:
    return SeatRequest.objects.filter(pk=session.get(_SESSION_KEY, ""), game__lobby=lobby).first()


@transaction.atomic
def ask(
    *, lobby: Lobby, suspect: str, user: User | None, session: SessionBase, network: str
) -> None:
    if (game := latest_game(lobby)) is None:
        raise RefusalError("seat_not_for_asking")
    snapshot = turns.lock_game(game.id)
    with rules_refusals():
        seat = snapshot.seats[rules.read_id(suspect, snapshot.seats, "seat")]
    _must_be_possible(snapshot, seat, user)
    if _is_connected(snapshot, seat):
        raise RefusalError("seat_in_use", seat.name)
    asked, earlier = selectors.still_open().filter(game=game), session.get(_SESSION_KEY, "")
    if rival := asked.filter(suspect=seat.suspect).first():
        if rival.pk == earlier:
            return
        raise RefusalError("seat_asked_for")
    _REQUESTS.check(f"{game.id}:{network}", "too_many_requests", _("That is too many requests."))
    if mistaken := asked.filter(pk=earlier).first():
        _end(mistaken, Ending.WITHDRAWN)
    request = game.seat_requests.create(
        suspect=seat.suspect,
        number=get_random_string(4, "0123456789"),
        lapses_at=timezone.now() + _OPEN_FOR[game.pace],
    )
    bulletins.post(game, "seat_asked", seat=seat.suspect)
    seat_notices.asked(game, seat, selectors.witnesses(snapshot, seat.suspect))
    session[_SESSION_KEY] = request.pk


@transaction.atomic
def withdraw(request: SeatRequest) -> None:
    turns.lock_game(request.game_id)
    _end(request, Ending.WITHDRAWN)


@transaction.atomic
def vote(*, game_id: str, user: User, request_id: str, agree: bool) -> None:
    """One refusal ends a request, and anyone may change their mind until the seat has gone."""
    snapshot = turns.lock_game(game_id)
    mine, game = GameAccess(snapshot, user).own_seat(), snapshot.game
    asked = selectors.still_open().filter(game=game)
    if (request := next((each for each in asked if each.pk == request_id), None)) is None:
        raise RefusalError("no_seat_request")
    if request.suspect == mine.suspect:
        _keep(request)
    elif not agree:
        _end(request, Ending.REFUSED)
        bulletins.post(game, "seat_refused", seat=request.suspect, by=mine.suspect)
    elif mine.suspect not in request.agreed:
        request.agreed = [*request.agreed, mine.suspect]
        request.save(update_fields=["agreed"])
        seat_notices.cancel_asked(game.id, request.suspect, user=user)
        broadcasts.invalidate(broadcasts.lobby_group(game.lobby_id))


@transaction.atomic
def keep(request: SeatRequest) -> None:
    """The seat's own device has opened the game, so it is not lost."""
    turns.lock_game(request.game_id)
    _keep(request)


@transaction.atomic
def collect(
    *, request: SeatRequest, user: User | None, session: SessionBase, network: str
) -> User | None:
    """Give the asker the seat, if every guard allows it now. A visitor becomes a new guest."""
    if user:
        users.lock(user)
    snapshot = turns.lock_game(request.game_id)
    seat, game = snapshot.seats[request.suspect], snapshot.game
    if (current := selectors.still_open().filter(pk=request.pk).first()) is None:
        return None
    _must_be_possible(snapshot, seat, user)
    if _is_connected(snapshot, seat):
        _keep(current)
        return None
    if not selectors.tally(snapshot, current).carried:
        return None
    if user is None:
        policy.remember_invitation(session, game.lobby.code)
        user = guests.create(name=seat.name, session=session, network=network)
    elif not guests.has_a_seat(user):
        # A guest made by a tap on Play now has a name that nobody here knows.
        guests.rename(user=user, name=seat.name)
    seat_notices.cancel_moved(game, user.pk)
    seat_notices.moved(game, seat)
    handover.hand_over(snapshot, seat, user, FormerSeat.Reason.MOVED)
    bulletins.post(game, "seat_moved", seat=seat.suspect)
    return user


@transaction.atomic
def take_back(*, game_id: str, user: User) -> Game:
    """The device that had the seat before needs nobody's consent, and nobody since can undo it."""
    snapshot = turns.lock_game(game_id)
    game = snapshot.game
    if (former := selectors.moved_from(user).filter(game=game).first()) is None:
        GameAccess(snapshot, user).own_seat()
        return game
    if not selectors.can_be_taken_back(former):
        raise RefusalError("game_over" if game.over else "you_are_out")
    seat = snapshot.seats[former.suspect]
    since = game.former_seats.filter(suspect=seat.suspect, pk__gt=former.pk)
    for later in since:
        seat_notices.cancel_moved(game, later.user_id)
    since.update(reason=FormerSeat.Reason.RECLAIMED)
    seat_notices.reclaimed(game, seat, by=user)
    handover.hand_over(snapshot, seat, user, FormerSeat.Reason.RECLAIMED)
    bulletins.post(game, "seat_reclaimed", seat=seat.suspect)
    return game


@transaction.atomic
def withdraw_all(lobby: Lobby) -> None:
    """For when the invitation by which they were made has ended."""
    for request in selectors.still_open().filter(game__lobby=lobby):
        _end(request, Ending.WITHDRAWN)


def clear_old() -> None:
    """Withdraw the notices of requests that can no longer be answered."""
    unended = SeatRequest.objects.filter(ending="")
    for game_id in set(unended.values_list("game", flat=True)):
        with transaction.atomic():
            turns.lock_game(game_id)
            live = [tally.request for tally in selectors.tallies(game_id)]
            for request in unended.filter(game=game_id).exclude(pk__in=[each.pk for each in live]):
                unended.filter(pk=request.pk).update(ending=Ending.LAPSED)
                if all(each.suspect != request.suspect for each in live):
                    seat_notices.cancel_asked(game_id, request.suspect)
    SeatRequest.objects.filter(lapses_at__lt=timezone.now() - _KEPT).delete()


def _must_be_possible(snapshot: Snapshot, seat: Seat, asker: User | None) -> None:
    if snapshot.game.over:
        raise RefusalError("game_over")
    if not (selectors.can_be_asked_for(snapshot, seat) and may_ask(asker)):
        raise RefusalError("seat_not_for_asking")
    if not selectors.witnesses(snapshot, seat.suspect):
        raise RefusalError("nobody_to_ask")
    if asker is None:
        return
    sanctions.must_not_be_barred(asker)
    seen_another_hand = asker.former_seats.filter(game=snapshot.game).exclude(suspect=seat.suspect)
    if asker.seats.filter(game=snapshot.game).exists() or seen_another_hand.exists():
        raise RefusalError("has_sat_here")
    people = [other.user_id for other in selectors.other_people(snapshot, seat.suspect)]
    if friends.blocked_either_way(asker).filter(pk__in=people).exists():
        raise RefusalError("unwelcome")


def _is_connected(snapshot: Snapshot, seat: Seat) -> bool:
    return bool(presence.connected(lobby_id=snapshot.game.lobby_id, user_ids=[seat.user_id or 0]))


def _keep(request: SeatRequest) -> None:
    if _end(request, Ending.KEPT):
        bulletins.post(request.game, "seat_kept", seat=request.suspect)


def _end(request: SeatRequest, ending: Ending) -> bool:
    if ended := selectors.still_open().filter(pk=request.pk).update(ending=ending):
        seat_notices.cancel_asked(request.game_id, request.suspect)
        broadcasts.invalidate(broadcasts.lobby_group(request.game.lobby_id))
    return bool(ended)
