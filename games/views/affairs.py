"""The part of the game page that is about absence and agreements, and its forms."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import User
from accounts.views.decorators import signed_in
from core.http import HtmxRequest, int_param
from games.models import BotPace
from games.rendering import bulletins as wording
from games.rendering.updates import Update, digest_update
from games.selectors import affairs, games
from games.selectors.games import GameAccess
from games.services.clocks import absence
from games.services.play import agreements, bots, bulletins, substitutes

from . import screen, seat_requests
from .responses import form_response

_PAUSES = (15 * 60, 3600, 24 * 3600, 3 * 24 * 3600, 7 * 24 * 3600, 14 * 24 * 3600)


def update(request: HtmxRequest, access: GameAccess) -> Update:
    game, seat, view = access.game, access.seat, access.view_with(())
    news = affairs.bulletins(game)
    told = wording.bulletin_lines(view, news)
    proposal, may_propose = affairs.proposing(access)
    unread = [line for line in told if seat and line.worth_reading and line.id > seat.read_bulletin]
    context = {
        "game": game,
        "view": view,
        "told": told,
        "unread": wording.deduplicated(unread),
        "nudgers": affairs.nudgers(access),
        "given_up": access.given_up,
        "proposal": proposal,
        "proposed": proposal and wording.proposed(view, proposal, game.pace),
        "minded": access.minded,
        "awaited_back": access.clock()["awaited_back"],
        "holidays": affairs.on_holiday(access).items(),
        "playing": seat and not access.is_out and not game.over,
        "may_propose": may_propose,
        "pauses": _PAUSES,
        "alone": access.is_alone,
        "bot_paces": BotPace.choices,
        "lobby": game.lobby,
        "hosting": game.lobby.host_id == access.principal.pk,
        **screen.controls_context(request, game.lobby_id),
        **seat_requests.game_context(request, access, news),
        "next_game": seat and games.next_game(user=access.principal, after=game),
    }
    names = ("affairs", "bulletins", "proposing", "onward", "screening", "on-air")
    return digest_update("affairs", context, "games/game", *names)


def _back(request: HtmxRequest, game_id: str) -> HttpResponse:
    return form_response(request, reverse("game", args=[game_id]))


@require_POST
@signed_in
def come_back(request: HtmxRequest, user: User, game_id: str) -> HttpResponse:
    access = games.game_access(game_id=game_id, user=user)
    absence.come_back(access=access, play_on="play_on" in request.POST)
    return _back(request, game_id)


@require_POST
@signed_in
def bot_pace(request: HtmxRequest, user: User, game_id: str) -> HttpResponse:
    bots.set_pace(game_id=game_id, user=user, pace=request.POST.get("bot_pace", ""))
    return _back(request, game_id)


@require_POST
@signed_in
def nudge(request: HtmxRequest, user: User, game_id: str) -> HttpResponse:
    absence.nudge(game_id=game_id, user=user)
    return _back(request, game_id)


@require_POST
@signed_in
def skip(request: HtmxRequest, user: User, game_id: str) -> HttpResponse:
    absence.skip(game_id=game_id, user=user, version=int_param(request.POST, "version"))
    return _back(request, game_id)


@require_POST
@signed_in
def propose(request: HtmxRequest, user: User, game_id: str) -> HttpResponse:
    sent = {name: request.POST.get(name, "") for name in ("kind", "seat", "name")}
    agreements.propose(
        game_id=game_id, user=user, seconds=int_param(request.POST, "seconds"), **sent
    )
    return _back(request, game_id)


@require_POST
@signed_in
def vote(request: HtmxRequest, user: User, game_id: str) -> HttpResponse:
    which, agree = int_param(request.POST, "proposal") or 0, request.POST.get("agree") == "yes"
    agreements.vote(game_id=game_id, user=user, proposal_id=which, agree=agree)
    return _back(request, game_id)


@require_POST
@signed_in
def read(request: HtmxRequest, user: User, game_id: str) -> HttpResponse:
    seat = games.game_access(game_id=game_id, user=user).own_seat()
    bulletins.mark_read(seat=seat, up_to=int_param(request.POST, "bulletin") or 0)
    return _back(request, game_id)


@require_http_methods(["GET", "HEAD", "POST"])
@signed_in
def substitute(request: HtmxRequest, user: User, game_id: str) -> HttpResponse:
    """The offer of a deserted seat, to someone who may not be able to see the game yet."""
    if user.seats.filter(game=game_id).exists():
        return redirect("game", game_id)
    offer = affairs.offer_to(game_id=game_id, user=user)
    if request.method == "POST":
        accept = request.POST.get("accept") == "yes"
        game = substitutes.answer(game_id=game_id, user=user, accept=accept)
        return redirect(game if accept else "home")
    context = {"game": offer.game, "seat": offer.seat, "seats": games.seats_in(offer.game)}
    return render(request, "games/substitute.html", context)
