"""What a player's page says about them, and the leaderboard."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone

from accounts.models import Block, Signup, User
from accounts.services import friends, policy
from games.models import Pace, Rating, Result, Seat, Visibility
from games.models.ratings import PROVISIONAL_GAMES
from games.rules import EDITIONS, Ending

from .games import seats_of

# Reliability looks only this far back, so that it can be earned again.
RELIABILITY_GAMES = 20
_CHARTED = 200
_UNDECIDED = (Ending.ABANDONED, Ending.ABORTED)


@dataclass(frozen=True)
class HistoryFilter:
    edition: str = ""
    pace: str = ""
    # "won" or "lost".
    outcome: str = ""
    rated: bool | None = None


def are_public() -> bool:
    """A site that not everyone may join does not show its players to everyone."""
    return policy.current().signup == Signup.OPEN


def may_see(player: User, viewer: User | None) -> bool:
    if viewer == player:
        return True
    return not player.profile_hidden and not (viewer and friends.blocks(player, viewer))


def decided(player: User) -> QuerySet[Seat]:
    """Their seats in finished games. Games that were stopped or voided do not count."""
    return player.seats.exclude(game__ending__in=["", *_UNDECIDED]).filter(game__void=False)


def totals(player: User) -> list[dict[str, Any]]:
    """A row for each edition that they have played."""
    counts = {
        "played": Count("pk"),
        "won": Count("pk", filter=Q(game__winner=F("suspect"))),
        "right": Count("pk", filter=Q(accused_rightly=True)),
        "wrong": Count("pk", filter=Q(accused_rightly=False)),
    }
    by_edition = decided(player).values(edition=F("game__edition")).annotate(**counts)
    rows = {row["edition"]: row for row in by_edition}
    return [rows[edition] for edition in EDITIONS if edition in rows]


def reliability(player: User) -> dict[str, int] | None:
    """Turns had and missed in the latest games, those that went to a substitute included."""
    columns = ("game__started_at", "turns", "turns_missed")
    rows = [
        row
        for seats in (player.seats, player.former_seats)
        for row in seats.order_by("-game__started_at").values_list(*columns)[:RELIABILITY_GAMES]
    ]
    latest = sorted(rows, reverse=True)[:RELIABILITY_GAMES]
    turns, missed = sum(row[1] for row in latest), sum(row[2] for row in latest)
    turns = max(turns, missed)
    if not turns:
        return None
    return {"turns": turns, "missed": missed, "percent": 100 * (turns - missed) // turns}


def ratings(player: User) -> list[tuple[Rating, list[tuple[datetime, int]]]]:
    """Each rating that has a game behind it, with its points before and after the latest games."""
    found = []
    for rating in player.ratings.filter(games__gt=0).order_by("-pace"):
        counted = Result.objects.filter(seat__rating=rating).exclude(after=None).order_by("-pk")
        rows = list(counted.values_list("seat__game__moved_at", "before", "after")[:_CHARTED])[::-1]
        course = [(at, before) for at, before, _ in rows[:1]] + [(at, n) for at, _, n in rows]
        # Its only game may have just been voided, with the rebuild still to come.
        if course:
            found.append((rating, [(at, n or 0) for at, n in course]))
    return found


def history(player: User, viewer: User | None, wanted: HistoryFilter) -> QuerySet[Seat]:
    """Finished games that the viewer may replay, the latest first."""
    seats = seats_of(player).exclude(game__ending="").select_related("result", "game__envelope")
    visible = Q(game__visibility=Visibility.PUBLIC)
    if viewer:
        blockers = Block.objects.filter(blocked=viewer).values("blocker")
        visible &= ~Q(game__in=Seat.objects.filter(user__in=blockers).values("game"))
        visible |= Q(game__in=viewer.seats.values("game"))
    chosen = {
        "game__edition": wanted.edition,
        "game__pace": wanted.pace,
        "game__rated": wanted.rated,
    }
    seats = seats.filter(visible, **{k: v for k, v in chosen.items() if v not in ("", None)})
    won = Q(game__winner=F("suspect"))
    outcomes = {"won": won, "lost": ~won & ~Q(game__ending__in=_UNDECIDED)}
    return seats.filter(outcomes.get(wanted.outcome, Q())).order_by("-game__moved_at", "pk")


def leaderboard(pace: Pace) -> QuerySet[Rating]:
    """Settled ratings from the highest down, then provisional ones."""
    shown = Rating.objects.filter(pace=pace, games__gt=0)
    shown = shown.filter(user__profile_hidden=False, user__is_active=True).select_related("user")
    shown = shown.exclude(user__locked_out_until__gt=timezone.now())
    return shown.alias(new=Q(games__lt=PROVISIONAL_GAMES)).order_by("new", "-mu", "pk")
