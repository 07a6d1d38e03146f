"""What a block, a deletion or a sanction does to a person's tables and games."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from accounts.services import friends
from games.models import Actor, Lobby, Message, Proposal, Reason, Screen, Seat, Status
from games.selectors.lobbies import waiting_at
from games.selectors.snapshots import Snapshot

from . import broadcasts, staff
from .clocks import absence, clocks
from .lobbies import audience, invitations, locks, screens, seating
from .notices import lobby_notices
from .play import agreements, bulletins, seat_requests, turns

# How long after its end a game's page is likely to be on somebody's screen.
_STILL_OPEN = timedelta(days=1)


@transaction.atomic
def block(*, user: User, other: User) -> bool:
    """True if the user has had to leave a table for it."""
    friends.block(user=user, other=other)
    shared = sorted({*_open_tables(user)} & {*_open_tables(other)})
    left = [seating.separate_blocked(locks.lock(lobby_id)) for lobby_id in shared]
    for lobby in {*waiting_at(user), *waiting_at(other)}:
        lobby_notices.cancel_blocked_invitations(lobby)
    # Whichever way a block bears on a proposal, it concerns the one who blocks.
    review_proposals(user)
    audience.separate(user, other)
    return any(user in blockers for blockers in left)


def review_proposals(user: User) -> None:
    """Drop those that cannot go ahead after what has befallen one of their people."""
    playing = user.seats.filter(ended_at=None).values("game")
    proposals = Proposal.objects.filter(Q(game__in=playing) | Q(candidate=user))
    for game_id in proposals.order_by("game").values_list("game", flat=True):
        snapshot = turns.lock_game(game_id)
        agreements.apply_if_agreed(snapshot)
        clocks.store(snapshot)
        # Storing the clock must not cancel a check that was due.
        turns.schedule_check(game_id)


def show_muting(user: User) -> None:
    """Nudge is drawn with the clock, which an open page takes only at a new version."""
    late = user.seats.filter(ended_at=None, game__overdue=True)
    for game_id in late.order_by("game").values_list("game", flat=True):
        clocks.store(turns.lock_game(game_id))
        turns.schedule_check(game_id)


def show_renamed(user: User) -> None:
    """Refresh the open pages and big screens that show someone's name."""
    talked = Message.objects.filter(author=user, lobby__status=Status.OPEN).values("lobby")
    for lobby in Lobby.objects.filter(pk__in=talked).order_by("pk"):
        staff.redo_chat(locks.lock(lobby.id))
    lately = Q(ended_at=None) | Q(ended_at__gt=timezone.now() - _STILL_OPEN)
    played = Lobby.objects.filter(pk__in=user.seats.filter(lately).values("game__lobby"))
    for lobby in {*played, *waiting_at(user)}:
        broadcasts.lobby_changed(lobby)
    for lobby_id in user.audiences.filter(last_game=None).values_list("lobby", flat=True):
        broadcasts.audience_changed(lobby_id)


def _open_tables(user: User) -> list[str]:
    """Where the user waits, or hosts a rematch for which they have not sat down yet."""
    theirs = Q(pk__in=user.memberships.values("lobby")) | Q(host=user)
    found = Lobby.objects.filter(theirs, status=Status.OPEN)
    return list(found.order_by("pk").values_list("pk", flat=True))


def leave_lobbies(user: User) -> None:
    for lobby_id in _open_tables(user):
        seating.unseat_if_waiting(lobby_id=lobby_id, user=user, reason=Reason.SANCTION)
    audience.leave_all(user)


def end_invitations(user: User) -> None:
    """End the links by which a guest under a sanction could come back as someone new."""
    if not user.is_guest:
        return
    known = invitations.known_to(user)
    tables = [locks.lock(lobby.id) for lobby in known.filter(status=Status.OPEN)]
    # A move locks its game before its lobby.
    _running_seats(user)
    # Someone who is only barred plays on, and would be shown the new link.
    watched = user.audiences.exclude(lobby__members__user=user).values("lobby")
    not_playing = known.filter(~Q(status=Status.PLAYING) | Q(pk__in=watched))
    others = known if user.locked_out else not_playing
    tables += [locks.lock(lobby.id) for lobby in others.exclude(status=Status.OPEN)]
    for lobby in tables:
        invitations.shut_out(lobby, user.pk)
        seat_requests.withdraw_all(lobby)


def _running_seats(user: User) -> list[tuple[Snapshot, Seat]]:
    """Lock the user's running games, always in one order."""
    running = user.seats.filter(ended_at=None).order_by("game").values_list("game", flat=True)
    snapshots = [turns.lock_game(game_id) for game_id in running]
    return [(t, seat) for t in snapshots for seat in t.seats.values() if seat.user_id == user.pk]


def mind_seats(user: User) -> None:
    for snapshot, seat in _running_seats(user):
        absence.mind(snapshot, seat, "staff_minded")


def resign_seats(user: User) -> None:
    for snapshot, seat in _running_seats(user):
        if seat in snapshot.people_in:
            bulletins.post(snapshot.game, "removed", seat=seat.suspect)
            turns.resign_locked(snapshot, seat, Actor.STAFF)


@transaction.atomic
def withdraw(*, user: User, keep_names: bool = False) -> None:
    """Take someone who is about to be deleted out of play. Their seats stay."""
    leave_lobbies(user)
    for snapshot, seat in _running_seats(user):
        seat.user, seat.alias = None, ""
        seat.save(update_fields=["user", "alias"])
        bulletins.post(snapshot.game, "deleted", seat=seat.suspect)
        turns.resign_locked(snapshot, seat, Actor.PLAYER)
    for game_id in Proposal.objects.filter(candidate=user).values_list("game", flat=True):
        agreements.overtake(turns.lock_game(game_id))
    user.seats.update(sleep=None)
    # Nobody would be left who could end them.
    for lobby in Lobby.objects.filter(host=user, pk__in=Screen.objects.values("lobby")):
        screens.discard(lobby)
    if keep_names:
        user.audiences.update(user=None)
    else:
        _erase_names(user)


def _erase_names(user: User) -> None:
    """Take their name off their games, and the names that they wrote off their tables."""
    user.seats.update(alias="")
    Lobby.objects.filter(named_by=user).update(name="")
    Lobby.objects.filter(cast_by=user).update(names={})
