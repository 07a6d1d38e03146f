"""The pages on which people look after their own account."""

from allauth.account.decorators import reauthentication_required
from allauth.mfa.utils import is_mfa_enabled
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.forms.settings import GuestProfileForm, ProfileForm, TokenForm
from accounts.models import User
from accounts.services import guests, owners, sessions, tokens, users
from core.errors import UserFacingError
from core.forms.errors import as_form_error, form_page
from core.http import int_param, posted

from .decorators import signed_in


@require_safe
@signed_in
def account(request: HttpRequest, user: User) -> HttpResponse:
    if user.is_guest:
        return render(request, "accounts/guests/account.html", {"days": owners.days_kept(user)})
    return render(request, "accounts/account.html", {"two_factor": is_mfa_enabled(user)})


@require_http_methods(["GET", "HEAD", "POST"])
@signed_in
def profile(request: HttpRequest, user: User) -> HttpResponse:
    # A copy, so that refused values do not show in the page's own header.
    copy = User.objects.get(pk=user.pk)
    form = (GuestProfileForm if user.is_guest else ProfileForm)(posted(request), instance=copy)
    if form.is_valid():
        changes, rename = form.changes(), guests.choose_name if user.is_guest else users.rename
        try:
            if name := changes.pop("new_name", ""):
                rename(user=copy, name=name)
        except UserFacingError as refusal:
            form.add_error("new_name", as_form_error(refusal))
        else:
            users.update_profile(user=user, **changes)
            messages.success(request, _("Your profile is saved."))
            return redirect("account" if user.is_guest else copy)
    return form_page(request, "accounts/profile.html", {"form": form})


@require_POST
@signed_in
def device(request: HttpRequest, user: User) -> HttpResponse:
    """A page reports its browser's time zone, or a press of the theme switch."""
    users.save_browser_settings(
        user=user, zone=request.POST.get("zone", ""), theme=request.POST.get("theme", "")
    )
    return HttpResponse(status=204)


@require_http_methods(["GET", "HEAD", "POST"])
@signed_in
def session_list(request: HttpRequest, user: User) -> HttpResponse:
    found = sessions.active_sessions(user)
    if request.method != "POST":
        context = {"sessions": found, "tokens": user.api_tokens.count()}
        return render(request, "accounts/sessions.html", context)
    if (one := int_param(request.POST, "session")) is not None:
        sessions.end(user=user, sessions=[s for s in found if s.pk == one and not s.is_current()])
        messages.success(request, _("Signed out there."))
    else:
        sessions.end_others(user=user, kept=request.session.session_key)
        messages.success(request, _("Signed out everywhere else. Your API tokens no longer work."))
    return redirect(request.path)


@require_safe
@signed_in
def token_list(request: HttpRequest, user: User) -> HttpResponse:
    return render(request, "accounts/tokens.html", {"tokens": user.api_tokens.order_by("pk")})


@require_http_methods(["GET", "HEAD", "POST"])
@signed_in
@reauthentication_required  # type: ignore[untyped-decorator]
def new_token(request: HttpRequest, user: User) -> HttpResponse:
    form, token = TokenForm(posted(request)), None
    if form.is_valid():
        try:
            token = tokens.issue_own(user=user, name=form.cleaned_data["name"])
        except UserFacingError as refusal:
            form.add_error(None, as_form_error(refusal))
    return form_page(request, "accounts/new_token.html", {"form": form, "token": token})


@require_POST
@signed_in
def revoke_token(request: HttpRequest, user: User) -> HttpResponse:
    tokens.revoke(user=user, token_id=int_param(request.POST, "token") or 0)
    messages.success(request, _("That token no longer works."))
    return redirect("tokens")
