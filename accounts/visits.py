"""What every request by someone who is signed in sets up and leaves behind."""

from collections.abc import Callable
from contextlib import suppress
from time import time

from allauth.usersessions.models import UserSession
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from . import online
from .models import User

_NOTED = "noted_at"
# allauth can note each request, but that would be a write for every heartbeat of every page.
_NOTE_EVERY_SECONDS = 3600


class VisitMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        user = request.user if isinstance(request.user, User) else None
        if user and request.method == "GET":
            online.arrive(user.pk)
            # Reading must go on working while the database cannot be written.
            with suppress(DatabaseError):
                _note(request, user)
        with timezone.override(user.zone if user else None):
            return self.get_response(request)


def _note(request: HttpRequest, user: User) -> None:
    if time() - request.session.get(_NOTED, 0) < _NOTE_EVERY_SECONDS:
        return
    UserSession.objects.create_from_request(request)
    User.objects.filter(pk=user.pk).update(language=translation.get_language())
    request.session[_NOTED] = time()
