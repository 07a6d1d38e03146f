"""The places where this site differs from allauth's defaults."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.contrib import auth, messages
from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator
from django.db import transaction
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.services import sockets
from core.client_addresses import client_address

from .models import User
from .notifications import devices, errors, mail
from .notifications.models import MailFailure
from .services import (
    email_addresses,
    guests,
    online,
    policy,
    sanctions,
    sessions,
    sign_in_limits,
    users,
)

_LONGEST_ADDRESS = 254
# allauth has a mail for each of these. Here they share one.
_CHANGES = {
    "account/email/email_changed": gettext_lazy("Your email address was changed"),
    "account/email/email_deleted": gettext_lazy("An email address was removed from your account"),
    "account/email/password_changed": gettext_lazy("Your password was changed"),
    "account/email/password_reset": gettext_lazy("Your password was changed"),
    "account/email/password_set": gettext_lazy("Your password was changed"),
    "mfa/email/recovery_codes_generated": gettext_lazy("New recovery codes were made for you"),
    "mfa/email/totp_activated": gettext_lazy("Two-factor codes were turned on"),
    "mfa/email/totp_deactivated": gettext_lazy("Two-factor codes were turned off"),
}

_log = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        return users.validate_new_name(username)

    def clean_email(self, email: str) -> str:
        # allauth's forms take more than its columns hold.
        MaxLengthValidator(_LONGEST_ADDRESS)(email)
        # A password reset also comes this way, and a banned person must be able to sign in.
        resetting = self.request and self.request.path == reverse("account_reset_password")
        if email and not resetting and sanctions.is_banned_address(email):
            raise ValidationError(_("That address cannot be used on this site."), code="banned")
        return email

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return policy.may_sign_up(request.session)

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> Any:
        user = User.objects.get(pk=form.guest.pk) if form.guest else user
        # Hashing the password is slow, so it is done before the transaction.
        super().save_user(request, user, form, commit=False)
        with transaction.atomic():
            if not (guests.make_account(user) if form.guest else policy.admit(request.session)):
                raise ImmediateHttpResponse(redirect("account_signup"))
            if not form.guest:
                user.save()
        return user

    def get_client_ip(self, request: HttpRequest) -> str:
        return client_address(request)

    def is_safe_url(self, url: str) -> bool:
        # allauth's own check raises on an address that cannot be parsed.
        return url_has_allowed_host_and_scheme(url, self.request.get_host())

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        # allauth's own limit is for each Host header, so each spelling would get its own guesses.
        sign_in_limits.count_try(request)
        sign_in_limits.count_guess(_login(credentials))

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        if user := super().authenticate(request, **credentials):
            sign_in_limits.refund_guess(_login(credentials))
        return user

    def validation_error(self, code: str, *args: Any) -> Any:
        if code in ("too_many_login_attempts", "rate_limited"):
            return sign_in_limits.too_many_codes()
        return super().validation_error(code, *args)

    def login(self, request: HttpRequest, user: User) -> None:
        guest, session_key = guests.at_an_entrance(request), request.session.session_key or ""
        if guest:
            # Django then renews the session's key, and keeps what it holds, such as an invitation.
            del request.session[auth.SESSION_KEY]
        super().login(request, user)
        if guest and guest != user:
            _end_visit(guest, session_key)

    def logout(self, request: HttpRequest) -> None:
        user, session_key = request.user, request.session.session_key or ""
        super().logout(request)
        if isinstance(user, User):
            _end_visit(user, session_key)

    def set_password(self, user: User, password: str) -> None:
        with transaction.atomic():
            super().set_password(user, password)
            sign_in_limits.reset_guesses(user)
            changing = self.request is not None and self.request.user == user
            sessions.end_others(
                user=user, kept=self.request.session.session_key if changing else ""
            )

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: Any, signup: bool
    ) -> None:
        super().send_confirmation_mail(request, emailconfirmation, signup)
        if not getattr(request, "mail_failed", False):
            email_addresses.note_mail_sent(emailconfirmation.email_address.email)

    def send_notification_mail(
        self, template_prefix: str, user: User, context: Any = None, email: str | None = None
    ) -> None:
        # These name the browser and IP address, and allauth would tell an unconfirmed address.
        if address := email or email_addresses.confirmed(user.pk):
            change = _CHANGES.get(template_prefix, gettext_lazy("Your account was changed"))
            context = {**(context or {}), "user": user, "change": change}
            super().send_notification_mail("account/email/change", user, context, address)

    def format_email_subject(self, subject: str) -> str:
        return mail.subject(subject)

    def get_from_email(self) -> str:
        return mail.sender()

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        # Links come from the settings, never from the Host header of whoever asked for the mail.
        context = {
            **context,
            "site_url": settings.SITE_URL,
            "reset_url": settings.SITE_URL + reverse("account_reset_password"),
            "owner_name": users.owner_name,
        }
        # Whoever asked for it may be signed out, or somebody else.
        reader = context.get("user") or email_addresses.owner(email)
        chosen = reader.language if reader and reader.chose_language else None
        try:
            with (
                translation.override(chosen or translation.get_language()),
                timezone.override(reader.zone if reader else None),
            ):
                super().send_mail(template_prefix, email, context)
        except (OSError, ValueError) as error:
            reason = errors.describe(error)
            _log.error("Mail could not be sent; check EMAIL_URL: %s", reason)
            MailFailure.objects.create(error=reason)
            messages.error(self.request, _("The email could not be sent. Please try again later."))
            self.request.mail_failed = True
        else:
            MailFailure.objects.all().delete()

    def add_message(self, request: HttpRequest, level: int, *args: Any, **kwargs: Any) -> None:
        # allauth goes on to say that the mail was sent.
        if not getattr(request, "mail_failed", False):
            super().add_message(request, level, *args, **kwargs)

    def get_reset_password_from_key_url(self, key: str) -> str:
        user, _dash, secret = key.partition("-")
        return settings.SITE_URL + reverse("account_reset_password_from_key", args=[user, secret])

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return settings.SITE_URL + reverse("account_confirm_email", args=[emailconfirmation.key])


def _end_visit(user: User, session_key: str) -> None:
    devices.forget_session(user=user, session_key=session_key)
    online.mark_offline(user.pk)
    sockets.disconnect_user(user.pk)


def _login(credentials: dict[str, Any]) -> str:
    return str(credentials.get("email", credentials.get("username", "")))
