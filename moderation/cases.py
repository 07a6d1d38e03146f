"""Work a case. Whoever acts on one must hold it, so two never work it unawares."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import Sanction, User
from core.errors import UserFacingError
from games.refusals import RefusalError

from . import audit, notices, powers
from .held_back import HeldBack
from .models import Action, Case, Report

KEPT = timedelta(days=365)


def visible(staff: User) -> QuerySet[Case]:
    related = ("accused", "claimed_by", "sanction", "lobby", "game")
    return powers.within_reach(staff, Case.objects.select_related(*related))


def get(staff: User, case_id: int) -> Case:
    """A case that is beyond someone looks the same to them as no case."""
    case = visible(staff).filter(pk=case_id).first()
    if case is None:
        raise RefusalError("not_found")
    return case


def open_on(kind: str, matter: str, accused: User | None) -> QuerySet[Case]:
    return Case.objects.filter(kind=kind, matter=matter, accused=accused, outcome="")


def queue(staff: User, wanted: Mapping[str, Any]) -> QuerySet[Case]:
    """Open cases have the oldest first, and closed ones the latest."""
    # While nothing is claimed, a join to the claimant has PostgreSQL read every account.
    listed = Case.objects.select_related("accused", "sanction")
    found = powers.within_reach(staff, listed).prefetch_related("reports", "claimed_by")
    status = wanted.get("status", "open")
    found = found.filter(
        {
            "open": Q(outcome=""),
            "unclaimed": Q(outcome="", claimed_by=None),
            "mine": Q(outcome="", claimed_by=staff),
            "closed": Q(closed_at__isnull=False),
        }[status]
    )
    if kind := wanted.get("kind"):
        found = found.filter(kind=kind)
    if reason := wanted.get("reason"):
        found = found.filter(pk__in=Report.objects.filter(reason=reason).values("case"))
    if text := wanted.get("q"):
        # Not the copies of chat, whose every reading is logged, nor words that are held back.
        said = Report.objects.filter(text__icontains=text).exclude(case__in=HeldBack(staff).cases())
        named = Q(accused__name_key__contains=names.fold_case(text)) | Q(
            accused_name__icontains=text
        )
        found = found.filter(
            named
            | Q(pk__in=said.values("case"))
            | Q(matter=text, kind__in=["game", "table", "tournament"])
        )
    return found.order_by(*(("-closed_at", "-pk") if status == "closed" else ("opened_at", "pk")))


def held(staff: User, case_id: int) -> Case:
    """Lock an open case, claiming it if nobody has. For use in a transaction."""
    case = _locked(staff, case_id)
    if case.outcome:
        raise UserFacingError("case_closed", _("That case has been closed."))
    if case.claimed_by is None:
        audit.authorise(staff, Action.CLAIM, case=case)
        _hand_to(case, staff)
    elif case.claimed_by != staff:
        message = _("%(name)s is working on that case.") % {"name": case.claimed_by}
        raise UserFacingError("case_claimed", message)
    return case


@transaction.atomic
def claim(*, staff: User, case_id: int) -> None:
    held(staff, case_id)


@transaction.atomic
def take_over(*, staff: User, case_id: int) -> None:
    case = _locked(staff, case_id)
    if case.claimed_by_id not in (None, staff.pk) and not case.outcome:
        audit.authorise(staff, Action.TAKE_OVER, case=case, details=str(case.claimed_by))
        notices.taken_over(case, case.claimed_by_id or 0, staff)
        _hand_to(case, staff)
    held(staff, case_id)


@transaction.atomic
def release(*, staff: User, case_id: int) -> None:
    case = held(staff, case_id)
    audit.authorise(staff, Action.RELEASE, case=case)
    _hand_to(case, None)


@transaction.atomic
def note(*, staff: User, case_id: int, text: str) -> None:
    case = get(staff, case_id)
    audit.authorise(staff, Action.NOTE, case=case)
    case.notes.create(author=staff, text=text)
    notices.queue_changed()


def close(staff: User, case: Case, *, upheld: bool, reply: str = "") -> None:
    """Close a held case, and tell those who raised it."""
    if case.kind == Case.Kind.APPEAL:
        action = Action.GRANT_APPEAL if upheld else Action.REFUSE_APPEAL
    else:
        action = Action.UPHOLD if upheld else Action.DISMISS
    audit.authorise(staff, action, case=case, reason=reply)
    _close(case, upheld, reply)
    notices.case_closed(case)


def close_appeal(sanction: Sanction) -> None:
    """Its sanction is being undone by another way, which leaves nothing to decide."""
    appeal = Case.objects.select_for_update(no_key=True).filter(sanction=sanction, outcome="")
    if case := appeal.first():
        _close(case, upheld=True, reply="")
        notices.case_in_hand(case)


def _close(case: Case, upheld: bool, reply: str) -> None:
    case.outcome = Case.Outcome.UPHELD if upheld else Case.Outcome.DISMISSED
    case.closed_at, case.reply = timezone.now(), reply
    case.save()
    notices.queue_changed()


@transaction.atomic
def reopen(*, staff: User, case_id: int) -> None:
    case = _locked(staff, case_id)
    if open_on(case.kind, case.matter, case.accused).exists():
        raise UserFacingError("case_open", _("A case on that matter is open already."))
    if case.sanction and case.sanction.lifted_at:
        raise UserFacingError("already_lifted", _("That has been undone already."))
    audit.authorise(staff, Action.REOPEN, case=case)
    case.outcome, case.closed_at, case.reply = Case.Outcome.OPEN, None, ""
    case.save()
    _hand_to(case, staff)


def clear_old() -> None:
    old = Case.objects.filter(closed_at__lt=timezone.now() - KEPT)
    # An appeal lasts as long as its sanction, or it could be made again.
    old.exclude(kind=Case.Kind.APPEAL).delete()
    Report.objects.filter(case__in=old).exclude(copy={}).update(copy={})


def _locked(staff: User, case_id: int) -> Case:
    list(Case.objects.select_for_update(no_key=True).filter(pk=case_id).values_list("pk"))
    return get(staff, case_id)


def _hand_to(case: Case, staff: User | None) -> None:
    case.claimed_by = staff
    case.save(update_fields=["claimed_by"])
    notices.case_in_hand(case)
    notices.queue_changed()
