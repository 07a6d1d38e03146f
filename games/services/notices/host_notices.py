"""Notices about who hosts a table, and about its link."""

from django.urls import reverse

from accounts.models import User
from accounts.notifications import kinds, outbox
from accounts.notifications.models import Notice
from games.models import Lobby, Pace, Status

from . import lobby_notices, notice_kinds


def made_host(lobby: Lobby, user_id: int) -> None:
    cancel_hosting(lobby)
    # These told the last host that they could start.
    outbox.cancel_matching(topic=lobby_notices.topic_of(lobby), kind=notice_kinds.JOINED.name)
    _tell(lobby, user_id, notice_kinds.MADE_HOST)


def host_replaced(lobby: Lobby, user_id: int, successor: User) -> None:
    _tell(lobby, user_id, notice_kinds.HOST_REPLACED, sender=successor)


def link_replaced(lobby: Lobby, guest_id: int) -> None:
    """Invitations in inboxes lead to the new link."""
    invited = Notice.objects.filter(
        topic=lobby_notices.topic_of(lobby), kind=notice_kinds.INVITED.name
    )
    invited.update(path=reverse("invitation", args=[lobby.code]))
    outbox.cancel_matching(topic=_topic(lobby), kind=notice_kinds.LINK_REPLACED.name)
    in_use = lobby.status in (Status.OPEN, Status.PLAYING)
    if in_use and lobby.host_id and lobby.host_id != guest_id:
        _tell(lobby, lobby.host_id, notice_kinds.LINK_REPLACED)


def cancel_hosting(lobby: Lobby) -> None:
    outbox.cancel(_topic(lobby))


def _tell(lobby: Lobby, user_id: int, kind: kinds.Kind, sender: User | None = None) -> None:
    outbox.queue(
        user_id,
        kind,
        lobby.get_absolute_url(),
        topic=_topic(lobby),
        details={"lobby": lobby.id},
        sender=sender,
        by_mail=lobby.pace == Pace.ASYNC,
    )


def _topic(lobby: Lobby) -> str:
    return f"host:{lobby.id}"
