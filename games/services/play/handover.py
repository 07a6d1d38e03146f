"""A seat changes hands in mid-game, with its cards and history but not its notes."""

from accounts.models import User
from accounts.services import sockets
from games.models import FormerSeat, Pace, Seat
from games.selectors.snapshots import Snapshot
from games.services import broadcasts
from games.services.clocks import clocks, returning
from games.services.lobbies import audience, guest_names, hosts, sharing
from games.services.notices import notices, seat_notices


def hand_over(snapshot: Snapshot, seat: Seat, user: User, reason: FormerSeat.Reason) -> None:
    """In a locked game. The caller has made sure that the user may see this hand."""
    game, lobby, leaver = snapshot.game, snapshot.game.lobby, seat.user_id or 0
    substituted = reason == FormerSeat.Reason.REPLACED
    _end_requests(snapshot, seat)
    _cancel_notices(snapshot, seat)
    if substituted:
        _end_claims(snapshot, seat)
        seat.taken_over_after, game.rated = game.event_count, False
    _change_player(seat, user, reason, shared=seat.suspect in snapshot.shares_with.values())
    lobby.members.filter(user_id=leaver).update(user=user, alias=seat.alias)
    if game.shared:
        old = User.objects.get(pk=leaver)
        sharing.change_keeper(old=old, new=user, lobbies=[lobby.id], with_notes=False)
    lobby.removals.filter(user=user).delete()
    audience.make_way(lobby, user)
    guest_names.tell_apart(lobby)
    if lobby.host_id == leaver:
        hosts.appoint(lobby, user.pk)
    returning.record_return(snapshot, seat, kind="substituted" if substituted else "returned")
    clocks.store(snapshot)
    broadcasts.lobby_changed(lobby, also=[leaver])
    sockets.disconnect_user(leaver)
    sockets.disconnect_user(user.pk)


def _change_player(seat: Seat, user: User, reason: FormerSeat.Reason, *, shared: bool) -> None:
    game = seat.game
    game.former_seats.create(
        user_id=seat.user_id or 0,
        suspect=seat.suspect,
        turns=seat.turns,
        turns_missed=seat.turns_missed,
        reason=reason,
    )
    seat.turns = seat.turns_missed = 0
    if returning_to := game.former_seats.filter(user=user).first():
        seat.turns, seat.turns_missed = returning_to.turns, returning_to.turns_missed
        returning_to.delete()
    seat.user, seat.misses, seat.seen_version = user, 0, game.version
    # A guest on another device keeps the name that the table knows.
    seat.alias = (seat.alias or user.name) if user.is_guest else ""
    seat.read_message = game.lobby.message_count
    seat.read_bulletin = game.bulletins.values_list("pk", flat=True).last() or 0
    seat.answers_automatically = game.pace == Pace.ASYNC or shared
    seat.chose_answering, seat.ends_turn_when_shown, seat.left_browser = shared, False, ""
    seat.sleep = clocks.sleep_of(seat)
    seat.save()


def _end_requests(snapshot: Snapshot, seat: Seat) -> None:
    """Whoever leaves a seat takes with them their word for other people."""
    game = snapshot.game
    game.seat_requests.filter(suspect=seat.suspect).delete()
    seat_notices.cancel_asked(game.id, seat.suspect)
    for request in game.seat_requests.all():
        request.agreed = [suspect for suspect in request.agreed if suspect != seat.suspect]
        request.save(update_fields=["agreed"])
        seat_notices.cancel_asked(game.id, request.suspect, user=seat.user)


def _end_claims(snapshot: Snapshot, seat: Seat) -> None:
    """No earlier device can take a seat from its substitute."""
    game = snapshot.game
    earlier = game.former_seats.filter(suspect=seat.suspect)
    for former in earlier:
        seat_notices.cancel_moved(game, former.user_id)
    earlier.update(reason=FormerSeat.Reason.REPLACED)


def _cancel_notices(snapshot: Snapshot, seat: Seat) -> None:
    game = snapshot.game
    notices.cancel_waits(game, seat)
    notices.cancel_minded(game, seat)
    notices.cancel_resting(game, seat)
    notices.cancel_proposal(game, seat.user)
