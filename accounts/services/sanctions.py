"""What a person's sanctions stop them from doing.

The ends are copied to the user's own row, which every request loads anyway. So a sanction bites on
the next request, and ends without anything having to run.
"""

from datetime import UTC, datetime, timedelta

from allauth.account.models import EmailAddress
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.models import BannedAddress, Sanction, User
from accounts.services import sockets
from core.errors import UserFacingError

ADDRESS_KEPT = timedelta(days=365)

_NO_END = datetime(9000, 1, 1, tzinfo=UTC)
_COPIES = {
    "muted_until": [Sanction.Kind.MUTE],
    "barred_until": [Sanction.Kind.BAR],
    "locked_out_until": [Sanction.Kind.SUSPENSION, Sanction.Kind.BAN],
}


def refresh(user: User) -> None:
    """Call this with the user's row locked, after any change to their sanctions."""
    in_force = [sanction for sanction in user.sanctions.all() if sanction.in_force]
    for field, kinds in _COPIES.items():
        ends = [sanction.ends_at or _NO_END for sanction in in_force if sanction.kind in kinds]
        setattr(user, field, max(ends, default=None))
    user.save(update_fields=list(_COPIES))
    user.sharers.update(**{field: getattr(user, field) for field in _COPIES})
    BannedAddress.objects.filter(user=user).delete()
    if any(sanction.kind == Sanction.Kind.BAN for sanction in in_force):
        addresses = EmailAddress.objects.filter(user=user).values_list("email", flat=True)
        for address in {user.email, *addresses} - {""}:
            BannedAddress.objects.create(digest=_digest(address), user=user)
    # Open pages are told to ask for updates, and so show it at once.
    sockets.disconnect_user(user.pk)


def mark_read(user: User) -> None:
    User.objects.filter(pk=user.pk, has_unread_sanction=True).update(has_unread_sanction=False)
    user.has_unread_sanction = False


def before_deletion(user: User) -> None:
    BannedAddress.objects.filter(user=user).update(kept_until=timezone.now() + ADDRESS_KEPT)


def is_banned_address(address: str) -> bool:
    current = Q(kept_until=None) | Q(kept_until__gt=timezone.now())
    return BannedAddress.objects.filter(current, digest=_digest(address)).exists()


def must_not_be_muted(user: User) -> None:
    if user.muted:
        message = _("You are muted, so you cannot do that. “My standing” says why.")
        raise UserFacingError("muted", message, 403)


def must_not_be_barred(user: User) -> None:
    if user.barred or user.locked_out:
        message = _("You are barred from new games. “My standing” says why.")
        raise UserFacingError("barred", message, 403)


def must_not_be_locked_out(user: User) -> None:
    if user.locked_out:
        message = _("Your account is suspended or banned. Sign in to the site to read why.")
        raise UserFacingError("locked_out", message, 403)


def _digest(address: str) -> str:
    name, _at, host = address.strip().lower().rpartition("@")
    plain = f"{name.partition('+')[0]}@{host}"
    # Stored digests depend on this salt.
    return salted_hmac("accounts.standing", plain, algorithm="sha256").hexdigest()
