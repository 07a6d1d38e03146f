"""The forms of a shared device: who shares it, who holds it, and leaving it for one's own phone."""

from django.contrib.auth import login
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import User
from accounts.services import guests
from accounts.views.decorators import signed_in
from core.client_addresses import client_network
from core.http import HtmxRequest, int_param
from core.links import shareable_link
from games.refusals import RefusalError
from games.selectors import games
from games.selectors.sharing import PASSED_ROUND
from games.services.lobbies import sharing
from games.services.play import own_phone, seats

from . import curtain
from .responses import form_response, redirect_response

_GAMES_NOTED = 20


@require_POST
@signed_in
def share(request: HtmxRequest, user: User, lobby_id: str) -> HttpResponse:
    match request.POST.dict():
        case {"remove": str(suspect)}:
            sharing.remove(lobby_id=lobby_id, user=user, suspect=suspect)
        case {"allow": str(answer)}:
            sharing.allow(lobby_id=lobby_id, host=user, allowed=answer == "yes")
        case _:
            sharing.add(lobby_id=lobby_id, keeper=user, name=request.POST.get("sharing", ""))
    return form_response(request, reverse("lobby", args=[lobby_id]) + "?sharing")


@require_POST
@signed_in
def move_curtain(request: HtmxRequest, user: User, game_id: str) -> HttpResponse:
    """Lift it for a `seat`, or lower it on a `holder`, who has read up to a `version`."""
    game = games.game_access(game_id=game_id, user=user).own_seat().game
    device, page = curtain.device_of(request), game.get_absolute_url()
    if device and (seat := device.seats.get(request.POST.get("seat", ""))):
        _note_passing(request.session, game.id, passed=len(device.seats) > 1)
        out_of_turn = not game.over and seat != device.next_up
        response = redirect_response(request, page + ("?tab=notebook" if out_of_turn else ""))
        curtain.lift(response, seat)
        return response
    if device and (leaving := device.seats.get(request.POST.get("holder", ""))):
        version = int_param(request.POST, "version") or 0
        seats.mark_seen(access=device.access_at(leaving), version=version)
    response = redirect_response(request, page)
    curtain.lower(response, game)
    return response


def _note_passing(session: SessionBase, game_id: str, *, passed: bool) -> None:
    noted = session.get(PASSED_ROUND, [])
    if passed != (game_id in noted):
        others = [each for each in noted[-_GAMES_NOTED:] if each != game_id]
        session[PASSED_ROUND] = [*others, game_id] if passed else others


@require_POST
@signed_in
def make_phone_link(request: HtmxRequest, user: User, game_id: str) -> HttpResponse:
    access, device = games.game_access(game_id=game_id, user=user), curtain.device_of(request)
    access.own_seat()
    if not (device and device.has_curtain):
        raise RefusalError("not_sharing")
    path = reverse("own_phone", args=[own_phone.make_link(access=access, session=request.session)])
    context = {
        "seat": access.seat,
        "link": shareable_link(request, path),
        "minutes": guests.LINK_MINUTES,
    }
    return render(request, "games/sharing/link.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def follow_phone_link(request: HtmxRequest, key: str) -> HttpResponse:
    """Only a POST uses it up, since chat programs fetch links to preview them."""
    seat, known = (
        own_phone.linked_seat(key),
        request.user if isinstance(request.user, User) else None,
    )
    if request.method != "POST":
        must_sign_in = known is None and seat.user and not seat.user.is_guest
        context = {"seat": seat, "must_sign_in": must_sign_in}
        return render(request, "games/sharing/own_phone.html", context)
    network = client_network(request)
    user = own_phone.move(key=key, user=known, session=request.session, network=network)
    if known is None:
        login(request, user)
    return redirect(seat.game)
