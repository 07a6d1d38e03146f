"""Look up the short codes that people type. Wrong guesses of every kind share one limit."""

from collections.abc import Callable
from typing import TypeVar

from django.utils.translation import gettext as _

from core.errors import UserFacingError
from core.rate_limits import RateLimit
from games.identifiers import read_code
from games.models import Lobby
from games.refusals import RefusalError
from games.selectors.lobbies import lobby_with_code

_Found = TypeVar("_Found")

# For a whole network. docs/limits.md shows that guessing is hopeless at this rate.
_WRONG_CODES = RateLimit("codes", times=400, seconds=600)


def look_up(find: Callable[[str], _Found | None], typed: str, network: str, error: str) -> _Found:
    if _WRONG_CODES.reached(network):
        message = _("Too many wrong codes have come from your network.")
        raise UserFacingError.too_many("too_many_codes", message, _WRONG_CODES.seconds_left())
    found = find(read_code(typed))
    if found is None:
        _WRONG_CODES.count(network)
        raise RefusalError(error)
    return found


def try_first(find: Callable[[str], _Found | None], typed: str, network: str) -> _Found | None:
    """For another app's codes. With no match, go on to `look_up`, which counts or refuses it."""
    return None if _WRONG_CODES.reached(network) else find(read_code(typed))


def find_invitation(*, typed: str, network: str) -> Lobby:
    return look_up(lobby_with_code, typed, network, "unknown_code")
