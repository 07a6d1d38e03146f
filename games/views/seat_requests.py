"""A guest's seat on another device: asking for it, answering, and taking it back."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from django.contrib.auth import login
from django.db import DatabaseError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRefresh

from accounts.models import User
from accounts.views.decorators import signed_in
from core.client_addresses import client_network
from core.digests import digest
from core.http import HtmxRequest
from core.links import shareable_link
from games.models import Lobby, Pace, SeatRequest, Status
from games.selectors import seat_requests as selectors
from games.selectors.games import GameAccess, game_access
from games.selectors.lobbies import membership
from games.services.lobbies import codes
from games.services.play import seat_requests

from .responses import form_response, redirect_response

_POLL_SECONDS: dict[str, int] = {Pace.LIVE: 3, Pace.ASYNC: 20}


def invitation_context(request: HtmxRequest, lobby: Lobby) -> dict[str, object]:
    """For games/seat_back/ask.html."""
    user = request.user if isinstance(request.user, User) else None
    moved = selectors.moved_from(user).filter(game__lobby=lobby, game__ending="") if user else None
    lost_seats, why_not_ask = seat_requests.on_offer(lobby, user, request.session)
    return {
        "moved_seat": moved.first() if moved is not None else None,
        "lost_seats": lost_seats,
        "why_not_ask": why_not_ask,
        "guests_waiting": lobby.status == Status.OPEN and any(m.guest for m in lobby.members.all()),
    }


def game_context(
    request: HtmxRequest, access: GameAccess, bulletins: Sequence[Mapping[str, Any]]
) -> dict[str, object]:
    """For those with a seat. It takes no query in a game in which nobody has asked."""
    game = access.game
    if access.seat is None or game.over or game.fixed_terms:
        return {"seat_requests": [], "way_back": ""}
    anyone_asked = any(bulletin["kind"] == "seat_asked" for bulletin in bulletins)
    tallies = selectors.tallies(game.id) if anyone_asked else []
    # A shared device answers as its keeper.
    witness = access.shares_with.get(access.seat.suspect, access.suspect)
    for tally in tallies:
        if tally.request.suspect == witness:
            with suppress(DatabaseError):
                seat_requests.keep(tally.request)
    others = (seat for seat in access.view_with(())["seats"] if seat["suspect"] != access.suspect)
    return {
        "seat_requests": [tally for tally in tallies if tally.request.suspect != witness],
        "witness": witness,
        "way_back": any(seat["guest"] for seat in others)
        and shareable_link(request, reverse("invitation", args=[game.lobby.code])),
    }


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def ask(request: HtmxRequest, code: str) -> HttpResponse:
    """The asker waits on this page, which polls, and goes to the game once the table agrees."""
    session, network = request.session, client_network(request)
    lobby = codes.find_invitation(typed=code, network=network)
    user = request.user if isinstance(request.user, User) else None
    invitation, here = (reverse(name, args=[lobby.code]) for name in ("invitation", "seat_request"))
    if user and membership(lobby, user):
        return redirect_response(request, lobby.get_absolute_url())
    if request.method == "POST" and "withdraw" not in request.POST:
        suspect = request.POST.get("seat", "")
        seat_requests.ask(lobby=lobby, suspect=suspect, user=user, session=session, network=network)
        return redirect(here)
    if (mine := seat_requests.made_by(session, lobby)) is None:
        return redirect_response(request, invitation)
    if request.method == "POST":
        seat_requests.withdraw(mine)
        return redirect(invitation)
    tally = next((each for each in selectors.tallies(mine.game_id) if each.request == mine), None)
    if tally and tally.carried and request.method == "GET":
        seated = seat_requests.collect(request=mine, user=user, session=session, network=network)
        if seated and user is None:
            login(request, seated)
        page = mine.game.get_absolute_url() if seated else here
        return redirect_response(request, page)
    return _waiting(request, lobby, mine, tally)


def _waiting(
    request: HtmxRequest, lobby: Lobby, mine: SeatRequest, tally: selectors.Tally | None
) -> HttpResponse:
    shown = digest(repr(tally))[:8]
    if request.htmx:
        unchanged = request.GET.get("shown") == shown
        return HttpResponse(status=204) if unchanged else HttpResponseClientRefresh()
    context = {
        "lobby": lobby,
        "asked": mine,
        "tally": tally,
        "shown": shown,
        "poll_seconds": _POLL_SECONDS[mine.game.pace],
    }
    return render(request, "games/seat_back/waiting.html", context)


@require_POST
@signed_in
def vote(request: HtmxRequest, user: User, game_id: str) -> HttpResponse:
    which, agree = request.POST.get("request", ""), request.POST.get("agree") == "yes"
    seat_requests.vote(game_id=game_id, user=user, request_id=which, agree=agree)
    return form_response(request, reverse("game", args=[game_id]))


@require_http_methods(["GET", "HEAD", "POST"])
@signed_in
def moved(request: HtmxRequest, user: User, game_id: str) -> HttpResponse:
    """What the browser that had the seat is told."""
    if request.method == "POST":
        return redirect(seat_requests.take_back(game_id=game_id, user=user))
    if (former := selectors.moved_from(user).filter(game=game_id).first()) is None:
        return redirect(game_access(game_id=game_id, user=user).game)
    context = {"former": former, "can_take_back": selectors.can_be_taken_back(former)}
    return render(request, "games/seat_back/moved.html", context)
