"""Changes that need every player's consent: a pause, its early end, the pace, a substitute."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Block, User
from core.rate_limits import RateLimit
from games import rules
from games.models import Bulletin, Game, Pace, Proposal, Seat
from games.refusals import RefusalError, rules_refusals
from games.selectors.affairs import open_proposal
from games.selectors.games import GameAccess
from games.selectors.snapshots import Snapshot
from games.services import broadcasts
from games.services.clocks import clocks, returning
from games.services.notices import notices

from . import bulletins, substitutes, turns

SHORTEST_PAUSE, LONGEST_PAUSE = 60, 30 * 24 * 3600

_USUAL_TURN: dict[str, int] = {Pace.LIVE: 120, Pace.ASYNC: 24 * 3600}
_WHILE_PRESENT, _OVER_DAYS = timedelta(minutes=30), timedelta(days=7)
_PROPOSALS = RateLimit("proposals", times=12, seconds=3600)


@transaction.atomic
def propose(
    *,
    game_id: str,
    user: User,
    kind: str,
    seconds: int | None = None,
    seat: str = "",
    name: str = "",
) -> None:
    """`seconds` is a pause's length; `seat` and `name` are the deserted seat and its substitute."""
    snapshot, mine = _lock_as_voter(game_id, user)
    game = snapshot.game
    with rules_refusals():
        kind = rules.read_id(kind, Proposal.Kind.values, "kind")
    if game.fixed_terms:
        raise RefusalError("fixed_terms")
    if _is_blocked(snapshot, mine):
        raise RefusalError("cannot_propose")
    lapse(snapshot)
    apply_if_agreed(snapshot)
    if open_proposal(game):
        raise RefusalError("proposal_open")
    proposal = Proposal(
        game=game,
        kind=kind,
        agreed=_one_vote(snapshot, mine),
        lapses_at=timezone.now() + lifetime(game, kind),
    )
    if kind == Proposal.Kind.SUBSTITUTE:
        proposal.seat, proposal.candidate = substitutes.check(snapshot, seat, name)
    else:
        proposal.seconds = _seconds(snapshot, kind, seconds)
    _PROPOSALS.check(user.principal.pk, "too_many_proposals", _("That is a lot of proposals."))
    proposal.save()
    notices.proposed(snapshot, proposal, user.principal)
    apply_if_agreed(snapshot, just_proposed=True)
    clocks.store(snapshot)


@transaction.atomic
def vote(*, game_id: str, user: User, proposal_id: int, agree: bool) -> None:
    """One refusal ends a proposal, and anyone may change their mind until it has carried."""
    snapshot, mine = _lock_as_voter(game_id, user)
    proposal = open_proposal(snapshot.game)
    if proposal is None or proposal.pk != proposal_id:
        raise RefusalError("no_proposal")
    if not agree:
        drop(snapshot)
        bulletins.post(snapshot.game, "declined", seat=mine.suspect)
        if proposal.agreed[0] not in _one_vote(snapshot, mine):
            notices.tell_proposer(snapshot, proposal, "declined")
    elif mine.suspect not in proposal.agreed:
        proposal.agreed = list(dict.fromkeys([*proposal.agreed, *_one_vote(snapshot, mine)]))
        proposal.save(update_fields=["agreed"])
        notices.cancel_proposal(snapshot.game, user.principal)
        apply_if_agreed(snapshot)
    clocks.store(snapshot)


def apply_if_agreed(snapshot: Snapshot, *, just_proposed: bool = False) -> None:
    """Carry out a locked game's proposal if all have agreed, or drop it if it can no longer be.

    The caller saves the clock.
    """
    proposal, voters = open_proposal(snapshot.game), snapshot.voters
    if proposal is None:
        return
    proposer = snapshot.seats[proposal.agreed[0]]
    if _is_blocked(snapshot, proposer) or substitutes.has_fallen_through(snapshot, proposal):
        overtake(snapshot)
    elif voters and not proposal.offered and all(s.suspect in proposal.agreed for s in voters):
        if proposal.kind != Proposal.Kind.SUBSTITUTE and not just_proposed:
            notices.tell_proposer(snapshot, proposal, "agreed")
        _carry_out(snapshot, proposal)
    else:
        notices.cancel_consent_of_those_out(snapshot)


def overtake(snapshot: Snapshot) -> None:
    """End the proposal, if there is one, because of something other than an answer."""
    if proposal := open_proposal(snapshot.game):
        notices.tell_proposer(snapshot, proposal, "dropped")
    drop(snapshot, "dropped")


def lapse(snapshot: Snapshot) -> None:
    """End a locked game's proposal, if its time is up."""
    if proposal := Proposal.objects.filter(
        game=snapshot.game, lapses_at__lte=timezone.now()
    ).first():
        drop(snapshot, "" if snapshot.game.over else "lapsed")
        notices.lapsed(snapshot, proposal)


def _carry_out(snapshot: Snapshot, proposal: Proposal) -> None:
    if proposal.kind == Proposal.Kind.SUBSTITUTE:
        substitutes.offer(snapshot, proposal)
        return
    drop(snapshot)
    if proposal.kind == Proposal.Kind.PAUSE:
        pause(snapshot, proposal.seconds or 0)
    elif proposal.kind == Proposal.Kind.RESUME:
        proposed_at = proposal.lapses_at - _OVER_DAYS
        resume(snapshot, all_present=timezone.now() - proposed_at <= _WHILE_PRESENT)
    else:
        _change_pace(snapshot, proposal.seconds)


def pause(snapshot: Snapshot, seconds: int, *, by_staff: bool = False) -> None:
    game, now = snapshot.game, timezone.now()
    clocks.charge_time_used(snapshot, now)
    game.counted_from = game.paused_until = now + timedelta(seconds=seconds)
    game.paused_by_staff = by_staff
    if game.resting_since:
        game.resting_since += timedelta(seconds=seconds)
    overtake(snapshot)
    bulletins.post(
        game, "staff_paused" if by_staff else "paused", until=game.paused_until.isoformat()
    )
    notices.cancel_overdue(game)
    if snapshot.awaited:
        notices.cancel_waits(game, snapshot.awaited)


def resume(snapshot: Snapshot, *, all_present: bool = False) -> None:
    game, now = snapshot.game, timezone.now()
    if not game.paused_until:
        return
    game.counted_from, game.paused_until = min(now, game.paused_until), None
    began = latest_pause(game)
    bulletins.post(game, "resumed")
    # It was only to end the pause, which it is too late for.
    if Proposal.objects.filter(game=game, kind=Proposal.Kind.RESUME).exists():
        drop(snapshot)
    long_ago = began is not None and now - began.at > _WHILE_PRESENT
    if game.pace == Pace.LIVE and snapshot.voters and long_ago and not all_present:
        # Nobody sits at a live table for hours, so its clock would only run them out of turns.
        game.resting_since, game.awaited_back = now, [seat.suspect for seat in snapshot.voters]
        game.reminded = False
        notices.pause_over(snapshot)
    clocks.reschedule(snapshot, now)
    notices.awaited(snapshot)


def latest_pause(game: Game) -> Bulletin | None:
    return game.bulletins.filter(kind__in=("paused", "staff_paused")).last()


def _change_pace(snapshot: Snapshot, seconds: int | None) -> None:
    game = snapshot.game
    if game.resting_since:
        returning.wake(snapshot)
    game.pace = Pace.LIVE if game.pace == Pace.ASYNC else Pace.ASYNC
    game.turn_seconds, game.other_turn_seconds = seconds, game.turn_seconds
    for seat in snapshot.seats.values():
        seat.sleep = clocks.sleep_of(seat)
        if not seat.chose_answering:
            seat.answers_automatically = game.pace == Pace.ASYNC
        seat.save(update_fields=["sleep", "answers_automatically"])
    broadcasts.notebooks_changed(snapshot)
    game.seconds_saved = clocks.allowance(game)
    clocks.start_wait(game, clocks.allowance(game), timezone.now())
    bulletins.post(game, "pace", pace=game.pace, seconds=seconds)
    clocks.reschedule(snapshot, timezone.now())
    notices.cancel_overdue(game)
    notices.awaited(snapshot)


def lifetime(game: Game, kind: str) -> timedelta:
    """Consent that rests on being at the table now must not be cashed in days later."""
    if kind == Proposal.Kind.PACE and game.pace == Pace.ASYNC:
        return _WHILE_PRESENT
    in_play = game.pace == Pace.LIVE and not game.paused_until
    return _WHILE_PRESENT if in_play and kind != Proposal.Kind.SUBSTITUTE else _OVER_DAYS


def _seconds(snapshot: Snapshot, kind: str, asked: int | None) -> int | None:
    game = snapshot.game
    if kind == Proposal.Kind.PACE:
        other = Pace.LIVE if game.pace == Pace.ASYNC else Pace.ASYNC
        return (game.other_turn_seconds or _USUAL_TURN[other]) if game.turn_seconds else None
    if kind == Proposal.Kind.RESUME:
        if not game.paused_until:
            raise RefusalError("not_paused")
        if game.paused_by_staff:
            raise RefusalError("paused_by_staff")
        return None
    if game.paused_until:
        raise RefusalError("paused")
    if asked is None or not SHORTEST_PAUSE <= asked <= LONGEST_PAUSE:
        raise RefusalError("bad_pause")
    return asked


def _lock_as_voter(game_id: str, user: User) -> tuple[Snapshot, Seat]:
    snapshot = turns.lock_game(game_id)
    mine = GameAccess(snapshot, user).own_seat()
    if snapshot.game.over:
        raise RefusalError("game_over")
    if mine not in snapshot.people_in:
        raise RefusalError("you_are_out")
    returning.record_return(snapshot, mine)
    return snapshot, mine


def _is_blocked(snapshot: Snapshot, proposer: Seat) -> bool:
    """Someone who blocks them is never asked for consent, and so could never give it."""
    voters = [seat.principal_id for seat in snapshot.voters]
    return Block.objects.filter(blocker__in=voters, blocked=proposer.principal_id).exists()


def _one_vote(snapshot: Snapshot, voter: Seat) -> list[str]:
    """Whoever holds a shared device answers for all who play on it."""
    return [seat.suspect for seat in snapshot.on_device_of(voter)]


def drop(snapshot: Snapshot, bulletin: str = "") -> None:
    if Proposal.objects.filter(game=snapshot.game).delete()[0]:
        notices.cancel_proposal(snapshot.game)
        if bulletin:
            bulletins.post(snapshot.game, bulletin)
