"""Whom a lobby tells of invitations, newcomers and lost places."""

from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.urls import reverse

from accounts.models import User
from accounts.notifications import kinds, outbox
from games.models import Lobby, Pace

from . import notice_kinds

# Someone who is at the table will have acted by then, and need not be told.
GRACE: dict[str, timedelta] = {Pace.LIVE: timedelta(seconds=10), Pace.ASYNC: timedelta(seconds=30)}


def invite(lobby: Lobby, invitee: User, sender: User) -> None:
    cancel_invitations(lobby, invitee)
    path, topic = reverse("invitation", args=[lobby.code]), topic_of(lobby)
    _notify(lobby, invitee.pk, notice_kinds.INVITED, path, topic=topic, sender=sender)


def invited(lobby: Lobby) -> set[int]:
    return outbox.recipients(topic_of(lobby), notice_kinds.INVITED)


def joined(lobby: Lobby, newcomer: User) -> None:
    if lobby.host_id:
        cancel_invitations(lobby, lobby.host)
        options = {"topic": topic_of(lobby), "sender": newcomer, "grace": GRACE[lobby.pace]}
        path, by_mail = lobby.get_absolute_url(), lobby.pace == Pace.ASYNC
        _notify(lobby, lobby.host_id, notice_kinds.JOINED, path, by_mail=by_mail, **options)


def closed_by_staff(lobby: Lobby) -> None:
    for user_id in lobby.members.filter(bot="", user__keeper=None).values_list("user", flat=True):
        _notify(lobby, user_id, notice_kinds.CLOSED, reverse("lobbies"))


def left_for_block(lobby: Lobby, user: User) -> None:
    _notify(lobby, user.pk, notice_kinds.LEFT_FOR_BLOCK, reverse("lobbies"), by_mail=False)


def cancel_from_member(lobby: Lobby, user_id: int) -> None:
    """Someone who has left invites nobody, has not just sat down, and awaits no newcomer."""
    outbox.cancel_matching(topic=topic_of(lobby), sender=user_id)
    outbox.cancel(topic_of(lobby), user_id=user_id)


def cancel_blocked_invitations(lobby: Lobby) -> None:
    """Withdraw those that a block, either way round, would keep from being accepted."""
    if invitees := invited(lobby):
        seated = lobby.members.exclude(user=None).values("user")
        kept_out = User.objects.filter(
            Q(blocks__blocked__in=seated) | Q(blocked_by__blocker__in=seated), pk__in=invitees
        )
        outbox.cancel_matching(topic=topic_of(lobby), user__in=kept_out)


def cancel_invitations(lobby: Lobby, user: User | None = None) -> None:
    outbox.cancel(topic_of(lobby), user_id=user.pk if user else None)


def _notify(lobby: Lobby, user_id: int, kind: kinds.Kind, path: str, **options: Any) -> None:
    outbox.queue(user_id, kind, path, details={"lobby": lobby.id}, **options)


def topic_of(lobby: Lobby) -> str:
    return f"lobby:{lobby.id}"
