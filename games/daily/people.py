"""Who is working on a puzzle, and which day it is where they are."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from zoneinfo import ZoneInfo

from django.http import HttpRequest

from accounts.services import owners
from core import time_zones

from .selectors import Person

# static/js/zone.js sets it.
ZONE_COOKIE = "cluedo_zone"


def person_of(request: HttpRequest) -> Person:
    """The browser's zone comes first, since a traveller's profile still has their home's."""
    owner, here = owners.owner_of(request), time_zones.read(request.COOKIES.get(ZONE_COOKIE, ""))
    return Person(owner, owner.user.zone if owner.user and not here else ZoneInfo(here or "UTC"))


@contextmanager
def writing(request: HttpRequest) -> Iterator[Person]:
    with owners.writing(request) as owner:
        yield replace(person_of(request), owner=owner)
