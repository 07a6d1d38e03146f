"""Where someone is signed in."""

from collections.abc import Iterable

from allauth.usersessions.models import UserSession
from django.db import transaction
from django.utils.translation import gettext as _

from . import sockets
from .models import User
from .notifications import devices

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


def describe(user_agent: str) -> str:
    browser, system = (
        next((name for sign, name in signs.items() if sign in user_agent), None)
        for signs in (_BROWSERS, _SYSTEMS)
    )
    if browser and system:
        return _("%(browser)s on %(system)s") % {"browser": browser, "system": system}
    return browser or system or _("An unknown browser")


def of(user: User) -> list[UserSession]:
    """The latest used first."""
    found = UserSession.objects.purge_and_list(user)
    return sorted(found, key=lambda session: session.last_seen_at, reverse=True)


@transaction.atomic
def end(*, user: User, sessions: Iterable[UserSession]) -> None:
    for session in sessions:
        devices.forget_session(user=user, session_key=session.session_key)
        session.end()
    sockets.hang_up(user.pk)
