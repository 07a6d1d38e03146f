"""The link that shows a tournament to a room, and its short code, which is typed at /tv/."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import get_random_string

from accounts.models import User
from games.identifiers import SCREEN_CODE_LENGTH, SCREEN_KEY_LENGTH, new_code
from tournaments.models import Status, Tournament

from . import locks, notices

_CODE_LASTS, _SHOWN_AFTER_THE_END = timedelta(minutes=10), timedelta(days=1)


@transaction.atomic
def show(*, tournament_id: str, organiser: User) -> None:
    """Make a new code. A screen that has the link keeps it."""
    tournament = locks.lock_as_organiser(tournament_id, organiser)
    while Tournament.objects.filter(screen_code=(code := new_code(SCREEN_CODE_LENGTH))).exists():
        pass
    tournament.screen_key = tournament.screen_key or get_random_string(SCREEN_KEY_LENGTH)
    tournament.screen_code, tournament.screen_code_expires_at = code, timezone.now() + _CODE_LASTS
    tournament.save()


@transaction.atomic
def stop_showing(*, tournament_id: str, organiser: User) -> None:
    discard(locks.lock_as_organiser(tournament_id, organiser))


def discard(tournament: Tournament) -> None:
    tournament.screen_key = tournament.screen_code = ""
    tournament.save(update_fields=["screen_key", "screen_code"])
    notices.changed(tournament)


def with_code(code: str) -> QuerySet[Tournament]:
    current = Tournament.objects.filter(screen_code_expires_at__gt=timezone.now())
    return current.filter(screen_code=code).exclude(screen_code="")


def take_code(code: str) -> Tournament | None:
    tournament = with_code(code).first()
    # Of two who send it together, only one changes the row.
    if tournament is None or not with_code(code).update(screen_code=""):
        return None
    notices.changed(tournament)
    return tournament


def clear_old() -> None:
    since = timezone.now() - _SHOWN_AFTER_THE_END
    shown = Tournament.objects.filter(screen_key__gt="", status=Status.FINISHED)
    unused = shown.filter(active_at__lt=since).exclude(screen_code_expires_at__gt=since)
    unused.update(screen_key="", screen_code="")
