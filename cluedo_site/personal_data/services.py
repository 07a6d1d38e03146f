"""Export and deletion, which span the apps."""

from collections.abc import Generator

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import get_language, override
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services import exports as account_exports
from accounts.services import online, owners, sanctions, sessions, users
from core import streamed_json
from core.errors import UserFacingError
from core.leases import Lease
from core.rate_limits import RateLimit
from games.boxed import selectors as boxed
from games.models import Seat
from games.selectors import exports as game_exports
from games.services import people
from moderation import exports as moderation_exports
from tournaments import selectors as tournaments
from tournaments.services import people as entrants

# Only an export that ends within its first chunk has a shorter one.
FIRST_CHUNK_BYTES = 1024 * 1024

_CHUNK_BYTES = 64 * 1024
# Longer than the server waits for a client to take a chunk.
_LEASE_SECONDS = 90
# Raise this when a field is renamed, dropped or changes its meaning.
_EXPORT_FORMAT = 1
_EXPORTS = RateLimit("exports", times=10, seconds=3600)


def export(user: User) -> Generator[bytes, None, None]:
    """JSON in chunks, each made when it is asked for. The first raises any refusal.

    Chunks may be asked for on different threads. Closing it lets the user begin another.
    """
    lease, language = Lease(f"export:{user.pk}", seconds=_LEASE_SECONDS), get_language()
    try:
        _keep(lease)
        _EXPORTS.check(user.pk, "too_many_exports", _("That is a lot of exports."))
        pieces, size = streamed_json.encode(_document(user)), FIRST_CHUNK_BYTES
        while True:
            with override(language):
                chunk = streamed_json.take(pieces, size)
            if not chunk:
                return
            yield chunk
            size = _CHUNK_BYTES
            _keep(lease)
    finally:
        lease.release()


def _keep(lease: Lease) -> None:
    if not lease.hold():
        problem = _("Your data is being downloaded already.")
        raise UserFacingError.too_many("export_under_way", problem, _LEASE_SECONDS)


def _document(user: User) -> dict[str, object]:
    return {
        "format": _EXPORT_FORMAT,
        "exported_at": timezone.now(),
        **account_exports.account_data(user),
        **game_exports.game_data(user),
        "sharers": (
            {"name": sharer.name, "added_at": sharer.date_joined, **game_exports.game_data(sharer)}
            for sharer in list(user.sharers.order_by("pk"))
        ),
        "boxed_notebooks": boxed.exported(user),
        **tournaments.exported(user),
        **moderation_exports.moderation_data(user),
    }


@transaction.atomic
def delete(user: User, *, keep_names: bool = False) -> None:
    # The user before their games, as a sanction takes them, or the two could deadlock.
    users.lock(user)
    entrants.withdraw(user=user, keep_names=keep_names)
    people.withdraw(user=user, keep_names=keep_names)
    for sharer in user.sharers.order_by("pk"):
        people.withdraw(user=sharer, keep_names=keep_names)
    sessions.end(user=user, sessions=sessions.active_sessions(user))
    sanctions.before_deletion(user)
    online.mark_offline(user.pk)
    # A stronger lock, so that no other request can add a row of theirs while those are deleted.
    row = User.objects.filter(pk=user.pk)
    list(row.select_for_update().values_list("pk"))
    row.delete()


def delete_absent_guests() -> None:
    playing = Seat.objects.filter(user=OuterRef("pk"), ended_at=None)
    entered = tournaments.current_entries().filter(user=OuterRef("pk"))
    absent = owners.absent_guests().exclude(Exists(playing)).exclude(Exists(entered))
    for guest in list(absent):
        with transaction.atomic():
            users.lock(guest)
            # They may have come back while the others were being deleted.
            if absent.filter(pk=guest.pk).exists():
                # They did not ask to be forgotten, and other people's history has their name.
                delete(guest, keep_names=not guest.locked_out)
