"""The pages that any player sees: reporting, their own standing, and appeals."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import User
from accounts.services import friends, sanctions
from accounts.views.decorators import signed_in
from core.forms.errors import form_page
from core.http import posted
from games.refusals import RefusalError
from moderation import reports
from moderation.forms import AppealForm, ReportForm
from moderation.models import Case, Report

from .access import apply_form

_REPORTS_SHOWN = 20


@require_http_methods(["GET", "HEAD", "POST"])
@signed_in
def report(request: HttpRequest, user: User, kind: str, matter: str) -> HttpResponse:
    subject, form = reports.find(kind=kind, matter=matter, user=user), ReportForm(posted(request))
    apply_form(form, lambda sent: reports.file(subject=subject, reporter=user, **sent))
    if made := reports.pending(subject, user):
        return redirect("report_sent", made.pk)
    context = {"subject": subject, "form": form, "reasons": Report.Reason.choices}
    return form_page(request, "moderation/report.html", context)


@require_safe
@signed_in
def report_sent(request: HttpRequest, user: User, report_id: int) -> HttpResponse:
    """It has an address of its own, since a block or a moderator may hide what was reported."""
    made = user.reports.exclude(case__kind=Case.Kind.APPEAL).filter(pk=report_id).first()
    if made is None:
        raise RefusalError("not_found")
    blocked = friends.relationships(user).blocked
    context = {
        "people": [(person, person in blocked) for person in reports.people_in(made.case, user)],
        "back": reports.way_back(made.case, user),
    }
    return render(request, "moderation/report.html", context)


@require_safe
@signed_in
def my_standing(request: HttpRequest, user: User) -> HttpResponse:
    sanctions.mark_read(user)
    made = user.reports.exclude(case__kind=Case.Kind.APPEAL).select_related("case").order_by("-pk")
    context = {
        "sanctions": user.sanctions.select_related("appeal"),
        "reports": made[:_REPORTS_SHOWN],
    }
    return render(request, "moderation/standing.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@signed_in
def appeal(request: HttpRequest, user: User, sanction_id: int) -> HttpResponse:
    sanction, form = user.sanctions.filter(pk=sanction_id).first(), AppealForm(posted(request))
    if sanction is None:
        raise RefusalError("not_found")
    if apply_form(form, lambda sent: reports.appeal(user=user, sanction_id=sanction_id, **sent)):
        messages.success(request, _("Your appeal is sent. You will be told the answer."))
        return redirect("standing")
    return form_page(request, "moderation/appeal.html", {"sanction": sanction, "form": form})
