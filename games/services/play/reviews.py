"""Review finished games, from the background loop."""

from datetime import timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone

from core.child_process import ChildProcess
from games.deduction import whole_game
from games.deduction.positions import position_of
from games.models import Actor, Game, Review, Seat
from games.selectors.snapshots import Snapshot, load_snapshot
from games.services import broadcasts
from games.services.job_errors import logging_errors

# A review that fails, or whose worker dies, is taken up again after this.
_LEASE = timedelta(minutes=10)


def queue(game: Game) -> None:
    Review.objects.create(game=game, due_at=timezone.now())


def queue_tips(game: Game) -> None:
    """For a review from before there were tips. One that is queued already keeps its place."""
    Review.objects.filter(game=game, due_at=None).update(due_at=timezone.now())


def review_due() -> int:
    """Do one, the latest game's first, and say whether there was one."""
    now = timezone.now()
    due = Review.objects.filter(due_at__lte=now).order_by("-due_at")
    if not (found := due.values_list("pk", "due_at").first()):
        return 0
    game_id, due_at = found
    # Of several workers, only one finds the time unchanged.
    if Review.objects.filter(pk=game_id, due_at=due_at).update(due_at=now + _LEASE):
        with logging_errors(game_id):
            snapshot = load_snapshot(game_id)
            _review(snapshot)
            # The ending's stars come from it.
            broadcasts.invalidate(broadcasts.lobby_group(snapshot.game.lobby_id))
    return 1


def _review(snapshot: Snapshot) -> None:
    events = list(snapshot.events())
    views = {suspect: snapshot.view(suspect, events) for suspect in snapshot.seats}
    played = whole_game.Played(
        edition=snapshot.state.edition,
        views=views,
        positions={suspect: position_of(view) for suspect, view in views.items()},
        hands={suspect: hand.cards for suspect, hand in snapshot.state.secrets.hands.items()},
        versions={event.n: event.version for event in events},
        automatic={event.n for event in events if event.actor not in (Actor.PLAYER, Actor.BOT)},
    )
    work = partial(whole_game.reviews, played)
    seats, clinches = ChildProcess.run_once(work, timeout=_LEASE.total_seconds())
    stored = Review.objects.filter(pk=snapshot.game.id)
    if earlier := stored.values_list("seats", flat=True).first():
        # Staff may have acted on its figures, so they stand and only the tips are added.
        with_tips = {seat: earlier[seat] | {"lessons": seats[seat]["lessons"]} for seat in seats}
        stored.update(seats=with_tips, due_at=None)
        return
    # A guess that costs nothing when it is wrong is no sign of cheating when it is right.
    for suspect, clinched in clinches.items() if snapshot.state.rules.tries == 1 else ():
        seat = snapshot.seats[suspect]
        seat.accusation_odds = seats[suspect]["accusation"]["chance"]
        seat.accusation_clinches = clinched
    with transaction.atomic():
        Seat.objects.bulk_update(
            snapshot.seats.values(), ["accusation_odds", "accusation_clinches"]
        )
        stored.update(seats=seats, due_at=None)
