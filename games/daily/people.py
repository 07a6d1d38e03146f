"""Who is working on a puzzle, since that needs no account."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from secrets import token_hex
from typing import Any
from zoneinfo import ZoneInfo

from django.http import HttpRequest

from accounts.models import User
from core import time_zones

from . import attempts
from .selectors import Person

# static/js/zone.js sets it.
ZONE_COOKIE = "cluedo_zone"
_VISITOR, _RENEWED = "puzzle_visitor", "puzzle_visited_on"


def person_of(request: HttpRequest) -> Person:
    """It stores nothing. For today's state and the streak, pass it to `selectors.today`."""
    user = request.user if isinstance(request.user, User) else None
    named = (user and user.time_zone) or request.COOKIES.get(ZONE_COOKIE, "")
    zone = ZoneInfo(time_zones.read(named) or "UTC")
    return Person(user, "" if user else request.session.get(_VISITOR, ""), zone)


@contextmanager
def writing(request: HttpRequest) -> Iterator[Person]:
    """A visitor gets a session with the first thing that is stored for them."""
    person = person_of(request)
    if person.user:
        yield person
        return
    visitor = person.visitor or token_hex(16)
    yield replace(person, visitor=visitor)
    # Writing to it once a day also keeps the session, and so the streak, from running out.
    if not person.visitor or request.session.get(_RENEWED) != str(person.today):
        request.session.update({_VISITOR: visitor, _RENEWED: str(person.today)})


def after_signing_in(request: HttpRequest, user: User, **signal: Any) -> None:
    """Signing up and sitting down as a guest both come this way."""
    if visitor := request.session.get(_VISITOR):
        attempts.adopt(visitor=visitor, user=user)
        del request.session[_VISITOR]
