"""Sharers: people who play on somebody else's device. Each is a guest who never signs in."""

from django.utils.translation import gettext as _

from accounts import names
from accounts.models import User
from core.rate_limits import RateLimit

from . import guests, reset_names

_NEW_SHARERS = RateLimit("sharers", times=60, seconds=3600)


def named(*, keeper: User, name: str) -> User:
    """The keeper's sharer of that name, who is made if there is none."""
    for sharer in keeper.sharers.order_by("pk"):
        if names.fold_case(sharer.name) == names.fold_case(name):
            return sharer
    return User.objects.create_user(
        guests.unused_username(name),
        guest_name=name,
        keeper=keeper,
        muted_until=keeper.muted_until,
        barred_until=keeper.barred_until,
        locked_out_until=keeper.locked_out_until,
    )


def count_addition(keeper: User) -> None:
    _NEW_SHARERS.check(keeper.pk, "too_many_guests", _("You have added a lot of people."))


def reset_names_of(keeper: User) -> dict[str, str]:
    """Take their names away, and give those back to the caller, by id."""
    taken = {}
    for sharer in keeper.sharers.all():
        taken[str(sharer.pk)] = sharer.name
        guests.rename(user=sharer, name=reset_names.stand_in())
    return taken
