"""Whose an `Owned` thing is. It follows its person from visitor to guest to account."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, TypeVar

from django.apps import apps
from django.conf import settings
from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import get_random_string

from accounts.models import Owned, User, Visitor

from . import guests, users

_Thing = TypeVar("_Thing", bound=Owned)

# With no account, things last as long as the session that is the only way to them.
KEPT_DAYS = timedelta(seconds=settings.SESSION_COOKIE_AGE).days
# A guest who has none is deleted sooner.
_BARE_GUEST_DAYS = 30

_KEY, _SEEN_ON = "visitor", "visitor_seen_on"
# Sessions that are stored may have either or both, each naming a visitor of its own.
_EARLIER_KEYS = ("puzzle_visitor", "boxed_notebooks")


@dataclass(frozen=True)
class Owner:
    """A user, or else a visitor's key, which is empty until they store something."""

    user: User | None
    visitor: str = ""

    def things(self, model: type[_Thing]) -> QuerySet[_Thing]:
        rows = model._default_manager.all()
        if self.user:
            return rows.filter(user=self.user)
        return rows.filter(visitor=self.visitor) if self.visitor else rows.none()

    def stored(self) -> dict[str, Any]:
        """The fields that make a thing theirs. Call it in the transaction that saves that."""
        visitor = None if self.user else Visitor.objects.get_or_create(key=self.visitor)[0]
        return {"user": self.user, "visitor": visitor}


# Each is given the old owner and the new, before their `Owned` things move. An app adds one to
# join things that would clash, or to move others.
HAND_OVERS: list[Callable[[Owner, Owner], None]] = []


def owner_of(request: HttpRequest) -> Owner:
    if isinstance(request.user, User):
        return Owner(request.user)
    return Owner(None, request.session.get(_KEY, ""))


@contextmanager
def writing(request: HttpRequest) -> Iterator[Owner]:
    """A visitor gets a key, and so a session, with the first thing that is stored for them."""
    owner = owner_of(request)
    if owner.user or owner.visitor:
        yield owner
    else:
        yield Owner(None, key := get_random_string(Visitor.KEY_LENGTH))
        request.session[_KEY] = key


def note_visit(session: SessionBase) -> None:
    """Any page keeps a visitor's things, and renews the session that holds their key."""
    for name in filter(session.has_key, _EARLIER_KEYS):
        if session.setdefault(_KEY, session[name]) != session[name]:
            hand_over(Owner(None, session[name]), Owner(None, session[_KEY]))
        del session[name]
    now = timezone.now()
    if _KEY in session and session.get(_SEEN_ON) != str(now.date()):
        Visitor.objects.filter(key=session[_KEY]).update(seen_at=now)
        session[_SEEN_ON] = str(now.date())


def after_signing_in(request: HttpRequest | None, user: User, **signal: Any) -> None:
    """Becoming a guest, signing up and signing in all come this way."""
    if request is None:
        return
    if (guest := guests.at_an_entrance(request)) and guest != user:
        hand_over(Owner(guest), Owner(user))
    if key := request.session.get(_KEY):
        hand_over(Owner(None, key), Owner(user))
        del request.session[_KEY]


@transaction.atomic
def hand_over(old: Owner, new: Owner) -> None:
    users.lock(*filter(None, [old.user, new.user]))
    for step in HAND_OVERS:
        step(old, new)
    fields = new.stored()
    for model in _owned_models():
        old.things(model).update(**fields)
    Visitor.objects.filter(key=old.visitor).delete()


def days_kept(guest: User) -> int:
    return KEPT_DAYS if User.objects.filter(_has_things(), pk=guest.pk) else _BARE_GUEST_DAYS


def absent_guests() -> QuerySet[User]:
    def away(days: int) -> Q:
        return Q(last_login__lt=timezone.now() - timedelta(days))

    absent = away(KEPT_DAYS) | away(_BARE_GUEST_DAYS) & ~_has_things()
    return User.objects.exclude(guest_name="").filter(absent)


def clear_old() -> None:
    Visitor.objects.filter(seen_at__lt=timezone.now() - timedelta(KEPT_DAYS)).delete()


def _has_things() -> Q:
    rows = (model._default_manager.filter(user=OuterRef("pk")) for model in _owned_models())
    return Q(*map(Exists, rows), _connector=Q.OR)


def _owned_models() -> list[type[Owned]]:
    return [model for model in apps.get_models() if issubclass(model, Owned)]
