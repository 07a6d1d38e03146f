"""Keep a locked game's clock. `expiry` acts when one runs out.

Nothing here reads a card, so a deadline tells nobody anything that the table has not seen.
"""

from datetime import datetime, time
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone

from games import rules
from games.models import Game, Holiday, Outage, Pace, Seat, SleepingHours
from games.models.clocks import CLOCK_FIELDS
from games.selectors.affairs import open_proposal
from games.selectors.snapshots import Snapshot
from games.services import broadcasts
from games.timekeeping import Schedule, Sleep, Span

from . import bot_pace

# What a change of the clock, the pace or a seat's player may touch in a game.
FIELDS = (*CLOCK_FIELDS, "pace", "turn_seconds", "rated", "bot_pace")

_DAY = 24 * 3600
# How long a table with no clock lets a seat be idle.
IDLE_SECONDS: dict[str, int] = {Pace.LIVE: 5 * 60, Pace.ASYNC: 3 * _DAY}
# How long an overdue turn may go unskipped before the whole table counts as absent.
_DESERTED_SECONDS: dict[str, int] = {Pace.LIVE: _DAY, Pace.ASYNC: 7 * _DAY}
ABANDON_SECONDS, _LAST_WARNING_SECONDS = 30 * _DAY, 3 * _DAY
# What someone who comes back late gets to finish their turn in.
_GRACE_SECONDS: dict[str, int] = {Pace.LIVE: 60, Pace.ASYNC: 3600}
_REMINDER_SHARE = 0.25
# The turn of a seat that is `hurried`.
_HURRIED_SECONDS: dict[str, int] = {Pace.LIVE: 15, Pace.ASYNC: 3600}
# Half of all moves run this.
_OUTAGES = "SELECT * FROM games_outage WHERE ends_at > %s"


def allowance(game: Game) -> int:
    return game.turn_seconds or IDLE_SECONDS[game.pace]


def after_move(before: rules.State, after: Snapshot, began: bool, mover: Seat | None) -> bool:
    """Set the clock for a move made at `game.moved_at`. True if a new wait has begun."""
    game, now = after.game, after.game.moved_at
    was_due = game.due_at is not None and game.due_at <= now
    new_wait = began or after.state.waiting_for != before.waiting_for
    if new_wait and not game.over:
        _switch_clock(before, after, began)
    elif mover is after.awaited and not game.turn_seconds:
        start_wait(game, allowance(game), now)
    elif mover is after.awaited and game.overdue:
        start_wait(game, min(allowance(game), _GRACE_SECONDS[game.pace]), now)
        game.reminded = True
    reschedule(after, now)
    # A move may not cancel a check that is due.
    if not game.over and (was_due or _needs_check_after_exit(before, after)):
        game.due_at = now
    return new_wait


def _needs_check_after_exit(before: rules.State, after: Snapshot) -> bool:
    """With a seat out, a proposal may carry or a wait end, or pages may show it as minded."""
    gone = [after.seats[suspect] for suspect in after.state.out - before.out]
    if any(seat.minded or seat.suspect in after.game.awaited_back for seat in gone):
        return True
    return bool(gone) and open_proposal(after.game) is not None


def begin_turn(game: Game, seat: Seat, now: datetime) -> None:
    start_wait(game, allowance(game), now)
    if seat.person_plays:
        seat.turns += 1
        seat.sleep = sleep_of(seat) if game.pace == Pace.ASYNC else None
        seat.save(update_fields=["turns", "sleep"])
    elif seat.minded:
        seat.misses += 1
        seat.save(update_fields=["misses"])


def sleep_of(seat: Seat) -> list[str] | None:
    """The hours as they are now. A seat keeps this copy until its next turn begins."""
    hours = SleepingHours.objects.filter(pk=seat.principal_id).first() if seat.user_id else None
    if hours is None or seat.user is None:
        return None
    return [seat.user.principal.zone.key, hours.start.isoformat(), hours.end.isoformat()]


def start_wait(game: Game, seconds: float, now: datetime) -> None:
    game.counted_from, game.seconds_left = max(now, game.paused_until or now), seconds
    game.reminded, game.overdue, game.nudged_by = False, False, []


def charge_time_used(snapshot: Snapshot, now: datetime) -> None:
    """Charge the awaited seat up to now, so that the clock can be changed from here on."""
    game = snapshot.game
    game.seconds_left = _remaining(game, snapshot.awaited, now)
    game.counted_from = max(now, game.paused_until or now)


def reschedule(snapshot: Snapshot, now: datetime) -> None:
    """Work out the deadline, and when the background loop is next needed."""
    game, seat = snapshot.game, snapshot.awaited
    game.clock_version += 1
    game.deadline = game.due_at = game.bot_due_at = None
    if not snapshot.people_in:
        game.paused_until, game.resting_since, game.overdue = None, None, False
        game.awaited_back = []
    if seat is None:
        return
    if game.resting_since:
        left = 0 if game.reminded else _LAST_WARNING_SECONDS
        schedule = Schedule(stops=outages(game.resting_since, now))
        game.due_at = game.paused_until or schedule.after(
            game.resting_since, ABANDON_SECONDS - left
        )
    elif snapshot.deserted:
        game.due_at = game.paused_until or now
    elif seat.person_plays:
        game.deadline, next_step = _times(game, seat, now)
        game.due_at = game.paused_until or next_step
    elif game.paused_until:
        game.due_at = game.paused_until
    else:
        game.bot_due_at = min(game.moved_at, now) + bot_pace.pause(snapshot)
        if snapshot.people_in:
            transaction.on_commit(bot_pace.bot_awaited.set)
    if game.due_at and game.time_up_at and not game.last_circuit:
        game.due_at = min(game.due_at, game.time_up_at)


def store(snapshot: Snapshot) -> None:
    """Save a change to the clock that came with no move, and tell the open pages."""
    reschedule(snapshot, timezone.now())
    snapshot.game.save(update_fields=FIELDS)
    broadcasts.game_changed(snapshot)


def _switch_clock(before: rules.State, after: Snapshot, began: bool) -> None:
    game, state, now = after.game, after.state, after.game.moved_at
    if began:
        begin_turn(game, after.seats[state.turn], now)
        # Where everyone has gone, nobody is kept waiting.
        if after.seats[state.turn].hurried and not all(seat.hurried for seat in after.people_in):
            game.seconds_left = min(game.seconds_left, _HURRIED_SECONDS[game.pace])
            game.reminded = True
    elif state.phase is rules.Phase.ASKING:
        left = _remaining(game, after.seats[before.turn], now)
        game.seconds_saved = (
            min(allowance(game), _GRACE_SECONDS[game.pace]) if game.overdue else left
        )
        start_wait(game, allowance(game), now)
    else:
        start_wait(game, game.seconds_saved if game.turn_seconds else allowance(game), now)


def _remaining(game: Game, seat: Seat | None, now: datetime) -> float:
    if seat is None or not seat.person_plays or game.counted_from is None:
        return allowance(game)
    if game.resting_since:
        return game.seconds_left
    used = _schedule(game, seat, game.counted_from, now).between(game.counted_from, now)
    return max(game.seconds_left - used, 0)


def _times(game: Game, seat: Seat, now: datetime) -> tuple[datetime, datetime]:
    """The deadline, and when the next thing happens: a reminder, expiry, or the game's rest."""
    start = game.counted_from or now
    schedule, left = _schedule(game, seat, start, now), game.seconds_left
    deadline = schedule.after(start, left)
    if game.overdue:
        return deadline, schedule.after(deadline, _DESERTED_SECONDS[game.pace])
    if game.reminded:
        return deadline, deadline
    return deadline, schedule.after(start, left - allowance(game) * _REMINDER_SHARE)


def _schedule(game: Game, seat: Seat, start: datetime, now: datetime) -> Schedule:
    stops = outages(start, now)
    if game.pace != Pace.ASYNC:
        return Schedule(stops=stops)
    sleep = None
    if seat.sleep:
        zone, *hours = seat.sleep
        sleep = Sleep(ZoneInfo(zone), *map(time.fromisoformat, hours))
    if game.fixed_terms:
        return Schedule(sleep, stops)
    holidays = Holiday.objects.filter(user=seat.principal_id or 0, ends_at__gt=start)
    return Schedule(sleep, (*stops, *holidays.values_list("starts_at", "ends_at")))


def outages(start: datetime, now: datetime) -> tuple[Span, ...]:
    if start >= now:
        return ()
    return tuple((each.starts_at, each.ends_at) for each in Outage.objects.raw(_OUTAGES, [start]))
