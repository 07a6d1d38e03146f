"""Where someone is signed in."""

from collections.abc import Iterable, Mapping

from allauth.usersessions.models import UserSession
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.notifications import devices
from accounts.services import sockets

# The first that matches wins: most browsers also claim to be the ones after them.
_BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "CriOS": "Chrome",
    "Chrome": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "ChromeOS",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Linux": "Linux",
}


# Every action on a socket runs this, and the ORM took most of a millisecond to compile it.
_STILL_SIGNED_IN = """
    SELECT id, muted_until, locked_out_until FROM accounts_user
    WHERE id = %s AND password = %s AND is_active
    AND EXISTS (SELECT 1 FROM django_session WHERE session_key = %s AND expire_date > %s)
"""


def describe_browser(user_agent: str) -> str:
    browser, system = (
        next((name for sign, name in signs.items() if sign in user_agent), None)
        for signs in (_BROWSERS, _SYSTEMS)
    )
    if browser and system:
        return _("%(browser)s on %(system)s") % {"browser": browser, "system": system}
    return browser or system or _("An unknown browser")


def user_for_session(session_key: str) -> User | None:
    """Who a session's cookie signs in, by the same checks as a page makes."""
    request = HttpRequest()
    request.session = SessionStore(session_key if session_key.isalnum() else None)
    user = auth.get_user(request)
    return user if isinstance(user, User) else None


def revalidate(session_key: str, user: User) -> bool:
    """Whether the user's session is still good. If so, their sanctions are read afresh."""
    values = [user.pk, user.password, session_key, timezone.now()]
    if now := next(iter(User.objects.raw(_STILL_SIGNED_IN, values)), None):
        user.muted_until, user.locked_out_until = now.muted_until, now.locked_out_until
    return now is not None


def still_good(users: Mapping[str, User]) -> dict[str, User]:
    """By session key, the users as they are now, less any who are signed out or locked out."""
    live = Session.objects.filter(pk__in=users, expire_date__gt=timezone.now())
    now = User.objects.filter(is_active=True).only("password", "muted_until", "locked_out_until")
    current = now.in_bulk({user.pk for user in users.values()})
    return {
        key: user
        for key in live.values_list("pk", flat=True)
        if (user := current.get(users[key].pk))
        and user.password == users[key].password
        and not user.locked_out
    }


def active_sessions(user: User) -> list[UserSession]:
    """The latest used first."""
    found = UserSession.objects.purge_and_list(user)
    return sorted(found, key=lambda session: session.last_seen_at, reverse=True)


@transaction.atomic
def end(*, user: User, sessions: Iterable[UserSession]) -> None:
    for session in sessions:
        devices.forget_session(user=user, session_key=session.session_key)
        session.end()
    sockets.disconnect_user(user.pk)


@transaction.atomic
def end_others(*, user: User, kept: str | None = None) -> None:
    """Close every way into an account but one session: other browsers, their pushes, and tokens."""
    others = UserSession.objects.filter(user=user).exclude(session_key=kept or "")
    end(user=user, sessions=others)
    devices.forget_others(user=user, session_key=kept or "")
    user.api_tokens.all().delete()


def signed_with_another_key() -> bool:
    """True if there are sessions, and the secret key fits none of the latest."""
    latest = Session.objects.order_by("-expire_date").values_list("session_data", flat=True)[:20]
    return bool(latest) and not any(map(_has_valid_signature, latest))


def _has_valid_signature(session_data: str) -> bool:
    try:
        signing.loads(session_data, salt=SessionStore().key_salt)
    except signing.BadSignature:
        return False
    return True
