"""Queue and cancel notices. Call these inside the transaction that gives the reason."""

from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Any

from django.db import connection
from django.db.models import Count, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.services import email_addresses, sockets
from core import realtime

from . import preferences
from .kinds import Kind
from .models import Channel, Delivery, Device, Notice

# Every move asks this, and the ORM takes longer to build it than the database does to run it.
_TOPIC_OR_DEVICE = """
    SELECT EXISTS (SELECT 1 FROM notifications_notice WHERE topic = %s)
        OR EXISTS (SELECT 1 FROM notifications_device WHERE user_id = %s)
"""


def queue(
    user_id: int,
    kind: Kind,
    path: str,
    *,
    topic: str = "",
    details: Mapping[str, Any] | None = None,
    sender: User | None = None,
    in_inbox: bool = True,
    by_mail: bool = True,
    grace: timedelta = timedelta(0),
) -> int:
    """Tell someone, and say by how many mails and pushes. Those wait out `grace` first."""
    devices = Device.objects.filter(user=user_id).values_list("pk", flat=True)
    routes: list[tuple[str, int | None]] = [(Channel.PUSH, device) for device in devices]
    if by_mail and email_addresses.confirmed(user_id):
        routes.append((Channel.MAIL, None))
    if routes:
        chosen = preferences.preferences_for(user_id)
        routes = [route for route in routes if chosen.wants(route[0], kind.category)]
    if not (routes or in_inbox):
        return 0
    now = timezone.now()
    notice = Notice.objects.create(
        user_id=user_id,
        kind=kind.name,
        details=details or {},
        sender=sender,
        path=path,
        topic=topic,
        in_inbox=in_inbox,
        created_at=now,
    )
    Delivery.objects.bulk_create(
        Delivery(notice=notice, channel=channel, device_id=device, due_at=now + grace)
        for channel, device in routes
    )
    if in_inbox:
        _badges_changed({user_id})
    return len(routes)


def cancel(topic: str, *, user_id: int | None = None) -> None:
    """Withdraw the notices on a topic, from inboxes and from the queue: one person's, or all."""
    cancel_matching(topic=topic, **({} if user_id is None else {"user": user_id}))


def cancel_matching(**lookups: object) -> None:
    if found := list(Notice.objects.filter(**lookups).values_list("pk", "user", "in_inbox")):
        Notice.objects.filter(pk__in=[pk for pk, _user, _listed in found]).delete()
        _badges_changed({user_id for _pk, user_id, listed in found if listed})


def has_topic_or_device(topic: str, user_id: int | None) -> bool:
    """Whether any notice is on this topic, or this person takes pushes."""
    with connection.cursor() as cursor:
        cursor.execute(_TOPIC_OR_DEVICE, [topic, user_id])
        return bool(cursor.fetchone()[0])


def recipients(topic: str, kind: Kind) -> set[int]:
    return set(Notice.objects.filter(topic=topic, kind=kind.name).values_list("user", flat=True))


def inbox(user: User) -> QuerySet[Notice]:
    return user.notices.filter(in_inbox=True).select_related("sender").order_by("-pk")


def unread(user: User) -> int:
    return unread_counts([user.pk]).get(user.pk, 0)


def unread_counts(user_ids: Iterable[int]) -> dict[int, int]:
    """By user, for those who have any."""
    notices = Notice.objects.filter(user__in=user_ids, in_inbox=True, read=False)
    return dict(notices.order_by().values_list("user").annotate(Count("pk")))


def mark_read(*, user: User, up_to: int) -> None:
    """Reading cancels nothing: only acting does."""
    if user.notices.filter(read=False, pk__lte=up_to).update(read=True):
        _badges_changed({user.pk})


def _badges_changed(user_ids: set[int]) -> None:
    if user_ids:
        realtime.publish_on_commit({sockets.user_group(pk): {"type": "inbox"} for pk in user_ids})
