"""The words that join a list, which in some languages depend on what follows them."""

import re
from collections.abc import Sequence
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

Conjunction = Literal["and", "or", "nor"]

_I_SOUND = re.compile(r"\W*(h?[ií](?![aeou])|í)", re.IGNORECASE)
_O_SOUND = re.compile(r"\W*h?[oó]", re.IGNORECASE)


def separator(joined: Conjunction) -> str:
    """What stands between all but the last two."""
    return pgettext("between the first items of “neither”", ", ") if joined == "nor" else _(", ")


def wording(joined: Conjunction, last: str) -> str:
    """With places for `others` and `last`."""
    if joined == "nor":
        return pgettext("after a negative: doesn’t have A or B", "%(others)s or %(last)s")
    if joined == "or":
        if _O_SOUND.match(last):
            return pgettext("before the sound o", "%(others)s or %(last)s")
        return _("%(others)s or %(last)s")
    if _I_SOUND.match(last):
        return pgettext("before the sound i", "%(others)s and %(last)s")
    return _("%(others)s and %(last)s")


def text(items: Sequence[str]) -> str:
    """A, B and C, as plain text."""
    if len(items) < 2:
        return "".join(items)
    others = separator("and").join(items[:-1])
    return wording("and", items[-1]) % {"others": others, "last": items[-1]}
