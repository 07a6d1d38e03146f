"""Players who go quiet, and their coming back."""

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.services import friends, sanctions
from games import rules
from games.models import Actor, Seat
from games.refusals import RefusalError
from games.selectors.games import GameAccess
from games.selectors.snapshots import Snapshot
from games.services.notices import notices
from games.services.play import bulletins, turns

from . import clocks, returning


def miss(snapshot: Snapshot, *, by: str | None = None) -> None:
    """Act for the awaited seat of a locked game, whose time is up. `by` is the seat that asked."""
    seat, answer = snapshot.awaited, snapshot.state.phase is rules.Phase.ASKING
    if seat is None:
        raise RefusalError("game_over")
    seat.misses += 1
    seat.turns_missed += not answer
    seat.minded = seat.misses >= Seat.MISSES_TO_DESERT and not seat.hurried
    seat.save(update_fields=["misses", "turns_missed", "minded"])
    kind = "answered_for" if answer else "skipped_by" if by else "timed_out"
    bulletins.post(snapshot.game, kind, seat=seat.suspect, by=by)
    if seat.hurried and seat.misses == Seat.MISSES_TO_DESERT:
        bulletins.post(snapshot.game, "hurried", seat=seat.suspect)
    if seat.minded:
        bulletins.post(snapshot.game, "minded", seat=seat.suspect)
    turns.skip_locked(snapshot, Actor.CLOCK)
    notices.missed(snapshot, seat, answer=answer)
    if seat.minded:
        # With one voter fewer, a proposal may have carried.
        turns.schedule_check(snapshot.game.id)


def mind(snapshot: Snapshot, seat: Seat, reason: str) -> None:
    """Have a bot play a seat in a locked game, until its player comes back for it."""
    if seat in snapshot.people_in and not (seat.minded or snapshot.game.fixed_terms):
        seat.minded = True
        seat.save(update_fields=["minded"])
        bulletins.post(snapshot.game, reason, seat=seat.suspect)
        notices.cancel_waits(snapshot.game, seat)
        if seat is snapshot.awaited and snapshot.game.overdue:
            snapshot.game.overdue = False
            notices.cancel_overdue(snapshot.game)
        clocks.store(snapshot)
        turns.schedule_check(snapshot.game.id)


def rest(snapshot: Snapshot) -> None:
    game = snapshot.game
    game.resting_since, game.reminded = timezone.now(), False
    bulletins.post(game, "resting")
    notices.resting(snapshot)
    clocks.store(snapshot)


def come_back(*, access: GameAccess, play_on: bool = False) -> bool:
    """Take a seat back from its bot, and wake a resting game. True if there was need.

    After a long pause a live game waits for all its players, unless one chooses to `play_on`.
    """
    seat, game = access.own_seat(), access.game
    if game.over or access.is_out or not (seat.minded or seat.hurried or game.resting_since):
        return False
    with transaction.atomic():
        snapshot = turns.lock_game(game.id)
        seat = GameAccess(snapshot, access.user).own_seat()
        changed = returning.record_return(snapshot, seat)
        if play_on and snapshot.awaited_back:
            bulletins.post(snapshot.game, "played_on", seat=seat.suspect)
            absent = [snapshot.seats[suspect] for suspect in snapshot.awaited_back]
            returning.wake(snapshot)
            notices.clock_started(snapshot.game, absent)
            changed = True
        if changed:
            clocks.store(snapshot)
    return True


@transaction.atomic
def skip(*, game_id: str, user: User, version: int | None) -> None:
    """Pass on a turn that is overdue. The version keeps a late press off the next player."""
    snapshot = turns.lock_game(game_id)
    mine = _seat_of_waiting_player(snapshot, user)
    if version != snapshot.game.version:
        raise RefusalError("stale_version")
    returning.record_return(snapshot, mine)
    miss(snapshot, by=mine.suspect)


@transaction.atomic
def nudge(*, game_id: str, user: User) -> None:
    snapshot = turns.lock_game(game_id)
    mine, game, late = _seat_of_waiting_player(snapshot, user), snapshot.game, snapshot.awaited
    sanctions.must_not_be_muted(user)
    if any(seat.suspect in game.nudged_by for seat in snapshot.on_device_of(mine)):
        raise RefusalError("already_nudged")
    game.nudged_by = [*game.nudged_by, mine.suspect]
    # It looks the same to someone who is blocked, and goes nowhere.
    if late and late.user and not friends.blocks(late.user.principal, user.principal):
        notices.nudge(snapshot, late, user.principal)
    clocks.store(snapshot)


def _seat_of_waiting_player(snapshot: Snapshot, user: User) -> Seat:
    mine = GameAccess(snapshot, user).own_seat()
    if snapshot.game.over:
        raise RefusalError("game_over")
    if snapshot.game.paused_until:
        raise RefusalError("paused")
    if snapshot.awaited_back or not snapshot.game.overdue or mine is snapshot.awaited:
        raise RefusalError("not_overdue")
    return mine
