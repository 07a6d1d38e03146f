from typing import Any

from allauth.account import views as allauth_views
from django.conf import settings
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views import View
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.notifications import devices
from accounts.services import guests, policy, sessions, users


class _GuestMixin(View):
    @property
    def guest(self) -> User | None:
        return guests.at_an_entrance(self.request)


class LoginView(_GuestMixin, allauth_views.LoginView):  # type: ignore[misc]
    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "guest": self.guest}

    def get_context_data(self, **context: Any) -> Any:
        return super().get_context_data(**context, **guests.what_follows(self.request))


class SignupView(_GuestMixin, allauth_views.SignupView):  # type: ignore[misc]
    """For a guest it is "Keep my games": their row becomes the account."""

    def is_open(self) -> Any:
        return guests.may_make_account() if self.guest else super().is_open()

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "guest": self.guest}

    def form_valid(self, form: Any) -> Any:
        old_key = self.request.session.session_key or ""
        try:
            response = super().form_valid(form)
        except IntegrityError:
            # Someone took the name between the form's check and the insert.
            form.add_error("username", users.name_taken())
            return self.form_invalid(form)
        if self.guest:
            new_key = self.request.session.session_key or ""
            devices.follow_session(user=self.guest, old_key=old_key, new_key=new_key)
            # Their other devices knew them as a guest, and must now ask for the password.
            sessions.end_others(user=self.guest, kept=new_key)
        return response

    def closed(self) -> HttpResponse:
        context = {"mode": policy.current().signup}
        return render(self.request, "account/signup_closed.html", context, status=403)


class PasswordChangeView(allauth_views.PasswordChangeView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        old_key = self.request.session.session_key
        response = super().form_valid(form)
        new_key = self.request.session.session_key
        devices.follow_session(user=self.request.user, old_key=old_key, new_key=new_key)
        return response

    def get_default_success_url(self) -> str:
        return reverse("account")


@require_safe
@never_cache
def signup_link(request: HttpRequest, key: str) -> HttpResponse:
    policy.remember_link(request.session, key)
    return redirect("account_signup")


def password_reset(request: HttpRequest) -> Any:
    if not settings.MAIL_ENABLED:
        return render(request, "accounts/no_mail.html")
    response = allauth_views.password_reset(request)
    # The page that would follow says that the mail was sent.
    return redirect(request.path) if getattr(request, "mail_failed", False) else response
