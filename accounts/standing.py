"""What a person's sanctions stop them from doing.

The ends are copied to the user's own row, which every request loads anyway. So a sanction bites on
the next request, and ends without anything having to run.
"""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Any

from allauth.account.models import EmailAddress
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from . import sockets
from .models import BannedAddress, Sanction, User
from .refusals import RefusalError
from .views.access import is_scripted

ADDRESS_KEPT = timedelta(days=365)

_NO_END = datetime(9000, 1, 1, tzinfo=UTC)
_COPIES = {
    "muted_until": [Sanction.Kind.MUTE],
    "barred_until": [Sanction.Kind.BAR],
    "locked_out_until": [Sanction.Kind.SUSPENSION, Sanction.Kind.BAN],
}
# What is left to someone who is suspended or banned: to read why, appeal, export and delete.
_STILL_OPEN = {
    "standing",
    "appeal",
    "my_data",
    "export",
    "delete_account",
    "account_login",
    "account_logout",
    "account_reauthenticate",
    "account_reset_password_from_key",
    "account_reset_password_from_key_done",
    "mfa_reauthenticate",
    "privacy",
    "conduct",
    "rules",
    "device",
    "inbox",
    "unread",
    "unsubscribe",
    "manifest",
    "service_worker",
    "offline",
    "healthz",
}


def refresh(user: User) -> None:
    """Call this with the user's row locked, after any change to their sanctions."""
    in_force = [sanction for sanction in user.sanctions.all() if sanction.in_force]
    for field, kinds in _COPIES.items():
        ends = [sanction.ends_at or _NO_END for sanction in in_force if sanction.kind in kinds]
        setattr(user, field, max(ends, default=None))
    user.save(update_fields=list(_COPIES))
    BannedAddress.objects.filter(user=user).delete()
    if any(sanction.kind == Sanction.Kind.BAN for sanction in in_force):
        addresses = EmailAddress.objects.filter(user=user).values_list("email", flat=True)
        for address in {user.email, *addresses} - {""}:
            BannedAddress.objects.create(digest=_digest(address), user=user)
    # Open pages ask for news as they reconnect, and so show it at once.
    sockets.hang_up(user.pk)


def mark_read(user: User) -> None:
    User.objects.filter(pk=user.pk, has_unread_sanction=True).update(has_unread_sanction=False)
    user.has_unread_sanction = False


def before_deletion(user: User) -> None:
    BannedAddress.objects.filter(user=user).update(kept_until=timezone.now() + ADDRESS_KEPT)


def is_banned_address(address: str) -> bool:
    current = Q(kept_until=None) | Q(kept_until__gt=timezone.now())
    return BannedAddress.objects.filter(current, digest=_digest(address)).exists()


def must_not_be_muted(user: User) -> None:
    if user.muted:
        message = _("You are muted, so you cannot do that. “My standing” says why.")
        raise RefusalError("muted", message, 403)


def must_not_be_barred(user: User) -> None:
    if user.barred or user.locked_out:
        message = _("You are barred from new games. “My standing” says why.")
        raise RefusalError("barred", message, 403)


def must_not_be_locked_out(user: User) -> None:
    if user.locked_out:
        message = _("Your account is suspended or banned. Sign in to the site to read why.")
        raise RefusalError("locked_out", message, 403)


class LockoutMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        user, route = request.user, request.resolver_match
        # The API goes by its token, whatever cookie comes with it.
        if route is None or route.view_name in _STILL_OPEN or route.namespace == "api":
            return None
        if not (isinstance(user, User) and user.locked_out):
            return None
        page = reverse("standing")
        return HttpResponseClientRedirect(page) if is_scripted(request) else redirect(page)


def _digest(address: str) -> str:
    name, _at, host = address.strip().lower().rpartition("@")
    plain = f"{name.partition('+')[0]}@{host}"
    return salted_hmac("accounts.standing", plain, algorithm="sha256").hexdigest()
