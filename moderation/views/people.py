from allauth.account.decorators import reauthentication_required
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import Sanction, User
from accounts.services import email_addresses
from core.forms.errors import form_page
from core.http import posted
from core.links import shareable_link
from moderation import fair_play, people, powers, sanctions, site
from moderation.forms import PeopleFilter, ReasonForm, SanctionForm
from moderation.held_back import HeldBack

from .access import apply_form, page_of, staff_only


@require_safe
@staff_only
def people_list(request: HttpRequest, staff: User) -> HttpResponse:
    form = PeopleFilter(request.GET)
    context = {"form": form, "page": page_of(request, people.search(form.chosen()))}
    return render(request, "moderation/people.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@staff_only
def person(request: HttpRequest, staff: User, user_id: int) -> HttpResponse:
    user, form = get_object_or_404(User, pk=user_id), SanctionForm(posted(request))
    if user.keeper_id and request.method != "POST":
        return redirect("moderation:person", user.keeper_id)
    if apply_form(form, lambda sent: sanctions.impose(staff=staff, user=user, **sent)):
        messages.success(request, _("Done. They have been told."))
        return redirect(request.path)
    context = {
        "sanction": form,
        "own_matter": powers.is_own(staff, user),
        **people.history(HeldBack(staff), user),
    }
    return form_page(request, "moderation/person.html", context)


@require_safe
@staff_only
def flagged(request: HttpRequest, staff: User) -> HttpResponse:
    return render(request, "moderation/fair_play.html", {"flagged": fair_play.flagged(staff)})


@require_safe
@staff_only
def luck(request: HttpRequest, staff: User, user_id: int) -> HttpResponse:
    user = get_object_or_404(User, pk=user_id)
    powers.must_be_able(staff, user)
    context = {"person": user, "record": fair_play.record_of(user)}
    return render(request, "moderation/luck.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@staff_only
def lift(request: HttpRequest, staff: User, sanction_id: int) -> HttpResponse:
    sanction, form = get_object_or_404(Sanction, pk=sanction_id), ReasonForm(posted(request))
    powers.must_be_able(staff, sanction.user)
    if apply_form(form, lambda sent: sanctions.lift(staff=staff, sanction=sanction, **sent)):
        messages.success(request, _("Undone. They have been told."))
        return redirect("moderation:person", sanction.user_id)
    withheld = HeldBack(staff).reasons([sanction])
    context = {"sanction": sanction, "form": form, "withheld_reasons": withheld}
    return form_page(request, "moderation/lift.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@staff_only
def account(request: HttpRequest, staff: User, user_id: int) -> HttpResponse:
    powers.must_be_owner(staff)
    response: HttpResponse = _as_owner(request, staff, get_object_or_404(User, pk=user_id))
    return response


@reauthentication_required  # type: ignore[untyped-decorator]
def _as_owner(request: HttpRequest, staff: User, user: User) -> HttpResponse:
    doing = request.POST.get("do")
    if doing in ("appoint", "remove"):
        site.set_moderator(staff=staff, user=user, moderator=doing == "appoint")
        return redirect("moderation:person", user.pk)
    path = site.make_reset_link(staff=staff, user=user) if doing == "reset_link" else None
    context = {
        "person": user,
        "has_mail": email_addresses.confirmed(user.pk) is not None,
        "link": path and shareable_link(request, path),
    }
    return render(request, "moderation/account.html", context)
