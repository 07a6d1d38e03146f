from collections.abc import Callable, Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services import guests
from core.error_responses import refusal_response
from core.errors import UserFacingError
from core.http import HtmxRequest
from games.presentation import casts
from games.selectors.lobbies import cast_of
from games.selectors.sharing import has_lost_a_seat
from games.views import curtain

_OPEN_AFTER_MOVING = {"account", "account_logout", "appeal", "device", "standing", "time_off"}


class CastMiddleware:
    """Use a table's own names on any page whose address has its id, or its game's.

    Whether the visitor may see that table is still for the view to say.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with casts.using({}):
            return self.get_response(request)

    def process_view(
        self, request: HttpRequest, view: Any, args: Any, ids: Mapping[str, str]
    ) -> None:
        # The API gives ids, and the names as data.
        if not request.path.startswith("/api/"):
            names, shared = cast_of(game_id=ids.get("game_id"), lobby_id=ids.get("lobby_id"))
            casts.switch_to(names)
            request.game_is_shared = shared  # type: ignore[attr-defined]


class SharedDeviceMiddleware:
    """Put every page of a game behind the curtain, on a device that several players share.

    It comes after `CastMiddleware`, whose query says whether the game has any such device.
    """

    def __init__(self, get_response: Callable[[HtmxRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HtmxRequest) -> HttpResponse:
        response = self.get_response(request)
        device = curtain.device_of(request)
        return (
            curtain.after_view(request, device, _route(request), response) if device else response
        )

    def process_view(
        self, request: HtmxRequest, view: Any, args: Any, ids: Mapping[str, str]
    ) -> HttpResponse | None:
        if request.path.startswith("/accounts/"):
            return _keep_from_account(request)
        shared = getattr(request, "game_is_shared", False) and request.path.startswith("/games/")
        if not (shared and isinstance(request.user, User)):
            return None
        try:
            device = curtain.find_device(request, request.user, ids["game_id"])
            request.shared_device = device  # type: ignore[attr-defined]
            if device is None:
                return curtain.refuse_leftovers(request, request.user, ids["game_id"])
            return curtain.before_view(request, device, _route(request))
        except UserFacingError as refusal:
            return refusal_response(request, refusal)


def _keep_from_account(request: HtmxRequest) -> HttpResponse | None:
    """A browser that a seat has left could see it again by a new session, a token or the export."""
    user = guests.at_an_entrance(request) or request.user
    if _route(request) in _OPEN_AFTER_MOVING or not isinstance(user, User):
        return None
    if not has_lost_a_seat(user, request.session):
        return None
    message = _(
        "A seat has moved from here to a phone. Until its game ends, do this on that phone."
    )
    return refusal_response(request, UserFacingError("seat_has_left", message, 403))


def _route(request: HttpRequest) -> str:
    return request.resolver_match.view_name if request.resolver_match else ""
