"""Export and deletion, which span the apps."""

from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import exports as account_exports
from accounts import online, services, sessions, standing
from accounts.limits import RateLimit
from accounts.models import User
from accounts.refusals import RefusalError
from games.selectors import exports as game_exports
from games.services import people

from .moderation import exports as moderation_exports

# Raise this when a field is renamed, dropped or changes its meaning.
_EXPORT_FORMAT = 1
_EXPORTS = RateLimit("exports", times=10, seconds=3600)


def export(user: User) -> dict[str, Any]:
    if not _EXPORTS.allows(user.pk):
        raise RefusalError("too_many_exports", _("That is enough exports for this hour."), 429)
    return {
        "format": _EXPORT_FORMAT,
        "exported_at": timezone.now(),
        **account_exports.of(user),
        **game_exports.of(user),
        **moderation_exports.of(user),
    }


@transaction.atomic
def delete(user: User) -> None:
    # The user before their games, as a sanction takes them, or the two could deadlock.
    services.lock(user)
    people.withdraw(user=user)
    sessions.end(user=user, sessions=sessions.of(user))
    standing.before_deletion(user)
    online.depart(user.pk)
    User.objects.filter(pk=user.pk).delete()
