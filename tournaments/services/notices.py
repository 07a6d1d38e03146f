"""What a tournament tells people: in notices, and by refreshing their open pages.

A round's games send their own notices, as any game does.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.notifications import kinds, outbox
from accounts.notifications.models import Notice
from core import realtime
from tournaments.models import Tournament


def _slots(notices: Sequence[Notice]) -> list[Mapping[str, Any]]:
    """The name is read as a notice is shown, since staff may have changed it."""
    found = Tournament.objects.in_bulk({notice.details.get("tournament") for notice in notices})
    tournaments = (found.get(notice.details.get("tournament"), Tournament()) for notice in notices)
    return [{"tournament": gettext("“%(table)s”") % {"table": t.title}} for t in tournaments]


_kind = partial(kinds.kind, wording=_slots)
_NEWS = kinds.category("tournament", _("Tournaments"))

ENTERED = _kind(
    "tournament_again",
    _NEWS,
    _("Another tournament"),
    _("%(tournament)s is being run again, and you are in it. You can leave on its page."),
)
SITTING_OUT = _kind(
    "tournament_sit_out",
    _NEWS,
    _("You are sitting this round out"),
    _("In %(tournament)s there was no table without someone whom you block. Nobody else is told."),
)
DROPPED = _kind(
    "tournament_dropped",
    _NEWS,
    _("You missed a whole round"),
    _("%(tournament)s goes on without you. You keep your points, and can come back on its page."),
)
REMOVED = _kind(
    "tournament_removed",
    _NEWS,
    _("You are not in this tournament"),
    _("The organiser has taken you out of %(tournament)s."),
)
FINISHED = _kind(
    "tournament_over",
    _NEWS,
    _("The tournament is over"),
    _("%(tournament)s is over. See how everyone did."),
)
STOPPED = _kind(
    "tournament_stopped",
    _NEWS,
    _("The tournament is over"),
    _("A moderator stopped %(tournament)s."),
)
RENAMED = _kind(
    "tournament_renamed",
    _NEWS,
    _("Your tournament has a new name"),
    _("A moderator changed the name of your tournament to %(tournament)s."),
)


def tell(tournament: Tournament, user_ids: Iterable[int | None], kind: kinds.Kind) -> None:
    """It takes the place of what this tournament last told them."""
    told, topic = set(filter(None, user_ids)), f"tournament:{tournament.id}"
    path = reverse("tournaments") if kind is REMOVED else tournament.get_absolute_url()
    withdraw(tournament, told)
    for user_id in sorted(told):
        details, by_mail = {"tournament": tournament.id}, tournament.over_days
        outbox.queue(user_id, kind, path, topic=topic, details=details, by_mail=by_mail)


def withdraw(tournament: Tournament, user_ids: Iterable[int | None]) -> None:
    outbox.cancel_matching(topic=f"tournament:{tournament.id}", user__in=list(user_ids))


def group(tournament_id: str) -> str:
    return f"tournament.{tournament_id}"


def changed(tournament: Tournament, *, urgent: bool = False) -> None:
    """Unless it is urgent, entrants' pages take turns to ask for it."""
    message = {"type": "invalidate_now" if urgent else "invalidate"}
    realtime.publish_on_commit({group(tournament.id): message})
