"""What a shared device is sent: its holder's pages, or while it has none, the curtain."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import get_language
from django_htmx.http import HttpResponseClientRefresh

from accounts.models import User
from core.digests import digest
from core.http import HtmxRequest, int_param
from games.models import Game, Seat
from games.rendering import clock, game_page, scenes
from games.rendering.floor_plan import floor_plan
from games.rendering.updates import Update, digest_update
from games.selectors import sharing
from games.selectors.games import game_access
from games.selectors.sharing import SharedDevice
from games.services.clocks import absence
from games.services.lobbies import presence

from . import affairs
from .responses import (
    form_response,
    game_code,
    live_page_response,
    page_digest_sent,
    updates_response,
)

# static/js/sharing.js reads it too, and renews it for as long as its page is in view.
_COOKIE, _HELD_SECONDS = "cluedo_holder", 10 * 60

# By the names of their routes. Any other is only for the holder, so a new one is safe as it is.
_THE_KEEPERS = {"game_curtain", "game_rematch", "seat_vote", "moved_seat", "substitute", "record"}
_THE_VOTERS = {"game_vote", "game_read", "game_return"}
# These wait in the outbox, and so may arrive when their player has handed the device on.
_MAY_COME_LATE = {"notes_mark", "notes_text", "game_seen"}


def find_device(request: HttpRequest, user: User, game_id: str) -> SharedDevice | None:
    lift = request.COOKIES.get(_COOKIE, "")
    return sharing.shared_device(game_id=game_id, user=user, session=request.session, lift=lift)


def device_of(request: HttpRequest) -> SharedDevice | None:
    """As `SharedDeviceMiddleware` found it."""
    return getattr(request, "shared_device", None)


def before_view(request: HtmxRequest, device: SharedDevice, route: str) -> HttpResponse | None:
    """Say whom the view is to act for, or else answer in its place."""
    seat, named = device.shown, _named_seat(request)
    if route in ("game", "game_updates") and request.method in ("GET", "HEAD"):
        _count_as_here(device, opening=route == "game")
        if route == "game" and seat is None:
            return _page(request, device)
        if route == "game_updates" and not (device.holder or request.GET.get("seat")):
            return _updates(request, device)
    if route in _THE_KEEPERS:
        return None
    if route in _MAY_COME_LATE and named:
        seat = device.seats.get(named)
    elif route in _THE_VOTERS:
        seat = seat or device.voter
    elif seat and named not in ("", seat.suspect):
        seat = None
    if seat is None:
        return _start_again(request, device.game)
    request.acting_as = device.user_at(seat)  # type: ignore[attr-defined]
    return None


def refuse_leftovers(request: HtmxRequest, user: User, game_id: str) -> HttpResponse | None:
    """For a device that is shared no longer, and may still send forms for those who have left."""
    named = _named_seat(request)
    if named and named != (access := game_access(game_id=game_id, user=user)).suspect:
        return _start_again(request, access.game)
    return None


def after_view(
    request: HtmxRequest, device: SharedDevice, route: str, response: HttpResponse
) -> HttpResponse:
    """Withhold an answer that is for somebody who no longer has the device."""
    game, holder = device.game, device.shown.suspect if device.shown else ""
    if response.status_code != 200:
        return response
    if route in _MAY_COME_LATE and _named_seat(request) not in ("", holder):
        return form_response(request, game.get_absolute_url())
    if route == "game_act":
        now = find_device(request, device.keeper, game.id)
        return _start_again(request, game) if now and not now.shown else response
    # Back, and sending the form again, must not fetch this page from `ResubmissionMiddleware`.
    response.changed_nothing = not request.htmx  # type: ignore[attr-defined]
    return response


def lift(response: HttpResponse, seat: Seat) -> None:
    response.set_cookie(
        _COOKIE,
        f"{seat.suspect}.{seat.game.version}",
        max_age=_HELD_SECONDS,
        path=seat.game.get_absolute_url(),
        secure=settings.SESSION_COOKIE_SECURE,
        samesite="Lax",
    )


def lower(response: HttpResponse, game: Game) -> None:
    """A change of cookie also makes a browser drop the pages that it keeps for Back."""
    response.delete_cookie(_COOKIE, path=game.get_absolute_url(), samesite="Lax")


def passing_update(device: SharedDevice) -> Update:
    """The part of a holder's page that hands the device on."""
    return digest_update("passing", {"device": device}, "games/sharing", "passing")


def _named_seat(request: HttpRequest) -> str:
    """The holder for whom a form was made, if it says."""
    return request.GET.get("holder") or request.POST.get("holder", "")


def _start_again(request: HtmxRequest, game: Game) -> HttpResponse:
    return HttpResponseClientRefresh() if request.htmx else redirect(game)


def _count_as_here(device: SharedDevice, *, opening: bool) -> None:
    """All who share it are connected together, and are back from a pause together."""
    game = device.game
    places = {(game.lobby_id, seat.user_id or 0) for seat in device.seats.values()}
    presence.mark_all_connected(places, arrivals=places - presence.connected_among(places))
    for seat in device.seats.values() if opening else ():
        if seat.suspect in game.awaited_back and not seat.minded:
            absence.come_back(access=device.access_at(seat))


def _page_digest(device: SharedDevice) -> str:
    names = [seat["name"] for seat in device.public_view(after=device.game.version)["seats"]]
    fixed = [*names, *device.game.names.values(), get_language(), *game_code()]
    return digest("\n".join(fixed))[:8]


def _streams(request: HtmxRequest, device: SharedDevice, base: int | None) -> list[Update]:
    """All from the public view, and from the table's affairs, which hold no card."""
    game, view = device.game, device.public_view(after=base or 0)
    staged = scenes.is_news(game.version - (base or 0), game.moved_at)
    streams = [
        game_page.update(game.id, view, base=base, pace=game.pace, staged=staged),
        clock.update(game.id, view, device.clock()),
        digest_update("curtain", {"device": device}, "games/sharing", "next-up"),
    ]
    if device.voter:
        streams.append(affairs.update(request, device.access_at(device.voter)))
    return streams


def _page(request: HtmxRequest, device: SharedDevice) -> HttpResponse:
    context = {
        "game": device.game,
        "plan": floor_plan(device.game.definition.board),
        "digest": _page_digest(device),
        "now": timezone.now().isoformat(),
    }
    streams = _streams(request, device, None)
    response = live_page_response(request, "games/sharing/curtain.html", streams, context)
    if _COOKIE in request.COOKIES:
        lower(response, device.game)
    return response


def _updates(request: HtmxRequest, device: SharedDevice) -> HttpResponse:
    version = int_param(request.GET, "game") or 0
    if version > device.game.version or page_digest_sent(request) != _page_digest(device):
        return HttpResponseClientRefresh()
    return updates_response(request, _streams(request, device, version))
