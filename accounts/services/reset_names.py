"""A name that staff have reset stays away until the reset is undone."""

import re
import secrets
from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import Sanction, User
from core.errors import UserFacingError

_STAND_IN = re.compile(r"Guest \d{5,8}")


def stand_in() -> str:
    """What someone is called until they choose again."""
    return f"Guest {secrets.randbelow(10**8):08}"


def is_stand_in(name: str) -> bool:
    return _STAND_IN.fullmatch(name) is not None


def validate(name: str, people: Iterable[User]) -> None:
    """Refuse a name that any of these have lost. A digit or a space does not make it another."""
    resets = Sanction.objects.filter(user__in=people, kind=Sanction.Kind.NAME_RESET, lifted_at=None)
    lost = (
        name
        for removed in resets.values_list("removed", flat=True)
        for name in (removed["name"], *removed.get("sharers", {}).values())
    )
    if any(names.look_alike(_letters(name), _letters(old)) for old in lost):
        message = _("A moderator has taken that name away. Choose another.")
        raise ValidationError(message, code="reset_name")


def must_not_return(name: str, people: Iterable[User]) -> None:
    """`validate`, for a service."""
    try:
        validate(name, people)
    except ValidationError as error:
        raise UserFacingError("reset_name", error.messages[0], 422) from None


def _letters(name: str) -> str:
    return "".join(filter(str.isalpha, name)) or name
