"""What follows when a player shows that they are there."""

from django.utils import timezone

from games.models import Proposal, Seat
from games.selectors.games import Snapshot

from . import bulletins, clocks, notices


def returned(table: Snapshot, seat: Seat, *, kind: str = "returned") -> bool:
    """In a locked game. True if its clock has changed, which the caller must then save."""
    game, now = table.game, timezone.now()
    if seat not in table.people_in or not (seat.minded or game.resting_since):
        return False
    if game.resting_since:
        game.resting_since, game.reminded = None, False
        bulletins.post(game, "woke")
        notices.woke(game)
        # A turn that was overdue still is, so that it can be skipped at once.
        game.counted_from, game.seconds_left = now, 0 if game.overdue else clocks.allowance(game)
    if seat.minded:
        seat.minded, seat.misses = False, 0
        seat.save(update_fields=["minded", "misses"])
        bulletins.post(game, kind, seat=seat.suspect)
        if Proposal.objects.filter(game=game, seat=seat.suspect).delete()[0]:
            notices.cancel_proposal(game)
        if seat is table.awaited:
            clocks.start_wait(game, clocks.allowance(game), now)
    return True
