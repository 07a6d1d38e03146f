"""Friends and blocks."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import names
from accounts.models import Block, Friendship, User
from accounts.notifications import kinds, outbox
from accounts.services import sockets
from core.errors import UserFacingError
from core.rate_limits import RateLimit
from core.text import one_line

from . import guests, online, users
from .sanctions import must_not_be_muted

_REQUESTS = RateLimit("friend-requests", times=40, seconds=24 * 3600)
_MOST_FOUND = 20

_FRIENDS = kinds.category("friends", gettext_lazy("Friend requests"))
_ASKED = kinds.kind(
    "friend_request",
    _FRIENDS,
    gettext_lazy("A friend request"),
    gettext_lazy("%(sender)s would like to be your friend."),
)
_ACCEPTED = kinds.kind(
    "friend_accepted",
    _FRIENDS,
    gettext_lazy("A new friend"),
    gettext_lazy("%(sender)s is now your friend."),
)


@dataclass(frozen=True)
class Relationships:
    """Friends are listed with whether each is online, and those who are come first."""

    friends: list[tuple[User, bool]]
    asking_me: list[User]
    asked_by_me: list[User]
    blocked: list[User]

    def standing(self, other: User) -> str:
        groups = {
            "blocked": self.blocked,
            "friend": [friend for friend, _online in self.friends],
            "asked": self.asked_by_me,
            "asking": self.asking_me,
        }
        return next((name for name, people in groups.items() if other in people), "none")


def relationships(user: User) -> Relationships:
    rows = Friendship.objects.filter(Q(asker=user) | Q(asked=user)).select_related("asker", "asked")
    others = {row: row.asked if row.asker_id == user.pk else row.asker for row in rows}
    waiting = [row for row in others if not row.accepted]
    return Relationships(
        online_first(other for row, other in others.items() if row.accepted),
        [row.asker for row in waiting if row.asked_id == user.pk],
        [row.asked for row in waiting if row.asker_id == user.pk],
        list(User.objects.filter(blocked_by__blocker=user).order_by("name_key")),
    )


def friends_of(user: User) -> QuerySet[User]:
    accepted = Friendship.objects.filter(accepted=True)
    mine, theirs = accepted.filter(asker=user), accepted.filter(asked=user)
    return User.objects.filter(pk__in=mine.values("asked").union(theirs.values("asker")))


def online_first(people: Iterable[User]) -> list[tuple[User, bool]]:
    by_name = sorted(people, key=lambda person: person.name_key)
    here = online.online_among(person.pk for person in by_name)
    return sorted(((person, person.pk in here) for person in by_name), key=lambda pair: not pair[1])


def relationship(user: User, other: User) -> str:
    """One of "self", "blocked", "friend", "asked", "asking" and "none", from the user's side."""
    return "self" if user == other else relationships(user).standing(other)


def blocks(blocker: User, blocked: User) -> bool:
    return Block.objects.filter(blocker=blocker, blocked=blocked).exists()


def may_ask(user: User, other: User) -> bool:
    """Whether a friend request would be sent."""
    if user.is_guest or user.muted or other.is_guest:
        return False
    return not blocked_either_way(user).filter(pk=other.pk).exists()


def blocked_either_way(user: User) -> QuerySet[User, Any]:
    """The ids of those whom the user blocks, and of those who block the user."""
    mine, theirs = Block.objects.filter(blocker=user), Block.objects.filter(blocked=user)
    # With an OR, PostgreSQL would read every account.
    either = mine.values("blocked").union(theirs.values("blocker"))
    return User.objects.filter(pk__in=either).values("pk")


def search(*, user: User, typed: str) -> list[User]:
    """Players with this in their name. One whose profile is hidden is found only by all of it."""
    key = names.fold_case(one_line(typed))
    if not key:
        return []
    part = Q(name_key__contains=key) | Q(display_name__icontains=names.normalise(one_line(typed)))
    accounts = User.objects.filter(is_active=True, guest_name="")
    found = accounts.exclude(blocks__blocked=user).exclude(pk=user.pk)
    partly = found.filter(part, profile_hidden=False).exclude(name_key=key).order_by("name_key")
    return [*found.filter(name_key=key), *partly[:_MOST_FOUND]]


@transaction.atomic
def befriend(*, user: User, other: User) -> None:
    """Ask, or accept if the other has asked."""
    guests.must_have_account(user)
    _lock(user, other)
    if other.is_guest or blocks(user, other) or blocks(other, user):
        raise UserFacingError("blocked", _("You cannot send this player a friend request."), 403)
    row = _between(user, other).first()
    if row is None:
        must_not_be_muted(user)
        _REQUESTS.check(user.pk, "too_many_requests", _("You have sent a lot of friend requests."))
        Friendship.objects.create(asker=user, asked=other)
        outbox.queue(other.pk, _ASKED, reverse("friends"), topic=_topic(user), sender=user)
    elif not row.accepted and row.asked_id == user.pk:
        _between(user, other).update(accepted=True)
        outbox.cancel(_topic(other), user_id=user.pk)
        outbox.queue(other.pk, _ACCEPTED, reverse("friends"), sender=user, by_mail=False)


@transaction.atomic
def unfriend(*, user: User, other: User) -> None:
    """End a friendship, or decline or withdraw a request. The other is not told."""
    _lock(user, other)
    _between(user, other).delete()
    outbox.cancel(_topic(user), user_id=other.pk)
    outbox.cancel(_topic(other), user_id=user.pk)


@transaction.atomic
def block(*, user: User, other: User) -> None:
    unfriend(user=user, other=other)
    Block.objects.get_or_create(blocker=user, blocked=other)
    outbox.cancel_matching(sender=other, user=user)
    # What they may listen to is decided again as they reconnect.
    sockets.disconnect_user(other.pk)


def unblock(*, user: User, other: User) -> None:
    Block.objects.filter(blocker=user, blocked=other).delete()


def _between(one: User, other: User) -> QuerySet[Friendship]:
    return Friendship.objects.filter(Q(asker=one, asked=other) | Q(asker=other, asked=one))


def _lock(user: User, other: User) -> None:
    if user == other:
        raise UserFacingError("yourself", _("You cannot do that to yourself."))
    users.lock(user, other)


def _topic(asker: User) -> str:
    return f"friend:{asker.pk}"
