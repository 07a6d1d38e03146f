"""The audience: where it waits, its part of the game page, and the host's controls."""

from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import User
from accounts.views.decorators import signed_in
from core.http import HtmxRequest, int_param, safe_referer
from games.models import Lobby, Status
from games.presentation import is_for_children
from games.refusals import RefusalError
from games.rendering.updates import Update, digest_update
from games.selectors import audience as selectors
from games.selectors import games, lobbies
from games.selectors.games import GameAccess
from games.services.lobbies import admission, audience, presence
from games.services.play import guesses

from .notebook_stream import NotebookStream
from .responses import (
    dialog_response,
    form_response,
    live_page_response,
    redirect_response,
    updates_response,
)


def controls_context(lobby: Lobby) -> dict[str, object]:
    """For games/audience/controls.html, which is only for those with a seat."""
    return {"audience": list(selectors.present(lobby.id))}


def _seat_context(lobby: Lobby) -> dict[str, object]:
    """For games/audience/free_seat.html."""
    has_seat = lobby.status == Status.OPEN and not lobbies.is_full(lobby)
    return {"empty_seat": has_seat, "kept_for": selectors.kept_for(lobby)}


def _rematch_context(lobby: Lobby, player: User) -> dict[str, object]:
    """For a player who has not sat down again, and has lost their seat or could give it up."""
    if not lobbies.belongs(lobby, player) or lobbies.membership(lobby, player):
        return {}
    return {
        "crowded_out": selectors.is_offered(lobby),
        # A host has that button already.
        "may_decline": lobby.host_id != player.pk and player in selectors.kept_for(lobby),
    }


def update(access: GameAccess) -> Update:
    """The game page's stream. Nothing in it is judged, or about another's guess, before the end."""
    game, member, lobby = access.game, access.in_audience, access.game.lobby
    context: dict[str, object] = {
        "game": game,
        "lobby": lobby,
        "member": member,
        "hosting": lobby.host_id == access.principal.pk,
        "television": presence.has_television(lobby.id),
        "verdicts": selectors.verdicts(game, access.principal),
    }
    if member:
        guess, envelope = selectors.own_guess(game, member), access.view_with(())["envelope"]
        context |= {"guess": guess, "right": guess == envelope}
        if member.present and game.number == lobby.game_count:
            context |= _seat_context(lobby)
    elif access.seat and game.number == lobby.game_count and game.admits_audience:
        context |= {"controls": not game.lesson, **controls_context(lobby)}
        if lobby.status == Status.OPEN:
            context |= _rematch_context(lobby, access.principal)
    regions = ("guess", "verdicts", "gallery", "television")
    return digest_update("audience", context, "games/audience", *regions)


def next_game(access: GameAccess) -> str | None:
    """The address of the rematch, for someone in the audience who is looking at the last ending."""
    member, game = access.in_audience, access.game
    if not (member and member.present and game.lobby.status == Status.PLAYING):
        return None
    moved_on = game.lobby.game_count == game.number + 1
    return reverse("audience", args=[game.lobby_id]) if moved_on else None


def _moved_on(lobby_id: str, user: User) -> str | None:
    """Where the user belongs by now: at a seat, or at the game."""
    if user.memberships.filter(lobby=lobby_id).exists():
        return reverse("lobby", args=[lobby_id])
    lobby = selectors.lobby_watched(lobby_id=lobby_id, user=user)
    if lobby.status == Status.CLOSED:
        raise RefusalError("lobby_closed")
    game = None if lobby.status == Status.OPEN else lobbies.latest_game(lobby)
    return game.get_absolute_url() if game and selectors.member_seeing(game, user) else None


def _waiting(lobby_id: str, user: User) -> Update:
    lobby = selectors.lobby_watched(lobby_id=lobby_id, user=user)
    context = {"lobby": lobby, **_seat_context(lobby)}
    return digest_update("lobby", context, "games/audience", "waiting")


@require_safe
@signed_in
def page(request: HtmxRequest, user: User, lobby_id: str) -> HttpResponse:
    if elsewhere := _moved_on(lobby_id, user):
        return redirect_response(request, elsewhere)
    streams = [_waiting(lobby_id, user)]
    return live_page_response(request, "games/audience/page.html", streams, {"lobby_id": lobby_id})


@require_safe
@signed_in
def updates(request: HtmxRequest, user: User, lobby_id: str) -> HttpResponse:
    if elsewhere := _moved_on(lobby_id, user):
        return redirect_response(request, elsewhere)
    return updates_response(request, [_waiting(lobby_id, user)])


@require_POST
@signed_in
def sit(request: HtmxRequest, user: User, lobby_id: str) -> HttpResponse:
    lobby = admission.seat_from_audience(lobby_id=lobby_id, user=user)
    return redirect_response(request, lobby.get_absolute_url())


@require_POST
@signed_in
def leave(request: HtmxRequest, user: User, lobby_id: str) -> HttpResponse:
    audience.leave(lobby_id=lobby_id, user=user)
    return redirect_response(request, reverse("home"))


@require_POST
@signed_in
def control(request: HtmxRequest, user: User, lobby_id: str) -> HttpResponse:
    lobbies.visible_lobby(lobby_id=lobby_id, user=user)
    if (member_id := int_param(request.POST, "remove")) is not None:
        audience.remove(lobby_id=lobby_id, host=user, member_id=member_id)
    elif (allowed := request.POST.get("allowed")) in ("yes", "no"):
        audience.allow(lobby_id=lobby_id, host=user, allowed=allowed == "yes")
    else:
        raise RefusalError("malformed")
    return form_response(request, safe_referer(request) or reverse("lobby", args=[lobby_id]))


@require_http_methods(["GET", "HEAD", "POST"])
@signed_in
def guess(request: HtmxRequest, user: User, game_id: str) -> HttpResponse:
    access = games.game_access(game_id=game_id, user=user)
    game, member = access.game, access.own_place_in_audience()
    if request.method == "POST":
        guesses.guess(access=access, named=request.POST.dict())
        return form_response(request, game.get_absolute_url(), lambda: update(access))
    if game.over:
        raise RefusalError("game_over")
    if selectors.own_guess(game, member):
        raise RefusalError("already_guessed")
    return dialog_response(
        request,
        access,
        "guess_in_pictures" if is_for_children(game.edition) else "guess",
        title=_("Make your guess"),
        kinds=game.definition.kinds,
        verdicts=NotebookStream(access).verdicts(),
    )
