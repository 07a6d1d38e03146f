"""Every write to an account that allauth does not make itself."""

import secrets
from contextlib import suppress

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import OwnerInvitation, Theme, User
from core import time_zones
from core.digests import digest
from core.errors import UserFacingError

from . import guests, reset_names, word_list


def name_taken() -> ValidationError:
    message = _("That name, or one that looks just like it, is taken.")
    return ValidationError(message, code="taken")


def validate_new_name(typed: str, *, staff: bool = False) -> str:
    """The name as it would be stored, if a new account may have it."""
    name = names.normalise(typed)
    names.validate(name, staff=staff)
    word_list.validate(name)
    if User.objects.named_alike(name).exists() or User.objects.once_named(name).exists():
        raise name_taken()
    return name


def create_user(*, name: str, password: str | None = None, owner: bool = False) -> User:
    name = validate_new_name(name, staff=owner)
    try:
        with transaction.atomic():
            return User.objects.create_user(
                name, None, password, is_staff=owner, is_superuser=owner
            )
    except IntegrityError:
        raise name_taken() from None


def lock(*users: User) -> None:
    """Until the transaction ends, and always in one order."""
    rows = User.objects.filter(pk__in=[user.pk for user in users]).order_by("pk")
    list(rows.select_for_update(no_key=True).values_list("pk"))


def update_profile(*, user: User, **fields: object) -> None:
    User.objects.filter(pk=user.pk).update(**fields)


def reset_name(*, user: User, stand_in: str) -> str:
    """Take a name away until the user chooses another, and give it back to the caller."""
    if old := user.guest_name:
        guests.rename(user=user, name=stand_in)
        return old
    old, user.username, user.may_rename = user.username, stand_in, True
    user.former_name_key = user.former_name_key or user.name_key
    user.save(update_fields=["username", "former_name_key", "may_rename"])
    return old


def restore_name(*, user: User, name: str) -> None:
    """If they have chosen a new name meanwhile, or the old one has gone, they may choose again."""
    if user.is_guest:
        if reset_names.is_stand_in(user.guest_name):
            # Another reset of the same name may still stand.
            with suppress(UserFacingError):
                guests.rename(user=user, name=name)
        return
    user.former_name_key, taken = "", User.objects.named_alike(name).exists()
    if user.may_rename and not taken:
        user.username, user.may_rename = name, False
    else:
        user.may_rename = True
    user.save(update_fields=["username", "former_name_key", "may_rename"])


def rename(*, user: User, name: str) -> None:
    user.username, user.may_rename = name, False
    try:
        with transaction.atomic():
            user.save(update_fields=["username", "may_rename"])
    except IntegrityError:
        raise UserFacingError("name_taken", name_taken().messages[0]) from None


def save_browser_settings(*, user: User, zone: str, theme: str) -> None:
    """A guess at the time zone never replaces one that is set."""
    if known := time_zones.read(zone):
        User.objects.filter(pk=user.pk, time_zone="").update(time_zone=known)
    if theme and theme in Theme.values:
        update_profile(user=user, theme=theme)


def invite_owner() -> str | None:
    """The key of a link that creates the owner, or None if there is one."""
    if _has_owner():
        return None
    key = secrets.token_urlsafe(24)
    OwnerInvitation.objects.create(digest=digest(key))
    return key


def owner_invitation(key: str) -> QuerySet[OwnerInvitation]:
    found = OwnerInvitation.objects.filter(digest=digest(key))
    return found.none() if _has_owner() else found


@transaction.atomic
def create_owner(*, key: str, name: str, password: str) -> User:
    # Locking every link makes two people who hold different ones take turns.
    list(OwnerInvitation.objects.select_for_update().order_by("pk"))
    if not owner_invitation(key).exists():
        raise ValidationError(_("This link has been used."), code="used")
    OwnerInvitation.objects.all().delete()
    return create_user(name=name, password=password, owner=True)


def owner_name() -> str:
    """Whom to ask for help, or nothing while the site has no owner."""
    owner = User.objects.filter(is_superuser=True).order_by("pk").first()
    return owner.username if owner else ""


def _has_owner() -> bool:
    return User.objects.filter(is_superuser=True).exists()
