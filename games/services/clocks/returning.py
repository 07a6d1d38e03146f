"""What follows when a player shows that they are there."""

from django.utils import timezone

from games.models import Proposal, Seat
from games.selectors.snapshots import Snapshot
from games.services.notices import notices
from games.services.play import bulletins

from . import clocks


def record_return(snapshot: Snapshot, seat: Seat, *, kind: str = "returned") -> bool:
    """In a locked game. True if its clock has changed, which the caller must then save."""
    game, was_minded = snapshot.game, seat.minded or seat.hurried
    if seat not in snapshot.people_in or not (was_minded or game.resting_since):
        return False
    if was_minded:
        _take_back(snapshot, seat, kind)
    if game.resting_since and not set(snapshot.awaited_back) - {seat.suspect}:
        wake(snapshot)
    elif seat.suspect in game.awaited_back:
        game.awaited_back.remove(seat.suspect)
        notices.cancel_resting(game, seat)
    else:
        return was_minded
    return True


def wake(snapshot: Snapshot) -> None:
    """Start a resting game's clock again. The caller saves it."""
    game = snapshot.game
    if not game.awaited_back:
        # A turn that was overdue still is, so that it can be skipped at once.
        game.seconds_left = 0 if game.overdue else clocks.allowance(game)
    game.resting_since, game.reminded, game.awaited_back = None, False, []
    bulletins.post(game, "woke")
    notices.cancel_resting(game)
    game.counted_from = max(now := timezone.now(), game.paused_until or now)


def _take_back(snapshot: Snapshot, seat: Seat, kind: str) -> None:
    game = snapshot.game
    seat.minded, seat.misses = False, 0
    seat.save(update_fields=["minded", "misses"])
    bulletins.post(game, kind, seat=seat.suspect)
    notices.cancel_minded(game, seat)
    if proposal := Proposal.objects.filter(game=game, seat=seat.suspect).first():
        proposal.delete()
        notices.cancel_proposal(game)
        notices.tell_proposer(snapshot, proposal, "dropped")
    if seat is snapshot.awaited:
        clocks.start_wait(game, clocks.allowance(game), timezone.now())
