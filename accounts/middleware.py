from collections.abc import Callable
from contextlib import suppress
from time import time
from typing import Any

from allauth.usersessions.models import UserSession
from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect

from core.error_responses import refusal_response
from core.forms.errors import with_limit_status
from core.http import HtmxRequest

from .models import User
from .services import guests, online, owners

_NOTED = "noted_at"
# allauth can record each request, but that would be a write for every heartbeat of every page.
_NOTE_EVERY_SECONDS = 3600
# What is left to someone who is suspended or banned: to read why, appeal, export and delete.
_STILL_OPEN = {
    "standing",
    "appeal",
    "my_data",
    "export",
    "delete_account",
    "account_login",
    "account_logout",
    "guest_link",
    "account_reauthenticate",
    "account_reset_password_from_key",
    "account_reset_password_from_key_done",
    "mfa_authenticate",
    "mfa_reauthenticate",
    "set_language",
    "privacy",
    "conduct",
    "rules",
    "junior_rules",
    "device",
    "inbox",
    "unread",
    "unsubscribe",
    "manifest",
    "service_worker",
    "offline",
}
# The ways to become somebody else. allauth would turn away or sign out anyone who is signed in,
# so these see a guest as nobody. The guest stays signed in until a sign-in is complete.
_ENTRANCES = {
    "account_confirm_email",
    "account_inactive",
    "account_login",
    "account_reset_password",
    "account_reset_password_done",
    "account_reset_password_from_key",
    "account_reset_password_from_key_done",
    "account_signup",
    "create_owner",
    "guest_link",
    "mfa_authenticate",
}
# A guest has these pages under /accounts/ too, and no others.
_OPEN_TO_GUESTS = {
    "account",
    "account_logout",
    "appeal",
    "delete_account",
    "device",
    "edit_profile",
    "export",
    "make_guest_link",
    "my_data",
    "signup_link",
    "standing",
    "time_off",
}


class VisitMiddleware:
    """Use the user's language and time zone, and record that they are online."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        user = request.user if isinstance(request.user, User) else None
        if user and user.chose_language and not request.path.startswith("/api/"):
            translation.activate(user.language)
        if user and request.method == "GET":
            online.mark_online(user.pk)
            # Reading must go on working while the database cannot be written.
            with suppress(DatabaseError):
                _record_session(request, user)
        if not user:
            with suppress(DatabaseError):
                owners.note_visit(request.session)
        with timezone.override(user.zone if user else None):
            return self.get_response(request)


def _record_session(request: HttpRequest, user: User) -> None:
    if time() - request.session.get(_NOTED, 0) < _NOTE_EVERY_SECONDS:
        return
    UserSession.objects.create_from_request(request)
    # A guest never signs in again, and is deleted some time after this.
    seen = {"last_login": timezone.now()} if user.is_guest else {}
    # A choice that was made before signing up goes with the account.
    chose = user.chose_language or settings.LANGUAGE_COOKIE_NAME in request.COOKIES
    language = {"language": translation.get_language(), "chose_language": chose}
    User.objects.filter(pk=user.pk).update(**language, **seen)
    request.session[_NOTED] = time()


class LockoutMiddleware(MiddlewareMixin):
    def process_view(self, request: HtmxRequest, *view: Any) -> HttpResponse | None:
        user, route = request.user, request.resolver_match
        # The API goes by its token, whatever cookie comes with it.
        if route is None or route.view_name in _STILL_OPEN or route.namespace == "api":
            return None
        if not (isinstance(user, User) and user.locked_out):
            return None
        page = reverse("standing")
        return HttpResponseClientRedirect(page) if request.htmx else redirect(page)


class GuestMiddleware(MiddlewareMixin):
    """Keep guests from passwords, addresses and tokens, most of whose pages are allauth's."""

    def process_view(self, request: HtmxRequest, *view: Any) -> HttpResponse | None:
        user, route = request.user, request.resolver_match
        if route is None or not request.path.startswith("/accounts/"):
            return None
        if not (isinstance(user, User) and user.is_guest) or route.view_name in _OPEN_TO_GUESTS:
            return None
        if route.view_name not in _ENTRANCES:
            return refusal_response(request, guests.needs_account())
        request.guest, request.user = user, AnonymousUser()  # type: ignore[attr-defined]
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if (guest := guests.at_an_entrance(request)) and request.user.is_anonymous:
            request.user = guest
        return response


class LimitStatusMiddleware(MiddlewareMixin):
    """Give allauth's pages the status that `form_page` gives ours."""

    def process_template_response(
        self, request: HttpRequest, response: TemplateResponse
    ) -> HttpResponse:
        return with_limit_status(response, (response.context_data or {}).values())
