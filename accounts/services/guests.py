"""Guests: people who play with a name and a session, and no account."""

import secrets
from collections.abc import Callable
from datetime import timedelta

from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import GuestLink, Signup, User
from core.digests import digest
from core.errors import UserFacingError
from core.rate_limits import RateLimit

from . import policy, reset_names, word_list

LINK_MINUTES = 10
# An app at whose tables guests sit adds the way to tell that one has a seat among other people.
SEAT_CHECKS: list[Callable[[User], bool]] = []
# And the way to list, in words, what of theirs would not follow them to an account.
LEFT_BEHIND: list[Callable[[User], list[str]]] = []
# And what to do with a name that one has chosen in their settings, which it may refuse.
NAME_CHOSEN: list[Callable[[User], None]] = []
_DIGITS = 6
# For a whole network: the largest tournament, and a class beside it.
_NEW_GUESTS = RateLimit("guests", times=150, seconds=3600)


def validate_name(typed: str) -> str:
    """The name as it would be stored. Any number of guests may share one."""
    name = names.normalise(typed)
    names.validate(name)
    word_list.validate(name)
    return name


def are_welcome(session: SessionBase) -> bool:
    return policy.current().guests and policy.may_sign_up(session)


@transaction.atomic
def create(*, name: str, session: SessionBase, network: str) -> User:
    if not (policy.current().guests and policy.admit(session)):
        raise UserFacingError("no_guests", _("This site is not taking guests just now."), 403)
    _NEW_GUESTS.check(network, "too_many_guests", _("A lot of guests have come from your network."))
    username = unused_username(name)
    return User.objects.create_user(username, guest_name=name, last_login=timezone.now())


def rename(*, user: User, name: str) -> None:
    """It does nothing if they have just made an account."""
    if not reset_names.is_stand_in(name):
        reset_names.must_not_return(name, [user])
    if User.objects.filter(pk=user.pk).exclude(guest_name="").update(guest_name=name):
        user.guest_name, user.username = name, unused_username(name)
        user.save(update_fields=["username"])


@transaction.atomic
def choose_name(*, user: User, name: str) -> None:
    rename(user=user, name=name)
    for step in NAME_CHOSEN if user.is_guest else ():
        step(user)


def has_a_seat(user: User) -> bool:
    return any(check(user) for check in SEAT_CHECKS)


def at_an_entrance(request: HttpRequest) -> User | None:
    """The guest whom `GuestMiddleware` has shown to a page for signing in as nobody."""
    return getattr(request, "guest", None)


def what_follows(request: HttpRequest) -> dict[str, object]:
    """For accounts/guests/what_follows.html."""
    guest = at_an_entrance(request)
    lines = [line for listed in LEFT_BEHIND for line in listed(guest)] if guest else []
    return {"guest": guest, "left_behind": lines}


def may_make_account() -> bool:
    """A guest was let in already, and needs no second invitation."""
    return policy.current().signup != Signup.CLOSED


def make_account(user: User) -> bool:
    """Store the name, address and password that a guest has been given. False if it is too late."""
    if not User.objects.filter(pk=user.pk).exclude(guest_name="").update(guest_name=""):
        return False
    user.guest_name = ""
    user.save(update_fields=["username", "email", "password"])
    GuestLink.objects.filter(user=user).delete()
    return True


def needs_account() -> UserFacingError:
    message = _("Guests cannot do that. “Keep my games” gives you an account, for free.")
    return UserFacingError("needs_account", message, 403, _("That needs an account"))


def must_have_account(user: User) -> None:
    if user.is_guest:
        raise needs_account()


def make_link(user: User) -> str:
    """The path of a page that signs this guest in. It ends any link before it."""
    key, expires_at = secrets.token_urlsafe(18), timezone.now() + timedelta(minutes=LINK_MINUTES)
    fields = {"digest": digest(key), "expires_at": expires_at}
    GuestLink.objects.update_or_create(user=user, defaults=fields)
    return reverse("guest_link", args=[key])


def link_owner(key: str) -> User:
    link = _links(key).select_related("user").first()
    if link is None:
        raise _spent()
    return link.user


def use_link(key: str) -> User:
    """Of two devices that send it together, only one gets in."""
    user = link_owner(key)
    if not _links(key).delete()[0]:
        raise _spent()
    return user


def _links(key: str) -> QuerySet[GuestLink]:
    current = GuestLink.objects.filter(digest=digest(key), expires_at__gt=timezone.now())
    return current.exclude(user__guest_name="")


def _spent() -> UserFacingError:
    message = _("It has been used, or it is too old. Make a new one on your other device.")
    return UserFacingError("not_found", message, 404, _("That link does not work"))


def unused_username(name: str) -> str:
    while True:
        number = f" #{secrets.randbelow(10**_DIGITS):0{_DIGITS}}"
        username = name[: names.MAX_LENGTH - len(number)].strip() + number
        if not User.objects.named_alike(username).exists():
            return username
