"""A deserted seat goes to someone new, with its hand and history but not its notes."""

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.services import friends, sockets
from games import rules
from games.models import FormerSeat, Game, Holiday, Pace, Proposal, Seat
from games.refusals import RefusalError, rules_refusals
from games.selectors.affairs import offer_to
from games.selectors.snapshots import Snapshot
from games.services import broadcasts
from games.services.clocks import clocks, returning
from games.services.lobbies import guest_names
from games.services.notices import notices

from . import bulletins, turns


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
        _hand_over(snapshot, seat, user)
    else:
        bulletins.post(snapshot.game, "substitute_declined", seat=seat.suspect)
    return snapshot.game


def _must_be_free(snapshot: Snapshot, seat: Seat, candidate: User) -> None:
    now = timezone.now()
    away = Holiday.objects.filter(user_id=seat.user_id or 0, starts_at__lte=now, ends_at__gt=now)
    if seat not in snapshot.given_up or away.exists():
        raise RefusalError("not_deserted")
    people = [other.user_id for other in snapshot.seats.values() if other.user_id]
    if candidate.pk in people or snapshot.game.former_seats.filter(user=candidate).exists():
        raise RefusalError("has_sat_here")
    if candidate.is_guest or candidate.barred or candidate.locked_out:
        raise RefusalError("cannot_be_invited")
    if friends.blocked_either_way(candidate).filter(pk__in=set(people) - {seat.user_id}).exists():
        raise RefusalError("cannot_be_invited")


def _hand_over(snapshot: Snapshot, seat: Seat, user: User) -> None:
    game, lobby, leaver = snapshot.game, snapshot.game.lobby, seat.user_id or 0
    FormerSeat.objects.create(
        game=game,
        user_id=leaver,
        suspect=seat.suspect,
        turns=seat.turns,
        turns_missed=seat.turns_missed,
    )
    notices.replaced(game, seat)
    seat.user, seat.turns, seat.turns_missed, seat.seen_version = user, 0, 0, game.version
    seat.read_message, seat.taken_over_after = lobby.message_count, game.event_count
    seat.read_bulletin = game.bulletins.values_list("pk", flat=True).last() or 0
    seat.answers_automatically = game.pace == Pace.ASYNC
    seat.chose_answering = seat.ends_turn_when_shown = False
    seat.sleep = clocks.sleep_of(seat)
    seat.save()
    lobby.members.filter(user_id=leaver).update(user=user)
    lobby.removals.filter(user=user).delete()
    guest_names.tell_apart(lobby)
    if lobby.host_id == leaver:
        lobby.host = user
        lobby.save(update_fields=["host"])
    returning.record_return(snapshot, seat, kind="substituted")
    game.rated = False
    clocks.store(snapshot)
    broadcasts.lobby_changed(lobby, also=[leaver])
    sockets.disconnect_user(leaver)
    sockets.disconnect_user(user.pk)
