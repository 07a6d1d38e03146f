"""The log of what staff do. Every service in this app starts by writing to it."""

from collections.abc import Iterable, Mapping
from datetime import timedelta
from itertools import chain
from typing import Any

from django.db import models
from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Sanction, Signup, User
from core import spreadsheets
from games.models import Game, Lobby
from games.rendering import names
from tournaments.models import Tournament

from . import powers
from .held_back import HeldBack
from .models import Action, Case, Entry

KEPT = timedelta(days=730)

_COLUMNS = (
    "at",
    "actor_name",
    "action",
    "subject_name",
    "case_id",
    "place",
    "reason",
    "details",
    "own_matter",
)
_SETTINGS = {
    "announcement": _("Announcement"),
    "signup": _("Sign-up"),
    "guests": _("Guests"),
    "words": _("Words not allowed"),
    "staff_need_two_factor": _("Two-factor codes for staff"),
    "privacy": _("The privacy page"),
    "conduct": _("The conduct page"),
}


def authorise(
    staff: User,
    action: str,
    *,
    person: User | None = None,
    place: Game | Lobby | Tournament | None = None,
    case: Case | None = None,
    reason: str = "",
    details: str = "",
) -> None:
    """Refuse an action that is beyond this member of staff, and otherwise log it.

    Call it in the action's transaction, so that the log has all that happened and nothing else.
    """
    own_matter = powers.must_be_able(staff, person, place, case)
    subject = person or (case.accused if case else None)
    Entry.objects.create(
        at=timezone.now(),
        actor_id=staff.pk,
        actor_name=staff.username,
        action=action,
        subject_id=subject.pk if subject else None,
        subject_name=subject.username if subject else "",
        case_id=case.pk if case else None,
        place=place.pk if place else "",
        reason=reason,
        details=details,
        own_matter=own_matter,
    )


def note_filing(action: Action, case: Case, *, by: User | None = None) -> None:
    Entry.objects.create(
        at=timezone.now(),
        actor_id=by.pk if by else 0,
        actor_name=by.username if by else "",
        action=action,
        subject_id=case.accused_id,
        subject_name=case.accused_name,
        case_id=case.pk,
    )


def entries(reader: User, wanted: Mapping[str, Any]) -> QuerySet[Entry]:
    """Read each one's `shown_reason`, which is null while its reason is held back."""
    held_back = HeldBack(reader).entries()
    shown_reason = models.Case(models.When(held_back, then=None), default="reason")
    found = Entry.objects.annotate(shown_reason=shown_reason)
    if not reader.is_superuser:
        # Or the log would tell a moderator of the reports about them, and about those they play.
        cases = Case.objects.exclude(pk__in=powers.within_reach(reader, Case.objects.all()))
        hidden = Q(subject_id__in=powers.own_people(reader)) | Q(case_id__in=cases.values("pk"))
        found = found.exclude(hidden & ~Q(actor_id=reader.pk))
    if text := wanted.get("q"):
        searched = ("actor_name", "subject_name", "place", "shown_reason", "details")
        anywhere = Q(**{f"{name}__icontains": text for name in searched}, _connector=Q.OR)
        named = User.objects.named(text).values("pk")
        found = found.filter(anywhere | Q(actor_id__in=named) | Q(subject_id__in=named))
    if action := wanted.get("action"):
        found = found.filter(action=action)
    return found


def details(entry: Entry) -> str:
    """In words. What is stored is ids, which hold in any language."""
    name, _colon, value = entry.details.partition(": ")
    match entry.action:
        case Action.LIFT:
            return str(Sanction.Kind(name).label)
        case Action.SEAT_BOT if name:
            return names.title(name)
        case Action.POLICY:
            values = dict(Signup.choices) | {"True": _("On"), "False": _("Off")}
            shown = value if name == "announcement" else values.get(value)
            return f"{_SETTINGS[name]}: {shown}" if shown else str(_SETTINGS[name])
    return entry.details


def write_csv(rows: Iterable[Entry], response: HttpResponse) -> None:
    spreadsheets.write_csv(chain([_COLUMNS], map(_cells, rows)), response)


def _cells(entry: Entry) -> list[object]:
    shown = {"reason": entry.shown_reason, "details": details(entry)}  # type: ignore[attr-defined]
    return [shown.get(name, getattr(entry, name)) for name in _COLUMNS]


def clear_old() -> None:
    Entry.objects.filter(at__lt=timezone.now() - KEPT).delete()
