"""A deserted seat goes to someone new, with its hand and history but not its notes."""

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.services import friends
from games import rules
from games.models import FormerSeat, Game, Holiday, Proposal, Seat
from games.refusals import RefusalError, rules_refusals
from games.selectors.affairs import offer_to
from games.selectors.snapshots import Snapshot
from games.services.notices import notices

from . import bulletins, handover, turns


def check(snapshot: Snapshot, suspect: str, name: str) -> tuple[str, User]:
    """The seat and the person meant, if that seat may go to that person."""
    with rules_refusals():
        seat = snapshot.seats[rules.read_id(suspect, snapshot.seats, "seat")]
    candidate = User.objects.named(name).filter(is_active=True).first()
    if candidate is None:
        raise RefusalError("no_such_player", name.strip())
    _must_be_free(snapshot, seat, candidate)
    return seat.suspect, candidate


def has_fallen_through(snapshot: Snapshot, proposal: Proposal) -> bool:
    """True if it is for a substitute who could not take the seat now."""
    try:
        if proposal.candidate:
            _must_be_free(snapshot, snapshot.seats[proposal.seat], proposal.candidate)
    except RefusalError:
        return True
    return False


def offer(snapshot: Snapshot, proposal: Proposal) -> None:
    proposal.offered = True
    proposal.save(update_fields=["offered"])
    notices.seat_offered(snapshot.game, proposal)


@transaction.atomic
def answer(*, game_id: str, user: User, accept: bool) -> Game:
    snapshot = turns.lock_game(game_id)
    proposal = offer_to(game_id=game_id, user=user)
    seat = snapshot.seats[proposal.seat]
    proposal.delete()
    notices.cancel_proposal(snapshot.game)
    notices.tell_proposer(snapshot, proposal, "agreed" if accept else "declined")
    if accept:
        _must_be_free(snapshot, seat, user)
        notices.replaced(snapshot.game, seat)
        handover.hand_over(snapshot, seat, user, FormerSeat.Reason.REPLACED)
    else:
        bulletins.post(snapshot.game, "substitute_declined", seat=seat.suspect)
    return snapshot.game


def _must_be_free(snapshot: Snapshot, seat: Seat, candidate: User) -> None:
    now = timezone.now()
    away = Holiday.objects.filter(user=seat.principal_id or 0, starts_at__lte=now, ends_at__gt=now)
    if seat not in snapshot.given_up or away.exists():
        raise RefusalError("not_deserted")
    if seat.suspect in snapshot.shares_with.values():
        raise RefusalError("seat_is_shared")
    people = [other.user_id for other in snapshot.seats.values() if other.user_id]
    if candidate.pk in people or snapshot.game.former_seats.filter(user=candidate).exists():
        raise RefusalError("has_sat_here")
    if candidate.is_guest or candidate.barred or candidate.locked_out:
        raise RefusalError("cannot_be_invited")
    if friends.blocked_either_way(candidate).filter(pk__in=set(people) - {seat.user_id}).exists():
        raise RefusalError("cannot_be_invited")
