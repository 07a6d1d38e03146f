"""The big screen: the page that it shows, and the host's controls."""

from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.models import User
from accounts.views.decorators import signed_in
from core.client_addresses import client_network
from core.digests import digest
from core.errors import UserFacingError
from core.http import HtmxRequest, int_param, safe_referer
from core.links import shareable_link
from games.models import Lobby, Screen, Status
from games.presentation import casts
from games.refusals import RefusalError
from games.rendering import clock, scenes, story, television
from games.rendering.floor_plan import floor_plan
from games.rendering.updates import Update, digest_update
from games.selectors import audience, evening
from games.selectors import screens as selectors
from games.selectors.lobbies import is_full, visible_lobby
from games.selectors.screens import Show
from games.services.lobbies import presence, screens

from . import ending
from .responses import (
    form_response,
    live_page_response,
    page_digest_sent,
    updates_response,
    wrong_code_response,
)


def controls_context(request: HtmxRequest, lobby_id: str) -> dict[str, object]:
    """For games/screen/controls.html, which shows the link and code only to the host."""
    screen = selectors.screen_of(lobby_id)
    return {
        "screen": screen,
        "screen_link": screen and shareable_link(request, screen.get_absolute_url()),
        "watch_link": screen and shareable_link(request, screen.watch_path),
        "tv_address": shareable_link(request, reverse("tv")).partition("://")[2].rstrip("/"),
    }


@require_POST
@signed_in
def control(request: HtmxRequest, user: User, lobby_id: str) -> HttpResponse:
    changes: dict[str, Callable[..., object]] = {
        "begin": screens.begin,
        "code": screens.renew_code,
        "end": screens.end,
    }
    visible_lobby(lobby_id=lobby_id, user=user)
    if (change := changes.get(request.POST.get("do", ""))) is None:
        raise RefusalError("unknown_id", "do")
    change(lobby_id=lobby_id, host=user)
    return form_response(request, safe_referer(request) or reverse("lobby", args=[lobby_id]))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def enter_code(request: HtmxRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "games/screen/code.html")
    typed = request.POST.get("code", "")
    try:
        return redirect(screens.use_code(typed=typed, network=client_network(request)))
    except UserFacingError as refusal:
        return wrong_code_response(request, "games/screen/code.html", typed, refusal)


def _page_digest(show: Show | None) -> str:
    """Of what no update replaces. A change reloads the page, and so it follows a rematch."""
    fixed = (
        [show.game.id, *(seat["name"] for seat in show.view["seats"]), *show.game.names.values()]
        if show
        else []
    )
    return digest("\n".join([static("js/live/updates.js"), static("js/television.js"), *fixed]))[:8]


def _streams(
    request: HtmxRequest, screen: Screen, key: str, show: Show | None, base: int | None
) -> list[Update]:
    lobby, is_television = screen.lobby, key == screen.key
    casts.switch_to(show.game.names if show else lobby.names)
    full = lobby.status != Status.OPEN or is_full(lobby)
    invites = is_television and (
        not full or (audience.is_offered(lobby) and audience.has_room(lobby))
    )
    invitation = reverse("invitation", args=[lobby.code])
    context: dict[str, object] = {
        "lobby": lobby,
        "full": full,
        "link": shareable_link(request, invitation) if invites else "",
        "scores": evening.scores(lobby),
    }
    if show is None:
        return [_gathering(request, lobby, context)]
    game = show.game
    if is_television and request.method == "GET":
        presence.mark_television(lobby.id, showing=True)
    # While a rematch waits for its host, the invitation leads to a seat and not to the audience.
    context |= {"verdicts": audience.verdicts(game), **({} if full else {"link": ""})}
    streams = [clock.update(game.id, show.view, show.clock)]
    if base != game.version:
        staged = base is not None and scenes.is_news(game.version - base, game.moved_at)
        streams.append(television.update(show.view, base=None, staged=staged, history=show.history))
    context |= ending.television_context(game)
    return [*streams, digest_update("evening", context, "games/television", "evening", "closeness")]


def _gathering(request: HtmxRequest, lobby: Lobby, context: dict[str, object]) -> Update:
    members = {member.suspect: member for member in lobby.members.select_related("user")}
    places = [(suspect, members.get(suspect)) for suspect in lobby.definition.suspects]
    context |= {
        "places": [place for place in places if place[1] or not context["full"]],
        "address": shareable_link(request, reverse("enter_code")).partition("://")[2].rstrip("/"),
        "audience": audience.present(lobby.id).count(),
    }
    return digest_update("lobby", context, "games/screen", "gathering")


@require_safe
@never_cache
def page(request: HtmxRequest, key: str) -> HttpResponse:
    screen = selectors.screen_with_key(key)
    show = selectors.show(screen.lobby)
    context: dict[str, object] = {"key": key, "digest": _page_digest(show), "show": show}
    streams = _streams(request, screen, key, show, None)
    if show:
        context |= {
            "plan": floor_plan(show.game.definition.board),
            "now": timezone.now().isoformat(),
            "opening": scenes.is_news(show.game.version, show.game.started_at)
            and (story.opening(show.view), story.question(show.view)),
        }
    return live_page_response(request, "games/screen/page.html", streams, context)


@require_safe
@never_cache
def updates(request: HtmxRequest, key: str) -> HttpResponse:
    screen, version = selectors.screen_with_key(key), int_param(request.GET, "game") or 0
    show = selectors.show(screen.lobby, after=version)
    if page_digest_sent(request) != _page_digest(show) or (show and version > show.game.version):
        return HttpResponseClientRefresh()
    return updates_response(request, _streams(request, screen, key, show, version))
