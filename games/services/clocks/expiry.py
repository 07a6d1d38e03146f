"""What the background loop does when a game's clock needs it."""

from datetime import datetime, timedelta

from django.db import transaction

from games import rules
from games.models import Actor, Game, OnTimeout, ProcessHeartbeat, Proposal
from games.selectors.snapshots import Snapshot, load_snapshot
from games.services.job_errors import logging_errors, postponing_on_error
from games.services.notices import notices
from games.services.play import agreements, turns

from . import absence, clocks, heartbeat, returning, time_limits

_BATCH = 20


def fire_due(*, serving: bool = False, waited: timedelta = timedelta(0)) -> int:
    """Attend to some games that are due, and say to how many. Any number of workers may call it.

    Nothing comes due later than a server was last known to be answering. For one that is
    `serving`, that is now, less the time for which its oldest request has `waited`.
    """
    heartbeat.beat(
        *(
            (ProcessHeartbeat.WORKER, ProcessHeartbeat.SERVER)
            if serving
            else (ProcessHeartbeat.WORKER,)
        )
    )
    now, fired = heartbeat.served_until(waited if serving else None), 0
    for game_id in Proposal.objects.filter(lapses_at__lte=now).values_list("game", flat=True):
        with logging_errors(game_id), transaction.atomic():
            agreements.lapse(turns.lock_game(game_id))
    earliest = Game.objects.filter(due_at__lte=now).order_by("due_at")
    for game_id in earliest.values_list("pk", flat=True)[:_BATCH]:
        with postponing_on_error(game_id, "due_at"), transaction.atomic():
            # Under the lock it is asked again: a move or another worker may have got there first.
            due = Game.objects.filter(pk=game_id, due_at__lte=now)
            locked = due.select_for_update(no_key=True, skip_locked=True)
            if list(locked.values_list("pk")):
                fired += 1
                _process_due_game(load_snapshot(game_id), now)
    return fired


def _process_due_game(snapshot: Snapshot, now: datetime) -> None:
    game = snapshot.game
    agreements.apply_if_agreed(snapshot)
    if game.paused_until and game.paused_until <= now:
        agreements.resume(snapshot)
    if game.awaited_back and not snapshot.awaited_back and snapshot.voters:
        # The last for whom it waited has gone out, or been given a bot.
        returning.wake(snapshot)
    # An outage or a holiday may have moved the time since it was set.
    time_limits.check(game, now)
    clocks.reschedule(snapshot, now)
    if game.due_at is None or game.due_at > now:
        clocks.store(snapshot)
    elif game.resting_since and game.reminded:
        turns.end(game_id=game.id, ending=rules.Ending.ABANDONED, actor=Actor.CLOCK)
    elif game.resting_since:
        game.reminded = True
        notices.last_warning(snapshot)
        clocks.store(snapshot)
    elif snapshot.deserted or game.overdue:
        absence.rest(snapshot)
    elif game.deadline and game.deadline > now:
        game.reminded = True
        clocks.store(snapshot)
        notices.remind(snapshot)
    else:
        _expire(snapshot)


def _expire(snapshot: Snapshot) -> None:
    game = snapshot.game
    skips = game.turn_seconds and game.on_timeout == OnTimeout.SKIP
    if skips or snapshot.state.phase is rules.Phase.ASKING:
        absence.miss(snapshot)
    else:
        game.overdue = True
        clocks.store(snapshot)
        notices.overdue(snapshot)
